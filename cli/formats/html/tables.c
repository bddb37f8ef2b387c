/* Tables for a window: the columns that name a row come first, and then those that matter. */
#include "formats/html/cells.h"
#include "formats/html/sections.h"
#include "layout/trends.h"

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

static bool varies(const struct prof_table *table, enum column_id column)
{
	SCRATCH_POOL(scratch, table->pool);
	const char *first = NULL;

	rows_each(row, table) {
		const char *text = cell_string(scratch, get_cell(row, column));

		if (first && !same_text(text, first))
			return true;
		first = text;
	}
	return false;
}

/* Its key does, and for people also an access's place and kind, and which of several runs it is. */
static bool names_rows(const struct prof_table *table, enum column_id column)
{
	const struct table_descriptor *descriptor = table->descriptor;

	for (size_t i = 0; i < descriptor->key_count; i++)
		if (descriptor->columns[i] == column)
			return true;
	if (column == COL_RUN)
		return varies(table, column);
	return column_listed(COLUMNS(COL_LINE, COL_MEMORY, COL_OP), column);
}

/* A loop has a place and a schedule in words, even where those columns are empty. */
static bool has_something_to_say(const struct prof_table *table, enum column_id column)
{
	if (!column_listed(table->columns, column) || is_said_by_another_column(table, column))
		return false;
	return table_has_values(table, column) || column == table->columns[0] ||
	       (table_is(table, "loops") && (column == COL_LINE || column == COL_II));
}

struct column_list {
	enum column_id ids[COLUMN_COUNT];
	size_t count;
};

static void add_column(struct column_list *list, const struct prof_table *table,
		       enum column_id column)
{
	if (!column_listed(list->ids, column) && has_something_to_say(table, column))
		list->ids[list->count++] = column;
}

/* Gives the number of names. Of those that do not lead, only such as tell some rows apart count. */
static size_t order_columns(struct prof_table *view, const enum column_id *leading,
			    struct arrangement arrangement)
{
	struct column_list ordered = { 0 };

	for (const enum column_id *column = leading; *column; column++)
		if (names_rows(view, *column))
			add_column(&ordered, view, *column);
		else if (arrangement.has_own_columns)
			break;
	for (const enum column_id *column = view->columns; *column; column++)
		if (!arrangement.has_own_columns && names_rows(view, *column) &&
		    varies(view, *column))
			add_column(&ordered, view, *column);

	const size_t name_count = ordered.count;

	for (const enum column_id *column = leading; *column; column++)
		add_column(&ordered, view, *column);
	for (const enum column_id *column = view->columns; *column; column++)
		add_column(&ordered, view, *column);
	table_show(view, ordered.ids);
	return name_count;
}

static const enum column_id *leading_columns(const struct prof_table *table,
					     struct arrangement arrangement)
{
	const enum column_id *overview = table->descriptor->overview.columns;

	return overview && !arrangement.has_own_columns ? overview : table->columns;
}

static struct grid *grid_for_window(struct pool *pool, struct prof_table *view,
				    const enum column_id *leading, struct arrangement arrangement)
{
	const bool has_charts = view->descriptor->page_form == FORM_GRID_WITH_CHARTS;
	const size_t name_count = order_columns(view, leading, arrangement);
	struct grid *grid = grid_of_table(pool, view, KEEP_EMPTY_COLUMNS);

	grid->key_count = name_count;
	reword_for_page(grid, view);
	for (size_t i = 0; i < grid->columns.count; i++) {
		const enum column_id column = grid->columns.items[i].source;

		grid->columns.items[i].optional =
			!column_listed(leading, column) && !(column == COL_RUN && i < name_count);
	}
	for (size_t i = 0; i < view->rows.count; i++) {
		const struct row row = table_row(view, i);

		grid->rows.items[i].is_only_of_base = is_only_of_base(row);
		grid->rows.items[i].chart = has_charts ? title_of_trend(pool, row) : NULL;
	}
	return grid;
}

void put_table(const struct data_writer *data, const char *name, const struct prof_table *table,
	       struct arrangement arrangement)
{
	const struct table_descriptor *descriptor = table->descriptor;
	struct prof_table *view = table_view(data->pool, table);

	cut_rows(view, arrangement);
	if (!arrangement.has_own_order) {
		table_sort(view, COL_INCONCLUSIVE, HIGHEST_FIRST);
		table_sort(view, COL_FAILED, HIGHEST_FIRST);
	}
	json_begin_object(data->json, name, JSON_INLINE);
	json_put_string(data->json, "name", descriptor->name);
	json_put_string(data->json, "title", descriptor->title);
	json_put_string(data->json, "help", descriptor->help);
	json_put_integer(data->json, "leftOut", table->rows.count - view->rows.count);
	put_grid(data, grid_for_window(data->pool, view, leading_columns(table, arrangement),
				       arrangement));
	json_end(data->json);
}

void put_tables(const struct data_writer *data, const table_vec *tables,
		struct arrangement arrangement)
{
	json_begin_array(data->json, "tables", JSON_LINES);
	vec_each(table, tables)
		if ((*table)->rows.count && (*table)->descriptor->page_form != FORM_OF_ITS_OWN)
			put_table(data, NULL, *table, arrangement);
	json_end(data->json);
}
