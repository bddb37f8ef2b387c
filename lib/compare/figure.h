/* What one side says about one column of one item: the median over the side's runs. */
#pragma once

#include "compare/lineup.h"

/* Its values are NAN if no run has the column. */
struct figure {
	struct amount each;     /* per launch, if the column is an amount */
	struct amount total;    /* for the whole run */
	struct amount value;    /* whichever of those is compared */
	struct amount *samples; /* what that is the median of, from the lowest */
	size_t sample_count;
	double launches; /* what the last run's total was divided by */
	double rounding; /* how far off the value may be, because the total was rounded for print */
	bool complete;   /* every run of the side has it */
};

/* The samples live in the pool. */
struct figure figure_of(struct pool *pool, const struct item *item, struct side side,
			enum column_id column, enum per per);
/* Only its total. */
double item_median(struct pool *pool, const struct item *item, struct side side,
		   enum column_id column);

/* Whether the two differ by no more than rounding. */
bool figures_agree(const struct figure *base, const struct figure *candidate);

/* How many compute units each kernel has on that side, for units_of_kernel(). */
struct map count_units(struct pool *pool, const struct lineup *lineup, struct side side);
/* Over how many a kernel's device time is shared out; 1 if none is known. */
double units_of_kernel(const struct map *counts, const struct item *kernel);
