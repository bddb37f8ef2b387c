/* Whether a run's counters can be true of the build and the clock that they are read with. */
#pragma once

#include "analysis/metrics.h"

/*
 * Fills in each kernel's `misfit`, and warns of what it finds. It comes before any metric is worked
 * out, since counts_of_kernel() leaves out what does not fit.
 */
void check_fit(struct profile *profile);

/* What these metrics have too much of, as in "more stall than cycles"; NULL if they can be true. */
const char *impossible_share(const struct metrics *metrics);
