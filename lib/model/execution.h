/* Execution counts: how often the functions and lines of an instrumented program ran. */
#pragma once

#include "model/design.h"

struct counted_function {
	const char *name;
	struct location location;
	size_t first_counter; /* which counts its calls; those after it count its branches */
	size_t counter_count;
};

/* What an executable says about its counters. */
struct counted_program {
	const struct input *input;
	const struct input *rival; /* another executable that was given too, or NULL */
	size_t counter_count;
	bool big_endian;
	VEC(struct counted_function) functions;
};

/* One dump of all the counters. */
struct data_set {
	const char *file;
	uint64_t number;
	size_t offset;   /* in the file, in bytes */
	size_t counters; /* how many it has */
	size_t nonzero;  /* how many of them are above zero */
	bool big_endian;
};

struct line_count {
	struct location location;
	const char *function;
	uint64_t count;
};

/* What one run counted. */
struct execution_counts {
	VEC(struct data_set) data_sets;
	VEC(uint64_t) counters; /* added up over the data sets */
	VEC(struct line_count) lines;
};
