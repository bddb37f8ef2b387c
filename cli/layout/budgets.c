/* Wording the outcome of --max and --min. */
#include "layout/budgets.h"

#include "formats/formats.h"
#include "layout/diff_cells.h"
#include "phrases.h"

enum {
	MOST_BREACHES = 20
};

const char *doubt_in_words(struct pool *pool, const struct prof_diagnostic *reason)
{
	return pool_printf(pool, "UNDECIDED: %s%s%s.", or_empty(reason->file),
			   reason->file ? ": " : "", reason->cause);
}

const char *budgets_in_words(struct pool *pool, const struct prof_table *budgets)
{
	const string_vec all = rules_of(pool, budgets);
	const string_vec broken = rules_of(pool, rows_where(pool, budgets, comparison_failed));

	if (!all.count)
		return NULL;
	if (!broken.count)
		return pool_printf(pool, "%zu %s kept", all.count,
				   plural(all.count, "budget is", "budgets are"));
	return pool_printf(pool, "%zu %s broken (%s)", broken.count,
			   plural(broken.count, "budget is", "budgets are"),
			   join_names(pool, &broken));
}

const char *budget_verdict_line(struct pool *pool, const struct outcome *outcome)
{
	if (outcome->reason)
		return doubt_in_words(pool, outcome->reason);
	return pool_printf(pool, "%s: %s.", outcome->verdict == PROF_FAILED ? "FAIL" : "PASS",
			   budgets_in_words(pool, outcome->budgets));
}

void add_verdict_line(struct page *page, const struct outcome *outcome, const char *line)
{
	static const enum style styles[] = { [PROF_PASSED] = STYLE_GOOD,
					     [PROF_FAILED] = STYLE_BAD,
					     [PROF_UNDECIDED] = STYLE_STRONG };

	page_text(page, styles[outcome->verdict], line);
	if (outcome->reason)
		page_text(page, STYLE_PLAIN, outcome->reason->remedy);
}

void add_budgets(struct page *page, const struct prof_table *budgets)
{
	struct prof_table *view = table_view(page->pool, budgets);
	struct grid *grid = grid_new(page->pool, FIT_SQUEEZE);

	if (!budgets->rows.count)
		return;
	table_sort(view, COL_FAILED, HIGHEST_FIRST);
	view->rows.count = MIN(view->rows.count, MOST_BREACHES);
	grid_add_column(grid, "What", ALIGN_LEFT);
	grid_add_column(grid, "Metric", ALIGN_LEFT);
	grid->key_count = grid->columns.count;
	grid_add_column(grid, "Value", ALIGN_RIGHT);
	grid_add_column(grid, "Check", ALIGN_LEFT);
	rows_each(row, view) {
		grid_start_row(grid);
		grid_add(grid, subject_of(page->pool, row));
		grid_add(grid, columns[metric_of(row)].heading);
		grid_add_cell(grid, row, COL_NEW);
		grid_add_check(grid, row);
	}
	page_title(page, "Budgets");
	page_grid(page, grid);
	if (view->rows.count < budgets->rows.count)
		page_detail(page, pool_printf(page->pool, "%zu more left out.",
					      budgets->rows.count - view->rows.count));
}

void add_budgets_of_report(struct page *page, const struct document *document)
{
	const struct outcome *outcome = &document->outcome;

	if (!document->arguments->budgets.count || !document->arguments->format->is_for_review)
		return;
	add_verdict_line(page, outcome, budget_verdict_line(page->pool, outcome));
	add_budgets(page, outcome->budgets);
}
