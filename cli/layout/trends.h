/* A history's tables, regrouped as one trend for each figure that it follows. */
#pragma once

#include "document.h"

struct trend {
	const char *subject; /* the kernel, line or other thing */
	const char *title;
	enum column_id metric;
	double *values; /* for each run; NAN is a gap */
	const struct prof_table *changes;
};

typedef VEC(struct trend) trend_vec;

/* Those with a change come first. */
trend_vec trends_of(const struct history_document *document);
/* For a row of `series` or `changes`: "conv: Host time", or "conv, k.cl:7 global read: Stall". */
const char *title_of_trend(struct pool *pool, struct row row);
