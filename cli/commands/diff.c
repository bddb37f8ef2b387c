/* prof-report diff: compares a baseline with a new profile, and fails on a regression. */
#include "commands/command.h"
#include "formats/formats.h"
#include "formats/junit.h"
#include "layout/diff_cells.h"
#include "layout/findings.h"
#include "layout/work.h"
#include "loading.h"
#include "messages.h"
#include "phrases.h"

static void free_diff(void *diff)
{
	prof_diff_free(diff);
}

static struct prof_diff *new_diff(struct pool *pool)
{
	return pool_defer(pool, free_diff, pool_require(pool, prof_diff_new()));
}

static bool split_sides(struct cli *cli, string_vec *base_files, string_vec *new_files)
{
	const struct arguments *arguments = &cli->arguments;
	const string_vec *operands = &arguments->operands;

	if (arguments->base_files.count && operands->count) {
		*base_files = arguments->base_files;
		*new_files = *operands;
		return true;
	}
	if (operands->count == 2) {
		*vec_push(cli->pool, base_files) = operands->items[0];
		*vec_push(cli->pool, new_files) = operands->items[1];
		return true;
	}
	return usage_error(cli,
			   "diff takes OLD NEW, each a saved report, a folder or a whole profile; "
			   "or --base=FILE... FILE...");
}

static bool check_tables_and_format(struct cli *cli)
{
	const struct arguments *arguments = &cli->arguments;

	vec_each(table, &arguments->tables)
		if (!is_compared(*table))
			return usage_error(cli, "diff does not compare the table '%s'",
					   (*table)->name);
	if (!arguments->format->write_diff)
		return usage_error(cli, "a diff cannot be written as a %s",
				   arguments->format->name);
	return true;
}

/* --table narrows what is shown, never what is checked. */
static bool is_to_be_shown(const struct arguments *arguments, struct row row)
{
	if (!arguments->tables.count)
		return true;
	vec_each(table, &arguments->tables)
		if (cell_is(row, COL_TABLE, (*table)->name))
			return true;
	return false;
}

static const struct prof_table *rows_to_show(struct cli *cli, const struct prof_table *whole)
{
	struct prof_table *view = table_empty_view(cli->pool, whole);

	rows_each(row, whole)
		if (is_to_be_shown(&cli->arguments, row))
			view_add(view, row);
	if (!cli->arguments.format->has_all_diff_columns)
		table_show(view, COLUMNS(COL_TABLE, COL_KERNEL, COL_ITEM, COL_METRIC, COL_BASE,
					 COL_NEW, COL_CHANGE, COL_CHANGE_PCT, COL_P_VALUE,
					 COL_VERDICT, COL_FAILED));
	arrange_view(&cli->arguments, view);
	return view;
}

/* With its options set. NULL, with an error, if one of them is wrong. */
static struct prof_diff *open_diff(struct cli *cli)
{
	struct prof_diff *diff = new_diff(cli->pool);

	vec_each(setting, &cli->arguments.comparison_settings) {
		if (!prof_diff_set_option(diff, setting->name, setting->value)) {
			adopt_diff_errors(cli, diff, &(struct renames){ 0 });
			return NULL;
		}
	}
	return diff;
}

/* A percentage changes by points. Its change in per cent says nothing where it was nearly 0. */
static const struct prof_table *for_people(struct pool *pool, const struct renames *names,
					   const struct prof_table *whole)
{
	const struct prof_table *copy = table_copy(pool, whole);

	rows_each(row, copy)
		if (columns[metric_of(row)].unit == UNIT_PCT)
			clear_cell(row, COL_CHANGE_PCT);
	return renamed_table(pool, names, copy);
}

/* One side, loaded. */
struct loaded_side {
	string_vec files;
	struct prof_profile *profile;
};

static bool has_table(const struct prof_profile *profile, const char *name)
{
	return profile_has_table(profile, catalog_find(table_catalog(), span_of(name)));
}

static struct compared_side describe_side(struct pool *pool, const struct loaded_side *side,
					  const struct renames *names, double wall_ms)
{
	struct prof_profile *profile = side->profile;
	const struct prof_table *findings =
		renamed_table(pool, names, table_or_empty(pool, profile, "findings"));

	return (struct compared_side){
		.name = or_fallback(profile_get_label(profile),
				    clean_string(pool, join_names(pool, &side->files))),
		.profile = profile,
		.run_count = prof_run_count(profile),
		.wall_ms = wall_ms,
		.clock_mhz = prof_get_build(profile)->clock_mhz,
		.iterations = iterations_in_words(pool, profile),
		.findings =
			has_table(profile, "findings") &&
					!findings_are_only_picked(profile_messages(pool, profile))
				? findings
				: NULL,
		.loops = renamed_table(pool, names, table_or_empty(pool, profile, "loops")),
		.has_stakes = has_table(profile, "time"),
	};
}

static bool is_changed_launch_count(struct row row)
{
	return cell_is(row, COL_TABLE, "kernels") && metric_of(row) == COL_LAUNCHES &&
	       get_number(row, COL_CHANGE) != 0;
}

/* Neither a launch nor a run is the same work then, but an iteration may be. It gates nothing. */
static const struct comparison_document *
by_iteration(struct pool *pool, const struct comparison_document *document,
	     struct prof_profile *base, struct prof_profile *candidate, const struct renames *names)
{
	if (document->facts.per == PER_ITERATION ||
	    !rows_where(pool, document->whole, is_changed_launch_count)->rows.count)
		return NULL;

