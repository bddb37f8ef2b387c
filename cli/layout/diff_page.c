/* A comparison as a story: the verdict, then the times, then what else changed most. */
#include "layout/page.h"

enum {
	MOST_FAILURES = 20,
	MOST_TIMES = 20,
	MOST_CHANGES = 10
};

static bool is(struct row row, enum column_id column, const char *text)
{
	return same_text(get_text(row, column), text);
}

static enum column_id metric_of(struct row row)
{
	return column_named(span_of(get_text(row, COL_METRIC)));
}

static const char *subject_of(struct pool *pool, struct row row)
{
	const char *kernel = get_text(row, COL_KERNEL), *item = get_text(row, COL_ITEM);

	if (kernel && item && is(row, COL_TABLE, "memory"))
		return pool_printf(pool, "%s %s", kernel, item);
	return item ? item : kernel ? kernel : "(no label)";
}

static enum style style_of(struct row row)
{
	return is(row, COL_FAILED, "true") || is(row, COL_VERDICT, "worse") ? STYLE_BAD
	       : is(row, COL_VERDICT, "better")                             ? STYLE_GOOD
									    : STYLE_PLAIN;
}

/* One side's median, with its spread if it has several runs. */
static void add_side(struct grid *grid, struct row row, enum column_id side)
{
	const double spread =
		get_number(row, side == COL_BASE ? COL_BASE_SPREAD_PCT : COL_NEW_SPREAD_PCT);
	const char *text = show_value(grid->pool, metric_of(row), get_number(row, side));

	grid_add_styled(grid,
			isnan(spread) ? text : pool_printf(grid->pool, "%s +-%.1f%%", text, spread),
			STYLE_PLAIN)
		->value = get_number(row, side);
}

static const char *signed_pct(struct pool *pool, double pct)
{
	return isnan(pct) ? "-"
			  : pool_printf(pool, fabs(pct) < 0.05 && pct != 0 ? "%+.1g%%" : "%+.1f%%",
					pct);
}

static void add_change(struct grid *grid, struct row row)
{
	const bool in_points = columns[metric_of(row)].unit == UNIT_PCT;
	const double change = get_number(row, in_points ? COL_CHANGE : COL_CHANGE_PCT);
	const char *text = is(row, COL_VERDICT, "same") || isnan(change)
				   ? get_text(row, COL_VERDICT)
			   : in_points ? pool_printf(grid->pool, "%+.1f pts", change)
				       : signed_pct(grid->pool, change);

	grid_add_styled(grid, text, style_of(row))->value = change;
}

static void add_columns(struct grid *grid, const char *headings)
{
	for (struct span rest = span_of(headings); rest.size;)
		grid_add_column(grid, span_copy(grid->pool, span_cut(&rest, '|')), ALIGN_RIGHT);
}

static void add_rows(struct page *page, const char *title, const struct prof_table *rows,
		     size_t most, bool with_rule)
{
	const bool tested = table_has_values(rows, COL_P_VALUE);
	struct grid *grid = grid_new(page->pool);

	if (!rows->rows.count)
		return;
	grid->fit = FIT_SQUEEZE;
	grid_add_column(grid, "", ALIGN_LEFT);
	grid_add_column(grid, "Metric", ALIGN_LEFT);
	add_columns(grid, tested ? "Base|New|Change|p" : "Base|New|Change");
	if (with_rule)
		grid_add_column(grid, "Rule", ALIGN_LEFT)->optional = true;
	for (size_t i = 0; i < MIN(most, rows->rows.count); i++) {
		const struct row row = table_row(rows, i);

		grid_start_row(grid);
		grid_add(grid, subject_of(page->pool, row));
		grid_add(grid, get_text(row, COL_METRIC));
		add_side(grid, row, COL_BASE);
		add_side(grid, row, COL_NEW);
		add_change(grid, row);
		if (tested)
			grid_add_cell(grid, row, COL_P_VALUE);
		if (with_rule)
			grid_add(grid, get_text(row, COL_RULE));
	}
	page_title(page, title);
	page_grid(page, grid);
}

/* The comparisons of one kernel, range or unit that tell its time. */
struct timing {
	struct row time, cycles, count;
};

typedef VEC(struct timing) timing_vec;

