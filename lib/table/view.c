/* Choosing and ordering the rows and columns of a table, without copying a cell. */
#include <stdlib.h>
#include <string.h>

#include "table/table.h"

struct prof_table *table_empty_view(struct pool *pool, const struct prof_table *table)
{
	struct prof_table *view = table_new(pool, table->descriptor);

	table_show(view, table->columns);
	return view;
}

struct prof_table *table_view(struct pool *pool, const struct prof_table *table)
{
	struct prof_table *view = table_empty_view(pool, table);

	rows_each(row, table)
		view_add(view, row);
	return view;
}

struct prof_table *table_copy(struct pool *pool, const struct prof_table *table)
{
	struct prof_table *copy = table_empty_view(pool, table);

	rows_each(row, table)
		memcpy(table_add(copy).cells, row.cells, table->width * sizeof *row.cells);
	return copy;
}

void view_add(struct prof_table *view, struct row row)
{
	*vec_push(view->pool, &view->rows) = row.cells;
}

void table_show(struct prof_table *table, const enum column_id *wanted)
{
	size_t count = 0;

	for (; *wanted; wanted++)
		if (table->position[*wanted])
			table->columns[count++] = *wanted;
	table->columns[count] = COL_NONE;
}

struct sort_key {
	struct cell cell;
	struct cell *row;
	size_t place;  /* before sorting; it breaks ties, since qsort() is not stable */
	int direction; /* 1 for ascending, -1 for descending */
};

static int compare_cells(struct cell a, struct cell b)
{
	if (a.kind == CELL_TEXT && b.kind == CELL_TEXT)
		return strcmp(a.text, b.text);
	if (a.kind == CELL_INTEGER && b.kind == CELL_INTEGER)
		return ORDER(a.integer, b.integer);
	if (a.kind == CELL_NEGATED && b.kind == CELL_NEGATED)
		return ORDER(b.integer, a.integer);
	return ORDER(cell_number(a), cell_number(b));
}

static int compare_sort_keys(const void *left, const void *right)
{
	const struct sort_key *a = left, *b = right;
	const bool a_is_empty = a->cell.kind == CELL_EMPTY;
	const bool b_is_empty = b->cell.kind == CELL_EMPTY;

	if (a_is_empty != b_is_empty)
		return ORDER(a_is_empty, b_is_empty);

	const int order = compare_cells(a->cell, b->cell);

	if (order != 0)
		return a->direction * order;
	return ORDER(a->place, b->place);
}

void table_sort(struct prof_table *table, enum column_id column, enum sort_direction direction)
{
	struct sort_key *keys = pool_array(table->pool, struct sort_key, table->rows.count);

	for (size_t i = 0; i < table->rows.count; i++)
		keys[i] = (struct sort_key){
			.cell = get_cell(table_row(table, i), column),
			.row = table->rows.items[i],
			.place = i,
			.direction = direction == HIGHEST_FIRST ? -1 : 1,
		};
	qsort(keys, table->rows.count, sizeof *keys, compare_sort_keys);
	for (size_t i = 0; i < table->rows.count; i++)
		table->rows.items[i] = keys[i].row;
	pool_release(keys);
}
