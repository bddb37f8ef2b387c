/*
 * The recorder takes the readings of a run, from whatever format, groups them into launches,
 * applies the user's filters and adds them up. It keeps sums and a bounded window, not rows.
 */
#pragma once

#include "model/profile.h"

struct recorder;
/* The recorder's state for one kernel. */
struct track;

struct reading {
	uint64_t device, queue, start;
	uint64_t end;
	bool finished; /* false: read in mid-run, with no end */
	enum pass pass;
	const uint64_t *counters; /* as many as the kernel has */
};

/* The recorder lives in the given pool. NULL, with an error, if --range cannot be applied. */
struct recorder *recorder_new(struct pool *pool, struct profile *profile, struct run *run,
			      enum host_clock clock, const char *file);

/* Whether --kernel lets this kernel through. */
bool recorder_wants(const struct recorder *recorder, const char *name);
struct track *recorder_track(struct recorder *recorder, struct span name,
			     const struct layout *layout, size_t counter_count);

/* These are false if a sum would wrap; recorder_refuse_overflow() then says so. */
bool recorder_add_launch(struct recorder *recorder, struct track *track,
			 const struct reading *reading);
bool recorder_add_operation(struct recorder *recorder, struct span name,
			    const struct reading *reading, struct maybe bytes);
bool recorder_refuse_overflow(struct recorder *recorder, struct place place);

bool recorder_finish(struct recorder *recorder);
