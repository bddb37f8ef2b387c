#include "options.h"
#include "output.h"

static const char synopsis[] =
	"Usage: prof-report FILE... [OPTION...]      the report\n"
	"       prof-report annotate FILE...         source with metrics in its margin\n"
	"       prof-report diff OLD NEW             status 1 on a regression\n"
	"       prof-report diff --base=FILE... FILE...\n"
	"       prof-report doctor [FILE...]         what each file is, and what is wrong\n"
	"       prof-report sections list FILE\n"
	"       prof-report sections print FILE NAME\n"
	"       prof-report sections set FILE NAME DATA -o OUT\n"
	"       prof-report fix-paths APP.aocx [APP.source] -o OUT\n"
	"\n"
	"FILE is an .aocx with its profile.mon, a profile.json, XRT's summary or traces,\n"
	"a .pdat with its executable, a saved report, a folder of these, or - for\n"
	"standard input. Files come in any order, and may be gzipped.\n";

static void print_overview(struct pool *pool, FILE *file)
{
	fprintf(file, "%s\nOptions:\n", synopsis);
	for (const struct option_spec *option = option_specs; option->name; option++) {
		const char *letter =
			option->letter ? pool_printf(pool, "-%c, ", option->letter) : "";

		fprintf(file, "  %-22s %s\n",
			pool_printf(pool, "%s--%s%s%s", letter, option->name,
				    option->value ? "=" : "", or_empty(option->value)),
			option->help);
	}
	fputs("\nTables:\n", file);
	array_each(shape, table_shapes)
		fprintf(file, "  %-10s %s\n", shape->name, shape->help);
	fputs("\nStatus 0: done. 1: a check failed. 2: wrong usage, or unusable input.\n"
	      "The manual is prof-report(1).\n",
	      file);
}

static void print_columns(FILE *file, const struct table_shape *shape)
{
	fprintf(file, "%s: %s\n", shape->name, shape->help);
	for (const enum column_id *id = shape->columns; *id; id++)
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
		vec_each(id, &cli->arguments.tables)
			print_columns(output->file, &table_shapes[*id]);
	return output_close(cli, output) ? STATUS_DONE : STATUS_UNUSABLE;
}
