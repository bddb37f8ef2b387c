/*
 * The tables of the host's transfers and calls, and of the ranges and marks that its program named.
 */
#include "analysis/tables/tables.h"

/* Fills the columns of all four tables, since each ignores those that it lacks. */
static void put_activity(struct row row, const struct activity *activity)
{
	const struct durations *times = &activity->times;
	/* Totals that come without a self time do not say how many ranges ended either. */
	const bool unfinished_is_known = activity->self_ns.known || times->finished < times->count;

	put_text(row, COL_OPERATION, activity->name);
	put_text(row, COL_CALL, activity->name);
	put_text(row, COL_API, activity->api);
	put_text(row, COL_PURPOSE, activity->purpose);
	put_text(row, COL_LABEL, activity->name);
	put_text(row, COL_TOOLTIP, activity->tooltip);
	put_integer(row, COL_COUNT, times->count);
	put_durations(row, times);
	if (activity->bytes.known) {
		put_integer(row, COL_BYTES, activity->bytes.value);
		put_text(row, COL_BYTES_BOUND, activity->bytes_may_be_more ? "lower" : "exact");
	}
	if (activity->self_ns.known)
		put_real(row, COL_SELF_MS, ns_to_ms(activity->self_ns.value));
	if (unfinished_is_known)
		put_integer(row, COL_UNFINISHED, times->count - times->finished);
	if (activity->launches.known) {
		put_integer(row, COL_LAUNCHES, activity->launches.value);
		put_real(row, COL_KERNEL_MS, ns_to_ms(activity->kernel_ns.value));
	}
}

static void add_activities(struct prof_table *table, const struct activities *activities)
{
	vec_each(activity, &activities->list)
		put_activity(table_add(table), *activity);
}

static void fill_transfers(struct run_analysis *analysis, struct prof_table *table)
{
	if (analysis->run->transfers_are_unknown) {
		vec_each(operation, &analysis->run->operations.list)
			put_text(table_add(table), COL_OPERATION, (*operation)->name);
		return;
	}
	add_activities(table, &analysis->run->operations);

	/* With shared counters, operations do not say which pass they are from: show the mean. */
	const unsigned passes = run_pass_count(analysis->run);

	rows_each(row, table) {
		put_amount(row, COL_COUNT, amount_scale(get_amount(row, COL_COUNT), 1, passes));
		put_real(row, COL_HOST_MS, get_number(row, COL_HOST_MS) / passes);
		/* A summary has transfers without times too, as in emulation, and those did end. */
		if (!analysis->run->host.span_ns)
			clear_cell(row, COL_UNFINISHED);
	}
}

const struct table_descriptor transfers_table = {
	.name = "transfers",
	.title = "Transfers",
	.help = "each kind of host operation",
	.columns = COLUMNS(COL_OPERATION, COL_COUNT, COL_HOST_MS, COL_BYTES, COL_BYTES_BOUND,
			   COL_UNFINISHED),
	.key_count = 1,
	.fill = fill_transfers,
	.shown = SHOWN_AS_RESULT,
	.overview.position = 40,
	.overview.columns = COLUMNS(COL_OPERATION, COL_COUNT, COL_HOST_MS, COL_BYTES),
	.overview.rank = COL_HOST_MS,
	.diff.position = 80,
	.diff.count = COL_COUNT,
	.wording.reasons = COLUMNS(COL_HOST_MS),
};

static void fill_calls(struct run_analysis *analysis, struct prof_table *table)
{
	add_activities(table, &analysis->run->calls);
	table_sort(table, COL_HOST_MS, HIGHEST_FIRST);
}

const struct table_descriptor calls_table = {
	.name = "calls",
	.title = "Host calls",
	.help = "each function of XRT that the host called",
	.columns = COLUMNS(COL_CALL, COL_API, COL_COUNT, DURATION_COLUMNS, COL_PURPOSE),
	.key_count = 1,
	.fill = fill_calls,
	.shown = SHOWN_AS_DETAIL | SHOWN_IN_TEXT,
	.overview.position = 45,
	.overview.columns = COLUMNS(COL_CALL, COL_COUNT, COL_HOST_MS, COL_PURPOSE, COL_MAX_MS),
	.overview.optional_count = 1,
	.overview.rank = COL_HOST_MS,
	.overview.most_rows = 5,
	.overview.keeps = COL_PURPOSE,
	.diff.position = 85,
	.diff.count = COL_COUNT,
};

static void fill_ranges(struct run_analysis *analysis, struct prof_table *table)
{
	add_activities(table, &analysis->run->ranges);
}

const struct table_descriptor ranges_table = {
	.name = "ranges",
	.title = "Ranges",
	.help = "each label of the host program's ranges",
	.columns = COLUMNS(COL_LABEL, COL_COUNT, DURATION_COLUMNS, COL_SELF_MS, COL_LAUNCHES,
			   COL_KERNEL_MS, COL_UNFINISHED, COL_TOOLTIP),
	.key_count = 1,
	.over_all_kernels = COLUMNS(COL_LAUNCHES, COL_KERNEL_MS),
	.fill = fill_ranges,
	.shown = SHOWN_AS_RESULT,
	.overview.position = 50,
	.overview.columns = COLUMNS(COL_LABEL, COL_COUNT, COL_HOST_MS, COL_SELF_MS, COL_LAUNCHES,
				    COL_KERNEL_MS, COL_MEAN_MS, COL_MAX_MS, COL_TOOLTIP),
	.overview.optional_count = 3,
	.overview.rank = COL_HOST_MS,
	.diff.position = 20,
	.diff.gate = GATE_TIME,
	.diff.count = COL_COUNT,
	.diff.counted = "range",
};

static void fill_marks(struct run_analysis *analysis, struct prof_table *table)
{
	add_activities(table, &analysis->run->marks);
}

const struct table_descriptor marks_table = {
	.name = "marks",
	.title = "Marks",
	.help = "each label of the host program's marks",
	.columns = COLUMNS(COL_LABEL, COL_COUNT),
	.key_count = 1,
	.fill = fill_marks,
	.shown = SHOWN_AS_RESULT,
	.overview.position = 60,
	.overview.columns = COLUMNS(COL_LABEL, COL_COUNT),
	.overview.rank = COL_COUNT,
};
