/* The resource of which a design takes the largest share, and so the measure of its size. */
#pragma once

#include "compare/lineup.h"

struct scarcest {
	const struct item *area; /* a row of `area`; NULL if none has a share */
	double used_pct;         /* NAN likewise */
};

/* These need the column used_pct of `area` to be followed. */
bool has_fitted_area(const struct lineup *lineup, size_t run);
struct scarcest scarcest_resource(const struct lineup *lineup, size_t run, enum basis basis);
/* By the fit if there is one, and else by the estimate. Without a row if the design fits. */
struct scarcest overfull_resource(const struct lineup *lineup, size_t run);
