/* The table of where each run's time went. Its span is the run's wall time. */
#include "analysis/tables/tables.h"

/* With shared counters the program is run once for each pass, and this is their mean. */
static void put_ms(struct row row, enum column_id column, struct maybe ns, unsigned passes)
{
	if (ns.known)
		put_real(row, column, ns_to_ms(ns.value) / passes);
}

static void add_summary(const struct profile *profile, const struct run *run,
			struct prof_table *table)
{
	const struct host_time *host = &run->host;
	const unsigned passes = run_pass_count(run);
	const struct maybe idle_ns = { host->active_ns.known,
				       host->span_ns - host->active_ns.value };

	(void)profile;
	if (!host->span_ns)
		return;

	const struct row row = table_add(table);

	put_real(row, COL_SPAN_MS, ns_to_ms(host->span_ns) / passes);
	put_ms(row, COL_IDLE_MS, idle_ns, passes);
	if (host->kernel_ns.value) {
		put_ms(row, COL_BUSY_MS, host->kernel_ns, passes);
		put_ms(row, COL_OVERLAP_MS, host->overlap_ns, passes);
	}
	if (run->operations.list.count)
		put_ms(row, COL_TRANSFER_MS, host->operation_ns, passes);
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
	.wording.subject = "the run",
	.wording.is_always_there = true,
};
