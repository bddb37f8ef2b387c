/* Summing up the values of several runs, and telling a change from noise. */
#pragma once

#include "base/amount.h"
#include "base/pool.h"

struct sample_set {
	double *values;
	size_t count;
};

/* Sorts the values. NAN if there are none. */
double median(struct sample_set samples);
/* The same for amounts. */
struct amount median_amount(struct amount *values, size_t count);
/* How far the furthest value lies from the median, as a share of it. NAN for fewer than two. */
double spread_pct(struct sample_set samples);

/*
 * The median absolute deviation, scaled to stand for a standard deviation. Unlike that, it does not
 * grow with a few values that lie far out. It sorts the values.
 */
double robust_deviation(struct pool *pool, struct sample_set samples);

/* The two-sided p of the Mann-Whitney U test: exact, ties and all, up to 50 values together. */
double mann_whitney_p(struct pool *pool, struct sample_set a, struct sample_set b);
