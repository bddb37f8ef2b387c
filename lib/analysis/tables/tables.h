/*
 * The descriptors of all tables, and what their fillers share. Each descriptor stands beside the
 * function that fills its table:
 *
 *   kernel_tables.c     kernels, lines, accesses, channels, memory
 *   host_tables.c       transfers, calls, ranges, marks
 *   unit_tables.c       units, ports, streams
 *   execution_tables.c  functions, datasets, coverage
 *   event_tables.c      timeline, launches, samples
 *   compiled_tables.c   area, loops, schedules
 *   work_tables.c       groups, iterations
 *
 * The others have a file each, named after the table. That of `findings` is in analysis/findings.
 */
#pragma once

#include "analysis/survey.h"

/* The table `timing` has each of these in cycles, and as a time at the kernel's clock. */
static const struct time_of_call {
	enum column_id cycles, ms;
} times_of_calls[] = { { COL_MAX_CYCLES, COL_LATENCY_MS },
		       { COL_INTERVAL_CYCLES, COL_INTERVAL_MS },
		       { COL_SIMULATED_CYCLES, COL_SIMULATED_MS } };

#define TABLE(descriptor) extern const struct table_descriptor descriptor;
#include "analysis/tables/tables.def"
#undef TABLE

/* Every table in tables.def. */
extern const struct catalog all_tables;

/* The columns that put_durations() fills. */
#define DURATION_COLUMNS COL_HOST_MS, COL_MIN_MS, COL_MEAN_MS, COL_MAX_MS

/* The columns that put_metrics() fills, for one access and for a group of them. */
#define TRAFFIC_COLUMNS                                                                            \
	COL_BYTES, COL_BYTES_PER_CYCLE, COL_BANDWIDTH_MB_S, COL_TIME_BASE, COL_EFFICIENCY_PCT,     \
		COL_BURST
#define ACCESS_METRIC_COLUMNS                                                                      \
	COL_STALL_PCT, COL_OCCUPANCY_PCT, COL_ACTIVITY_PCT, COL_IDLE_PCT, TRAFFIC_COLUMNS
#define GROUP_METRIC_COLUMNS                                                                       \
	COL_STALL_PCT, COL_MAX_STALL_PCT, COL_OCCUPANCY_PCT, COL_MAX_OCCUPANCY_PCT,                \
		COL_ACTIVITY_PCT, COL_IDLE_PCT, TRAFFIC_COLUMNS

/* Leaves the cells empty if nothing finished. */
void put_durations(struct row row, const struct durations *durations);
/* Fills those of the metrics' columns that the row's table has. */
void put_metrics(struct row row, const struct metrics *metrics);
/* The same for the file, line, column and source text. */
void put_location(struct row row, struct location location);

/* Adds the rows of one run. */
typedef void run_filler(const struct profile *profile, const struct run *run,
			struct prof_table *table);

/*
 * For tables of events, which cannot be added up, since each run is on its own clock. The table of
 * the total gets the rows of every run in turn. Each row gets its run's number.
 */
void fill_each_run(const struct run_analysis *analysis, struct prof_table *table, run_filler *fill);

/* Fills a table `inputs`, which can be done even after loading has failed. */
void add_input_rows(const struct profile *profile, struct prof_table *table);
