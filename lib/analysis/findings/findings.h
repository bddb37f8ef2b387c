/*
 * The rules that turn metrics into statements. All of them work on sums, so the default report
 * need keep nothing for each launch. The kinds of finding, by the file that has their rules:
 *
 *   channel_rules.c  bottleneck, symptom, channel_stall, channel_depth, channel_cycle
 *   loop_rules.c     starved_loop, small_workload, hang
 *   memory_rules.c   wasted_bandwidth, short_bursts, memory_stall, saturated_memory
 *   unit_rules.c     dataflow_stall, memory_stall and channel_stall, of a whole compute unit;
 *                    stream_stall
 *   clock_rules.c    timing, beside an Intel profile
 *   compiled_rules.c timing, failed_simulation, full_resource
 *   schedule_rules.c slow_stage, long_loop, loop_ii, not_pipelined, serial_region
 *   device_rules.c   device_bound
 *   host_rules.c     reprogram, transfers, transfer_bound, tiny_launches
 *   gap_rules.c      gaps
 *
 * findings_table.c runs the rules and ranks what they find, and findings.c has what they share.
 * stakes.c says how much time each could save, wait_graph.c which kernel waits for which, and
 * cycles.c where a bottleneck's cycles go. For a compiler's report, dataflow.c finds the slowest
 * stages, and impaired_loops.c words a loop's cause and advice.
 */
#pragma once

#include "analysis/survey.h"

/* ---- The thresholds. prof-report-metrics(7) states the main ones. ---- */

/* A kernel below both of these is cold, and draws no finding. */
#define HOT_KERNEL_PCT 5.0      /* of the time with any kernel running */
#define HOT_OF_LONGEST_PCT 50.0 /* of the longest kernel's time */

/* A stall of HIGH_STALL_PCT is a finding in itself. One of this much is evidence for another. */
#define NOTABLE_STALL_PCT 5.0
/* A wait is ignored if the channel's other end, or memory, stalls this many times as much. */
#define DOMINANT_STALL_RATIO 2.0
/* The other end explains a wait only if it ran for this share of the waiting time. */
#define PEER_RUNNING_PCT 50.0
/* A kernel this occupied is doing all that its pipeline can. */
#define FULL_OCCUPANCY_PCT 80.0

/* A kernel whose occupancy and stall add up to less is held up by a loop. */
#define STARVED_OCCUPANCY_PCT 50.0
/* If even its busiest line is less occupied, no counter sees the loop that takes the time. */
#define UNSEEN_LOOP_OCCUPANCY_PCT 1.0
/* An unfinished kernel whose busiest line is less occupied hangs. */
#define HUNG_OCCUPANCY_PCT 1.0
/* A pipeline, with the latency of its memory, can take this long to fill and drain. */
#define PIPELINE_FILL_CYCLES 2000.0

/* A line that uses less of what it moves wastes bandwidth. */
#define LOW_EFFICIENCY_PCT 50.0
/* A line matters to memory if it moves, or wastes, this share of all global traffic. */
#define TRAFFIC_SHARE_PCT 5.0
/* A line that moves less wastes nothing that matters. */
#define TRICKLE_BYTES_PER_CYCLE 0.1
/* Bursts of fewer beats, on average, are short. */
#define SHORT_BURST 2.0
/* A port that carries this share of its peak can give little more. */
#define SATURATED_PCT 80.0

/* A clock is slow below this share of what it should reach, if this much of the run is at stake. */
#define SLOW_CLOCK_PCT 66.0
#define CLOCK_STAKE_PCT 5.0

/* A stream's monitor that was busy for more than this share of its unit's time is not believed. */
#define MOST_STREAM_BUSY_PCT 110.0

/* Time without a kernel is a finding if one cause takes this share of the run's span. */
#define HOST_LOSS_PCT 25.0
/* Transfers that take turns with enqueued kernels are one from this share, being easy to overlap.
 */
#define TAKING_TURNS_PCT 10.0
/* The run waits for compute units that are busy for this share of its span. */
#define DEVICE_BOUND_PCT 60.0
/* Transfers are about to become the limit if they run for this share of the kernels' time. */
#define TRANSFERS_CLOSE_PCT 75.0
/* A steady gap may be the profiler's if it is no longer than one of these. */
#define PROFILER_GAP_MS 10.0
#define PROFILER_MS_PER_COUNTER 0.1
/* Launches are tiny if they are this many, this short, and on the device for under this share. */
#define MANY_LAUNCHES 100
#define TINY_LAUNCH_MS 0.1
#define TINY_LAUNCH_DEVICE_PCT 50.0

/* A device that is fuller is hard to fit. */
#define FULL_RESOURCE_PCT 85.0
/* A loop is long if it takes this share of a call. */
#define LONG_LOOP_PCT 50.0
/* A stage with this share of the slowest one's interval is about as slow. */
#define TIED_STAGE_PCT 90.0

/* How many are kept, not counting their symptoms. */
#define MOST_FINDINGS 12

#define SMALL_WORKLOAD_ADVICE                                                                      \
	"Profile a workload of realistic size before changing the kernel. If this is one, give each launch more to do."

/* Within one of these, findings are ranked by their stake. */
enum rank {
	RANK_FIRST = -2, /* while it lasts, nothing else matters */
	RANK_UNBOUNDED,  /* a loop that may run for any number of cycles */
	RANK_USUAL,
	RANK_ONE_OFF /* a cost that would not recur in production */
};

