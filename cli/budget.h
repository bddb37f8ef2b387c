/* Budgets: the limits that --max and --min set on every row of a table. */
#pragma once

#include "cli.h"

/*
 * Adds to a table of comparisons each row that breaks a budget, or else the one that comes nearest.
 * A budget that cannot be checked gives an error in the program's log.
 */
void check_budgets(struct cli *cli, struct prof_profile *profile, struct prof_table *checks);
/* Prints a line to standard error for each of those that breaks its budget. */
void print_breaches(struct pool *pool, const struct prof_table *checks);
/* "conv has 12.5" */
const char *value_of_check(struct pool *pool, struct row check);
