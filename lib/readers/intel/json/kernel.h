/* One `kernels` node of profile.json, turned back into the counters that it was made from. */
#pragma once

#include "base/json_read.h"
#include "model/recorder.h"

enum {
	/* The cycles, and the most that the counters of one access need at once. */
	SERIES_AT_ONCE = 5
};

/* What all the nodes of one file share. */
struct json_reader {
	struct profile *profile;
	struct pool *scratch;
	struct build *build;
	struct map known; /* accesses, ports and first launches, by compute unit and name */

	/* The counters of one node after another. Each has a slot, and its node's value_count
	 * values. */
	VEC(uint32_t) slots;
	VEC(uint64_t) values;

	/* Where samples.c does its sums. Each has room for a value for each sample. */
	double *series[SERIES_AT_ONCE];
	size_t series_capacity;
};

/* What is kept of a node until it can be recorded: one launch on one compute unit. */
struct json_launch {
	struct layout *layout;
	size_t sample_count;
	size_t counter_count;
	size_t value_count; /* one for each sample if a table needs those, else one for them all */
	enum pass pass;
	bool has_overflow; /* in a value for them all */
};

/* A node while it is read. */
struct json_kernel {
	struct json_reader *reader;
	struct pool *scratch; /* lasts for the node, or for the child in hand */
	const struct json *node;
	struct json_launch launch;
	struct compute_unit *unit;
	const double *cycles;     /* for each sample; NULL if the build had no counters */
	size_t optional_counters; /* those that another launch may lack */
	bool failed;
};

/*
 * Takes the next node, adds what it measures to its kernel's layout and its counters to the
 * reader's, and fills in *launch. Logs why it fails.
 */
bool json_kernel_read(struct json_reader *reader, struct json_list *nodes,
		      struct json_launch *launch);
