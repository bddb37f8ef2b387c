#include "table/table.h"

#include <inttypes.h>

#include "base/text.h"

enum {
	PRINTED_DIGITS = 6,
	MOST_DECIMALS = 22 /* the last power of ten that a double holds exactly */
};

struct prof_table *table_new(struct pool *pool, const struct table_descriptor *descriptor)
{
	struct prof_table *table = pool_make(pool, struct prof_table);

	table->pool = pool;
	table->descriptor = descriptor;
	for (const enum column_id *id = descriptor->columns; *id; id++)
		table->position[*id] = (uint8_t)++table->width;
	table_show(table, descriptor->columns);
	return table;
}

struct row table_add(struct prof_table *table)
{
	const struct row row = { table, pool_array(table->pool, struct cell, table->width) };

	view_add(table, row);
	return row;
}

static void put_cell(struct row row, enum column_id column, struct cell cell)
{
	if (row.table->position[column])
		row.cells[row.table->position[column] - 1] = cell;
}

void put_text(struct row row, enum column_id column, const char *text)
{
	if (text && *text)
		put_cell(row, column,
			 (struct cell){ CELL_TEXT, .text = clean_string(row.table->pool, text) });
}

void put_integer(struct row row, enum column_id column, uint64_t value)
{
	put_cell(row, column, (struct cell){ CELL_INTEGER, .integer = value });
}

void put_real(struct row row, enum column_id column, double value)
{
	if (isfinite(value))
		put_cell(row, column, (struct cell){ CELL_REAL, .real = printed_value(value) });
}

void put_amount(struct row row, enum column_id column, long double value)
{
	if (value >= 0 && value < 0x1p64L && value == floorl(value))
		put_integer(row, column, (uint64_t)value);
	else
		put_real(row, column, (double)value);
}

void clear_cell(struct row row, enum column_id column)
{
	put_cell(row, column, (struct cell){ .kind = CELL_EMPTY });
}

struct cell get_cell(struct row row, enum column_id column)
{
	if (!row.cells || !row.table->position[column])
		return (struct cell){ .kind = CELL_EMPTY };
	return row.cells[row.table->position[column] - 1];
}

const char *get_text(struct row row, enum column_id column)
{
	const struct cell cell = get_cell(row, column);

	return cell.kind == CELL_TEXT ? cell.text : NULL;
}

static double cell_number(struct cell cell)
{
	if (cell.kind == CELL_INTEGER)
		return (double)cell.integer;
	return cell.kind == CELL_REAL ? cell.real : NAN;
}

double get_number(struct row row, enum column_id column)
{
	return cell_number(get_cell(row, column));
}

uint64_t get_integer(struct row row, enum column_id column)
{
	const struct cell cell = get_cell(row, column);

	return cell.kind == CELL_INTEGER ? cell.integer : 0;
}

const char *row_name(struct pool *pool, struct row row)
{
	const struct table_descriptor *descriptor = row.table->descriptor;
	struct text name = { .pool = pool };

	for (size_t i = 0; i < descriptor->key_count; i++) {
		const enum column_id column = descriptor->columns[i];
		const char *before = !name.size ? "" : column == COL_LINE ? ":" : " ";

		if (column != COL_KERNEL && has_cell(row, column) &&
		    !(column == COL_FILE && has_cell(row, COL_FUNCTION)))
			text_printf(&name, "%s%s", before,
				    cell_string(pool, get_cell(row, column)));
	}
	return name.at;
}

const struct prof_table *find_table(const table_vec *tables, const char *name)
{
	vec_each(table, tables)
		if (same_text((*table)->descriptor->name, name))
			return *table;
	return NULL;
}

bool table_has_values(const struct prof_table *table, enum column_id column)
{
	rows_each(row, table)
		if (has_cell(row, column))
			return true;
	return false;
}

int printed_decimals(double value)
{
	int decimals = PRINTED_DIGITS;

	/* Just below 0.1, so that a value which rounds up to 0.1 keeps its number of decimals. */
	value = fabs(value);
	while (value > 0 && value < 0.09999995 && decimals < MOST_DECIMALS) {
		value *= 10;
		decimals++;
	}
	return decimals;
}

double printed_value(double value)
{
	double scale = 1;

	for (int decimals = printed_decimals(value); decimals; decimals--)
		scale *= 10;
	/* Adding 0 turns -0 into 0. */
	return fabs(value * scale) < 0x1p53 ? round(value * scale) / scale + 0.0 : value;
}

const char *cell_string(struct pool *pool, struct cell cell)
{
	switch (cell.kind) {
	case CELL_TEXT:
		return cell.text;
	case CELL_INTEGER:
		return pool_printf(pool, "%" PRIu64, cell.integer);
	case CELL_REAL:
		return pool_printf(pool, "%.*f", printed_decimals(cell.real), cell.real);
	default:
		return "";
	}
}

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
	size_t place;
	int direction;
};

static int compare_cells(struct cell a, struct cell b)
{
	if (a.kind == CELL_TEXT && b.kind == CELL_TEXT)
		return strcmp(a.text, b.text);
	if (a.kind == CELL_INTEGER && b.kind == CELL_INTEGER)
		return ORDER(a.integer, b.integer);
	return ORDER(cell_number(a), cell_number(b));
}

static int compare_sort_keys(const void *left, const void *right)
{
	const struct sort_key *a = left, *b = right;
	int order = ORDER(a->cell.kind == CELL_EMPTY, b->cell.kind == CELL_EMPTY);

	if (!order)
		order = a->direction * compare_cells(a->cell, b->cell);
	return order ? order : ORDER(a->place, b->place);
}

void table_sort(struct prof_table *table, enum column_id column, bool descending)
{
	struct sort_key *keys = pool_array(table->pool, struct sort_key, table->rows.count);

	for (size_t i = 0; i < table->rows.count; i++)
		keys[i] = (struct sort_key){ get_cell(table_row(table, i), column),
					     table->rows.items[i], i, descending ? -1 : 1 };
	qsort(keys, table->rows.count, sizeof *keys, compare_sort_keys);
	for (size_t i = 0; i < table->rows.count; i++)
		table->rows.items[i] = keys[i].row;
	pool_release(keys);
}
