/* A comparison as one answer: the verdict, the times that it rests on, and why they changed. */
#include "layout/diff_page.h"

#include "base/units.h"
#include "layout/budgets.h"
#include "layout/diff_cells.h"
#include "layout/diff_growth.h"
#include "layout/diff_reasons.h"
#include "layout/diff_verdict.h"
#include "phrases.h"

enum {
	MOST_FAILURES = 20,
	MOST_CHANGES = 10,
	MOST_CHANGES_IN_BRIEF = 5
};

enum check_column {
	WITHOUT_CHECKS,
	WITH_CHECKS
};

/* The first `most` of these comparisons under a title, or nothing if there are none. */
static void add_rows(struct page *page, const char *title, const struct prof_table *rows,
		     size_t most, enum check_column checks)
{
	if (!rows->rows.count)
		return;

	const bool has_p_values = table_has_values(rows, COL_P_VALUE);
	const bool has_checks = checks == WITH_CHECKS && table_has_values(rows, COL_RULE);
	struct grid *grid = grid_new(page->pool, FIT_SQUEEZE);

	grid_add_column(grid, "What", ALIGN_LEFT);
	grid_add_column(grid, "Metric", ALIGN_LEFT);
	grid->key_count = grid->columns.count;
	grid_add_comparison_columns(grid);
	if (has_checks)
		grid_add_column(grid, "Check", ALIGN_LEFT);
	if (has_p_values)
		grid_add_column(grid, "p", ALIGN_RIGHT)->optional = true;
	for (size_t i = 0; i < MIN(most, rows->rows.count); i++) {
		const struct row row = table_row(rows, i);

		grid_start_row(grid)->is_only_of_base = is_only_of_base(row);
		grid_add(grid, subject_of(page->pool, row));
		grid_add(grid, columns[metric_of(row)].heading);
		grid_add_comparison(grid, row);
		if (has_checks)
			grid_add_check(grid, row);
		if (has_p_values)
			grid_add_cell(grid, row, COL_P_VALUE);
	}
	page_title(page, title);
	page_grid(page, grid);
}

static void say_how_many_more(struct page *page, const struct prof_table *rows, size_t most)
{
	if (rows->rows.count > most)
		page_detail(page,
			    pool_printf(page->pool, "%zu more left out.", rows->rows.count - most));
}

static struct prof_table *weightiest_first(struct pool *pool, const struct prof_table *rows)
{
	struct prof_table *view = table_view(pool, rows);

	table_sort(view, COL_WEIGHT_PCT, HIGHEST_FIRST);
	return view;
}

/* ---- What the verdict rests on ---- */

static bool is_time(struct row row)
{
	return has_cell(row, COL_CHANGE) &&
	       (metric_of(row) == COL_HOST_MS || metric_of(row) == COL_DEVICE_MS);
}

static bool is_of_same_item(struct row a, struct row b)
{
	return cell_is(a, COL_TABLE, get_text(b, COL_TABLE)) &&
	       same_text(or_empty(get_text(a, COL_KERNEL)), or_empty(get_text(b, COL_KERNEL))) &&
	       same_text(or_empty(get_text(a, COL_ITEM)), or_empty(get_text(b, COL_ITEM)));
}

/* One for each kernel and range: its device time, which comes later, or else its host time. */
static struct prof_table *times_of(struct pool *pool, const struct prof_table *whole)
{
	struct prof_table *times = table_empty_view(pool, whole);
	bool has_kernels = false;

	rows_each(row, whole) {
		const enum gate gate = compared_table(row)->diff.gate;
		/* Compute units only repeat their kernels, unless the gate needs them. */
		const bool stands_in = gate == GATE_TIME_WITHOUT_KERNELS &&
				       (!has_kernels || has_cell(row, COL_RULE));

		if (!is_time(row) || (gate != GATE_TIME && !stands_in))
			continue;
		has_kernels |= cell_is(row, COL_TABLE, "kernels");

		const size_t count = times->rows.count;
		const struct row previous = count ? table_row(times, count - 1) : row;
		const bool is_second = count && is_of_same_item(previous, row);

		if (is_second && !has_cell(previous, COL_RULE))
			times->rows.count--;
		if (!is_second || !has_cell(previous, COL_RULE) || has_cell(row, COL_RULE))
			view_add(times, row);
	}
	return times;
}

static bool is_unsettled(struct row row)
{
	return comparison_failed(row) || comparison_is_inconclusive(row);
}

