#include "diff/diff.h"

#include "formats/formats.h"
#include "input/load.h"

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
	vec_each(id, &arguments->tables)
		if (!is_compared(*id))
			return usage_error(cli, "diff does not compare the table '%s'",
					   table_shapes[*id].name);
	return arguments->format != FORMAT_TRACE ||
	       usage_error(cli, "a diff cannot be written as a trace");
}

static bool adopt_diff_errors(struct cli *cli, const struct prof_diff *diff)
{
	const struct prof_diagnostic *diagnostic;

	for (size_t i = 0; (diagnostic = prof_diff_get_diagnostic(diff, i)); i++)
		log_copy(&cli->log, diagnostic);
	return false;
}

/* --table narrows what is shown, never what is checked. */
static const struct prof_table *rows_to_show(struct cli *cli, const struct prof_table *whole)
{
	struct prof_table *view = table_empty_view(cli->pool, whole);

	rows_each(row, whole) {
		bool chosen = !cli->arguments.tables.count;

		vec_each(id, &cli->arguments.tables)
			chosen |= cell_is(row, COL_TABLE, table_shapes[*id].name);
		if (chosen)
			view_add(view, row);
	}
	if (cli->arguments.format != FORMAT_JSON)
		table_show(view, COLUMNS(COL_TABLE, COL_KERNEL, COL_ITEM, COL_METRIC, COL_BASE,
					 COL_NEW, COL_CHANGE, COL_CHANGE_PCT, COL_P_VALUE,
					 COL_VERDICT, COL_FAILED));
	return arrange(cli, view);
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
		.base = build_facts_of(cli->pool, base),
		.candidate = build_facts_of(cli->pool, candidate),
		.base_runs = base->runs.count,
		.new_runs = candidate->runs.count,
		.passed = verdict == PROF_PASSED,
		.per_run = diff->per_run,
		.log = &diff->log,
		.whole = diff->table,
		.shown = rows_to_show(cli, diff->table),
		.is_overview = !arguments->tables.count && !arguments->columns.count &&
			       !arguments->sort.count && !arguments->top,
	};
	return check_arrangement(cli, &(table_vec){ &document->whole, 1, 1 }) &&
	       print_warnings(cli, &base->log, false) &&
	       print_warnings(cli, &candidate->log, false) &&
	       print_warnings(cli, &diff->log, arguments->format == FORMAT_CSV);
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

/* A side that was never loaded is an input all the same. */
static void protect_side(struct cli *cli, const string_vec *files)
{
	struct stat status;

	vec_each(file, files) {
		if (stat(*file, &status))
			continue;
		*vec_push(cli->pool, &cli->inputs) = status;
		if (!S_ISDIR(status.st_mode))
			continue;

		struct prof_profile *folder =
			open_profile(cli, &(string_vec){ file, 1, 1 }, DETAIL_SUMS);

		folder->options.keep_going = true;
		pool_share_guard(folder->pool, cli->pool);
		load_inspect_inputs(folder);
		protect_inputs(cli, folder);
	}
}

enum status run_diff(struct cli *cli)
{
	static void (*const writers[FORMAT_COUNT])(struct output * output,
						   const struct comparison_document *document) = {
		[FORMAT_TEXT] = write_diff_text, [FORMAT_CSV] = write_diff_csv,
		[FORMAT_JSON] = write_diff_json, [FORMAT_MARKDOWN] = write_diff_markdown,
		[FORMAT_HTML] = write_diff_html,
	};
	struct comparison_document document;
	const bool compared = compare(cli, &document);
	struct output *output;

	if (!compared && cli->arguments.junit) {
		protect_side(cli, &cli->arguments.base_files);
		protect_side(cli, &cli->arguments.operands);
	}
	if ((cli->arguments.junit && !save_junit(cli, compared ? &document : NULL)) || !compared ||
	    !(output = output_open(cli, cli->arguments.output)))
		return STATUS_UNUSABLE;
	writers[cli->arguments.format](output, &document);
	if (!output_close(cli, output))
		return STATUS_UNUSABLE;
	return document.passed ? STATUS_DONE : STATUS_CHECK_FAILED;
}
