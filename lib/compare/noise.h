/* Telling the change between two figures from the noise between their runs. */
#pragma once

#include "compare/figure.h"

/* How far the furthest run lies from the median, as a share of it. NAN for a single run. */
double figure_spread_pct(struct pool *pool, const struct figure *figure);

struct noise_test {
	double p_value; /* NAN if there are too few runs for a test */
	bool is_noise;  /* the change may well be chance. Never so without a test */
};

struct noise_test test_for_noise(struct pool *pool, const struct figure *base,
				 const struct figure *candidate);

/*
 * The median change from each run of one side to each of the other (the Hodges-Lehmann shift).
 * Unlike the change of the medians, it grows steadier with every further run.
 */
double typical_change(struct pool *pool, const struct figure *base, const struct figure *candidate);
