#include "commands/command.h"
#include "formats/formats.h"
#include "loading.h"
#include "messages.h"

static void free_diff(void *diff)
{
	prof_diff_free(diff);
}

static bool split_sides(struct cli *cli, string_vec *base, string_vec *candidate)
{
	const struct arguments *arguments = &cli->arguments;

	*base = arguments->base_files;
	*candidate = arguments->operands;
	if (base->count ? !candidate->count : candidate->count != 2)
		return usage_error(
			cli,
			"diff takes OLD NEW, each a saved report, a folder or a whole profile; "
			"or --base=FILE... FILE...");
	if (!base->count) {
		*base = (string_vec){ candidate->items, 1, 1 };
		*candidate = (string_vec){ candidate->items + 1, 1, 1 };
	}
	vec_each(table, &arguments->tables)
		if (!is_compared(*table))
			return usage_error(cli, "diff does not compare the table '%s'",
					   (*table)->name);
	return arguments->format->write_diff ||
	       usage_error(cli, "a diff cannot be written as a %s", arguments->format->name);
}

/* --table narrows what is shown, never what is checked. */
static const struct prof_table *rows_to_show(struct cli *cli, const struct prof_table *whole)
{
	struct prof_table *view = table_empty_view(cli->pool, whole);

	rows_each(row, whole) {
		bool chosen = !cli->arguments.tables.count;

		vec_each(table, &cli->arguments.tables)
			chosen |= cell_is(row, COL_TABLE, (*table)->name);
		if (chosen)
			view_add(view, row);
	}
	if (cli->arguments.format != &json_format)
		table_show(view, COLUMNS(COL_TABLE, COL_KERNEL, COL_ITEM, COL_METRIC, COL_BASE,
					 COL_NEW, COL_CHANGE, COL_CHANGE_PCT, COL_P_VALUE,
					 COL_VERDICT, COL_FAILED));
	arrange_view(&cli->arguments, view);
	return view;
}

static bool compare(struct cli *cli, struct comparison_document *document)
{
	const struct arguments *arguments = &cli->arguments;
	struct prof_diff *diff =
		pool_defer(cli->pool, free_diff, pool_require(cli->pool, prof_diff_new()));
	struct prof_profile *base, *candidate;
	string_vec base_files, new_files;

	vec_each(setting, &arguments->diff_settings)
		if (!prof_diff_set_option(diff, setting->name, setting->value))
			return adopt_diff_errors(cli, diff);
	if (!split_sides(cli, &base_files, &new_files) ||
	    !(base = load_files(cli, &base_files, DETAIL_SUMS)) ||
	    !(candidate = load_files(cli, &new_files, DETAIL_SUMS)))
		return false;

	const enum prof_verdict verdict = prof_diff_run(diff, base, candidate);

	if (verdict == PROF_UNUSABLE)
		return adopt_diff_errors(cli, diff);
	*document = (struct comparison_document){
		.pool = cli->pool,
		.diff = diff,
		.base_runs = prof_run_count(base),
		.new_runs = prof_run_count(candidate),
		.passed = verdict == PROF_PASSED,
		.per_run = diff_is_per_run(diff),
		.log = diff_messages(cli->pool, diff),
		.whole = prof_diff_get_table(diff),
		.shown = rows_to_show(cli, prof_diff_get_table(diff)),
		.is_overview = !arguments->tables.count && !arguments->columns.count &&
			       !arguments->sort.count && !arguments->top,
	};
	return check_arrangement(cli, &(table_vec){ &document->whole, 1, 1 }) &&
	       print_warnings(cli, profile_messages(cli->pool, base), false) &&
	       print_warnings(cli, profile_messages(cli->pool, candidate), false) &&
	       print_warnings(cli, document->log, !arguments->format->holds_notes);
}

/* Also when nothing could be compared, so that CI never shows an earlier run's green file. */
static bool save_junit(struct cli *cli, const struct comparison_document *document)
{
	const struct prof_diagnostic *error = document ? NULL : *vec_last(&cli->log.entries);
	struct output *output = output_open(cli, cli->arguments.junit);

	if (!output)
		return false;
	write_junit(cli->pool, output, document, error);
	return output_close(cli, output);
}

static enum status run_diff(struct cli *cli)
{
	struct comparison_document document;
	const bool compared = compare(cli, &document);
	struct output *output;

	if (!compared && cli->arguments.junit) {
		protect_unloaded(cli, &cli->arguments.base_files);
		protect_unloaded(cli, &cli->arguments.operands);
	}
	if ((cli->arguments.junit && !save_junit(cli, compared ? &document : NULL)) || !compared ||
	    !(output = output_open(cli, cli->arguments.output)))
		return STATUS_UNUSABLE;
	cli->arguments.format->write_diff(output, &document);
	if (!output_close(cli, output))
		return STATUS_UNUSABLE;
	return document.passed ? STATUS_DONE : STATUS_CHECK_FAILED;
}

const struct command diff_command = {
	.word = "diff",
	.usage = "diff OLD NEW             status 1 on a regression\n"
		 "diff --base=FILE... FILE...",
	.options = OPTIONS_TABLES | OPTIONS_READING | OPTIONS_PATH_MAP | OPTIONS_DIFF,
	.run = run_diff,
};
