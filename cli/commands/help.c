/* --help and --version. The help is made from the descriptors of commands, options and tables. */
#include "commands/command.h"
#include "options.h"
#include "output.h"

static const char about_files[] =
	"FILE is an .aocx with its profile.mon, a profile.json, XRT's summary or traces,\n"
	"a .pdat with its executable, a compiler's report, a saved report, a folder of\n"
	"these, or - for standard input. Files come in any order, and may be gzipped.\n"
	"@FILE reads options from a file, one to a line.\n";

static void print_usage(FILE *file)
{
	const char *lead = "Usage:";

	vec_each(command, &all_commands) {
		struct span rest = span_of((*command)->usage);
		struct span line;

		while (span_next_line(&rest, &line)) {
			fprintf(file, "%-6s prof-report %.*s\n", lead, (int)line.size, line.at);
			lead = "";
		}
	}
}

/* "-o, --output=FILE" */
static const char *synopsis_of(struct pool *pool, const struct option_spec *option)
{
	struct text synopsis = { .pool = pool };

	if (option->letter)
		text_printf(&synopsis, "-%c, ", option->letter);
	text_printf(&synopsis, "--%s", option->name);
	if (option->value_name)
		text_printf(&synopsis, "=%s", option->value_name);
	return synopsis.at;
}

static void print_table(FILE *file, const struct table_descriptor *table)
{
	fprintf(file, "  %-10s %s\n", table->name, table->help);
}

static void print_tables(FILE *file, const struct catalog *catalog)
{
	vec_each(table, catalog)
		print_table(file, *table);
}

static void print_overview(struct pool *pool, FILE *file)
{
	print_usage(file);
	fprintf(file, "\n%s\nOptions:\n", about_files);
	for (const struct option_spec *option = option_specs; option->name; option++)
		fprintf(file, "  %-22s %s\n", synopsis_of(pool, option), option->help);
	fputs("\nTables:\n", file);
	print_tables(file, table_catalog());
	print_tables(file, history_catalog());
	print_table(file, variants_table_descriptor());
	fputs("\nStatus 0: done. 1: a check failed. 2: wrong usage, or unusable input.\n"
	      "The manual is prof-report(1).\n",
	      file);
}

static const char *which_way_is_better(enum column_id column)
{
	if (column_is(column, TRAIT_LOWER_IS_BETTER))
		return " (lower is better)";
	if (column_is(column, TRAIT_HIGHER_IS_BETTER))
		return " (higher is better)";
	return "";
}

static void print_columns(FILE *file, const struct table_descriptor *descriptor)
{
	fprintf(file, "%s: %s\n", descriptor->name, descriptor->help);
	for (const enum column_id *id = descriptor->columns; *id; id++)
		fprintf(file, "  %-19s %s%s\n", columns[*id].name, columns[*id].help,
			which_way_is_better(*id));
}

enum status run_help(struct cli *cli)
{
	struct output *output = output_open(cli, NULL);

	if (!cli->arguments.help)
		fprintf(output->file, "prof-report %s\n", prof_version());
	else if (!cli->arguments.tables.count)
		print_overview(cli->pool, output->file);
	else
		vec_each(table, &cli->arguments.tables)
			print_columns(output->file, *table);
	if (!output_close(cli, output))
		return STATUS_UNUSABLE;
	return STATUS_DONE;
}
