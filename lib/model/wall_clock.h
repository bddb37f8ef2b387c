/* How a run's time is spent, worked out as its launches and operations go by, in bounded memory. */
#pragma once

#include "model/interval_union.h"
#include "model/run.h"

/* It must not move once it has been started. */
struct wall_clock {
	struct pool *pool;
	struct interval span; /* from the first start to the last end */
	struct interval_union kernels, overlap, operations;
	struct interval_union
		active; /* until there is an operation it is `kernels`, and is not kept */
	struct interval_union
		working; /* the same without reprogramming; until there is any, it is `active` */
	bool has_operations, has_reprogramming;
};

void wall_clock_start(struct wall_clock *clock, struct pool *pool);

/* A launch may come in pieces, which must not overlap each other. */
static inline void wall_clock_add_kernel(struct wall_clock *clock, struct interval piece)
{
	interval_widen(&clock->span, piece.start, piece.end);
	union_add(clock->pool, &clock->kernels, piece);
	if (clock->has_operations)
		union_add(clock->pool, &clock->active, piece);
	if (clock->has_reprogramming)
		union_add(clock->pool, &clock->working, piece);
}

void wall_clock_add_operation(struct wall_clock *clock, const char *name, struct interval interval);

/* `is_whole` says here only that nothing is unknown. */
struct host_time wall_clock_read(struct wall_clock *clock);