	struct prof_diff *diff = new_diff(pool);

	prof_diff_set_option(diff, "per", per_name(PER_ITERATION));
	if (prof_diff_run(diff, base, candidate) == PROF_UNUSABLE)
		return NULL;

	struct comparison_document *other = pool_make(pool, struct comparison_document);

	*other = *document;
	other->facts = diff_get_facts(diff);
	other->whole = for_people(pool, names, prof_diff_get_table(diff));
	return other;
}

/* Fills in the document. False, with an error, if there is no verdict. */
static bool run_comparison(struct cli *cli, struct prof_diff *diff, const struct loaded_side *base,
			   const struct loaded_side *candidate,
			   struct comparison_document *document)
{
	const struct prof_profile *const sides[] = { base->profile, candidate->profile };
	const struct renames names = short_names_of(cli->pool, sides, COUNT_OF(sides));
	const enum prof_verdict verdict = prof_diff_run(diff, base->profile, candidate->profile);

	if (verdict == PROF_UNUSABLE)
		return adopt_diff_errors(cli, diff, &names);

	const struct diff_facts facts = diff_get_facts(diff);
	const struct prof_table *whole = prof_diff_get_table(diff);

	if (cli->arguments.format->is_for_people)
		whole = for_people(cli->pool, &names, whole);
	*document = (struct comparison_document){
		.pool = cli->pool,
		.diff = diff,
		.base = describe_side(cli->pool, base, &names, facts.base_wall_ms),
		.candidate = describe_side(cli->pool, candidate, &names, facts.new_wall_ms),
		.passed = verdict == PROF_PASSED,
		.facts = facts,
		.log = diff_messages(cli->pool, diff, &names),
		.whole = whole,
		.shown = rows_to_show(cli, whole),
		.is_overview = !shapes_tables(&cli->arguments),
		.has_own_columns = cli->arguments.columns.count > 0,
	};
	if (cli->arguments.format->is_for_people)
		document->by_iteration = by_iteration(cli->pool, document, base->profile,
						      candidate->profile, &names);
	return true;
}

static bool load_side(struct cli *cli, struct loaded_side *side)
{
	side->profile = load_files(cli, &side->files, DETAIL_SUMS);
	return side->profile != NULL;
}

/* Loads both sides, compares them and prints the warnings. False, with an error, if it cannot. */
static bool compare(struct cli *cli, struct comparison_document *document)
{
	struct prof_diff *diff = open_diff(cli);
	struct loaded_side base = { 0 }, candidate = { 0 };

	if (!diff || !split_sides(cli, &base.files, &candidate.files) ||
	    !check_tables_and_format(cli))
		return false;
	if (!load_side(cli, &base) || !load_side(cli, &candidate) ||
	    !run_comparison(cli, diff, &base, &candidate, document))
		return false;

	const table_vec tables = only_table(&document->whole);

	return check_arrangement(cli, &tables) &&
	       print_messages(cli, profile_messages(cli->pool, base.profile), WARNINGS_ONLY) &&
	       print_messages(cli, profile_messages(cli->pool, candidate.profile), WARNINGS_ONLY) &&
	       print_messages_beside_output(cli, document->log);
}

/* The last error in the log, as one line. */
static const char *why_nothing_was_compared(struct cli *cli)
{
	const char *reason = "the comparison could not be made";

	vec_each(entry, &cli->log.entries)
		if ((*entry)->severity == PROF_ERROR)
			reason = diagnostic_line(cli->pool, *entry);
	return reason;
}

/* Says that nothing could be compared, so that CI never shows an earlier run's green file. */
static void save_junit_error(struct cli *cli)
{
	const char *reason = why_nothing_was_compared(cli);
	struct output *output = output_open(cli, cli->arguments.junit);

	if (!output)
		return;
	write_junit_error(cli->pool, output, reason);
	output_close(cli, output);
}

static bool save_comparison(struct cli *cli, const char *path,
			    void (*write)(struct output *, const struct comparison_document *),
			    const struct comparison_document *document)
{
	struct output *output = output_open(cli, path);

	if (!output)
		return false;
	write(output, document);
	return output_close(cli, output);
}

static enum status run_diff(struct cli *cli)
{
	const struct arguments *arguments = &cli->arguments;
	struct comparison_document document;

	if (outputs_are_one_file(cli->pool, arguments->output, arguments->junit)) {
		usage_error(cli, "-o and --junit name the same file");
		return STATUS_UNUSABLE;
	}
	if (!compare(cli, &document)) {
		if (arguments->junit)
			save_junit_error(cli);
		return STATUS_UNUSABLE;
	}
	if (arguments->junit && !save_comparison(cli, arguments->junit, write_junit, &document))
		return STATUS_UNUSABLE;
	if (!save_comparison(cli, arguments->output, arguments->format->write_diff, &document))
		return STATUS_UNUSABLE;
	return document.passed ? STATUS_DONE : STATUS_CHECK_FAILED;
}

const struct command diff_command = {
	.word = "diff",
	.usage = "diff OLD NEW             status 1 on a regression\n"
		 "diff --base=FILE... FILE...",
	.options = OPTIONS_TABLES | OPTIONS_READING | OPTIONS_PATH_MAP | OPTIONS_DIFF | OPTIONS_PER,
	.run = run_diff,
};
