/* Tables for a window: the columns that matter come first, and a file and its line are one. */
#include "formats/html/sections.h"
#include "layout/values.h"

/* A table that must be cut keeps the rows that matter, unless its order means something. */
static void cut_rows(struct prof_table *view, struct arrangement arrangement)
{
	/* Sorting is stable, so the last of these that the table has counts most. */
	static const enum column_id ranks[] = { COL_HOST_MS, COL_CALLS, COL_WEIGHT_PCT,
						COL_STALL_PCT, COL_FAILED };
	const bool lists_events = view->descriptor->needs != DETAIL_SUMS;

	if (view->rows.count <= MOST_ROWS)
		return;
	if (!arrangement.has_own_order && !lists_events)
		array_each(rank, ranks)
			table_sort(view, *rank, HIGHEST_FIRST);
	view->rows.count = MOST_ROWS;
}

/* Those of the leading columns that are on show go first. `file` goes, if `line` can stand for it.
 */
static void order_columns(struct prof_table *view, const enum column_id *leading)
{
	const bool joins_place =
		column_listed(view->columns, COL_LINE) && table_has_values(view, COL_LINE);
	const enum column_id *const lists[] = { leading, view->columns };
	enum column_id ordered[COLUMN_COUNT] = { COL_NONE };
	size_t count = 0;

	array_each(list, lists)
		for (const enum column_id *column = *list; *column; column++)
			if (column_listed(view->columns, *column) &&
			    !column_listed(ordered, *column) &&
			    !(joins_place && *column == COL_FILE))
				ordered[count++] = *column;
	table_show(view, ordered);
}

static void show_lines_as_places(struct grid *grid, const struct prof_table *view, size_t column)
{
	grid->columns.items[column].align = ALIGN_LEFT;
	for (size_t i = 0; i < view->rows.count; i++) {
		const struct row row = table_row(view, i);
		struct grid_cell *cell = &grid->rows.items[i].cells[column];

		cell->value = NAN;
		if (has_cell(row, COL_FILE))
			cell->text = place_in_words(grid->pool, row);
	}
}

static struct grid *grid_for_window(struct pool *pool, struct prof_table *view,
				    const enum column_id *leading)
{
	struct grid *grid;

	order_columns(view, leading);
	grid = grid_of_table(pool, view, DROP_EMPTY_COLUMNS);
	for (size_t i = 0; i < grid->columns.count; i++) {
		struct grid_column *column = &grid->columns.items[i];

		column->optional = !column_listed(leading, column->source);
		/* Or a narrow window would show "at least 1" as a perfect 1. */
		column->joins_previous |= column->source == COL_II_KIND;
		if (column->source == COL_LINE)
			show_lines_as_places(grid, view, i);
	}
	for (size_t i = 0; i < view->rows.count; i++)
		grid->rows.items[i].is_only_of_base = is_only_of_base(table_row(view, i));
	return grid;
}

void put_table(const struct data_writer *data, const char *name, const struct prof_table *table,
	       struct arrangement arrangement)
{
	const struct table_descriptor *descriptor = table->descriptor;
	const bool has_leading_columns =
		descriptor->overview.columns && !arrangement.has_own_columns;
	struct prof_table *view = table_view(data->pool, table);

	cut_rows(view, arrangement);
	json_begin_object(data->json, name, JSON_INLINE);
	json_put_string(data->json, "name", descriptor->name);
	json_put_string(data->json, "title", descriptor->title);
	json_put_string(data->json, "help", descriptor->help);
	json_put_integer(data->json, "leftOut", table->rows.count - view->rows.count);
	put_grid(data, grid_for_window(data->pool, view,
				       has_leading_columns ? descriptor->overview.columns
							   : table->columns));
	json_end(data->json);
}

static bool has_form_of_its_own(const struct prof_table *table)
{
	return table_is(table, "findings") || table_is(table, "time") ||
	       table_is(table, "timeline");
}

void put_tables(const struct data_writer *data, const table_vec *tables,
		struct arrangement arrangement)
{
	json_begin_array(data->json, "tables", JSON_LINES);
	vec_each(table, tables)
		if ((*table)->rows.count && !has_form_of_its_own(*table))
			put_table(data, NULL, *table, arrangement);
	json_end(data->json);
}
