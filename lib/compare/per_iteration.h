/* Turning a run's tables into those of one iteration, so that frames can be compared. */
#pragma once

#include "analysis/tables/tables.h"

bool run_has_iterations(struct run_analysis *run);
/* A copy of one of the tables of such a run, with its amounts and counts for one iteration. */
const struct prof_table *table_per_iteration(struct pool *pool, struct run_analysis *run,
					     const struct prof_table *table);

/* A kernel that shows the iterations of the two runs to be different work; or NULL. */
const char *sign_of_unlike_iterations(struct run_analysis *base, struct run_analysis *candidate);
