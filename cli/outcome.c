/* Coming to a verdict, and passing it on to CI. */
#include "outcome.h"

#include "budget.h"
#include "formats/junit.h"
#include "formats/terminal.h"

static const struct prof_diagnostic *first_error(const struct log *log)
{
	vec_each(entry, &log->entries)
		if ((*entry)->severity == PROF_ERROR)
			return *entry;
	return NULL;
}

struct outcome conclude(struct cli *cli, struct prof_profile *profile, enum prof_verdict so_far)
{
	struct prof_table *budgets = table_new(cli->pool, diff_table_descriptor());
	struct outcome outcome = { .verdict = so_far, .budgets = budgets };

	if (profile)
		check_budgets(cli, profile, budgets);
	rows_each(row, budgets)
		if (comparison_failed(row))
			outcome.verdict = PROF_FAILED;
	/* --strict is the user's own demand for status 2. */
	if (outcome.verdict != PROF_FAILED || log_has(&cli->log, PROBLEM_STRICT))
		outcome.reason = first_error(&cli->log);
	if (outcome.reason)
		outcome.verdict = PROF_UNDECIDED;
	return outcome;
}

bool check_outputs_differ(struct cli *cli)
{
	return !outputs_are_one_file(cli->pool, cli->arguments.output, cli->arguments.junit) ||
	       usage_error(cli, "-o and --junit name the same file");
}

bool save_junit(struct cli *cli, const struct outcome *outcome,
		const struct prof_table *comparisons)
{
	if (!cli->arguments.junit)
		return true;

	struct output *output = output_open(cli, cli->arguments.junit);

	if (!output)
		return false;
	write_junit(cli->pool, output, outcome, comparisons);
	return output_close(cli, output);
}

void log_verdict_line(const struct cli *cli, const char *line)
{
	if (cli->arguments.output && !same_text(cli->arguments.output, "-"))
		fprintf(stderr, "prof-report: %s\n", inert_string(cli->pool, line));
}

enum status status_of(const struct outcome *outcome)
{
	static const enum status statuses[] = { [PROF_PASSED] = STATUS_DONE,
						[PROF_FAILED] = STATUS_CHECK_FAILED,
						[PROF_UNDECIDED] = STATUS_UNUSABLE };

	return statuses[outcome->verdict];
}
