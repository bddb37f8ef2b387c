/* Each reading of a launch's counters, packed, for a run that keeps them. */
#pragma once

#include "model/run.h"

struct sample {
	uint64_t end;   /* 0: read in mid-run */
	size_t arrival; /* its place in the run's packed readings, which rises as they come */
	uint64_t *counters;
};

typedef VEC(struct sample) sample_vec;

/* The launch must be one of the run's events. It takes as many counters as its kernel has. */
void samples_add(struct pool *pool, struct run *run, struct event *launch, uint64_t end,
		 const uint64_t *counters);

/* The launch's readings, by their ends. Other events have none. */
sample_vec samples_of(struct pool *pool, const struct run *run, const struct event *launch);
