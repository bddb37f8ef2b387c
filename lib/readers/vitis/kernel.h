/* Putting a kernel of a synthesis report into the model. */
#pragma once

#include "readers/vitis/merge.h"

/* Adds it with its timing, stages, loops and area. NULL, with an error, if it is too large. */
struct compiled_kernel *add_synthesised_kernel(struct pool *pool, struct compiled *compiled,
					       const struct synthesis *synthesis);
