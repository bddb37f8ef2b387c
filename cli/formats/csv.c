#include "formats/formats.h"

static void print_text(FILE *file, const char *text)
{
	const bool quoted = strpbrk(text, ",\"") != NULL;
	const char first = text[strspn(text, " ")];

	if (quoted)
		fputc('"', file);
	/* A spreadsheet would run it as a formula. */
	if (first && strchr("=+-@\t", first))
		fputc('\'', file);
	for (; *text; text++) {
		if (*text == '"')
			fputc('"', file);
		fputc(*text, file);
	}
	if (quoted)
		fputc('"', file);
}

static void print_row(FILE *file, struct row row, const enum column_id *all, const bool *shown)
{
	SCRATCH_POOL(scratch, row.table->pool);

	for (size_t i = 0; all[i]; i++) {
		const struct cell cell = get_cell(row, shown[i] ? all[i] : COL_NONE);

		if (i)
			fputc(',', file);
		if (cell.kind == CELL_TEXT)
			print_text(file, cell.text);
		else /* An empty line would be no row at all. */
			fputs(cell.kind == CELL_EMPTY && !i && !all[1] ? "\"\""
								       : cell_string(scratch, cell),
			      file);
	}
	fputc('\n', file);
}

/* Several tables make one rectangle: their name, then the union of their columns. */
static void print_tables(FILE *file, const table_vec *tables)
{
	const bool several = tables->count > 1;
	enum column_id all[COLUMN_COUNT] = { COL_NONE };
	size_t count = 0;

	vec_each(table, tables)
		for (const enum column_id *id = (*table)->columns; *id; id++)
			if (!column_listed(all, *id))
				all[count++] = *id;
	fputs(several ? "table," : "", file);
	for (size_t i = 0; i < count; i++)
		fprintf(file, "%s%c", columns[all[i]].name, i + 1 < count ? ',' : '\n');
	vec_each(table, tables) {
		bool shown[COLUMN_COUNT] = { false };

		for (size_t i = 0; i < count; i++)
			shown[i] = column_listed((*table)->columns, all[i]);
		rows_each(row, *table) {
			if (several)
				fprintf(file, "%s,", (*table)->descriptor->name);
			print_row(file, row, all, shown);
		}
	}
}

static void write_csv(struct output *output, const struct document *document)
{
	print_tables(output->file, &document->tables);
}

static void write_diff_csv(struct output *output, const struct comparison_document *document)
{
	const struct prof_table *table = document->shown;

	print_tables(output->file, &(table_vec){ &table, 1, 1 });
}

const struct output_format csv_format = {
	.name = "csv",
	.tables = SHOWN_IN_CSV,
	.write_report = write_csv,
	.write_diff = write_diff_csv,
};