/* The wall time first, then what failed or is in doubt, then the rest by its weight. */
static const struct prof_table *times_in_order(const struct comparison_document *view)
{
	const struct prof_table *times =
		weightiest_first(view->pool, times_of(view->pool, view->whole));
	struct prof_table *ordered = table_empty_view(view->pool, times);
	const struct row wall = wall_time_row(view->whole);

	if (has_cell(wall, COL_CHANGE) &&
	    (view->facts.per != PER_LAUNCH || has_cell(wall, COL_RULE)))
		view_add(ordered, wall);
	rows_each(row, times)
		if (is_unsettled(row))
			view_add(ordered, row);
	rows_each(row, times)
		if (!is_unsettled(row))
			view_add(ordered, row);
	return ordered;
}

static const char *title_of_times(const struct diff_facts *facts)
{
	if (facts->per == PER_LAUNCH)
		return "Time per launch";
	if (facts->per == PER_ITERATION)
		return "Time per iteration";
	return facts->is_same_work ? "Time of the whole run"
				   : "Time of the whole run, for work that may differ";
}

static struct map set_of_rows(struct pool *pool, const struct prof_table *rows)
{
	struct map set = { 0 };

	rows_each(row, rows)
		map_mark(pool, &set, ADDRESS_KEY(row.cells));
	return set;
}

/* Gives the rows that it has shown. */
static struct map add_times(struct page *page, const struct comparison_document *document)
{
	const struct comparison_document *view = like_for_like(document);
	const struct prof_table *times = times_in_order(view);
	const struct row wall = wall_time_row(document->whole);
	const size_t most =
		MAX(MOST_CHANGES, MIN(MOST_FAILURES,
				      1 + rows_where(page->pool, times, is_unsettled)->rows.count));
	struct map shown = set_of_rows(page->pool, times);

	add_rows(page, title_of_times(&view->facts), times, most,
		 view == document ? WITH_CHECKS : WITHOUT_CHECKS);
	say_how_many_more(page, times, most);
	/* The verdict has said in words what the wall times of such unequal runs show. */
	if (view != document)
		map_mark(page->pool, &shown, ADDRESS_KEY(wall.cells));
	return shown;
}

/* Of the loops only those that changed, since a design has many. */
static bool is_telling_check(struct row row)
{
	return has_cell(row, COL_RULE) &&
	       !(cell_is(row, COL_TABLE, "loops") && comparison_is_unchanged(row));
}

/* Likewise for two compilers' reports. */
static struct map add_checks_of_reports(struct page *page,
					const struct comparison_document *document)
{
	struct prof_table *checks =
		table_view(page->pool, rows_where(page->pool, document->whole, is_telling_check));

	table_sort(checks, COL_INCONCLUSIVE, HIGHEST_FIRST);
	table_sort(checks, COL_FAILED, HIGHEST_FIRST);
	add_rows(page, "By the compiler's reports", checks, MOST_FAILURES, WITH_CHECKS);
	say_how_many_more(page, checks, MOST_FAILURES);
	return set_of_rows(page->pool, checks);
}

/* Those checks that are not among the times. A doubt matters only if nothing has failed. */
static void add_other_checks(struct page *page, const struct comparison_document *document,
			     const struct map *shown)
{
	const bool has_failed = document->outcome.verdict == PROF_FAILED;
	struct prof_table *checks = table_empty_view(page->pool, document->whole);

	rows_each(row, document->whole)
		if ((has_failed ? comparison_failed(row) : is_unsettled(row)) &&
		    !map_get(shown, ADDRESS_KEY(row.cells)))
			view_add(checks, row);
	add_rows(page, has_failed ? "Failed" : "Undecided", weightiest_first(page->pool, checks),
		 MOST_FAILURES, WITH_CHECKS);
	say_how_many_more(page, checks, MOST_FAILURES);
}

/* ---- What else changed ---- */

static bool explains_time(struct row row)
{
	const enum column_id *reasons = compared_table(row)->wording.reasons;

	return reasons && column_listed(reasons, metric_of(row));
}

static const struct prof_table *largest_changes(const struct comparison_document *view)
{
	const double least_weight_pct = 0.5;
	struct prof_table *changes = table_empty_view(view->pool, view->whole);

	rows_each(row, view->whole) {
		const bool is_of_unequal_work = column_is(metric_of(row), TRAIT_AMOUNT) &&
						view->facts.per != PER_LAUNCH &&
						!view->facts.is_same_work;

		if (!comparison_is_unchanged(row) && explains_time(row) && !is_of_unequal_work &&
		    get_number(row, COL_WEIGHT_PCT) >= least_weight_pct)
			view_add(changes, row);
	}
	return weightiest_first(view->pool, changes);
}

