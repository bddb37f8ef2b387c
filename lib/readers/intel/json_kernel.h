/* One `kernels` node of profile.json, turned back into the counters that it was made from. */
#pragma once

#include "base/json_read.h"
#include "model/recorder.h"

/* What all the nodes of one file share. */
struct json_reader {
	struct profile *profile;
	struct pool *scratch;
	struct build *build;
	struct map known; /* accesses, ports and first launches, by compute unit and name */
};

struct json_counter {
	uint32_t slot;
	const uint64_t *values; /* one for each sample */
};

/* One launch on one compute unit. */
struct json_kernel {
	struct json_reader *reader;
	const struct json *node;
	struct layout *layout;
	struct compute_unit *unit;
	enum pass pass;
	size_t sample_count;
	const double *cycles; /* for each sample; NULL if the build had no counters */
	VEC(struct json_counter) counters;
	size_t optional_counters; /* of those, the ones that another launch may lack */
	bool failed;
};

/* Adds what the node measures to its kernel's layout, and fills in *kernel. Logs why it fails. */
bool json_kernel_read(struct json_reader *reader, const struct json *node,
		      struct json_kernel *kernel);
