/* From the model to tables. */
#pragma once

#include "analysis/survey.h"

/* One run's table. NULL only if the run is a saved report that does not have it. */
const struct prof_table *run_table(struct prof_profile *profile, struct run *run, enum table_id id);

/* The table of all runs together. NULL, with an error, if it cannot be had. */
const struct prof_table *profile_table(struct prof_profile *profile, enum table_id id);

/* Each of these fills one table. */
typedef void table_filler(struct prof_profile *profile, struct run *run, struct prof_table *table);

table_filler fill_kernels, fill_lines, fill_accesses, fill_channels, fill_memory, fill_counters,
	fill_sources;
table_filler fill_transfers, fill_ranges, fill_marks, fill_units, fill_ports;
table_filler fill_functions, fill_coverage, fill_datasets, fill_ti_counters;
table_filler fill_summary, fill_timeline, fill_launches, fill_samples;
table_filler fill_findings;

void put_durations(struct row row, const struct durations *durations);
