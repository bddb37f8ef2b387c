/* What one side says about one column of one item: the median over the side's runs. */
#pragma once

#include "compare/diff.h"
#include "compare/statistics.h"

/* Its values are NAN if no run has the column. */
struct figure {
	struct amount each;     /* per launch, if the column is an amount */
	struct amount total;    /* for the whole run */
	struct amount value;    /* whichever of those the user asked to compare */
	struct amount *samples; /* what that is the median of */
	size_t sample_count;
	double launches; /* what the last run's total was divided by */
	double rounding; /* how far off the value may be, because the total was rounded for print */
	bool complete;   /* every run of the side has it */
};

/* The samples live in the pool. */
struct figure figure_of(struct pool *pool, const struct diff *diff, enum side_id side,
			const struct item *item, enum column_id column);

/* For statistics: by how much each sample exceeds the origin. */
struct sample_set figure_samples(struct pool *pool, const struct figure *figure,
				 struct amount origin);

/* Whether the two differ by no more than rounding. */
bool figures_agree(const struct figure *base, const struct figure *candidate);
