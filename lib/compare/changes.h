/* Finding the steps and drifts in a series of measurements. */
#pragma once

#include "base/vec.h"

enum change_kind {
	CHANGE_STEP,
	CHANGE_DRIFT
};

struct change {
	enum change_kind kind;
	size_t from, to; /* indexes: the values either side of a step, or the ends of a drift */
	double from_value, to_value; /* the levels there, without the noise */
	double change_pct; /* of a drift, without the steps within it; NAN if it is from 0 */
};

typedef VEC(struct change) change_vec;

/* A value of NAN is a gap. Steps come first, and then drifts, each in their order. */
change_vec find_changes(struct pool *pool, const double *values, size_t count);
