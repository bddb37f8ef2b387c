/* The table that splits the span into parts. A moment goes to the first part that was under way. */
#include "analysis/tables/tables.h"

static void add_part(struct prof_table *table, const struct host_time *host, const char *part,
		     uint64_t ns)
{
	const struct row row = table_add(table);

	put_text(row, COL_PART, part);
	put_real(row, COL_HOST_MS, ns_to_ms(ns));
	put_real(row, COL_SHARE_PCT, 100 * ratio(ns, host->span_ns));
}

static void fill_time(struct run_analysis *analysis, struct prof_table *table)
{
	const struct run *run = analysis->run;
	const struct host_time *host = &run->host;

	/* What was not seen, or was filtered out, would pass for idle time. */
	if (!host->is_whole || !host->kernel_ns.value ||
	    options_narrow(&analysis->profile->options))
		return;
	add_part(table, host, "kernels", host->kernel_ns.value);
	if (run->operations.list.count)
		add_part(table, host, "transfers", host->working_ns.value - host->kernel_ns.value);
	if (run->operations.list.count && run_measures(run, MEASURES_OPERATIONS))
		add_part(table, host, "reprogram", host->active_ns.value - host->working_ns.value);
	add_part(table, host, "idle", host->span_ns - host->active_ns.value);
}

const struct table_descriptor time_table = {
	.name = "time",
	.title = "Time",
	.help = "each part of the wall time",
	.columns = COLUMNS(COL_PART, COL_HOST_MS, COL_SHARE_PCT),
	.key_count = 1,
	.over_all_kernels = COLUMNS(COL_HOST_MS, COL_SHARE_PCT),
	.fill = fill_time,
	.shown = SHOWN_AS_DETAIL | SHOWN_IN_TEXT,
	.diff.position = 105,
	.wording.is_always_there = true,
	.page_form = FORM_OF_ITS_OWN,
};
