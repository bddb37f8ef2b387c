/*
 * Which figures a history follows: those that the default gate checks, the clock, the area of a
 * compiler's report, and whatever the user asks for.
 */
#include "compare/figure.h"
#include "compare/history.h"

static bool has_gated_time(const struct table_descriptor *table)
{
	return table->diff.gate == GATE_TIME || table->diff.gate == GATE_TIME_WITHOUT_KERNELS;
}

void follow_figures(struct history *history)
{
	struct lineup *lineup = history->lineup = lineup_new(history->pool, history->per);

	vec_each(table, &all_tables) {
		if (has_gated_time(*table)) {
			lineup_follow(lineup, *table, COL_HOST_MS);
			lineup_follow(lineup, *table, COL_DEVICE_MS);
		}
		if (is_compared(*table) && descriptor_has_column(*table, COL_UNFINISHED))
			lineup_follow(lineup, *table, COL_UNFINISHED);
	}
	lineup_follow(lineup, &kernels_table, COL_LAUNCHES);
	lineup_follow(lineup, &summary_table, COL_SPAN_MS);
	lineup_follow(lineup, &area_table, COL_USED);
	lineup_follow_all(lineup, &schedules_table);
	lineup_follow_all(lineup, &timing_table);
	vec_each(metric, &history->metrics)
		lineup_follow(lineup, metric->table, metric->column);
}

/* ---- The values ---- */

/* Rates over different times, or exact bytes and a bound, would make a step that is none. */
static const char *latest_basis(const struct history *history, const struct item *item,
				enum column_id column)
{
	const char *basis = NULL;

	vec_each(entry, &history->entries)
		if (entry->side.run_count && item_basis(item, entry->side.first_run, column))
			basis = item_basis(item, entry->side.first_run, column);
	return basis;
}

static struct amount *values_of(const struct history *history, const struct item *item,
				enum column_id column)
{
	SCRATCH_POOL(scratch, history->pool);
	struct amount *values = pool_array(history->pool, struct amount, history->entries.count);
	const char *basis = latest_basis(history, item, column);

	for (size_t i = 0; i < history->entries.count; i++) {
		const struct side side = history->entries.items[i].side;
		const char *own = side.run_count ? item_basis(item, side.first_run, column) : NULL;

		values[i] = own && !same_text(own, basis)
				    ? NO_AMOUNT
				    : figure_of(scratch, item, side, column, history->per).value;
	}
	return values;
}

static size_t count_values(const struct history *history, const struct item *item,
			   enum column_id column)
{
	size_t count = 0;

	vec_each(entry, &history->entries)
		if (!isnan(item_median(history->pool, item, entry->side, column)))
			count++;
	return count;
}

/* ---- The choice ---- */

/* Host time is wanted beside device time only if half of its runs lack that, or the latest does. */
static bool needs_host_time(const struct history *history, const struct item *item)
{
	const struct side latest = vec_last(&history->entries)->side;

	if (isnan(item_median(history->pool, item, latest, COL_DEVICE_MS)) &&
	    !isnan(item_median(history->pool, item, latest, COL_HOST_MS)))
		return true;
	return 2 * count_values(history, item, COL_DEVICE_MS) <=
	       count_values(history, item, COL_HOST_MS);
}

/* Compute units stand in for kernels where a program starts them directly. */
static bool is_timed(const struct history *history, const struct item_table *table)
{
	const struct item_table *kernels = lineup_table(history->lineup, &kernels_table);

	if (table->descriptor->diff.gate != GATE_TIME_WITHOUT_KERNELS)
		return has_gated_time(table->descriptor);
	vec_each(entry, &history->entries)
		if (side_has_items(table, entry->side) && !side_has_items(kernels, entry->side))
			return true;
	return false;
}

static bool has_report_alone(const struct history *history)
{
	vec_each(entry, &history->entries)
		if (entry->is_report_alone)
			return true;
	return false;
}

static bool is_followed_by_default(const struct history *history, const struct item *item,
				   enum column_id column)
{
	const struct item_table *table = item->table;

	if (table->descriptor == &schedules_table)
		return has_report_alone(history);
	if (table->descriptor == &timing_table)
		return has_report_alone(history) && columns[column].unit == UNIT_MS;
	/* A kernel's area is, if the report has none for the whole design, which would come first.
	 */
	if (table->descriptor == &area_table)
		return column == COL_USED && has_report_alone(history) &&
		       has_cell(item->row, COL_KERNEL) ==
			       has_cell(table->items.items[0]->row, COL_KERNEL);
	if (column == COL_HOST_MS && !needs_host_time(history, item))
		return false;
	return column == COL_SPAN_MS ||
	       ((column == COL_HOST_MS || column == COL_DEVICE_MS) && is_timed(history, table));
}

static bool was_asked_for(const struct history *history, const struct item *item,
			  enum column_id column)
{
	vec_each(metric, &history->metrics)
		if (metric->table == item->table->descriptor && metric->column == column)
			return true;
	return false;
}

static void add_series_of(struct history *history, const struct item *item)
{
	const struct table_descriptor *table = item->table->descriptor;

	vec_each(column, &item->table->followed) {
		if (!(was_asked_for(history, item, *column) ||
		      is_followed_by_default(history, item, *column)) ||
		    !count_values(history, item, *column))
			continue;
		*vec_push(history->pool, &history->series) = (struct series){
			.table = table->name,
			.kernel = get_text(item->row, COL_KERNEL),
			.item = key_count_across_runs(table) ? row_name(history->pool, item->row)
							     : NULL,
			.metric = *column,
			.values = values_of(history, item, *column),
		};
	}
}

static void add_clock(struct history *history)
{
	struct amount *values = pool_array(history->pool, struct amount, history->entries.count);
	bool has_any = false;

	for (size_t i = 0; i < history->entries.count; i++) {
		const struct history_entry *entry = &history->entries.items[i];

		values[i] = entry->side.run_count ? amount_of_real(entry->clock_mhz) : NO_AMOUNT;
		has_any |= amount_is_known(values[i]);
	}
	if (has_any)
		*vec_push(history->pool, &history->series) = (struct series){
			.table = "build", .metric = COL_CLOCK_MHZ, .values = values
		};
}

void make_series(struct history *history)
{
	vec_each(table, &history->lineup->tables)
		vec_each(item, &(*table)->items)
			add_series_of(history, *item);
	add_clock(history);
}
