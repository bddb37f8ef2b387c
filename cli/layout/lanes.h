/* The timeline as lanes, one for each kernel, kind of transfer, label and monitor. */
#pragma once

#include "table/table.h"

/* Stands in for the span of a timeline that has no length, so that it can be divided by. */
#define SHORTEST_SPAN_MS 1e-6

/* One row of the timeline, such as a launch, a transfer or a mark. */
struct stretch {
	double start_ms, ms; /* 0 long: a mark, or something that never ended */
	bool has_end;
	uint64_t number; /* of a launch; otherwise 0 */
	uint64_t run;
	const char *label; /* of a mark, whose lane is not named after it */
};

/* Whether the row is from the device's own trace, which has no queues. */
static inline bool is_devices_own(struct row row)
{
	return has_cell(row, COL_DEVICE) && !has_cell(row, COL_QUEUE);
}

struct lane {
	const char *name, *kind;
	const char *subject; /* its name without the device */
	bool is_devices_own;
	size_t arrival;
	VEC(struct stretch) stretches; /* by start */
};

/* Several runs are shown one after the other. Each starts here; indexed by the `run` column. */
struct run_offsets {
	double *ms;
	size_t count;
};

struct lanes {
	VEC(struct lane *) list;
	size_t left_out;      /* lanes beyond the most that were asked for */
	double span_ms;       /* from 0 to the last end, in those lanes too */
	size_t stretch_count; /* likewise in all lanes */
	struct run_offsets offsets;
};

/* The first `most` lanes: the host's as they appear in the table, and then the device's by name. */
struct lanes lanes_of(struct pool *pool, const struct prof_table *timeline, size_t most);

struct run_offsets run_offsets_of(struct pool *pool, const struct prof_table *timeline);
/* A time of the row, moved by its run's offset. */
double offset_time(const struct run_offsets *offsets, struct row row, enum column_id column);