static timing_vec timings_of(struct pool *pool, const struct prof_table *whole, const char *table)
{
	timing_vec timings = { 0 };

	rows_each(row, whole) {
		const enum column_id metric = metric_of(row);

		if (!is(row, COL_TABLE, table))
			continue;
		/* An item's comparisons start with its count. */
		if (metric == (same_text(table, "ranges") ? COL_COUNT : COL_LAUNCHES))
			*vec_push(pool, &timings) =
				(struct timing){ { whole, NULL }, { whole, NULL }, row };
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

	return x != y ? ORDER(y, x)
		      : strcmp(or_empty(get_text(a->count, COL_KERNEL)),
			       or_empty(get_text(b->count, COL_KERNEL))) *
					2 +
				ORDER(strcmp(or_empty(get_text(a->count, COL_ITEM)),
					     or_empty(get_text(b->count, COL_ITEM))),
				      0);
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
	add_columns(grid, "Base time|New time|Change|Base count|New count");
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
	add_columns(grid, tested ? "Base time|New time|Change|p" : "Base time|New time|Change");
	add_columns(grid, with_cycles ? "Base cycles|New cycles|Change" : "");
	vec_each(timing, timings) {
		grid_start_row(grid);
		grid_add(grid, subject_of(pool, timing->count));
		add_side(grid, timing->time, COL_BASE);
		add_side(grid, timing->time, COL_NEW);
		add_change(grid, timing->time);
		if (tested)
			grid_add_cell(grid, timing->time, COL_P_VALUE);
		if (!with_cycles)
			continue;
		grid_add(grid, show_count(pool, get_number(timing->cycles, COL_BASE)));
		grid_add(grid, show_count(pool, get_number(timing->cycles, COL_NEW)));
		add_change(grid, timing->cycles);
	}
	return grid;
}

static void add_times(struct page *page, const struct comparison_document *document,
		      enum table_id table)
{
	timing_vec timings = timings_of(page->pool, document->whole, table_shapes[table].name);
	const size_t count = timings.count;
	size_t on_device = 0;

	if (!count)
		return;
	vec_sort(&timings, by_time_at_stake);
	timings.count = MIN(count, MOST_TIMES);
	vec_each(timing, &timings)
		on_device += metric_of(timing->time) == COL_DEVICE_MS;
	page_title(page, pool_printf(page->pool, "%s, %s time %s", table_shapes[table].title,
				     on_device == timings.count ? "device"
				     : on_device                ? "device or host"
								: "host",
				     document->per_run       ? "for the whole run"
				     : table == TABLE_RANGES ? "of each"
							     : "per launch"));
	page_grid(page, times_grid(page->pool, &timings));
	if (count > timings.count)
		page_detail(page, pool_printf(page->pool, "%zu more, which changed less, left out.",
					      count - timings.count));
	add_other_view(page, document, &timings, table_shapes[table].title);
}

/* The metrics that explain a change in time. The others mostly follow from these. */
static bool is_telling(struct row row)
{
	const enum column_id metric = metric_of(row);

	if (is(row, COL_TABLE, "kernels"))
		return metric == COL_BYTES;
	if (is(row, COL_TABLE, "lines"))
		return metric == COL_MAX_STALL_PCT || metric == COL_MAX_OCCUPANCY_PCT ||
		       metric == COL_EFFICIENCY_PCT;
	return column_is(metric, TRAIT_STALL) || metric == COL_RATE_MB_S ||
	       metric == COL_LATENCY_NS || metric == COL_CALLS || metric == COL_PEAK_PCT ||
	       (is(row, COL_TABLE, "transfers") && (metric == COL_HOST_MS || metric == COL_COUNT));
}

struct ranked_row {
	struct row row;
	double size;
	size_t arrival;
};

static int largest_first(const void *left, const void *right)
{
	const struct ranked_row *a = left, *b = right;

	return a->size != b->size ? ORDER(b->size, a->size) : ORDER(a->arrival, b->arrival);
}

/* Points for a percentage; else the change as a share of the larger side, at half the weight. */
static double size_of_change(struct row row)
{
	const double change = fabs(get_number(row, COL_CHANGE));

	return columns[metric_of(row)].unit == UNIT_PCT
		       ? change
		       : 50 * ratio(change,
				    fmax(get_number(row, COL_BASE), get_number(row, COL_NEW)));
}

static const struct prof_table *largest_changes(struct pool *pool, const struct prof_table *whole)
{
	const double worth_a_line = 0.5;
	struct prof_table *view = table_empty_view(pool, whole);
	VEC(struct ranked_row) ranked = { 0 };

	rows_each(row, whole)
		if (!is(row, COL_VERDICT, "same") && is_telling(row) &&
		    size_of_change(row) >= worth_a_line)
			*vec_push(pool, &ranked) =
				(struct ranked_row){ row, size_of_change(row), row_next };
	vec_sort(&ranked, largest_first);
	vec_each(entry, &ranked)
		view_add(view, entry->row);
	return view;
}

static void add_comings_and_goings(struct page *page, const struct prof_table *whole,
				   const char *verdict, const char *title)
{
	struct text sentence = { .pool = page->pool };

	array_each(shape, table_shapes) {
		string_vec names = { 0 };

		rows_each(row, whole)
			if (!has_cell(row, COL_METRIC) && is(row, COL_VERDICT, verdict) &&
			    is(row, COL_TABLE, shape->name))
				*vec_push(page->pool, &names) = subject_of(page->pool, row);
		if (names.count && shape == &table_shapes[TABLE_LINES])
			text_printf(&sentence, "%s%zu %s", sentence.size ? "; " : "", names.count,
				    plural(names.count, "line", "lines"));
		else if (names.count)
			text_printf(&sentence, "%s%s %s", sentence.size ? "; " : "", shape->name,
				    join_names(page->pool, &names));
	}
	if (sentence.size)
		page_text(page, STYLE_PLAIN,
			  pool_printf(page->pool, "%s: %s.", title, sentence.at));
}

static const struct prof_table *rows_where(struct pool *pool, const struct prof_table *whole,
					   enum column_id column, const char *text)
{
	struct prof_table *view = table_empty_view(pool, whole);

	rows_each(row, whole)
		if (text ? is(row, column, text) : has_cell(row, column))
			view_add(view, row);
	return view;
}

static void add_verdict(struct page *page, const struct comparison_document *document,
			size_t failures)
{
	struct pool *pool = page->pool;
	const struct prof_table *checked = rows_where(pool, document->whole, COL_RULE, NULL);
	struct text verdict = { .pool = pool };
	string_vec rules = { 0 };
	struct map seen = { 0 };

	rows_each(row, checked)
		if ((document->passed || is(row, COL_FAILED, "true")) &&
		    map_mark(pool, &seen, span_of(get_text(row, COL_RULE))))
			*vec_push(pool, &rules) = get_text(row, COL_RULE);
	if (!document->passed)
		text_printf(&verdict, "FAIL: %zu of %zu %s failed (%s).", failures,
			    checked->rows.count, plural(checked->rows.count, "check", "checks"),
			    join_names(pool, &rules));
	else if (rules.count)
		text_printf(&verdict, "PASS: nothing is gone, and %zu %s within the limit (%s).",
			    checked->rows.count,
			    plural(checked->rows.count, "check is", "checks are"),
			    join_names(pool, &rules));
	else
		text_printf(&verdict, "PASS: nothing is gone.");
	page_text(page, document->passed ? STYLE_GOOD : STYLE_BAD, verdict.at);
	vec_each(entry, &document->log->entries)
		page_text(page, STYLE_STRONG,
			  pool_printf(pool, "%c%s.", (*entry)->cause[0] & ~0x20,
				      (*entry)->cause + 1));
	if (document->base_runs > 1 || document->new_runs > 1)
		page_text(
			page, STYLE_PLAIN,
			pool_printf(
				pool, "Medians of %zu and %zu runs, +- the furthest run. %s",
				document->base_runs, document->new_runs,
				table_has_values(document->whole, COL_P_VALUE)
					? "A change with p >= 0.05 is noise, and counts as the same."
					: "Four runs a side would tell a change from noise."));
}

struct page diff_page(const struct comparison_document *document)
{
	struct pool *pool = document->pool;
	const struct prof_table *whole = document->whole,
				*failures = rows_where(pool, whole, COL_FAILED, "true");
	struct page page = { .pool = pool };

	add_verdict(&page, document, failures->rows.count);
	add_rows(&page, "Failed", failures, MOST_FAILURES, true);
	if (failures->rows.count > MOST_FAILURES)
		page_detail(&page, pool_printf(pool, "%zu more left out.",
					       failures->rows.count - MOST_FAILURES));
	if (!document->is_overview) {
		page_title(&page, whole->shape->title);
		page_grid(&page, grid_of_table(pool, document->shown, false));
		return page;
	}
	add_times(&page, document, TABLE_KERNELS);
	add_times(&page, document, TABLE_UNITS);
	add_times(&page, document, TABLE_RANGES);
	add_rows(&page, "Largest other changes", largest_changes(pool, whole), MOST_CHANGES, false);
	add_comings_and_goings(&page, whole, "added", "Added");
	add_comings_and_goings(&page, whole, "removed", "Removed");
	page_text(&page, STYLE_DIM,
		  pool_printf(pool, "%s of %s comparisons are the same; --format=csv has them all.",
			      show_count(pool,
					 rows_where(pool, whole, COL_VERDICT, "same")->rows.count),
			      show_count(pool, whole->rows.count)));
	return page;
}
