/* The list of all tables, and the cells that several of them fill alike. */
#include "analysis/tables/tables.h"

#include "base/units.h"
#include "source/source.h"

static const struct table_descriptor *const registered[] = {
#define TABLE(descriptor) &descriptor,
#include "analysis/tables/tables.def"
#undef TABLE
};

const struct catalog all_tables = { registered, COUNT_OF(registered) };

void put_durations(struct row row, const struct durations *durations)
{
	if (!durations->finished)
		return;
	put_real(row, COL_HOST_MS, ns_to_ms(durations->total_ns));
	put_real(row, COL_MIN_MS, ns_to_ms(durations->min_ns));
	put_real(row, COL_MEAN_MS, ns_to_ms(durations->total_ns) / (double)durations->finished);
	put_real(row, COL_MAX_MS, ns_to_ms(durations->max_ns));
}

void put_metrics(struct row row, const struct metrics *metrics)
{
	const struct period *period = &metrics->period;

	if (period->cycles.known) {
		put_integer(row, COL_CYCLES, period->cycles.value);
		put_real(row, COL_BYTES_PER_CYCLE,
			 ratio(amount_real(metrics->bytes), (double)period->cycles.value));
	}
	put_real(row, COL_DEVICE_MS, period->device_ms);
	put_text(row, COL_TIME_BASE, period->time_base);
	put_real(row, COL_STALL_PCT, metrics->stall_pct);
	put_real(row, COL_MAX_STALL_PCT, metrics->max_stall_pct);
	put_real(row, COL_OCCUPANCY_PCT, metrics->occupancy_pct);
	put_real(row, COL_MAX_OCCUPANCY_PCT, metrics->max_occupancy_pct);
	put_real(row, COL_ACTIVITY_PCT, metrics->activity_pct);
	put_real(row, COL_IDLE_PCT, metrics->idle_pct);
	put_amount(row, COL_BYTES, metrics->bytes);
	put_real(row, COL_BANDWIDTH_MB_S, metrics_bandwidth_mb_s(metrics));
	put_real(row, COL_EFFICIENCY_PCT, metrics_efficiency_pct(metrics));
	put_real(row, COL_BURST, metrics_burst(metrics));
	put_real(row, COL_CACHE_HIT_PCT, metrics->cache_hit_pct);
	put_real(row, COL_UNALIGNED_PCT, metrics->unaligned_pct);
	put_real(row, COL_DEPTH, metrics->depth);
	put_amount(row, COL_MAX_DEPTH, metrics->max_depth);
}

void put_location(struct row row, struct location location)
{
	put_text(row, COL_FILE, location_file(location));
	if (location.line)
		put_integer(row, COL_LINE, location.line);
	if (location.column)
		put_integer(row, COL_COLUMN, location.column);
	if (descriptor_has_column(row.table->descriptor, COL_SOURCE))
		put_text(row, COL_SOURCE, source_line(row.table->pool, location));
}

void fill_each_run(const struct run_analysis *analysis, struct prof_table *table, run_filler *fill)
{
	const struct profile *profile = analysis->profile;
	const bool wants_all_runs = analysis->run == profile->total;

	for (size_t i = 0; i < profile->runs.count; i++) {
		const struct run *run = profile->runs.items[i];
		const size_t first_row = table->rows.count;

		if (!wants_all_runs && run != analysis->run)
			continue;
		fill(profile, run, table);
		for (size_t row = first_row; row < table->rows.count; row++)
			put_integer(table_row(table, row), COL_RUN, i + 1);
	}
}
