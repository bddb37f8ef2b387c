/* The iteration: the shortest stretch of a run in which every kernel's launches repeat. */
#pragma once

#include "model/work.h"

/* One kernel's part in it. */
struct pattern_member {
	const struct kernel *kernel;
	size_t first;    /* the index of its first launch in the first iteration */
	size_t launches; /* in each iteration */
};

struct pattern {
	uint64_t iterations; /* 0: there is no pattern */
	VEC(struct pattern_member) members;
};

/* A kernel that was launched only once, as to set something up, is no part of it. */
struct pattern find_pattern(struct pool *pool, const struct run *run);

/* Whether the kernel would have to repeat, for the run to have a pattern. */
static inline bool needs_to_repeat(const struct kernel *kernel)
{
	return !kernel->is_autorun && kernel_tally(kernel)->launches.count > 1;
}
