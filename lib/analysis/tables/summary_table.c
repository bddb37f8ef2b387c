/*
 * The table of where each run's time went. Launches and transfers overlap, so their lengths cannot
 * be added up. One sweep over them, in order of start, measures the time that they cover.
 */
#include "analysis/tables/tables.h"

/* The time covered by intervals that come sorted by start. */
struct sweep {
	uint64_t reached; /* the latest end so far */
	uint64_t covered_ns;
};

static void sweep_add(struct sweep *sweep, uint64_t start, uint64_t end)
{
	const uint64_t uncovered_from = MAX(start, sweep->reached);

	if (end <= uncovered_from)
		return;
	sweep->covered_ns += end - uncovered_from;
	sweep->reached = end;
}

static void add_summary(const struct profile *profile, const struct run *run,
			struct prof_table *table)
{
	struct sweep busy = { 0 };      /* with a kernel running */
	struct sweep overlap = { 0 };   /* with two or more */
	struct sweep transfers = { 0 }; /* with a transfer going on */
	struct sweep active = { 0 };    /* with a kernel or a transfer */
	uint64_t first_start = UINT64_MAX;

	(void)profile;
	vec_each(event, &run->events) {
		const bool is_on_device =
			event->kind == EVENT_KERNEL || event->kind == EVENT_TRANSFER;

		if (!is_on_device || !event->finished || is_autorun_reading(event))
			continue;
		first_start = MIN(first_start, event->start);
		if (event->kernel) {
			/* As far as earlier launches reach, this one runs beside one of them. */
			sweep_add(&overlap, event->start, MIN(event->end, busy.reached));
			sweep_add(&busy, event->start, event->end);
		} else {
			sweep_add(&transfers, event->start, event->end);
		}
		sweep_add(&active, event->start, event->end);
	}
	if (!active.covered_ns)
		return;

	const uint64_t span_ns = active.reached - first_start;
	const struct row row = table_add(table);

	put_real(row, COL_SPAN_MS, ns_to_ms(span_ns));
	put_real(row, COL_IDLE_MS, ns_to_ms(span_ns - active.covered_ns));
	if (busy.covered_ns) {
		put_real(row, COL_BUSY_MS, ns_to_ms(busy.covered_ns));
		put_real(row, COL_OVERLAP_MS, ns_to_ms(overlap.covered_ns));
	}
	if (run->operations.list.count)
		put_real(row, COL_TRANSFER_MS, ns_to_ms(transfers.covered_ns));
}

static void fill_summary(struct run_analysis *analysis, struct prof_table *table)
{
	fill_each_run(analysis, table, add_summary);
}

const struct table_descriptor summary_table = {
	.name = "summary",
	.title = "Run",
	.help = "where the time of each run went",
	.columns = COLUMNS(COL_RUN, COL_SPAN_MS, COL_BUSY_MS, COL_OVERLAP_MS, COL_IDLE_MS,
			   COL_TRANSFER_MS),
	.key_count = 1,
	.over_all_kernels = COLUMNS(COL_SPAN_MS, COL_BUSY_MS, COL_OVERLAP_MS, COL_IDLE_MS),
	.needs = DETAIL_TIMES,
	.fill = fill_summary,
	.shown = SHOWN_IN_HTML,
};
