/* The descriptors of all tables, and what their fillers share. */
#pragma once

#include "analysis/survey.h"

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

/* The rows that execution counts add to the table `counters`. */
void add_execution_counters(const struct run_analysis *analysis, struct prof_table *table);
