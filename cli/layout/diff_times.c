/* The times of kernels, units and ranges on both sides, with their cycles beside them. */
#include "layout/diff_times.h"

#include "base/units.h"
#include "layout/diff_cells.h"

enum {
	MOST_TIMES = 20
};

/* The comparisons of one kernel, range or unit that tell its time. */
struct timing {
	struct row count;
	struct row time, cycles; /* without cells if they were not compared */
	size_t arrival;          /* keeps the sort stable */
};

typedef VEC(struct timing) timing_vec;

/*
 * The diff's table has a row for each metric of each item. An item's rows start with its count, so
 * each count starts a timing, and the rows after it fill that in.
 */
static timing_vec timings_of(struct pool *pool, const struct prof_table *whole, const char *table)
{
	const enum column_id count = same_text(table, "ranges") ? COL_COUNT : COL_LAUNCHES;
	timing_vec timings = { 0 };

	rows_each(row, whole) {
		if (!cell_is(row, COL_TABLE, table))
			continue;

		const enum column_id metric = metric_of(row);
		const bool is_time = metric == COL_HOST_MS || metric == COL_DEVICE_MS;

		if (metric == count) {
			const struct timing timing = {
				.count = row,
				.time.table = whole,
				.cycles.table = whole,
				.arrival = timings.count,
			};

			*vec_push(pool, &timings) = timing;
		} else if (timings.count && metric == COL_CYCLES) {
			vec_last(&timings)->cycles = row;
		} else if (timings.count && is_time && has_cell(row, COL_CHANGE)) {
			vec_last(&timings)->time = row;
		}
	}
	return timings;
}

/* 0 if the time was not compared. */
static double time_at_stake(const struct timing *timing)
{
	return fmax(0, get_number(timing->time, COL_WEIGHT_PCT));
}

static int by_time_at_stake(const void *left, const void *right)
{
	const struct timing *a = left;
	const struct timing *b = right;
	const double a_ms = time_at_stake(a);
	const double b_ms = time_at_stake(b);

	if (a_ms != b_ms)
		return ORDER(b_ms, a_ms);
	return ORDER(a->arrival, b->arrival);
}

/* False if either count is missing. */
static bool counts_differ(const struct timing *timing)
{
	return fabs(get_number(timing->count, COL_CHANGE)) > 0;
}

/* A way to sum times up, and the columns of the diff's table that have the two sides that way. */
struct time_view {
	const char *name;
	enum column_id base, candidate;
};

static const struct time_view per_launch_view = {
	.name = "per launch",
	.base = COL_BASE_EACH,
	.candidate = COL_NEW_EACH,
};

static const struct time_view whole_run_view = {
	.name = "whole run",
	.base = COL_BASE_TOTAL,
	.candidate = COL_NEW_TOTAL,
};

/* Where the counts differ, per launch and whole run tell different stories, so both are shown. */
static void add_other_view(struct page *page, const struct comparison_document *document,
			   const timing_vec *timings, const char *noun, const char *what)
{
	const struct time_view *other =
		document->facts.per == PER_LAUNCH ? &whole_run_view : &per_launch_view;
	struct pool *pool = page->pool;
	struct grid *grid = grid_new(pool, FIT_SQUEEZE);

	grid_add_column(grid, what, ALIGN_LEFT);
	grid_add_comparison_columns(grid);
	grid_add_side_columns(grid, "Base count", "New count");
	vec_each(timing, timings) {
		const double from = get_number(timing->time, other->base);
		const double to = get_number(timing->time, other->candidate);

		if (!counts_differ(timing))
			continue;
		grid_start_row(grid);
		grid_add(grid, subject_of(pool, timing->count));
		grid_add(grid, show_ms(pool, from));
		grid_add(grid, show_ms(pool, to));
		grid_add(grid, signed_pct(pool, 100 * ratio(to - from, from)));
		grid_add(grid, faster_or_slower(to - from));
		grid_add(grid, show_count(pool, get_number(timing->count, COL_BASE)));
		grid_add(grid, show_count(pool, get_number(timing->count, COL_NEW)));
	}
	if (!grid->rows.count)
		return;
	page_title(page, pool_printf(pool, "%s, %s", noun, other->name));
	page_grid(page, grid);
}

