/* Wording and colouring the two sides of a comparison, and the change between them. */
#include "layout/diff_cells.h"

#include "document.h"
#include "layout/values.h"
#include "phrases.h"

enum column_id metric_of(struct row row)
{
	return column_named(span_of(get_text(row, COL_METRIC)));
}

const char *subject_of(struct pool *pool, struct row row)
{
	const char *kernel = get_text(row, COL_KERNEL);
	const char *item = get_text(row, COL_ITEM);

	if (!item)
		return or_fallback(kernel, NO_LABEL);
	/* Kernels share the memory, so its name alone would not tell their rows apart. */
	if (kernel && cell_is(row, COL_TABLE, "memory"))
		return pool_printf(pool, "%s %s", kernel, item);
	return item;
}

static enum style style_of(struct row row)
{
	if (comparison_failed(row) || cell_is(row, COL_VERDICT, "worse"))
		return STYLE_BAD;
	if (cell_is(row, COL_VERDICT, "better"))
		return STYLE_GOOD;
	return STYLE_PLAIN;
}

static void add_side(struct grid *grid, struct row row, enum column_id median_column,
		     enum column_id spread_column)
{
	const double median = get_number(row, median_column);
	const double spread_pct = get_number(row, spread_column);
	const char *text = show_value(grid->pool, metric_of(row), median);

	if (!isnan(spread_pct))
		text = pool_printf(grid->pool, "%s +-%.1f%%", text, spread_pct);
	grid_add(grid, text)->value = median;
}

const char *signed_pct(struct pool *pool, double pct)
{
	const bool would_round_to_zero = pct != 0 && fabs(pct) < 0.05;

	if (isnan(pct))
		return "-";
	if (would_round_to_zero)
		return pool_printf(pool, "%+.1g%%", pct);
	return pool_printf(pool, "%+.1f%%", pct);
}

void grid_add_change(struct grid *grid, struct row row)
{
	const bool in_points = columns[metric_of(row)].unit == UNIT_PCT;
	const double change = get_number(row, in_points ? COL_CHANGE : COL_CHANGE_PCT);
	const char *text;

	if (cell_is(row, COL_VERDICT, "same") || isnan(change))
		text = get_text(row, COL_VERDICT);
	else if (in_points)
		text = pool_printf(grid->pool, "%+.1f pts", change);
	else
		text = signed_pct(grid->pool, change);
	grid_add_styled(grid, text, style_of(row))->value = change;
}

void grid_add_comparison_columns(struct grid *grid)
{
	grid_add_column(grid, "Base", ALIGN_RIGHT);
	grid_add_column(grid, "New", ALIGN_RIGHT);
	grid_add_column(grid, "Change", ALIGN_RIGHT);
}

void grid_add_comparison(struct grid *grid, struct row row)
{
	add_side(grid, row, COL_BASE, COL_BASE_SPREAD_PCT);
	add_side(grid, row, COL_NEW, COL_NEW_SPREAD_PCT);
	grid_add_change(grid, row);
}