struct finding {
	const char *kind;
	const char *kernel; /* NULL if it is about the host */
	struct location location;
	const char *evidence;
	const char *advice;
	double weight_pct;  /* how much of the run it affects */
	double at_stake_ms; /* the most that mending it could take off the run; NAN: unknown */
	struct maybe
		at_stake_cycles; /* in a compiler's report, which has a call in place of the run */
	double badness;          /* ranks those that have neither */
	enum rank rank;
	const struct finding *symptom; /* what it explains; listed right after it */
	size_t arrival;                /* set by add_finding(), to rank those that are equal */
};

/* A kernel, with the time that it works for however fast the others are. */
struct worker {
	const char *kernel;
	double ms;
};

/* What the rules work from, and what they have found so far. */
struct findings {
	struct pool *pool;
	const struct profile *profile;
	const struct run *run;
	const struct survey *survey;
	bool knows_overlaps; /* if not, the times below are estimates */
	double longest_ms;   /* of any one kernel */
	double kernel_ms;    /* time with a kernel running */
	double active_ms;    /* time with a kernel or a host operation running */
	double span_ms; /* of the run, which no stake exceeds; where it is unknown, active_ms */
	struct worker busiest[2];
	VEC(struct finding *) list;
	struct map explained_lines; /* the set of those that have a finding about memory */
};

/* ---- The rules ---- */

void find_channel_limits(struct findings *findings);
void find_memory_limits(struct findings *findings);
void find_unit_stalls(struct findings *findings);
void find_stream_stalls(struct findings *findings);
void find_slow_clock(struct findings *findings);
void find_device_bound(struct findings *findings);
void find_host_losses(struct findings *findings);
/* For a compiler's report alone, so `run` and `survey` are NULL. */
void find_compiled_limits(struct findings *findings);
/* That calls this. */
void find_schedule_limits(struct findings *findings);
bool is_compiled_kernel_selected(const struct findings *findings, const char *kernel);

/* Whether it is impaired, other than by an II that its author asked for. */
bool loop_needs_mending(const struct loop *loop);
/* "has II 5 (memory dependency, at k.cl:155)" */
const char *impairment_of(struct pool *pool, const struct loop *loop);
const char *advice_on_impairment(struct pool *pool, const struct loop *loop);

/* What the compiler's report says of that kernel's loops; NULL if it says nothing. */
const char *advice_on_loops(const struct findings *findings, const char *kernel_name);
/* The advice, and then how full the scarcest resource is, if that is known. */
const char *with_room_to_unroll(const struct findings *findings, const char *advice);

/* find_host_losses() calls this, where it is known how kernels and operations overlap. */
void find_gaps(struct findings *findings);
/* Time of the span that goes to one cause. The evidence goes on from `what` with "for 2 s of...".
 */
struct finding host_loss(const struct findings *findings, const char *kind, double ms,
			 const char *what);

/* find_channel_limits() calls these, for a hot kernel at which the blame ends. */
bool is_hung(const struct kernel_survey *kernel);
struct finding *add_hang(struct findings *findings, const struct kernel_survey *kernel);
bool is_starved(const struct kernel_survey *kernel);
bool has_small_workload(const struct kernel_survey *kernel);
struct finding *add_small_workload(struct findings *findings, const struct kernel_survey *kernel);
void find_starved_loop(struct findings *findings, const struct kernel_survey *kernel);
/* Adds a sentence on where the kernel's cycles go. Lines of the finding's file go without it. */
void describe_cycles(struct text *evidence, const struct kernel_survey *kernel, const char *file);

/* ---- Stakes ---- */

/* Fills in the times that findings are weighed against, which the others need. */
void measure_run(struct findings *findings);
/* Its kernel is NULL if there is no other. */
struct worker busiest_other_than(const struct findings *findings, const char *kernel);
/* Of this much of a kernel's time, what other kernels and transfers would not still fill. */
double stake_ms(const struct findings *findings, const char *kernel, double ms);
/* Of this much of the time with any kernel running, what transfers would not still fill. */
double stake_of_all_ms(const struct findings *findings, double ms);
/* Sets the weight and the stake of a finding that is about this share of the kernel's time. */
void weigh_in_kernel(const struct findings *findings, const struct kernel_survey *kernel,
		     double pct, struct finding *finding);

/* ---- What they share ---- */

/* Adds a copy to the list, and gives that. */
struct finding *add_finding(struct findings *findings, const struct finding *finding);

/*
 * Its host time or, if a launch never finished, the least that it is known to have taken. Of an
 * autorun kernel, the time in which it has work.
 */
double kernel_time_ms(const struct kernel_survey *kernel);
/* A share of the kernel's cycles as one of that time. For an autorun kernel it is an estimate. */
double working_pct(const struct kernel_survey *kernel, double pct);
/* Whether it is unknown how long the kernel waits, since counters of it were withheld. */
bool has_unknown_waits(const struct kernel_survey *kernel);
/* Whether the kernel ran long enough to be worth a finding. */
bool is_hot(const struct findings *findings, const struct kernel_survey *kernel);
/* Whether --kernel may have left some kernels out. */
bool kernels_are_filtered(const struct findings *findings);

/* These give NULL if no line has the counter. */
const struct line_survey *most_stalled_memory_line(const struct kernel_survey *kernel);
const struct line_survey *most_occupied_line(const struct kernel_survey *kernel);
