/*
 * With shared counters the program is run four times, and one file may hold all four processes. The
 * time between them is no part of the run, so it is found here and taken off the wall time.
 */
#pragma once

#include "model/interval_union.h"
#include "model/run.h"

/* From the first launch of one process to its last. */
struct pass_stretch {
	enum pass pass;
	struct interval time;
};

/* Start from NO_PAUSES. Without shared counters, it takes no memory. */
struct pass_pauses {
	VEC(struct pass_stretch) stretches;
	VEC(struct interval) others; /* work that names no pass, and may lie between two */
	struct interval opening;     /* of such work before the first stretch, as one */
};

#define NO_PAUSES ((struct pass_pauses){ .opening = NO_INTERVAL })

void pauses_add_work(struct pool *pool, struct pass_pauses *pauses, enum pass pass,
		     struct interval time);

/* Every launch and operation goes here. An operation's pass is PASS_PLAIN. */
static inline void pauses_note(struct pool *pool, struct pass_pauses *pauses, enum pass pass,
			       struct interval time)
{
	if (pass != PASS_PLAIN || pauses->stretches.count)
		pauses_add_work(pool, pauses, pass, time);
	else
		interval_widen(&pauses->opening, time.start, time.end);
}

/* All pauses together. Unknown if two passes overlap, so that they cannot be on one clock. */
struct maybe pauses_ns(struct pass_pauses *pauses);
