/*
 * The rules that turn metrics into statements. prof-report-metrics(7) repeats every threshold.
 * All of them work on sums, so the default report need keep nothing for each launch.
 */
#pragma once

#include "analysis/survey.h"
#include "base/units.h"

/* A kernel below both of these is cold, and draws no finding. */
#define HOT_KERNEL_PCT 5.0      /* of the time with any kernel running */
#define HOT_OF_LONGEST_PCT 50.0 /* of the longest kernel's time */
/* From HIGH_STALL_PCT up, a kernel waits. From here up, a stall is evidence for another finding. */
#define NOTABLE_STALL_PCT 5.0
/* A wait is ignored if the channel's other end, or memory, stalls this many times as much. */
#define DOMINANT_STALL_RATIO 2.0
/* The other end explains a wait only if it ran for this share of the waiting time. */
#define PEER_RUNNING_PCT 50.0
/* A kernel this occupied is doing all that its pipeline can. */
#define FULL_OCCUPANCY_PCT 80.0
/* A hot kernel that hardly stalls and stays between these is held up by a loop. */
#define STARVED_OCCUPANCY_PCT 50.0
#define UNSEEN_LOOP_OCCUPANCY_PCT 1.0
#define LOW_EFFICIENCY_PCT 50.0
/* A line matters to memory if it moves, or wastes, this share of all global traffic. */
#define TRAFFIC_SHARE_PCT 5.0
/* A line that moves less wastes nothing that matters. */
#define TRICKLE_BYTES_PER_CYCLE 0.1
#define SHORT_BURST 2.0
#define SATURATED_PCT 80.0
/* Of the run's span. */
#define HOST_LOSS_PCT 25.0
#define TINY_LAUNCH_MS 0.1
#define TINY_LAUNCH_DEVICE_PCT 50.0
#define MANY_LAUNCHES 100
#define MOST_FINDINGS 12

struct finding {
	const char *kind, *kernel;
	struct location location;
	const char *evidence, *advice;
	double weight_pct;
	const struct finding *symptom; /* what it explains; listed right after it */
	size_t arrival;
};

struct findings {
	struct pool *pool;
	const struct profile *profile;
	const struct run *run;
	const struct survey *survey;
	double longest_ms; /* of any one kernel */
	double kernel_ms;  /* time with a kernel running */
	double active_ms;  /* time with a kernel or a host operation running */
	VEC(struct finding *) list;
	struct map explained_lines;
};

struct finding *add_finding(struct findings *findings, struct finding finding);

double kernel_time_ms(const struct kernel_survey *kernel);
/* Whether the kernel is worth a finding: hot, with counters that can be believed. */
bool is_hot(const struct findings *findings, const struct kernel_survey *kernel);
/* The share of the run that is at stake if this much of the kernel's time is. */
double stake_pct(const struct findings *findings, const struct kernel_survey *kernel, double pct);

/* These give NULL if no line has the counter. */
const struct line_survey *most_stalled_memory_line(const struct kernel_survey *kernel);
const struct line_survey *most_occupied_line(const struct kernel_survey *kernel);

void find_channel_limits(struct findings *findings);
void find_memory_limits(struct findings *findings);
void find_host_losses(struct findings *findings);
