/* A comparison as a story: the verdict, then the times, then what else changed most. */
#include "layout/diff_page.h"

#include "base/units.h"
#include "layout/compiled.h"
#include "layout/diff_cells.h"
#include "layout/diff_reasons.h"
#include "layout/diff_times.h"
#include "layout/diff_verdict.h"
#include "phrases.h"

enum {
	MOST_FAILURES = 20,
	MOST_CHANGES = 10
};

enum rule_column {
	WITHOUT_RULE,
	WITH_RULE
};

/* The first `most` of these comparisons under a title, or nothing if there are none. */
static void add_rows(struct page *page, const char *title, const struct prof_table *rows,
		     size_t most, enum rule_column rule)
{
	if (!rows->rows.count)
		return;

	const bool has_p_values = table_has_values(rows, COL_P_VALUE);
	struct grid *grid = grid_new(page->pool, FIT_SQUEEZE);

	grid_add_column(grid, "What", ALIGN_LEFT);
	grid_add_column(grid, "Metric", ALIGN_LEFT);
	grid->key_count = grid->columns.count;
	grid_add_comparison_columns(grid);
	if (has_p_values)
		grid_add_column(grid, "p", ALIGN_RIGHT);
	if (rule == WITH_RULE)
		grid_add_column(grid, "Rule", ALIGN_LEFT)->optional = true;
	for (size_t i = 0; i < MIN(most, rows->rows.count); i++) {
		const struct row row = table_row(rows, i);

		grid_start_row(grid)->is_only_of_base = is_only_of_base(row);
		grid_add(grid, subject_of(page->pool, row));
		grid_add(grid, columns[metric_of(row)].heading);
		grid_add_comparison(grid, row);
		if (has_p_values)
			grid_add_cell(grid, row, COL_P_VALUE);
		if (rule == WITH_RULE)
			grid_add(grid, get_text(row, COL_RULE));
	}
	page_title(page, title);
	page_grid(page, grid);
}

/* Whether the metric explains a change in time. The others mostly follow from those that do. */
static bool explains_time(struct row row)
{
	const enum column_id metric = metric_of(row);

	if (cell_is(row, COL_TABLE, "kernels"))
		return metric == COL_BYTES;
	if (cell_is(row, COL_TABLE, "lines"))
		return column_listed(
			COLUMNS(COL_MAX_STALL_PCT, COL_MAX_OCCUPANCY_PCT, COL_EFFICIENCY_PCT),
			metric);
	if (cell_is(row, COL_TABLE, "transfers") && (metric == COL_HOST_MS || metric == COL_COUNT))
		return true;
	return column_is(metric, TRAIT_STALL) ||
	       column_listed(COLUMNS(COL_RATE_MB_S, COL_LATENCY_NS, COL_CALLS, COL_PEAK_PCT),
			     metric);
}

static const struct prof_table *weightiest_first(struct pool *pool, const struct prof_table *rows)
{
	struct prof_table *view = table_view(pool, rows);

	table_sort(view, COL_WEIGHT_PCT, HIGHEST_FIRST);
	return view;
}

static bool is_worth_a_line(struct row row)
{
	const double least_weight_pct = 0.5;

	return !comparison_is_unchanged(row) && explains_time(row) &&
	       get_number(row, COL_WEIGHT_PCT) >= least_weight_pct;
}

/* "kernels a, b" or "3 lines": the table's items with that verdict. NULL if it has none. */
static const char *items_with_verdict(struct pool *pool, const struct prof_table *whole,
				      const char *table, const char *verdict)
{
	string_vec names = { 0 };

	rows_each(row, whole) {
		const bool is_about_whole_item = !has_cell(row, COL_METRIC);

		if (is_about_whole_item && cell_is(row, COL_VERDICT, verdict) &&
		    cell_is(row, COL_TABLE, table))
			*vec_push(pool, &names) = subject_of(pool, row);
	}
	if (!names.count)
		return NULL;
	if (same_text(table, "lines"))
		return pool_printf(pool, "%zu %s", names.count,
				   plural(names.count, "line", "lines"));
	if (same_text(table, "loops"))
		return pool_printf(pool, "%zu %s", names.count,
				   plural(names.count, "loop", "loops"));
	if (same_text(table, "area"))
		return pool_printf(pool, "%zu %s of area", names.count,
				   plural(names.count, "figure", "figures"));
	if (same_text(table, "schedules"))
		return pool_printf(pool, "the report of %s", join_names(pool, &names));
	return pool_printf(pool, "%s %s", table, join_names(pool, &names));
}

