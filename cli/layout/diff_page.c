/* A comparison as a story: the verdict, then the times, then what else changed most. */
#include "layout/diff_story.h"

enum {
	MOST_FAILURES = 20,
	MOST_CHANGES = 10
};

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
	grid_add_columns(grid, tested ? "Base|New|Change|p" : "Base|New|Change");
	if (with_rule)
		grid_add_column(grid, "Rule", ALIGN_LEFT)->optional = true;
	for (size_t i = 0; i < MIN(most, rows->rows.count); i++) {
		const struct row row = table_row(rows, i);

		grid_start_row(grid);
		grid_add(grid, subject_of(page->pool, row));
		grid_add(grid, get_text(row, COL_METRIC));
		grid_add_side(grid, row, COL_BASE);
		grid_add_side(grid, row, COL_NEW);
		grid_add_change(grid, row);
		if (tested)
			grid_add_cell(grid, row, COL_P_VALUE);
		if (with_rule)
			grid_add(grid, get_text(row, COL_RULE));
	}
	page_title(page, title);
	page_grid(page, grid);
}

/* The metrics that explain a change in time. The others mostly follow from these. */
static bool is_telling(struct row row)
{
	const enum column_id metric = metric_of(row);

	if (cell_is(row, COL_TABLE, "kernels"))
		return metric == COL_BYTES;
	if (cell_is(row, COL_TABLE, "lines"))
		return metric == COL_MAX_STALL_PCT || metric == COL_MAX_OCCUPANCY_PCT ||
		       metric == COL_EFFICIENCY_PCT;
	return column_is(metric, TRAIT_STALL) || metric == COL_RATE_MB_S ||
	       metric == COL_LATENCY_NS || metric == COL_CALLS || metric == COL_PEAK_PCT ||
	       (cell_is(row, COL_TABLE, "transfers") &&
		(metric == COL_HOST_MS || metric == COL_COUNT));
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
		if (!cell_is(row, COL_VERDICT, "same") && is_telling(row) &&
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

	vec_each(table, table_catalog()) {
		const struct table_descriptor *descriptor = *table;
		string_vec names = { 0 };

		rows_each(row, whole)
			if (!has_cell(row, COL_METRIC) && cell_is(row, COL_VERDICT, verdict) &&
			    cell_is(row, COL_TABLE, descriptor->name))
				*vec_push(page->pool, &names) = subject_of(page->pool, row);
		if (names.count && same_text(descriptor->name, "lines"))
			text_printf(&sentence, "%s%zu %s", sentence.size ? "; " : "", names.count,
				    plural(names.count, "line", "lines"));
		else if (names.count)
			text_printf(&sentence, "%s%s %s", sentence.size ? "; " : "",
				    descriptor->name, join_names(page->pool, &names));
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
		if (text ? cell_is(row, column, text) : has_cell(row, column))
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
		if ((document->passed || cell_is(row, COL_FAILED, "true")) &&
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
		page_title(&page, whole->descriptor->title);
		page_grid(&page, grid_of_table(pool, document->shown, false));
		return page;
	}
	add_times(&page, document, "kernels");
	add_times(&page, document, "units");
	add_times(&page, document, "ranges");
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
