/* What a gate ends with, be it a diff or a report with budgets. */
#pragma once

#include "cli.h"

struct outcome {
	enum prof_verdict verdict;
	const struct prof_diagnostic *reason; /* if it is undecided */
	const struct prof_table *budgets;     /* like a diff's rows, but with no baseline */
};

/*
 * Checks the budgets on the profile, which is NULL if it could not be loaded, and adds that to the
 * verdict so far. Any error in the program's log is a doubt, and a failure wins over a doubt.
 */
struct outcome conclude(struct cli *cli, struct prof_profile *profile, enum prof_verdict so_far);

/* False, with an error, if -o and --junit would undo each other. */
bool check_outputs_differ(struct cli *cli);
/* Writes the file of --junit, if there is one. `comparisons` may be NULL. */
bool save_junit(struct cli *cli, const struct outcome *outcome,
		const struct prof_table *comparisons);
/* With -o, a CI job's log would otherwise have no word of the verdict. */
void log_verdict_line(const struct cli *cli, const char *line);
enum status status_of(const struct outcome *outcome);
