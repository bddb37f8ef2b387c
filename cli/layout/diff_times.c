/* The times of kernels, units and ranges on both sides, with their cycles beside them. */
#include "layout/diff_story.h"

enum {
	MOST_TIMES = 20
};

/* The comparisons of one kernel, range or unit that tell its time. */
struct timing {
	struct row time, cycles, count;
	size_t arrival;
};

typedef VEC(struct timing) timing_vec;

static timing_vec timings_of(struct pool *pool, const struct prof_table *whole, const char *table)
{
	timing_vec timings = { 0 };

	rows_each(row, whole) {
		const enum column_id metric = metric_of(row);

		if (!cell_is(row, COL_TABLE, table))
			continue;
		/* An item's comparisons start with its count. */
		if (metric == (same_text(table, "ranges") ? COL_COUNT : COL_LAUNCHES))
			*vec_push(pool, &timings) =
				(struct timing){ { whole, NULL }, { whole, NULL }, row, row_next };
		else if (timings.count && metric == COL_CYCLES)
			vec_last(&timings)->cycles = row;
		else if (timings.count && (metric == COL_HOST_MS || metric == COL_DEVICE_MS) &&
			 has_cell(row, COL_CHANGE))
			vec_last(&timings)->time = row;
	}
	return timings;
}

static int by_time_at_stake(const void *left, const void *right)
{
	const struct timing *a = left, *b = right;
	const double x = fmax(0, fabs(get_number(a->time, COL_CHANGE))),
		     y = fmax(0, fabs(get_number(b->time, COL_CHANGE)));

	return x != y ? ORDER(y, x) : ORDER(a->arrival, b->arrival);
}

/* Where the counts differ, per launch and whole run tell different stories, so both are shown. */
static void add_other_view(struct page *page, const struct comparison_document *document,
			   const timing_vec *timings, const char *noun)
{
	const enum column_id base = document->per_run ? COL_BASE_EACH : COL_BASE_TOTAL,
			     candidate = document->per_run ? COL_NEW_EACH : COL_NEW_TOTAL;
	struct pool *pool = page->pool;
	struct grid *grid = grid_new(pool);

	grid->fit = FIT_SQUEEZE;
	grid_add_column(grid, "", ALIGN_LEFT);
	grid_add_columns(grid, "Base|New|Change|Count: base|new");
	vec_each(timing, timings) {
		const double from = get_number(timing->time, base),
			     to = get_number(timing->time, candidate);

		if (!(fabs(get_number(timing->count, COL_CHANGE)) > 0))
			continue;
		grid_start_row(grid);
		grid_add(grid, subject_of(pool, timing->count));
		grid_add(grid, show_ms(pool, from));
		grid_add(grid, show_ms(pool, to));
		grid_add(grid, signed_pct(pool, 100 * ratio(to - from, from)));
		grid_add(grid, show_count(pool, get_number(timing->count, COL_BASE)));
		grid_add(grid, show_count(pool, get_number(timing->count, COL_NEW)));
	}
	if (!grid->rows.count)
		return;
	page_title(page, pool_printf(pool, "%s, %s", noun,
				     document->per_run ? "per launch" : "whole run"));
	page_grid(page, grid);
}

static struct grid *times_grid(struct pool *pool, const timing_vec *timings)
{
	struct grid *grid = grid_new(pool);
	bool with_cycles = false, tested = false;

	vec_each(timing, timings) {
		with_cycles |= has_cell(timing->cycles, COL_CHANGE);
		tested |= has_cell(timing->time, COL_P_VALUE);
	}
	grid->fit = FIT_SQUEEZE;
	grid_add_column(grid, "", ALIGN_LEFT);
	grid_add_columns(grid, tested ? "Base|New|Change|p" : "Base|New|Change");
	grid_add_columns(grid, with_cycles ? "Cycles: base|new|change" : "");
	vec_each(timing, timings) {
		grid_start_row(grid);
		grid_add(grid, subject_of(pool, timing->count));
		grid_add_side(grid, timing->time, COL_BASE);
		grid_add_side(grid, timing->time, COL_NEW);
		grid_add_change(grid, timing->time);
		if (tested)
			grid_add_cell(grid, timing->time, COL_P_VALUE);
		if (!with_cycles)
			continue;
		grid_add(grid, show_count(pool, get_number(timing->cycles, COL_BASE)));
		grid_add(grid, show_count(pool, get_number(timing->cycles, COL_NEW)));
		grid_add_change(grid, timing->cycles);
	}
	return grid;
}

void add_times(struct page *page, const struct comparison_document *document, const char *table)
{
	const char *title = catalog_find(table_catalog(), span_of(table))->title;
	timing_vec timings = timings_of(page->pool, document->whole, table);
	const size_t count = timings.count;
	size_t on_device = 0;

	if (!count)
		return;
	vec_sort(&timings, by_time_at_stake);
	timings.count = MIN(count, MOST_TIMES);
	vec_each(timing, &timings)
		on_device += metric_of(timing->time) == COL_DEVICE_MS;
	page_title(page, pool_printf(page->pool, "%s, %s time %s", title,
				     on_device == timings.count ? "device"
				     : on_device                ? "device or host"
								: "host",
				     document->per_run            ? "for the whole run"
				     : same_text(table, "ranges") ? "of each"
								  : "per launch"));
	page_grid(page, times_grid(page->pool, &timings));
	if (count > timings.count)
		page_detail(page, pool_printf(page->pool, "%zu more, which changed less, left out.",
					      count - timings.count));
	add_other_view(page, document, &timings, title);
}
