/* A run's kernels with their metrics worked out. Tables, checks and findings start from this. */
#pragma once

#include "analysis/analysis.h"
#include "analysis/metrics.h"

/* The accesses of one kind on one source line. */
struct line_survey {
	struct location location;
	const struct access *first; /* it has the memory and the operation of them all */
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
	double device_ms;              /* by its counters, or else its compute units */
	VEC(struct line_survey) lines; /* by file and line */
	VEC(struct port_survey) ports;
	/* Its ports all counted 0 though it moved bytes, so their bandwidth is left out. */
	bool ports_are_silent;
	/* Of the stretch that it counted, the share in which there was work: 1 unless it is
	 * autorun. */
	double working_share;
};

/* What one kernel does at one end of a channel. */
struct channel_end {
	const struct kernel_survey *kernel; /* NULL: this end is not in the profile */
	struct location location;           /* of its most stalled access */
	double stall_pct;                   /* of that access */
	/* The stalls of all its accesses, per compute unit. Too high if they overlap. */
	double summed_stall_pct;
	struct amount items;
	struct amount bytes;
	uint64_t width_bits;
	uint64_t depth;       /* the most items that the channel is known to hold */
	bool is_non_blocking; /* so `items` are attempts */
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

/* The last step of survey_of(): finds the channels between the survey's kernels. */
void survey_channels(struct pool *pool, struct survey *survey);

/* The end that counted far fewer items than the other, if only a fault explains that; or NULL. */
const struct channel_end *miscounted_end(const struct channel *channel);
/* What passed through the channel, by the end that can know. */
struct amount channel_bytes(const struct channel *channel);

/* "conv.cl:135", or what is known of it. */
const char *location_string(struct pool *pool, struct location location);
/* The lines that the compiler blames for a loop, each once, with spaces between; or NULL. */
const char *culprits_string(struct pool *pool, const struct loop *loop);
