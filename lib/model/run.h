/* What was measured in one run of a program, or in several added up. */
#pragma once

#include "base/text.h"
#include "model/design.h"
#include "model/execution.h"
#include "model/file.h"
#include "model/totals.h"
#include "table/table.h"

/* How long the launches, operations or ranges of one kind took. */
struct durations {
	uint64_t count; /* of those that started */
	uint64_t finished;
	uint64_t total_ns, min_ns, max_ns; /* of those that finished */
};

/* With shared counters the program is run four times, and each pass measures something else. */
enum pass {
	PASS_PLAIN, /* the only one, without shared counters */
	PASS_VALID,
	PASS_STALL,
	PASS_IDLE,
	PASS_REQUESTS,
	PASS_COUNT
};

/* A kernel's selected launches in one pass, added up. */
struct tally {
	struct durations launches;
	uint64_t *sums; /* one for each counter; NULL until the pass has a row */
};

struct work;

/* What cannot be true of a kernel, and is therefore in no figure. analysis/fit.c decides. */
struct misfit {
	bool counts; /* all that its layout says of them */
	bool clock;
	VEC(const struct access *) channel_ends; /* whose counters the other end contradicts */
};

static inline bool misfit_has_end(const struct misfit *misfit, const struct access *access)
{
	vec_each(end, &misfit->channel_ends)
		if (*end == access)
			return true;
	return false;
}

struct kernel {
	const char *recorded_name;
	const char *name;            /* demangled, and unique in its run */
	const struct layout *layout; /* NULL: only timings are known */
	size_t counter_count;
	bool is_autorun; /* its rows count from when the device was set up, so they are no time */
	bool mixed_counters; /* no layout, and rows of different lengths: the sums mean nothing */
	uint64_t blank_launches; /* in which not even the clock counted */
	bool launches_overlap;   /* one started before the one before it had ended */
	bool is_partial;         /* a filter left some of its launches out */
	double least_clock_mhz;  /* at which each launch's cycles fit into its host time */
	uint64_t first_start;
	double unit_ms; /* its time on its compute units, where those have totals; else NAN */
	struct tally passes[PASS_COUNT];
	struct misfit misfit;
	const struct work *work; /* NULL without valid counters, and in a sum of runs */
};

/* NULL if only timings are known. */
static inline const struct build *kernel_build(const struct kernel *kernel)
{
	return kernel->layout ? kernel->layout->build : NULL;
}

/* The host operation that programs the FPGA. All others count as transfers. */
#define REPROGRAM "reprogram"

/* A kind of host operation, a function that the host calls, or a label of ranges or marks. */
struct activity {
	const char *name, *tooltip;
	const char *api, *purpose; /* of a call: whose it is, and what for if that is notable */
	uint64_t first_start;
	struct durations times;
	struct maybe bytes;     /* that the operations moved */
	bool bytes_may_be_more; /* those are only a lower bound */
	struct maybe self_ns;   /* of the ranges, less that of ranges wholly inside them */
	struct maybe launches, kernel_ns; /* of the launches that start in the ranges */
};

struct activities {
	VEC(struct activity *) list;
	struct map by_name;
};

enum event_kind {
	EVENT_KERNEL,
	EVENT_TRANSFER,
	EVENT_RANGE,
	EVENT_MARK,
	/* These are by the device's own clock. */
	EVENT_EXECUTION,
	EVENT_STALL,
	EVENT_PORT,
	EVENT_STREAM
};

/* Something on the timeline. Events are kept only on request, since they grow with the run. */
struct event {
	enum event_kind kind;
	enum pass pass;
	const struct kernel *kernel;
	const char *name, *tooltip; /* unless it is a launch */
	uint64_t number;            /* of a launch, among its kernel's in that pass, from 1 */
	uint64_t device, queue, start, end;
	bool finished;
	size_t latest_sample; /* see samples.c */
};

static inline bool is_autorun_reading(const struct event *event)
{
	return event->kernel && event->kernel->is_autorun;
}

/* One finished range. */
struct range {
	uint64_t start, end;
	uint64_t thread; /* that started it; the same for all if the file does not say */
	struct activity *label;
};

/* Times can be lined up only within one of these. */
enum host_clock {
	HOST_CLOCK_UNKNOWN,
	HOST_CLOCK_MONOTONIC_RAW,
	HOST_CLOCK_PROCESS /* starts at 0 in each process */
};

/* How a run's time was spent, with overlaps counted once. It is the sum of the run's passes. */
struct host_time {
	/* From the first start to the last end of all that finished; 0: unknown. */
	uint64_t span_ns;
	/* Each of these is unknown if events came too far out of order. */
	struct maybe kernel_ns;    /* with a kernel running */
	struct maybe overlap_ns;   /* with two or more */
	struct maybe operation_ns; /* with a host operation running */
	struct maybe working_ns; /* with a kernel or an operation running, but for reprogramming */
	struct maybe active_ns;  /* with a kernel or a host operation running */
	uint64_t steady_gap_ns;  /* the length of the gaps that are most of the idle time; or 0 */
	bool is_whole; /* of one run of the program, with nothing unfinished, missed or unknown */
};

