/* Turning a run's tables into those of one iteration, so that frames can be compared. */
#pragma once

#include "analysis/tables/tables.h"

/* False, with an error, unless every run has them. */
bool check_has_iterations(struct log *log, const struct analysis *analysis);

/* NAN for a run that has none. */
struct iteration_totals {
	double count;
	double busy_ms; /* the mean time of one in which a kernel runs */
};

struct iteration_totals iteration_totals_of(struct run_analysis *run);

/* The rest is only for runs that have iterations. */

/* A copy of one of the run's tables, with its amounts and counts for one iteration. */
const struct prof_table *table_per_iteration(struct pool *pool, struct run_analysis *run,
					     const struct prof_table *table);

/* The work in an iteration of the candidate, as a share of that in one of the baseline. */
double share_of_iteration(struct run_analysis *base, struct run_analysis *candidate);
/* A kernel whose launches show the iterations of the two runs to be different work; or NULL. */
const char *sign_of_unlike_iterations(struct pool *pool, struct run_analysis *base,
				      struct run_analysis *candidate);
