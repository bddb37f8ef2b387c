/* Finding the steps, drifts and jumps in a series of measurements. */
#pragma once

#include "base/vec.h"

enum change_kind {
	CHANGE_STEP,
	CHANGE_DRIFT,
	CHANGE_JUMP /* the latest value stands out, and no later one confirms it yet */
};

struct change {
	enum change_kind kind;
	size_t from, to; /* indexes: the values either side of it, or the ends of a drift */
	double from_value, to_value; /* the levels there, without the noise */
	double change_pct; /* of a drift, without the steps within it; NAN if it is from 0 */
};

typedef VEC(struct change) change_vec;

/* A value of NAN is a gap. Steps come first, then drifts, each in their order, and last a jump. */
change_vec find_changes(struct pool *pool, const double *values, size_t count);
