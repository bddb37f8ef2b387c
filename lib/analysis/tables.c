#include "analysis/tables.h"

#include "input/input.h"

static table_filler *const fillers[TABLE_COUNT] = {
	[TABLE_FINDINGS] = fill_findings,   [TABLE_KERNELS] = fill_kernels,
	[TABLE_LINES] = fill_lines,         [TABLE_ACCESSES] = fill_accesses,
	[TABLE_CHANNELS] = fill_channels,   [TABLE_MEMORY] = fill_memory,
	[TABLE_TRANSFERS] = fill_transfers, [TABLE_RANGES] = fill_ranges,
	[TABLE_MARKS] = fill_marks,         [TABLE_UNITS] = fill_units,
	[TABLE_PORTS] = fill_ports,         [TABLE_FUNCTIONS] = fill_functions,
	[TABLE_COVERAGE] = fill_coverage,   [TABLE_DATASETS] = fill_datasets,
	[TABLE_SOURCES] = fill_sources,     [TABLE_COUNTERS] = fill_counters,
	[TABLE_SUMMARY] = fill_summary,     [TABLE_TIMELINE] = fill_timeline,
	[TABLE_LAUNCHES] = fill_launches,   [TABLE_SAMPLES] = fill_samples,
};

const struct prof_table *run_table(struct prof_profile *profile, struct run *run, enum table_id id)
{
	if (!run->tables[id] && !run->saved) {
		struct prof_table *table = table_new(profile->pool, &table_shapes[id]);

		fillers[id](profile, run, table);
		run->tables[id] = table;
	}
	return run->tables[id];
}

const struct prof_table *profile_table(struct prof_profile *profile, enum table_id id)
{
	const char *name = table_shapes[id].name;
	struct run *run = profile->total;

	if (!run)
		log_error(&profile->log, PROBLEM_USAGE, NOWHERE,
			  "a saved report cannot be added to other runs: name it alone, or "
			  "compare with diff");
	else if (run->saved && !run->tables[id])
		log_error(&profile->log, PROBLEM_NOT_SAVED, at_file(run->inputs.items[0]->name),
			  "was saved without the table '%s'", name);
	else if (!run->saved && table_shapes[id].needs > profile->options.detail)
		log_error(&profile->log, PROBLEM_USAGE, NOWHERE,
			  "the table '%s' needs the option keep-launches", name);
	else
		return run_table(profile, run, id);
	return NULL;
}

void put_durations(struct row row, const struct durations *durations)
{
	if (!durations->finished)
		return;
	put_real(row, COL_HOST_MS, ns_to_ms(durations->total_ns));
	put_real(row, COL_MIN_MS, ns_to_ms(durations->min_ns));
	put_real(row, COL_MEAN_MS, ns_to_ms(durations->total_ns) / (double)durations->finished);
	put_real(row, COL_MAX_MS, ns_to_ms(durations->max_ns));
}
