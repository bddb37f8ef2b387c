/* Budgets: the limits that --max and --min set on every row of a table. */
#pragma once

#include "cli.h"

/* Adds a sentence for each row that breaks --max or --min. False if one cannot be checked. */
bool check_budgets(struct cli *cli, struct prof_profile *profile, string_vec *breaches);
