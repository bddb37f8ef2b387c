/* prof-report diff: compares a baseline with a new profile, and fails on a regression. */
#include "commands/command.h"
#include "formats/formats.h"
#include "layout/diff_verdict.h"
#include "layout/findings.h"
#include "layout/work.h"
#include "loading.h"
#include "messages.h"
#include "phrases.h"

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

static bool set_options(struct cli *cli, struct prof_diff *diff)
{
	vec_each(setting, &cli->arguments.comparison_settings)
		if (!prof_diff_set_option(diff, setting->name, setting->value))
			return adopt_diff_errors(cli, diff, &(struct renames){ 0 });
	return true;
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
					  const struct renames *names)
{
	struct prof_profile *profile = side->profile;
	const struct prof_table *findings =
		renamed_table(pool, names, table_or_empty(pool, profile, "findings"));

	return (struct compared_side){
		.name = or_fallback(profile_get_label(profile),
				    clean_string(pool, join_names(pool, &side->files))),
		.profile = profile,
		.run_count = prof_run_count(profile),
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

/* Where neither a launch nor a run is the same work, an iteration may be. NULL if it is not. */
static const struct comparison_document *by_iteration(const struct comparison_document *document,
						      const struct renames *names)
{
	struct pool *pool = document->pool;

	if (document->facts.per != PER_RUN || document->facts.is_same_work)
		return NULL;

	struct prof_diff *diff = new_diff(pool);

	prof_diff_set_option(diff, "per", per_name(PER_ITERATION));
	prof_diff_run(diff, document->base.profile, document->candidate.profile);
	if (!prof_diff_get_table(diff) || !diff_get_facts(diff).is_same_work)
		return NULL;

	struct comparison_document *other = pool_make(pool, struct comparison_document);

	*other = *document;
	other->facts = diff_get_facts(diff);
	other->whole = renamed_table(pool, names, prof_diff_get_table(diff));
	return other;
}

/* Fills in the document. If the verdict is undecided, the program's log has the reason. */
static void run_comparison(struct cli *cli, const struct loaded_side *base,
			   const struct loaded_side *candidate,
			   struct comparison_document *document)
{
	const struct prof_profile *const sides[] = { base->profile, candidate->profile };
	const struct renames names = short_names_of(cli->pool, sides, COUNT_OF(sides));
	struct prof_diff *diff = document->diff;

	document->outcome.verdict = prof_diff_run(diff, base->profile, candidate->profile);
	adopt_diff_errors(cli, diff, &names);
	if (!prof_diff_get_table(diff))
		return;
	document->has_sides = true;
	document->base = describe_side(cli->pool, base, &names);
	document->candidate = describe_side(cli->pool, candidate, &names);
	document->facts = diff_get_facts(diff);
	document->log = diff_messages(cli->pool, diff, &names);
	document->whole = prof_diff_get_table(diff);
	if (cli->arguments.format->is_for_people) {
		document->whole = renamed_table(cli->pool, &names, document->whole);
		document->by_iteration = by_iteration(document, &names);
	}
}

static bool load_side(struct cli *cli, struct loaded_side *side)
{
	side->profile = load_files(cli, &side->files, DETAIL_SUMS);
	return side->profile != NULL;
}

/* With --strict, a warning gives an error. */
static void print_warnings(struct cli *cli, const struct comparison_document *document)
{
	if (print_messages(cli, profile_messages(cli->pool, document->base.profile),
			   WARNINGS_ONLY) &&
	    print_messages(cli, profile_messages(cli->pool, document->candidate.profile),
			   WARNINGS_ONLY))
		print_messages_beside_output(cli, document->log);
}

/* Gives the new side, or NULL if it was not loaded. Its budgets need no baseline. */
static struct prof_profile *compare(struct cli *cli, struct comparison_document *document)
{
	const table_vec tables = only_table(&document->whole);
	struct loaded_side base = { 0 }, candidate = { 0 };

	if (!set_options(cli, document->diff) || !split_sides(cli, &base.files, &candidate.files) ||
	    !check_tables_and_format(cli) || !check_arrangement(cli, &tables))
		return NULL;
	if (!load_side(cli, &base) && !cli->arguments.budgets.count)
		return NULL;
	if (load_side(cli, &candidate) && base.profile)
		run_comparison(cli, &base, &candidate, document);
	if (document->has_sides)
		print_warnings(cli, document);
	return candidate.profile;
}

static bool save_comparison(struct cli *cli, const struct comparison_document *document)
{
	struct output *output = output_open(cli, cli->arguments.output);

	if (!output)
		return false;
	cli->arguments.format->write_diff(output, document);
	return output_close(cli, output);
}

/* An undecided verdict is written like any other, so that CI never shows an earlier run's file. */
static enum status run_diff(struct cli *cli)
{
	struct comparison_document document = {
		.pool = cli->pool,
		.arguments = &cli->arguments,
		.diff = new_diff(cli->pool),
		.outcome.verdict = PROF_UNDECIDED,
		.whole = table_new(cli->pool, diff_table_descriptor()),
		.is_overview = !shapes_tables(&cli->arguments),
	};

	if (!check_outputs_differ(cli))
		return STATUS_UNUSABLE;

	struct prof_profile *candidate = compare(cli, &document);

	document.outcome = conclude(cli, candidate, document.outcome.verdict);
	/* CI follows a test by its name, so JUnit has the full ones whatever the output format. */
	if (!save_junit(cli, &document.outcome, prof_diff_get_table(document.diff)) ||
	    log_has(&cli->log, PROBLEM_USAGE) || !save_comparison(cli, &document))
		return STATUS_UNUSABLE;
	log_verdict_line(cli, verdict_line(&document));
	return status_of(&document.outcome);
}

const struct command diff_command = {
	.word = "diff",
	.usage = "diff OLD NEW\n"
		 "diff --base=FILE... FILE...",
	.summary = "PASS, FAIL or UNDECIDED, for CI",
	.about =
		"Compares a new run or compiler's report with a baseline. The status is 0 for\n"
		"PASS, 1 for FAIL, and 2 if the data cannot tell. By default it fails if a kernel\n"
		"takes over 5% longer, or the whole run over 10%.",
	.example = "diff baseline.json run --max=area.used_pct=85",
	.options = OPTIONS_TABLES | OPTIONS_READING | OPTIONS_PATH_MAP | OPTIONS_DIFF |
		   OPTIONS_PER | OPTIONS_BUDGETS,
	.run = run_diff,
};
