/* How much time a stream of intervals covers, overlaps counted once, in bounded memory. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "base/vec.h"

struct interval {
	uint64_t start, end;
};

/* What to start from with interval_widen(). */
#define NO_INTERVAL ((struct interval){ .start = UINT64_MAX, .end = 0 })

/* Makes the interval reach at least from start to end. */
static inline void interval_widen(struct interval *interval, uint64_t start, uint64_t end)
{
	interval->start = MIN(interval->start, start);
	interval->end = MAX(interval->end, end);
}

/* Zeroed, it is empty. Intervals may come in any order within about LAUNCH_WINDOW of them. */
struct interval_union {
	VEC(struct interval) recent; /* in order and apart from each other, unless `unsorted` */
	bool unsorted;
	struct interval settled; /* the stretch whose intervals were added up and forgotten */
	uint64_t settled_ns;     /* how much of that stretch they covered */
	bool inexact;            /* an interval came too late to be merged */
	struct interval_union
		*twice; /* if not NULL, it is given the time that two intervals share */
};

void union_add(struct pool *pool, struct interval_union *intervals, struct interval interval);
/* Overwrites the copy, which then shares no memory with the original, and has no `twice`. */
void union_copy(struct pool *pool, struct interval_union *copy,
		const struct interval_union *intervals);
/* The time covered so far. It is not to be trusted if the union is inexact. */
uint64_t union_ns(struct pool *pool, struct interval_union *intervals);
