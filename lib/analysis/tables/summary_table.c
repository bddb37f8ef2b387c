/* The table of where each run's time went. Its span is the run's wall time. */
#include "analysis/tables/tables.h"

static void put_ms(struct row row, enum column_id column, struct maybe ns)
{
	if (ns.known)
		put_real(row, column, ns_to_ms(ns.value));
}

static void add_summary(const struct profile *profile, const struct run *run,
			struct prof_table *table)
{
	const struct host_time *host = &run->host;
	const struct maybe idle_ns = { host->active_ns.known,
				       host->span_ns - host->active_ns.value };

	(void)profile;
	if (!host->span_ns)
		return;

	const struct row row = table_add(table);

	put_real(row, COL_SPAN_MS, ns_to_ms(host->span_ns));
	put_ms(row, COL_IDLE_MS, idle_ns);
	if (host->kernel_ns.value) {
		put_ms(row, COL_BUSY_MS, host->kernel_ns);
		put_ms(row, COL_OVERLAP_MS, host->overlap_ns);
	}
	if (run->operations.list.count)
		put_ms(row, COL_TRANSFER_MS, host->operation_ns);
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
	.fill = fill_summary,
	.shown = SHOWN_AS_DETAIL,
	.diff.position = 100,
	.diff.pairing = PAIR_AS_THE_RUN,
};
