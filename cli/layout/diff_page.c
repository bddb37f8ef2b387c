/* A comparison as a story: the verdict, then the times, then what else changed most. */
#include "layout/diff_page.h"

#include "base/map.h"
#include "base/units.h"
#include "layout/diff_cells.h"
#include "layout/diff_times.h"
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

	grid_add_column(grid, "", ALIGN_LEFT);
	grid_add_column(grid, "Metric", ALIGN_LEFT);
	grid_add_comparison_columns(grid);
	if (has_p_values)
		grid_add_column(grid, "p", ALIGN_RIGHT);
	if (rule == WITH_RULE)
		grid_add_column(grid, "Rule", ALIGN_LEFT)->optional = true;
	for (size_t i = 0; i < MIN(most, rows->rows.count); i++) {
		const struct row row = table_row(rows, i);

		grid_start_row(grid);
		grid_add(grid, subject_of(page->pool, row));
		grid_add(grid, get_text(row, COL_METRIC));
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

static bool is_unchanged(struct row row)
{
	return cell_is(row, COL_VERDICT, "same");
}

struct ranked_row {
	struct row row;
	double size;
	size_t arrival; /* keeps the sort stable */
};

static int largest_first(const void *left, const void *right)
{
	const struct ranked_row *a = left;
	const struct ranked_row *b = right;

	if (a->size != b->size)
		return ORDER(b->size, a->size);
	return ORDER(a->arrival, b->arrival);
}

/*
 * Puts changes of all metrics on one scale. A percentage counts by the points that it moved. Any
 * other value counts by its change as a share of the larger side, at half that weight.
 */
static double size_of_change(struct row row)
{
	const double points_for_whole_value = 50;
	const double change = fabs(get_number(row, COL_CHANGE));
	const double larger_side = fmax(get_number(row, COL_BASE), get_number(row, COL_NEW));

	if (columns[metric_of(row)].unit == UNIT_PCT)
		return change;
	return points_for_whole_value * ratio(change, larger_side);
}

static const struct prof_table *largest_changes(struct pool *pool, const struct prof_table *whole)
{
	const double worth_a_line = 0.5;
	struct prof_table *view = table_empty_view(pool, whole);
	VEC(struct ranked_row) ranked = { 0 };

	rows_each(row, whole) {
		if (is_unchanged(row) || !explains_time(row))
			continue;

		const struct ranked_row entry = {
			.row = row,
			.size = size_of_change(row),
			.arrival = ranked.count,
		};

		if (entry.size >= worth_a_line)
			*vec_push(pool, &ranked) = entry;
	}
	vec_sort(&ranked, largest_first);
	vec_each(entry, &ranked)
		view_add(view, entry->row);
	return view;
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
	return pool_printf(pool, "%s %s", table, join_names(pool, &names));
}

static void add_comings_and_goings(struct page *page, const struct prof_table *whole,
				   const char *verdict, const char *title)
{
	struct text sentence = { .pool = page->pool };

	vec_each(table, table_catalog()) {
		const char *items = items_with_verdict(page->pool, whole, (*table)->name, verdict);

		if (items)
			append_listed(&sentence, "; ", items);
	}
	if (sentence.size)
		page_text(page, STYLE_PLAIN,
			  pool_printf(page->pool, "%s: %s.", title, sentence.at));
}

static bool is_checked(struct row row)
{
	return has_cell(row, COL_RULE);
}

static const struct prof_table *rows_where(struct pool *pool, const struct prof_table *whole,
					   bool (*is_wanted)(struct row row))
{
	struct prof_table *view = table_empty_view(pool, whole);

	rows_each(row, whole)
		if (is_wanted(row))
			view_add(view, row);
	return view;
}

/* The rules that check these rows, each named once. */
static const char *rules_of(struct pool *pool, const struct prof_table *checked)
{
	string_vec rules = { 0 };
	struct map seen = { 0 };

	rows_each(row, checked) {
		const char *rule = get_text(row, COL_RULE);

		if (map_mark(pool, &seen, span_of(rule)))
			*vec_push(pool, &rules) = rule;
	}
	return join_names(pool, &rules);
}

static void add_verdict(struct page *page, const struct comparison_document *document,
			size_t failures)
{
	struct pool *pool = page->pool;
	const struct prof_table *checked = rows_where(pool, document->whole, is_checked);
	const size_t checks = checked->rows.count;

	if (!document->passed) {
		const char *broken = rules_of(pool, rows_where(pool, checked, comparison_failed));

		page_text(page, STYLE_BAD,
			  pool_printf(pool, "FAIL: %zu of %zu %s failed (%s).", failures, checks,
				      plural(checks, "check", "checks"), broken));
	} else if (checks) {
		page_text(page, STYLE_GOOD,
			  pool_printf(pool,
				      "PASS: nothing is gone, and %zu %s within the limit (%s).",
				      checks, plural(checks, "check is", "checks are"),
				      rules_of(pool, checked)));
	} else {
		page_text(page, STYLE_GOOD, "PASS: nothing is gone.");
	}
}

/* What to bear in mind when reading the verdict: the diff's messages, and how runs were summed. */
static void add_caveats(struct page *page, const struct comparison_document *document)
{
	struct pool *pool = page->pool;
	const char *about_noise = "Four runs a side would tell a change from noise.";

	vec_each(entry, &document->log->entries)
		page_text(page, STYLE_STRONG,
			  pool_printf(pool, "%s.", capitalised(pool, (*entry)->cause)));
	if (document->base_runs <= 1 && document->new_runs <= 1)
		return;
	if (table_has_values(document->whole, COL_P_VALUE))
		about_noise = "A change with p >= 0.05 is noise, and counts as the same.";
	page_text(page, STYLE_PLAIN,
		  pool_printf(pool, "Medians of %zu and %zu runs, +- the furthest run. %s",
			      document->base_runs, document->new_runs, about_noise));
}

static void add_story(struct page *page, const struct comparison_document *document)
{
	struct pool *pool = page->pool;
	const struct prof_table *whole = document->whole;
	const size_t unchanged = rows_where(pool, whole, is_unchanged)->rows.count;

	add_times(page, document, "kernels");
	add_times(page, document, "units");
	add_times(page, document, "ranges");
	add_rows(page, "Largest other changes", largest_changes(pool, whole), MOST_CHANGES,
		 WITHOUT_RULE);
	add_comings_and_goings(page, whole, "added", "Added");
	add_comings_and_goings(page, whole, "removed", "Removed");
	page_text(page, STYLE_DIM,
		  pool_printf(pool, "%s of %s comparisons are the same; --format=csv has them all.",
			      show_count(pool, unchanged), show_count(pool, whole->rows.count)));
}

struct page diff_page(const struct comparison_document *document)
{
	struct pool *pool = document->pool;
	const struct prof_table *failures = rows_where(pool, document->whole, comparison_failed);
	struct page page = { .pool = pool };

	add_verdict(&page, document, failures->rows.count);
	add_caveats(&page, document);
	add_rows(&page, "Failed", failures, MOST_FAILURES, WITH_RULE);
	if (failures->rows.count > MOST_FAILURES)
		page_detail(&page, pool_printf(pool, "%zu more left out.",
					       failures->rows.count - MOST_FAILURES));
	if (document->is_overview) {
		add_story(&page, document);
	} else {
		page_title(&page, document->whole->descriptor->title);
		page_grid(&page, grid_of_table(pool, document->shown, DROP_EMPTY_COLUMNS));
	}
	return page;
}
