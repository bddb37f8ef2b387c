/* How much time a stream of intervals covers, overlaps counted once, in bounded memory. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "base/vec.h"

struct interval {
	uint64_t start, end;
};

/* Zeroed, it is empty. Intervals may come in any order within about LAUNCH_WINDOW of them. */
struct cover {
	VEC(struct interval) recent; /* in order and apart from each other, unless `unsorted` */
	bool unsorted;
	struct interval settled; /* the stretch whose intervals were added up and forgotten */
	uint64_t settled_ns;     /* how much of that stretch they covered */
	bool inexact;            /* an interval came too late to be merged */
};

void cover_add(struct pool *pool, struct cover *cover, struct interval interval);
/* Overwrites the copy, which then shares no memory with the original. */
void cover_copy(struct pool *pool, struct cover *copy, const struct cover *cover);
/* The time covered so far. It is not to be trusted if the cover is inexact. */
uint64_t cover_ns(struct cover *cover);
