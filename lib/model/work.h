/* What work a kernel's launches did: the groups of those that did the same, and their order. */
#pragma once

#include "model/run.h"

/* Launches whose valid counters are all equal. */
struct work_group {
	uint32_t index; /* among the kernel's, in the order that they first appear */
	const uint64_t *valid_counts;
	uint64_t first_launch; /* by the kernel's numbering */
	struct durations launches;
	uint64_t *sums; /* of all the kernel's counters */
};

struct grouped_launch {
	uint64_t start, end;
	uint32_t group;
	uint64_t cycles; /* 0: not counted */
};

typedef VEC(struct grouped_launch) grouped_launch_vec;

/* After `warm_up` launches, the groups repeat every `period` launches, at least twice. */
struct repeat {
	size_t warm_up;
	size_t period; /* 0: they do not repeat */
};

enum work_state {
	WORK_GROUPED,
	WORK_VARIED,   /* it depends on the data, so groups would say nothing */
	WORK_SCATTERED /* a launch's rows lay too far apart to be added up */
};

struct work {
	enum work_state state; /* the rest means something only if it is grouped */
	VEC(struct work_group *) groups;
	uint64_t finished_count;
	grouped_launch_vec first_launches; /* that finished; of a long run, not all */
	struct repeat repeat;              /* of all that finished */
};

/* The repeat that takes the fewest launches to describe: warm-up and period together. */
struct repeat find_repeat(struct pool *pool, const grouped_launch_vec *launches);
