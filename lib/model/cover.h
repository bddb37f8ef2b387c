/* How much time a stream of intervals covers, overlaps counted once, in bounded memory. */
#pragma once

#include <stdint.h>

#include "base/vec.h"

struct interval {
	uint64_t start, end;
};

/* Zeroed, it is empty. Intervals may come in any order within about LAUNCH_WINDOW of them. */
struct cover {
	VEC(struct interval) recent;
	bool unsorted;
	struct interval settled; /* the stretch whose intervals were added up and forgotten */
	uint64_t settled_ns;
	bool inexact; /* an interval came too late to be merged */
};

void cover_add(struct pool *pool, struct cover *cover, struct interval interval);
void cover_copy(struct pool *pool, struct cover *copy, const struct cover *cover);
uint64_t cover_ns(struct cover *cover);
