/* Which tables a report has. Unless the user names some, their descriptors decide. */
#pragma once

#include "cli.h"

/* How much of each launch must be kept for those tables, and for the budgets. */
enum detail detail_needed(const struct arguments *arguments);
/* Of how many launches, from the start of each run; 0 for all of them. */
uint64_t earliest_launches_needed(const struct arguments *arguments);

/* Never none: `kernels` stands in if nothing else is to be shown. */
descriptor_vec choose_tables(struct cli *cli, struct prof_profile *profile);