static void add_comings_and_goings(struct page *page, const struct prof_table *whole,
				   const char *verdict, const char *title)
{
	struct text sentence = { .pool = page->pool };

	vec_each(table, table_catalog()) {
		const char *items = items_with_verdict(page->pool, whole, (*table)->name, verdict);

		if (items && (*table)->diff.pairing != PAIR_AS_THE_RUN &&
		    !same_text((*table)->name, "time"))
			append_listed(&sentence, "; ", items);
	}
	if (sentence.size)
		page_text(page, STYLE_PLAIN,
			  pool_printf(page->pool, "%s: %s.", title, sentence.at));
}

static bool is_changed_loop(struct row row)
{
	return cell_is(row, COL_TABLE, "loops") && has_cell(row, COL_METRIC) &&
	       !comparison_is_unchanged(row);
}

static bool is_changed_area(struct row row)
{
	return cell_is(row, COL_TABLE, "area") && metric_of(row) == COL_USED &&
	       !comparison_is_unchanged(row);
}

static bool is_of_whole_design(struct row row)
{
	return !has_cell(row, COL_KERNEL);
}

static void add_area_changes(struct page *page, const struct prof_table *whole)
{
	const struct prof_table *changed = rows_where(page->pool, whole, is_changed_area);
	const struct prof_table *of_design = rows_where(page->pool, changed, is_of_whole_design);

	add_rows(page, "Area", of_design->rows.count ? of_design : changed, MOST_CHANGES,
		 WITHOUT_RULE);
}

static bool fails_on_its_loops(const struct prof_table *whole, struct row loop)
{
	rows_each(row, whole)
		if (comparison_failed(row) && cell_is(row, COL_TABLE, "schedules") &&
		    cell_is(row, COL_KERNEL, get_text(loop, COL_KERNEL)))
			return true;
	return false;
}

/* The gate is on whole kernels, since loops cannot always be paired. So name their bad loops. */
static void add_blamed_loops(struct page *page, const struct comparison_document *document)
{
	const struct prof_table *failed =
		rows_where(page->pool, document->whole, comparison_failed);
	struct prof_table *blamed = table_empty_view(page->pool, document->candidate.loops);

	rows_each(loop, document->candidate.loops)
		if ((get_integer(loop, COL_IMPAIRED) || get_integer(loop, COL_II) > 1) &&
		    fails_on_its_loops(failed, loop))
			view_add(blamed, loop);
	if (!blamed->rows.count)
		return;
	page_title(page, "Slow loops of those kernels, on the new side");
	for (size_t i = 0; i < MIN(blamed->rows.count, MOST_FAILURES); i++)
		page_detail(page, loop_in_words(page->pool, table_row(blamed, i)));
}

static void add_story(struct page *page, const struct comparison_document *document)
{
	struct pool *pool = page->pool;
	const struct prof_table *whole = document->whole;
	const size_t unchanged = rows_where(pool, whole, comparison_is_unchanged)->rows.count;

	add_reasons(page, document);
	add_times(page, document, "kernels");
	add_times(page, document, "units");
	add_times(page, document, "ranges");
	add_rows(page, "Largest other changes",
		 weightiest_first(pool, rows_where(pool, whole, is_worth_a_line)), MOST_CHANGES,
		 WITHOUT_RULE);
	add_rows(page, "Loops", rows_where(pool, whole, is_changed_loop), MOST_CHANGES,
		 WITHOUT_RULE);
	add_area_changes(page, whole);
	add_comings_and_goings(page, whole, "added", "Added");
	add_comings_and_goings(page, whole, "removed", "Removed");
	page_text(page, STYLE_DIM,
		  pool_printf(pool, "%s of %s comparisons are the same; --format=csv has them all.",
			      show_count(pool, unchanged), show_count(pool, whole->rows.count)));
}

/* The rows that the gate has something to say about. */
static void add_checks(struct page *page, const char *title, const struct prof_table *rows)
{
	add_rows(page, title, weightiest_first(page->pool, rows), MOST_FAILURES, WITH_RULE);
	if (rows->rows.count > MOST_FAILURES)
		page_detail(page, pool_printf(page->pool, "%zu more left out.",
					      rows->rows.count - MOST_FAILURES));
}

struct page diff_page(const struct comparison_document *document)
{
	struct pool *pool = document->pool;
	const char *title = document->whole->descriptor->title;
	struct page page = { .pool = pool };

	add_verdict(&page, document);
	if (document->by_iteration && document->is_overview)
		add_times_alone(&page, document->by_iteration, "kernels");
	add_checks(&page, "Failed", rows_where(pool, document->whole, comparison_failed));
	add_blamed_loops(&page, document);
	add_checks(&page, "Over the limit, but within the noise",
		   rows_where(pool, document->whole, comparison_is_inconclusive));
	if (document->is_overview) {
		add_story(&page, document);
	} else if (document->has_own_columns) {
		page_title(&page, title);
		page_grid(&page, grid_of_table(pool, document->shown, DROP_EMPTY_COLUMNS));
	} else {
		add_rows(&page, title, document->shown, SIZE_MAX, WITHOUT_RULE);
	}
	return page;
}
