/* The timeline as lanes, one for each kernel, kind of transfer and label. */
#pragma once

#include "table/table.h"

/* Stands in for the span of a timeline that has no length, so that it can be divided by. */
#define SHORTEST_SPAN_MS 1e-6

/* One row of the timeline: a launch, transfer, range or mark. */
struct stretch {
	double start_ms, ms; /* 0 long: a mark, or something that never ended */
};

struct lane {
	const char *name, *kind;
	VEC(struct stretch) stretches; /* by start */
};

struct lanes {
	VEC(struct lane *) list;
	size_t left_out;      /* lanes beyond the most that were asked for */
	double span_ms;       /* from 0 to the last end, in those lanes too */
	size_t stretch_count; /* likewise in all lanes */
};

/* The first `most` lanes, in the order that they appear in the table. */
struct lanes lanes_of(struct pool *pool, const struct prof_table *timeline, size_t most);

/* Several runs are shown one after the other. Each starts here; indexed by the `run` column. */
struct run_offsets {
	double *ms;
	size_t count;
};

struct run_offsets run_offsets_of(struct pool *pool, const struct prof_table *timeline);
/* A time of the row, moved by its run's offset. */
double offset_time(const struct run_offsets *offsets, struct row row, enum column_id column);
