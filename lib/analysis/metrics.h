/*
 * Every formula on counters, once. prof-report-metrics(7) states them for users.
 * Throughout, NAN stands for what was not measured.
 */
#pragma once

#include "base/amount.h"
#include "base/units.h"
#include "model/profile.h"

/* Counters of one kernel over some stretch: a run, a launch or a sample. */
struct counts {
	const struct layout *layout;      /* NULL: there are none */
	const uint64_t *sums[PASS_COUNT]; /* NULL for a pass that did not run */
	enum pass main_pass;              /* the one that gives cycles and amounts */
	double host_ms;
	double clock_mhz;
	bool is_autorun;
	const struct misfit *misfit; /* the kernel's */
};

/* The stretch of time that rates are taken over. */
struct period {
	struct maybe cycles;
	double device_ms;      /* NAN for an autorun kernel, whose cycles are mostly waiting */
	double ms;             /* device time if that is known, else host time */
	const char *time_base; /* which of them: "device" or "host"; NULL if there is no rate */
};

/* Of one access, or of a group of them. What is only ever divided need not be exact. */
struct metrics {
	struct period period;
	bool is_miscounted; /* so it has no values; of a group, so it has no means */

	/* Shares of the cycles. A group has the mean of its accesses, and for two the highest. */
	double stall_pct, max_stall_pct;
	double occupancy_pct, max_occupancy_pct;
	double activity_pct;
	double idle_pct;

	struct amount requests;
	struct amount bytes;
	/* Efficiency is useful over rated. Accesses whose efficiency is unknown add to neither. */
	double useful_bytes, rated_bytes;
	double beats, bursts;

	/* A group has none of these. */
	double cache_hit_pct;
	double unaligned_pct;
	double depth;
	struct amount max_depth;
};

/* The values so far, without those that were not measured. */
struct mean {
	double sum;
	double max;
	size_t count;
};

/* Accesses on their way to being a line or a kernel. */
struct group {
	struct mean stall, occupancy, activity, idle;
	struct metrics sums;
	bool lacks_amounts; /* of a miscounted access, so the sums would be too low */
};

struct port_metrics {
	double bandwidth_mb_s;
	double peak_pct; /* of what one bank can carry */
	double read_burst, write_burst;
	const char *time_base;
	bool silent; /* every counter is 0 */
};

/* Whether the kernel has counters, and none of them ever counted. */
bool kernel_is_all_zero(const struct kernel *kernel);

/* Over all its launches. The layout is NULL unless there are counters that can be believed. */
struct counts counts_of_kernel(const struct profile *profile, const struct kernel *kernel);

/* The access or port must be from the layout of the counts. */
struct metrics access_metrics(const struct counts *counts, const struct access *access);
struct port_metrics port_metrics(const struct counts *counts, const struct port *port);

/* Start a group, add each of its accesses, and then ask for its metrics. */
struct group group_start(struct period period);
void group_add(struct group *group, const struct metrics *access);
struct metrics group_metrics(const struct group *group);

/* Its shares of the cycles leave loops out, and its amounts are of global memory only. */
struct metrics kernel_metrics(const struct counts *counts);

/* The share of the bytes moved that were asked for. */
double metrics_efficiency_pct(const struct metrics *metrics);
/* The mean number of beats in a burst. */
double metrics_burst(const struct metrics *metrics);
double metrics_bandwidth_mb_s(const struct metrics *metrics);

/* As a share of the unit's running time. */
double unit_stall_pct(const struct unit_totals *unit, enum unit_stall stall);

/* One execution counter: its sum over the run's data sets, or its mean if the options ask. */
struct amount execution_count(const struct profile *profile, const struct run *run, size_t index);
