/* prof-report FILE...: the report, and its budgets. */
#include "batches.h"
#include "budget.h"
#include "commands/command.h"
#include "formats/formats.h"
#include "layout/budgets.h"
#include "loading.h"
#include "messages.h"
#include "table_choice.h"

/* NULL, with an error in the profile, if it has no such table. */
static const struct prof_table *rows_for(const struct document *document,
					 const struct table_descriptor *descriptor)
{
	const struct prof_table *leading = leading_rows(document, descriptor);

	if (leading)
		return leading;

	const struct prof_table *whole = prof_get_table(document->profile, descriptor->name);

	if (!whole || !document->arguments->format->is_for_people)
		return whole;
	return renamed_table(document->pool, &document->short_names, whole);
}

static bool add_tables(struct cli *cli, struct document *document)
{
	const descriptor_vec chosen = choose_tables(cli, document->profile);

	vec_each(descriptor, &chosen) {
		const struct prof_table *whole = rows_for(document, *descriptor);

		if (!whole)
			return adopt_errors(cli, document->profile);

		struct prof_table *view = table_view(cli->pool, whole);

		arrange_view(&cli->arguments, view);
		*vec_push(cli->pool, &document->whole) = whole;
		*vec_push(cli->pool, &document->tables) = view;
	}
	return check_arrangement(cli, &document->tables);
}

/* Only someone who has asked for a table needs to hear what it lacks. */
static const struct log *messages_and_remarks(struct cli *cli, const struct prof_profile *profile)
{
	const struct renames names = profile_short_names(cli->pool, profile);
	struct log *log = profile_messages(cli->pool, profile);

	vec_each(table, &cli->arguments.tables) {
		const char *remark = profile_remark_on(cli->pool, profile, *table);

		if (remark)
			log_note(log, PROBLEM_LEFT_OUT, NOWHERE, "%s",
				 renamed_text(cli->pool, &names, remark));
	}
	return log;
}

static bool compose(struct cli *cli, struct prof_profile *profile, struct document *document)
{
	const struct arguments *arguments = &cli->arguments;

	*document = (struct document){
		.pool = cli->pool,
		.arguments = arguments,
		.profile = profile,
		.build = *prof_get_build(profile),
		.run_count = prof_run_count(profile),
		.log = messages_and_remarks(cli, profile),
		.short_names = profile_short_names(cli->pool, profile),
		.is_overview = !arguments->tables.count,
		.is_arranged = arguments->sort.count || arguments->top,
		.has_own_columns = arguments->columns.count > 0,
	};
	if (!profile_get_selection(profile, &document->selection))
		return adopt_errors(cli, profile);
	if (!add_tables(cli, document))
		return false;
	if (arguments->format->is_timeline_only && !chosen_table(document, "timeline"))
		return usage_error(
			cli,
			"a trace needs single launches or ranges, and these files hold only sums");
	return true;
}

static bool check_options_fit(struct cli *cli)
{
	const struct arguments *arguments = &cli->arguments;

	if (arguments->format->is_timeline_only && shapes_tables(arguments))
		return usage_error(cli,
				   "--table, --columns, --sort and --top do not apply to a trace");
	vec_each(table, &arguments->tables) {
		if (!catalog_has(table_catalog(), *table))
			return usage_error(cli, "only prof-report %s has the table '%s'",
					   catalog_has(history_catalog(), *table) ? "history"
										  : "compare",
					   (*table)->name);
		if (arguments->format->is_findings_only && !((*table)->shown & SHOWN_IN_EDITOR))
			return usage_error(cli, "--format=%s has only the table findings",
					   arguments->format->name);
	}
	if (arguments->junit && !arguments->budgets.count)
		return usage_error(cli,
				   "--junit needs something to check: --max, --min, or a diff");
	return check_outputs_differ(cli);
}

static bool write_report(struct cli *cli, const struct document *document)
{
	struct output *output = output_open(cli, cli->arguments.output);

	if (!output)
		return false;
	cli->arguments.format->write_report(output, document);
	return output_close(cli, output);
}

/* A reviewer must never be shown an empty page, or that of an earlier run. */
static void write_verdict_alone(struct cli *cli, const struct outcome *outcome)
{
	const struct comparison_document document = {
		.pool = cli->pool,
		.arguments = &cli->arguments,
		.outcome = *outcome,
		.whole = table_new(cli->pool, diff_table_descriptor()),
	};
	struct output *output = output_open(cli, cli->arguments.output);

	if (!output)
		return;
	cli->arguments.format->write_diff(output, &document);
	output_close(cli, output);
}

/* NULL, with an error, if there is no report to write. */
static struct prof_profile *prepare(struct cli *cli, struct document *document)
{
	struct prof_profile *profile =
		load_files(cli, &cli->arguments.operands, detail_needed(&cli->arguments));

	return profile && compose(cli, profile, document) ? profile : NULL;
}

static enum status run_with_budgets(struct cli *cli)
{
	struct document document = { 0 };
	struct prof_profile *profile = prepare(cli, &document);

	if (profile)
		print_messages_beside_output(cli, document.log);
	document.outcome = conclude(cli, profile, PROF_PASSED);

	const struct outcome *outcome = &document.outcome;

	if (!save_junit(cli, outcome, NULL) || log_has(&cli->log, PROBLEM_USAGE))
		return STATUS_UNUSABLE;
	if (outcome->reason && cli->arguments.format->is_for_review)
		write_verdict_alone(cli, outcome);
	if (!outcome->reason && !write_report(cli, &document))
		return STATUS_UNUSABLE;
	print_breaches(cli->pool, outcome->budgets);
	log_verdict_line(cli, budget_verdict_line(cli->pool, outcome));
	return status_of(outcome);
}

static enum status run_report(struct cli *cli)
{
	struct document document;

	if (!check_options_fit(cli))
		return STATUS_UNUSABLE;
	if (cli->arguments.budgets.count)
		return run_with_budgets(cli);
	if (!prepare(cli, &document) || !print_messages_beside_output(cli, document.log) ||
	    !write_report(cli, &document))
		return STATUS_UNUSABLE;
	return STATUS_DONE;
}

const struct command report_command = {
	.usage = "FILE... [OPTION...]",
	.brief_usage = "FILE...",
	.summary = "the report: what limits the design",
	.about = "Says what limits the design, for each kernel and source line. FILE is a\n"
		 "recording, an .aocx with its profile.mon, a profile.json, XRT's summary or\n"
		 "traces, a .pdat with its executable, a compiler's report, a saved report, a\n"
		 "folder of these, or - for standard input. Files may be gzipped.",
	.example = "app.aocx profile.mon -o profile.html",
	.options = OPTIONS_TABLES | OPTIONS_READING | OPTIONS_PATH_MAP | OPTIONS_BUDGETS |
		   OPTIONS_LABEL,
	.run = run_report,
};
