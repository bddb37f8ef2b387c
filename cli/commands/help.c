#include "options.h"
#include "output.h"

static const char about_files[] =
	"FILE is an .aocx with its profile.mon, a profile.json, XRT's summary or traces,\n"
	"a .pdat with its executable, a saved report, a folder of these, or - for\n"
	"standard input. Files come in any order, and may be gzipped.\n";

static void print_usage(FILE *file)
{
	const char *lead = "Usage:";

	vec_each(command, &all_commands) {
		struct span rest = span_of((*command)->usage), line;

		for (; span_next_line(&rest, &line); lead = "")
			fprintf(file, "%-6s prof-report %.*s\n", lead, (int)line.size, line.at);
	}
}

static void print_overview(struct pool *pool, FILE *file)
{
	print_usage(file);
	fprintf(file, "\n%s\nOptions:\n", about_files);
	for (const struct option_spec *option = option_specs; option->name; option++) {
		const char *letter =
			option->letter ? pool_printf(pool, "-%c, ", option->letter) : "";

		fprintf(file, "  %-22s %s\n",
			pool_printf(pool, "%s--%s%s%s", letter, option->name,
				    option->value ? "=" : "", or_empty(option->value)),
			option->help);
	}
	fputs("\nTables:\n", file);
	vec_each(table, table_catalog())
		fprintf(file, "  %-10s %s\n", (*table)->name, (*table)->help);
	fputs("\nStatus 0: done. 1: a check failed. 2: wrong usage, or unusable input.\n"
	      "The manual is prof-report(1).\n",
	      file);
}

static void print_columns(FILE *file, const struct table_descriptor *descriptor)
{
	fprintf(file, "%s: %s\n", descriptor->name, descriptor->help);
	for (const enum column_id *id = descriptor->columns; *id; id++)
		fprintf(file, "  %-19s %s%s\n", columns[*id].name, columns[*id].help,
			column_is(*id, TRAIT_LOWER_IS_BETTER)    ? " (lower is better)"
			: column_is(*id, TRAIT_HIGHER_IS_BETTER) ? " (higher is better)"
								 : "");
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
	return output_close(cli, output) ? STATUS_DONE : STATUS_UNUSABLE;
}
