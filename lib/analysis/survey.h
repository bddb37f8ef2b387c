/* A run's kernels with their metrics worked out: what tables, checks and findings all start from.
 */
#pragma once

#include "analysis/analysis.h"
#include "analysis/metrics.h"

/* The accesses of one kind on one source line. */
struct line_survey {
	struct location location;
	const struct access *first;
	size_t access_count;
	struct metrics metrics;
};

struct port_survey {
	const struct port *port;
	struct port_metrics metrics;
};

struct kernel_survey {
	const struct kernel *kernel;
	const struct durations *launches;
	struct counts counts;
	struct metrics metrics;
	VEC(struct line_survey) lines; /* by file and line */
	VEC(struct port_survey) ports;
	bool ports_are_silent; /* all 0 though the kernel moved bytes, so their metrics are left out
				*/
};

/* What one kernel does at one end of a channel. */
struct channel_end {
	const struct kernel_survey *kernel; /* NULL: this end is not in the profile */
	struct location location;           /* of its most stalled access */
	double stall_pct;                   /* of that access */
	double summed_stall_pct; /* of all, in the mean compute unit; too high if they overlap */
	long double items, bytes;
	uint64_t width_bits;
};

struct channel {
	const char *name; /* NULL: the profile does not say */
	struct channel_end writer, reader;
};

struct survey {
	VEC(struct kernel_survey) kernels;
	VEC(struct channel) channels;
};

/* Made once for each run, and kept with its analysis. */
const struct survey *survey_of(struct run_analysis *analysis);

/* The survey's last step. */
void survey_channels(struct pool *pool, struct survey *survey);

/* "conv.cl:135", or what is known of it. */
const char *location_string(struct pool *pool, struct location location);
void put_location(struct row row, struct location location);
