/* The saved report. Users commit it, so each row has a line of its own and nothing in it varies. */
#include <inttypes.h>

#include "base/json.h"
#include "formats/formats.h"
#include "saved/saved.h"

const char *json_string(struct pool *pool, const char *text)
{
	if (!text)
		return "null";

	json_object *string = json_own(pool, pool_require(pool, json_object_new_string(text)));

	return pool_require(pool, (void *)json_object_to_json_string_ext(
					  string, JSON_C_TO_STRING_NOSLASHESCAPE));
}

static const char *json_real(struct pool *pool, double value)
{
	return isnan(value) ? "null"
			    : cell_string(pool,
					  (struct cell){ CELL_REAL, .real = printed_value(value) });
}

static void print_row(FILE *file, struct row row)
{
	SCRATCH_POOL(scratch, row.table->pool);

	for (const enum column_id *id = row.table->columns; *id; id++) {
		const struct cell cell = get_cell(row, *id);
		const bool is_string = cell.kind == CELL_EMPTY || columns[*id].type == TYPE_TEXT;

		fprintf(file, "%s\"%s\": %s", id == row.table->columns ? "{" : ", ",
			columns[*id].name,
			is_string ? json_string(scratch, get_text(row, *id))
				  : cell_string(scratch, cell));
	}
	fputc('}', file);
}

static void print_rows(FILE *file, int indent, const char *name, const struct prof_table *table)
{
	fprintf(file, "%*s\"%s\": [", indent, "", name);
	for (size_t i = 0; i < table->rows.count; i++) {
		fprintf(file, "%s\n%*s", i ? "," : "", indent + 2, "");
		print_row(file, table_row(table, i));
	}
	if (table->rows.count)
		fprintf(file, "\n%*s", indent, "");
	fputc(']', file);
}

static void print_tables(FILE *file, int indent, const table_vec *tables)
{
	fputs("\"tables\": {", file);
	vec_each(table, tables) {
		fputs(table == tables->items ? "\n" : ",\n", file);
		print_rows(file, indent + 2, (*table)->shape->name, *table);
	}
	fprintf(file, "\n%*s}", indent, "");
}

static void print_build(struct pool *pool, FILE *file, const char *name,
			const struct build_facts *build)
{
	fprintf(file,
		"  \"%s\": {\"board\": %s, \"sdk\": %s, \"clock_mhz\": %s, \"peak_mb_s\": %s},\n",
		name, json_string(pool, build->board), json_string(pool, build->sdk),
		json_real(pool, build->clock_mhz), json_real(pool, build->peak_mb_s));
}

/* Without folders, so that the same run saves the same from anywhere. */
static void print_diagnostics(struct pool *pool, FILE *file, const struct log *log)
{
	fputs("  \"diagnostics\": [", file);
	vec_each(entry, &log->entries) {
		const struct prof_diagnostic *diagnostic = *entry;

		fprintf(file,
			"%s\n    {\"severity\": \"%s\", \"code\": %s, \"file\": %s, \"line\": "
			"%s, \"offset\": %s, \"cause\": %s, \"remedy\": %s}",
			entry == log->entries.items ? "" : ",", severity_name(diagnostic->severity),
			json_string(pool, diagnostic->code),
			json_string(pool, diagnostic->file ? basename(diagnostic->file) : NULL),
			diagnostic->line ? pool_printf(pool, "%" PRIu64, diagnostic->line) : "null",
			diagnostic->offset >= 0 ? pool_printf(pool, "%" PRId64, diagnostic->offset)
						: "null",
			json_string(pool, diagnostic->cause),
			json_string(pool, diagnostic->remedy));
	}
	fputs(log->entries.count ? "\n  ],\n" : "],\n", file);
}

void write_json(struct output *output, const struct document *document)
{
	struct pool *pool = document->pool;
	FILE *file = output->file;

	fprintf(file, "{\n  \"format\": \"" SAVED_FORMAT_NAME "\",\n  \"format_version\": %d,\n",
		SAVED_FORMAT_VERSION);
	print_build(pool, file, "build", &document->build);
	fprintf(file, "  \"selection\": %s,\n  \"narrowed\": %s,\n",
		json_string(pool, *document->selection ? document->selection : NULL),
		document->narrowed ? "true" : "false");
	fprintf(file, "  \"kernel_selection\": %s,\n",
		json_string(pool, *document->kernel_selection ? document->kernel_selection : NULL));
	print_diagnostics(pool, file, document->log);
	fputs("  ", file);
	print_tables(file, 2, &document->tables);
	vec_each(run, &document->runs) {
		fputs(run == document->runs.items ? ",\n  \"runs\": [\n    {" : ",\n    {", file);
		print_tables(file, 4, run);
		fputc('}', file);
	}
	fputs(document->runs.count ? "\n  ]\n}\n" : "\n}\n", file);
}

void write_diff_json(struct output *output, const struct comparison_document *document)
{
	FILE *file = output->file;

	fprintf(file,
		"{\n  \"format\": \"" SAVED_FORMAT_NAME
		"-diff\",\n  \"format_version\": 1,\n  \"verdict\": \"%s\",\n  \"per\": \"%s\",\n"
		"  \"base_runs\": %zu,\n  \"new_runs\": %zu,\n",
		document->passed ? "pass" : "fail", document->per_run ? "run" : "launch",
		document->base_runs, document->new_runs);
	print_build(document->pool, file, "base", &document->base);
	print_build(document->pool, file, "new", &document->candidate);
	print_diagnostics(document->pool, file, document->log);
	print_rows(file, 2, "comparisons", document->shown);
	fputs("\n}\n", file);
}
