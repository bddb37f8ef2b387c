/*
 * The rules that turn metrics into statements. All of them work on sums, so the default report
 * need keep nothing for each launch. The kinds of finding, by the file that has their rules:
 *
 *   channel_rules.c  bottleneck, symptom, channel_stall, channel_depth, channel_cycle
 *   loop_rules.c     starved_loop
 *   memory_rules.c   wasted_bandwidth, short_bursts, memory_stall, saturated_memory
 *   unit_rules.c     dataflow_stall, memory_stall and channel_stall, of a whole compute unit;
 *                    stream_stall
 *   host_rules.c     reprogram, transfers, gaps, tiny_launches
 *
 * findings_table.c runs the rules and ranks what they find, findings.c has what they share, and
 * wait_graph.c works out which kernel waits for which.
 */
#pragma once

#include "analysis/survey.h"

/* ---- The thresholds. prof-report-metrics(7) repeats every one. ---- */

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

/* A stream's monitor that was busy for more than this share of its unit's time is not believed. */
#define MOST_STREAM_BUSY_PCT 110.0

/* Time without a kernel is a finding if one cause takes this share of the run's span. */
#define HOST_LOSS_PCT 25.0
/* Launches are tiny if they are this many, this short, and on the device for under this share. */
#define MANY_LAUNCHES 100
#define TINY_LAUNCH_MS 0.1
#define TINY_LAUNCH_DEVICE_PCT 50.0

/* How many are kept, not counting their symptoms. */
#define MOST_FINDINGS 12

struct finding {
	const char *kind;
	const char *kernel; /* NULL if it is about the host */
	struct location location;
	const char *evidence;
	const char *advice;
	double weight_pct; /* how much of the run it affects; findings are ranked by this */
	const struct finding *symptom; /* what it explains; listed right after it */
	size_t arrival;                /* set by add_finding(), to rank those of equal weight */
};

/* What the rules work from, and what they have found so far. */
struct findings {
	struct pool *pool;
	const struct profile *profile;
	const struct run *run;
	const struct survey *survey;
	double longest_ms; /* of any one kernel */
	double kernel_ms;  /* time with a kernel running */
	double active_ms;  /* time with a kernel or a host operation running */
	VEC(struct finding *) list;
	struct map explained_lines; /* the set of those that have a finding about memory */
};

/* ---- The rules ---- */

void find_channel_limits(struct findings *findings);
/* find_channel_limits() calls this, for a hot kernel that no wait on a channel accounts for. */
void find_starved_loop(struct findings *findings, const struct kernel_survey *kernel);
void find_memory_limits(struct findings *findings);
void find_unit_stalls(struct findings *findings);
void find_stream_stalls(struct findings *findings);
void find_host_losses(struct findings *findings);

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
/* Whether the kernel is worth a finding: hot, with counters that can be believed. */
bool is_hot(const struct findings *findings, const struct kernel_survey *kernel);
/* The share of the run that is at stake if this much of the kernel's time is. */
double stake_pct(const struct findings *findings, const struct kernel_survey *kernel, double pct);
/* Whether --kernel may have left some kernels out. */
bool kernels_are_filtered(const struct findings *findings);

/* These give NULL if no line has the counter. */
const struct line_survey *most_stalled_memory_line(const struct kernel_survey *kernel);
const struct line_survey *most_occupied_line(const struct kernel_survey *kernel);