/* A median of several runs, or an amount per launch, need not be whole. */
static const char *cycles_in_words(struct pool *pool, struct row cycles, enum column_id side)
{
	const struct cell cell = get_cell(cycles, side);

	if (cell.kind == CELL_INTEGER)
		return show_count(pool, cell.integer);
	return show_count(pool, cell_number(cell));
}

static struct grid *times_grid(struct pool *pool, const timing_vec *timings, const char *what)
{
	struct grid *grid = grid_new(pool, FIT_SQUEEZE);
	bool has_cycles = false;
	bool has_p_values = false;

	vec_each(timing, timings) {
		if (has_cell(timing->cycles, COL_CHANGE))
			has_cycles = true;
		if (has_cell(timing->time, COL_P_VALUE))
			has_p_values = true;
	}
	grid_add_column(grid, what, ALIGN_LEFT);
	grid_add_comparison_columns(grid);
	if (has_p_values)
		grid_add_column(grid, "p", ALIGN_RIGHT);
	if (has_cycles) {
		grid_add_side_columns(grid, "Base cycles", "New cycles");
		grid_add_column(grid, "Change", ALIGN_RIGHT)->joins_previous = true;
	}
	vec_each(timing, timings) {
		grid_start_row(grid);
		grid_add(grid, subject_of(pool, timing->count));
		grid_add_comparison(grid, timing->time);
		if (has_p_values)
			grid_add_cell(grid, timing->time, COL_P_VALUE);
		if (has_cycles) {
			grid_add(grid, cycles_in_words(pool, timing->cycles, COL_BASE));
			grid_add(grid, cycles_in_words(pool, timing->cycles, COL_NEW));
			grid_add_change(grid, timing->cycles);
		}
	}
	return grid;
}

static const char *whose_time(const timing_vec *timings)
{
	size_t on_device = 0;

	vec_each(timing, timings)
		if (metric_of(timing->time) == COL_DEVICE_MS)
			on_device++;
	if (on_device == timings->count)
		return "device";
	if (on_device == 0)
		return "host";
	return "device or host";
}

static const char *time_of_what(const struct comparison_document *document, const char *table)
{
	if (document->facts.per == PER_ITERATION)
		return "per iteration";
	if (document->facts.per == PER_RUN)
		return "for the whole run";
	if (same_text(table, "ranges"))
		return "of each";
	return "per launch";
}

/* Gives those that it has shown. */
static timing_vec add_main_view(struct page *page, const struct comparison_document *document,
				const char *table)
{
	const struct table_descriptor *descriptor = catalog_find(table_catalog(), span_of(table));
	const char *title = descriptor->title;
	const char *what = columns[descriptor->columns[0]].heading;
	timing_vec timings = timings_of(page->pool, document->whole, table);
	const size_t count = timings.count;

	if (!count)
		return timings;
	vec_sort(&timings, by_time_at_stake);
	timings.count = MIN(count, MOST_TIMES);
	page_title(page, pool_printf(page->pool, "%s, %s time %s", title, whose_time(&timings),
				     time_of_what(document, table)));
	page_grid(page, times_grid(page->pool, &timings, what));
	if (count > timings.count)
		page_detail(page, pool_printf(page->pool, "%zu more, which changed less, left out.",
					      count - timings.count));
	return timings;
}

void add_times_alone(struct page *page, const struct comparison_document *document,
		     const char *table)
{
	add_main_view(page, document, table);
}

void add_times(struct page *page, const struct comparison_document *document, const char *table)
{
	const struct table_descriptor *descriptor = catalog_find(table_catalog(), span_of(table));
	const timing_vec timings = add_main_view(page, document, table);

	add_other_view(page, document, &timings, descriptor->title,
		       columns[descriptor->columns[0]].heading);
}
