/* CSV. Several tables make one rectangle: their name, then the union of their columns. */
#include "batches.h"
#include "formats/formats.h"
#include "formats/terminal.h"

/* Whether a spreadsheet would run the text. */
static bool looks_like_formula(const char *text)
{
	const char first = text[strspn(text, " ")];

	return first && strchr("=+-@\t", first);
}

static void print_text(FILE *file, const char *text)
{
	/* Some spreadsheets split at semicolons or tabs, and would run what follows one. */
	const bool needs_quotes =
		strpbrk(text, ",\";\t") != NULL || runner_command_in(span_of(text));

	if (needs_quotes)
		fputc('"', file);
	if (looks_like_formula(text))
		fputc('\'', file);
	for (; *text; text++) {
		if (*text == '"')
			fputc('"', file);
		fputc(*text, file);
	}
	if (needs_quotes)
		fputc('"', file);
}

/* A field of COL_NONE stays empty. */
static void print_row(FILE *file, struct row row, const enum column_id *fields, size_t count)
{
	SCRATCH_POOL(scratch, row.table->pool);

	for (size_t i = 0; i < count; i++) {
		const struct cell cell = get_cell(row, fields[i]);

		if (i > 0)
			fputc(',', file);
		if (cell.kind == CELL_TEXT)
			print_text(file, cell.text);
		else if (cell.kind == CELL_EMPTY && count == 1)
			fputs("\"\"", file); /* an empty line would be no row at all */
		else
			fputs(cell_string(scratch, cell), file);
	}
	fputc('\n', file);
}

/* What each table's rows are written under. */
struct header {
	bool names_tables;
	enum column_id all[COLUMN_COUNT];
	size_t count;
};

static struct header print_header(FILE *file, const table_vec *tables)
{
	/* A history's tables have a column of that name already, and are told apart by `kind`. */
	struct header header = {
		.names_tables = tables->count > 1 &&
				!descriptor_has_column(tables->items[0]->descriptor, COL_TABLE),
	};

	vec_each(table, tables)
		for (const enum column_id *id = (*table)->columns; *id; id++)
			if (!column_listed(header.all, *id))
				header.all[header.count++] = *id;
	if (header.names_tables)
		fputs("table,", file);
	for (size_t i = 0; i < header.count; i++)
		fprintf(file, "%s%c", columns[header.all[i]].name,
			i + 1 < header.count ? ',' : '\n');
	return header;
}

static void print_rows(FILE *file, const struct header *header, const struct prof_table *table)
{
	enum column_id fields[COLUMN_COUNT] = { COL_NONE };

	for (size_t i = 0; i < header->count; i++)
		if (column_listed(table->columns, header->all[i]))
			fields[i] = header->all[i];
	rows_each(row, table) {
		if (header->names_tables)
			fprintf(file, "%s,", table->descriptor->name);
		print_row(file, row, fields, header->count);
	}
}

static void print_tables(FILE *file, const table_vec *tables)
{
	const struct header header = print_header(file, tables);

	vec_each(table, tables)
		print_rows(file, &header, *table);
}

static void write_csv(struct output *output, const struct document *document)
{
	const struct header header = print_header(output->file, &document->tables);

	vec_each(table, &document->tables)
		for (struct batch_cursor cursor = { 0 };;) {
			SCRATCH_POOL(scratch, document->pool);
			const struct prof_table *batch =
				next_batch(scratch, document, *table, &cursor);

			if (!batch)
				break;
			print_rows(output->file, &header, batch);
		}
}

static void write_diff_csv(struct output *output, const struct comparison_document *document)
{
	const struct prof_table *shown = comparisons_shown(document);
	const table_vec tables = only_table(&shown);

	print_tables(output->file, &tables);
}

static void write_history_csv(struct output *output, const struct history_document *document)
{
	print_tables(output->file, &document->tables);
}

static void write_variants_csv(struct output *output, const struct variants_document *document)
{
	const struct prof_table *shown = document->shown;
	const table_vec tables = only_table(&shown);

	print_tables(output->file, &tables);
}

const struct output_format csv_format = {
	.name = "csv",
	.endings = FILE_ENDINGS(".csv"),
	.tables = SHOWN_IN_CSV,
	.writes_batches = true,
	.write_report = write_csv,
	.write_diff = write_diff_csv,
	.write_history = write_history_csv,
	.write_variants = write_variants_csv,
};
