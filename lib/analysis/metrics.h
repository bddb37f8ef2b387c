/* Every formula on counters, once. prof-report-metrics(7) states them for users. NAN: not measured.
 */
#pragma once

#include "base/units.h"
#include "model/profile.h"
#include "table/table.h"

/* Counters of one kernel over some stretch: a run, a launch or a sample. */
struct counts {
	const struct layout *layout; /* NULL: there are none */
	const uint64_t *sums[PASS_COUNT];
	enum pass main_pass; /* the one that gives cycles and amounts */
	double host_ms;
	double clock_mhz;
};

/* The stretch of time that rates are taken over. */
struct period {
	struct maybe cycles;
	double device_ms;
	double ms;
	const char *time_base;
};

/* Amounts are long double, which holds any counter exactly and any sum of them without wrapping. */
struct metrics {
	struct period period;
	double stall_pct, max_stall_pct, occupancy_pct, max_occupancy_pct, activity_pct, idle_pct;
	long double requests, bytes;
	long double useful_bytes, rated_bytes; /* the two sides of efficiency */
	long double beats, bursts;
	double cache_hit_pct, unaligned_pct, depth;
};

struct mean {
	double sum, max;
	size_t count;
};

/* Accesses on their way to being a line or a kernel. Start from group_start(). */
struct group {
	struct mean stall, occupancy, activity, idle;
	struct metrics sums;
};

struct port_metrics {
	double bandwidth_mb_s, peak_pct, read_burst, write_burst;
	const char *time_base;
	bool silent; /* every counter is 0 */
};

struct counts counts_of_kernel(const struct profile *profile, const struct kernel *kernel);
/* The period of the kernel's longest compute unit. */
struct period kernel_period(const struct counts *counts);

struct metrics access_metrics(const struct counts *counts, const struct access *access);
struct port_metrics port_metrics(const struct counts *counts, const struct port *port);

struct group group_start(struct period period);
void group_add(struct group *group, const struct metrics *access, bool with_traffic);
struct metrics group_metrics(const struct group *group);
struct metrics kernel_metrics(const struct counts *counts);

double metrics_efficiency_pct(const struct metrics *metrics);
double metrics_burst(const struct metrics *metrics);
double metrics_bandwidth_mb_s(const struct metrics *metrics);
double unit_stall_pct(const struct unit_totals *unit, enum unit_stall stall);

void put_metrics(struct row row, const struct metrics *metrics);

static inline double ns_to_ms(uint64_t ns)
{
	return (double)ns / 1e6;
}

bool kernel_is_all_zero(const struct kernel *kernel);
