#include "layout/diff_story.h"

enum column_id metric_of(struct row row)
{
	return column_named(span_of(get_text(row, COL_METRIC)));
}

const char *subject_of(struct pool *pool, struct row row)
{
	const char *kernel = get_text(row, COL_KERNEL), *item = get_text(row, COL_ITEM);

	if (kernel && item && cell_is(row, COL_TABLE, "memory"))
		return pool_printf(pool, "%s %s", kernel, item);
	return item ? item : kernel ? kernel : "(no label)";
}

static enum style style_of(struct row row)
{
	return cell_is(row, COL_FAILED, "true") || cell_is(row, COL_VERDICT, "worse") ? STYLE_BAD
	       : cell_is(row, COL_VERDICT, "better")                                  ? STYLE_GOOD
										      : STYLE_PLAIN;
}

void grid_add_side(struct grid *grid, struct row row, enum column_id side)
{
	const double spread =
		get_number(row, side == COL_BASE ? COL_BASE_SPREAD_PCT : COL_NEW_SPREAD_PCT);
	const char *text = show_value(grid->pool, metric_of(row), get_number(row, side));

	grid_add_styled(grid,
			isnan(spread) ? text : pool_printf(grid->pool, "%s +-%.1f%%", text, spread),
			STYLE_PLAIN)
		->value = get_number(row, side);
}

const char *signed_pct(struct pool *pool, double pct)
{
	return isnan(pct) ? "-"
			  : pool_printf(pool, fabs(pct) < 0.05 && pct != 0 ? "%+.1g%%" : "%+.1f%%",
					pct);
}

void grid_add_change(struct grid *grid, struct row row)
{
	const bool in_points = columns[metric_of(row)].unit == UNIT_PCT;
	const double change = get_number(row, in_points ? COL_CHANGE : COL_CHANGE_PCT);
	const char *text = cell_is(row, COL_VERDICT, "same") || isnan(change)
				   ? get_text(row, COL_VERDICT)
			   : in_points ? pool_printf(grid->pool, "%+.1f pts", change)
				       : signed_pct(grid->pool, change);

	grid_add_styled(grid, text, style_of(row))->value = change;
}

void grid_add_columns(struct grid *grid, const char *headings)
{
	for (struct span rest = span_of(headings); rest.size;)
		grid_add_column(grid, span_copy(grid->pool, span_cut(&rest, '|')), ALIGN_RIGHT);
}
