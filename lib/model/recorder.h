/*
 * The recorder takes the readings of a run, from whatever format, groups them into launches,
 * applies the user's filters and adds them up. It keeps sums and a bounded window, not rows.
 *
 * Make one for each file, give it each reading, and finish it. Readings of a kernel with the same
 * device, queue and start are of one launch. Launches are numbered in the order that they arrive.
 */
#pragma once

#include "model/profile.h"

struct recorder;
/* The recorder's state for one kernel. */
struct track;

/* One row: a launch or a host operation, as it stood at some moment. Times are in ns. */
struct reading {
	uint64_t device, queue, start;
	uint64_t end;
	bool finished; /* false: read in mid-run, with no end */
	enum pass pass;
	const uint64_t *counters; /* as many as the kernel has */
	bool bytes_may_be_more;   /* than those that an operation is given with */
};

/*
 * A recorder for one file, whose times are on the given clock. It lives in the given pool, and what
 * it adds to the run lives in the profile's. NULL, with an error, if --range cannot be applied.
 */
struct recorder *recorder_new(struct pool *pool, struct profile *profile, struct run *run,
			      enum host_clock clock, const char *file);

/* Whether --kernel lets this kernel through. */
bool recorder_wants(const struct recorder *recorder, const char *name);
/* The kernel's track, which is added if it is new. The layout and count may be NULL and 0. */
struct track *recorder_track(struct recorder *recorder, struct span name,
			     const struct layout *layout, size_t counter_count);
/* For rows of autorun kernels that no layout shows to be such. */
void recorder_set_autorun(struct track *track);

/* In place of adding a launch that failed or, with no track, an operation. It draws a warning. */
void recorder_add_failure(struct recorder *recorder, const struct track *track,
			  struct span operation, struct place place);

/* These are false if a sum would wrap; recorder_refuse_overflow() then says so. */
bool recorder_add_launch(struct recorder *recorder, struct track *track,
			 const struct reading *reading);
/* For a format that tells of a launch's start before its end. It is no reading of counters. */
bool recorder_start_launch(struct recorder *recorder, struct track *track,
			   const struct reading *reading);
bool recorder_add_operation(struct recorder *recorder, struct span name,
			    const struct reading *reading, struct maybe bytes);
bool recorder_refuse_overflow(struct recorder *recorder, struct place place);

/* Completes the run's sums after the last reading. False, with an error, if one wraps. */
bool recorder_finish(struct recorder *recorder);