/* "kernels a, b" or "3 lines": the table's items with that verdict. NULL if it has none. */
static const char *items_with_verdict(struct pool *pool, const struct prof_table *whole,
				      const struct table_descriptor *table, const char *verdict)
{
	const struct diff_wording *wording = &table->wording;
	string_vec names = { 0 };

	rows_each(row, whole) {
		const bool is_about_whole_item = !has_cell(row, COL_METRIC);

		if (is_about_whole_item && cell_is(row, COL_VERDICT, verdict) &&
		    cell_is(row, COL_TABLE, table->name))
			*vec_push(pool, &names) = subject_of(pool, row);
	}
	if (!names.count)
		return NULL;
	if (wording->one)
		return pool_printf(pool, "%zu %s", names.count,
				   plural(names.count, wording->one, wording->many));
	return pool_printf(pool, "%s %s", or_fallback(wording->before_names, table->name),
			   join_names(pool, &names));
}

static void add_comings_and_goings(struct page *page, const struct prof_table *whole,
				   const char *verdict, const char *title)
{
	struct text sentence = { .pool = page->pool };

	vec_each(table, table_catalog()) {
		const char *items = items_with_verdict(page->pool, whole, *table, verdict);

		if (items && !(*table)->wording.is_always_there)
			append_listed(&sentence, "; ", items);
	}
	if (sentence.size)
		page_text(page, STYLE_PLAIN,
			  pool_printf(page->pool, "%s: %s.", title, sentence.at));
}

static bool is_changed_loop(struct row row)
{
	return cell_is(row, COL_TABLE, "loops") && !comparison_is_unchanged(row) &&
	       !has_cell(row, COL_RULE) &&
	       column_listed(COLUMNS(COL_II, COL_UNROLL, COL_TRIPS), metric_of(row));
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
		 WITHOUT_CHECKS);
}

static void add_other_changes(struct page *page, const struct comparison_document *document,
			      enum length length)
{
	struct pool *pool = page->pool;
	const struct prof_table *whole = document->whole;
	const size_t unchanged = rows_where(pool, whole, comparison_is_unchanged)->rows.count;
	const bool has_runs = document->candidate.run_count > 0;

	if (length == IN_FULL && has_runs)
		page_fold(page, "Other changes");
	add_rows(page, "Largest other changes", largest_changes(like_for_like(document)),
		 length == IN_FULL ? MOST_CHANGES : MOST_CHANGES_IN_BRIEF, WITHOUT_CHECKS);
	add_rows(page, "Loops", rows_where(pool, whole, is_changed_loop), MOST_CHANGES,
		 WITHOUT_CHECKS);
	if (length == IN_FULL || !has_runs)
		add_area_changes(page, whole);
	add_comings_and_goings(page, whole, "added",
			       document->facts.new_measures_more ? "Only the new side has"
								 : "Added");
	add_comings_and_goings(page, whole, "removed",
			       document->facts.base_measures_more ? "Only the baseline has"
								  : "Removed");
	page_text(page, STYLE_DIM,
		  pool_printf(pool, "%s of %s comparisons are the same; --format=csv has them all.",
			      show_count(pool, unchanged), show_count(pool, whole->rows.count)));
}

static void add_chosen_rows(struct page *page, const struct comparison_document *document)
{
	const struct prof_table *shown = comparisons_shown(document);
	const char *title = shown->descriptor->title;

	if (!document->arguments->columns.count) {
		add_rows(page, title, shown, SIZE_MAX, WITHOUT_CHECKS);
		return;
	}
	page_title(page, title);
	page_grid(page, grid_of_table(page->pool, shown, DROP_EMPTY_COLUMNS));
}

struct page diff_page(const struct comparison_document *document, enum length length)
{
	struct page page = { .pool = document->pool };
	struct map shown = { 0 };

	add_verdict(&page, document);
	add_budgets(&page, document->outcome.budgets);
	if (!document->has_sides)
		return page;
	if (document->is_overview && document->candidate.run_count)
		shown = add_times(&page, document);
	else if (document->is_overview)
		shown = add_checks_of_reports(&page, document);
	add_other_checks(&page, document, &shown);
	add_what_grew(&page, document);
	if (document->is_overview) {
		add_reasons(&page, document);
		add_other_changes(&page, document, length);
	} else {
		add_chosen_rows(&page, document);
	}
	return page;
}