/* What a run's totals can say of its length, without a trace. 0: unknown. */
struct time_bounds {
	double process_ms; /* how long the program ran */
	double kernels_ms; /* from first start to last end of the launches, summed by device */
};

/* What a format's files measure, as its descriptor declares. Checks and findings go by this. */
enum measured {
	MEASURES_LAUNCHES = 1 << 0,   /* each launch by itself, so that some can be picked */
	MEASURES_COUNTERS = 1 << 1,   /* the hardware counters of every kernel that ran */
	MEASURES_OPERATIONS = 1 << 2, /* host operations of any kind, each to its end */
	MEASURES_TRANSFERS = 1 << 3,  /* of the host's operations, only transfers of data */
	MEASURES_RANGES = 1 << 4,     /* the host program's own ranges and marks, one by one */
	MEASURES_ENQUEUES = 1 << 5 /* a launch starts when it is handed over, and may then wait */
};

typedef VEC(struct run *) run_vec;

struct run {
	const struct profile_file *list; /* of its files, by the runtime; or NULL */
	file_vec unneeded_files;         /* those that turned out to have nothing of use */
	file_vec files;
	unsigned measured;             /* enum measured, of all the files */
	const char *operations_switch; /* what makes the runtime record host operations, or NULL */

	VEC(struct kernel *) kernels;
	struct map kernels_by_key;
	struct activities operations, calls, ranges, marks;
	struct host_time host;
	struct time_bounds bounds;
	bool transfers_are_unknown; /* the operations' names are right, but not their figures */
	bool has_simulator_time;    /* its times are how long a simulator took, not the design's */
	uint64_t origin;            /* the earliest time in the run */
	VEC(struct event) events;
	struct text packed_samples;

	VEC(struct range) range_list;
	enum host_clock range_clock;
	bool labels_are_complete; /* so totals have nothing to add to the ranges and marks */

	VEC(struct unit_totals *) units;
	VEC(struct port_totals *) ports;
	VEC(struct stream_totals *) streams;
	struct map units_by_name, ports_by_name, streams_by_name;

	struct execution_counts execution;

	/* A run from a saved report has these and nothing else. */
	bool saved;
	table_vec saved_tables;
	run_vec saved_parts; /* the runs that it is the sum of, if there were several */
};

static inline bool run_measures(const struct run *run, enum measured what)
{
	return (run->measured & what) != 0;
}

/* Where messages about the whole run point: at its first file. */
static inline struct place run_place(const struct run *run)
{
	return at_file(run->files.items[0]->input->name);
}

struct run *run_new(struct pool *pool);

/* These find the thing, adding it if it is new. */
struct kernel *run_kernel(struct pool *pool, struct run *run, struct span name,
			  const struct layout *layout, size_t counter_count);
struct activity *activity_named(struct pool *pool, struct activities *activities, struct span name);

/* The pass that gives a kernel's times and amounts: the first that ran. NULL if none did. */
const struct tally *kernel_tally(const struct kernel *kernel);
/* How many times the program was run to measure this run: 4 with shared counters, else 1. */
unsigned run_pass_count(const struct run *run);

/* Adds the value to the sum. False if that wrapped. */
static inline bool checked_add(uint64_t *sum, uint64_t value)
{
	return !__builtin_add_overflow(*sum, value, sum);
}

/* These add to their sums, and are false if one wraps. */
bool durations_add(struct durations *sum, const struct durations *part);
bool counters_add(uint64_t *restrict sums, const uint64_t *restrict values, size_t count);
/* Gives all the values ORed together. */
uint64_t counters_copy(uint64_t *restrict copy, const uint64_t *restrict values, size_t count);
bool run_add(struct pool *pool, struct run *sum, const struct run *part);

/* Adds to the sums of a kernel's counters, of which some may be peaks. False if one wraps. */
static inline bool kernel_counters_add(const struct kernel *kernel, uint64_t *restrict sums,
				       const uint64_t *restrict values)
{
	if (!counters_add(sums, values, kernel->counter_count))
		return false;
	if (!kernel->layout)
		return true;
	vec_each(slot, &kernel->layout->peak_slots) {
		const size_t i = *slot - 1;
		const uint64_t earlier_peak = sums[i] - values[i];

		sums[i] = MAX(earlier_peak, values[i]);
	}
	return true;
}

/* Records that one of those already counted has finished, after `ns`. False if the total wraps. */
static inline bool durations_finish(struct durations *durations, uint64_t ns)
{
	if (!durations->finished || ns < durations->min_ns)
		durations->min_ns = ns;
	durations->max_ns = MAX(durations->max_ns, ns);
	durations->finished++;
	return checked_add(&durations->total_ns, ns);
}

/* Adds to the unit, port or stream of the same name, or else appends a copy. */
void run_add_unit(struct pool *pool, struct run *run, const struct unit_totals *unit);
void run_add_port(struct pool *pool, struct run *run, const struct port_totals *port);
void run_add_stream(struct pool *pool, struct run *run, const struct stream_totals *stream);

/* Drops kernels with no selected launch, names the rest, and sorts everything by time. */
void run_settle(struct pool *pool, struct run *run);
