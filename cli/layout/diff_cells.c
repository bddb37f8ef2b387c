/* Wording and colouring the two sides of a comparison, and the change between them. */
#include "layout/diff_cells.h"

#include "document.h"
#include "layout/values.h"
#include "phrases.h"

const struct table_descriptor *compared_table(struct row row)
{
	/* history follows the clock too, which no table has. */
	static const struct table_descriptor build = { .wording.subject = "the build" };
	const struct table_descriptor *table =
		catalog_find(table_catalog(), span_of(get_text(row, COL_TABLE)));

	return table ? table : &build;
}

const char *subject_of(struct pool *pool, struct row row)
{
	const struct diff_wording *wording = &compared_table(row)->wording;
	const char *kernel = get_text(row, COL_KERNEL);
	const char *item = get_text(row, COL_ITEM);

	if (wording->subject)
		return wording->subject;
	if (!item)
		return or_fallback(kernel, NO_LABEL);
	return kernel && wording->names_kernel ? pool_printf(pool, "%s %s", kernel, item) : item;
}

enum style style_of_comparison(struct row row)
{
	if (comparison_failed(row) || cell_is(row, COL_VERDICT, "worse"))
		return STYLE_BAD;
	if (cell_is(row, COL_VERDICT, "better"))
		return STYLE_GOOD;
	return STYLE_PLAIN;
}

enum style style_of_check(struct row row)
{
	if (comparison_failed(row))
		return STYLE_BAD;
	return comparison_is_inconclusive(row) ? STYLE_STRONG : STYLE_PLAIN;
}

static void add_side(struct grid *grid, struct row row, enum column_id median_column,
		     enum column_id spread_column)
{
	const double median = get_number(row, median_column);
	const double spread_pct = get_number(row, spread_column);
	const char *text = show_cell(grid->pool, row, median_column);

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

	if (comparison_is_inconclusive(row) && cell_is(row, COL_VERDICT, "same") &&
	    fabs(change) > 0)
		text = pool_printf(grid->pool, "%+.1f%s?", change, in_points ? " pts" : "%");
	else if (isnan(change) && has_cell(row, COL_CHANGE))
		text = "from 0";
	else if (cell_is(row, COL_VERDICT, "same") || isnan(change))
		text = get_text(row, COL_VERDICT);
	else if (in_points)
		text = pool_printf(grid->pool, "%+.1f pts", change);
	else
		text = signed_pct(grid->pool, change);
	grid_add_styled(grid, text, style_of_comparison(row))->value = change;
}

void grid_add_comparison_columns(struct grid *grid)
{
	grid_add_column(grid, "Base", ALIGN_RIGHT);
	grid_add_column(grid, "New", ALIGN_RIGHT)->joins_previous = true;
	grid_add_column(grid, "Change", ALIGN_RIGHT)->joins_previous = true;
	grid_add_column(grid, "", ALIGN_LEFT)->joins_previous = true;
}

/* Only where a change was judged, and a plus or minus leaves the reader to work out which. */
static const char *change_in_a_word(struct row row)
{
	const enum column_id metric = metric_of(row);
	const bool is_judged =
		cell_is(row, COL_VERDICT, "better") || cell_is(row, COL_VERDICT, "worse");
	const bool is_time = columns[metric].unit == UNIT_MS && metric != COL_IDLE_MS;

	if (!is_judged)
		return "";
	if (!is_time)
		return get_text(row, COL_VERDICT);
	return get_number(row, COL_CHANGE) < 0 ? "faster" : "slower";
}

void grid_add_comparison(struct grid *grid, struct row row)
{
	add_side(grid, row, COL_BASE, COL_BASE_SPREAD_PCT);
	add_side(grid, row, COL_NEW, COL_NEW_SPREAD_PCT);
	grid_add_change(grid, row);
	grid_add_styled(grid, change_in_a_word(row), style_of_comparison(row));
}

void grid_add_check(struct grid *grid, struct row row)
{
	const char *rule = get_text(row, COL_RULE);
	const char *outcome = comparison_is_inconclusive(row) ? "undecided" : "pass";

	if (comparison_failed(row))
		grid_add_styled(grid, pool_printf(grid->pool, "FAIL %s", rule), STYLE_BAD);
	else
		grid_add(grid, rule ? pool_printf(grid->pool, "%s %s", outcome, rule) : "");
}

string_vec rules_of(struct pool *pool, const struct prof_table *checked)
{
	string_vec rules = { 0 };
	struct map seen = { 0 };

	rows_each(row, checked) {
		const char *rule = get_text(row, COL_RULE);

		if (map_mark(pool, &seen, span_of(rule)))
			*vec_push(pool, &rules) = rule;
	}
	return rules;
}

const struct prof_table *rows_where(struct pool *pool, const struct prof_table *whole,
				    bool (*is_wanted)(struct row row))
{
	struct prof_table *view = table_empty_view(pool, whole);

	rows_each(row, whole)
		if (is_wanted(row))
			view_add(view, row);
	return view;
}

struct row wall_time_row(const struct prof_table *whole)
{
	rows_each(row, whole)
		if (cell_is(row, COL_TABLE, "summary") && metric_of(row) == COL_SPAN_MS)
			return row;
	return (struct row){ whole, NULL };
}
