/* The timeline as lanes, one for each kernel, kind of transfer and label. */
#pragma once

#include "cli.h"

struct stretch {
	double start_ms, ms; /* 0 long: a mark, or something that never ended */
};

struct lane {
	const char *name, *kind;
	VEC(struct stretch) stretches; /* by start */
};

struct lanes {
	VEC(struct lane *) list;
	size_t left_out;
	double span_ms;
	size_t stretch_count;
};

struct lanes lanes_of(struct pool *pool, const struct prof_table *timeline, size_t most);

/* Several runs are shown one after the other. Each starts here; indexed by the `run` column. */
struct run_offsets {
	double *ms;
	size_t count;
};

struct run_offsets run_offsets_of(struct pool *pool, const struct prof_table *timeline);
/* A time of the row, moved by its run's offset. */
double offset_time(const struct run_offsets *offsets, struct row row, enum column_id column);
