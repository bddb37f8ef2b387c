/* Making a table, and putting and getting its cells. A row is an array of cells in the pool. */
#include "table/table.h"

#include <math.h>

#include "base/text.h"

struct prof_table *table_new(struct pool *pool, const struct table_descriptor *descriptor)
{
	struct prof_table *table = pool_make(pool, struct prof_table);

	table->pool = pool;
	table->descriptor = descriptor;
	for (const enum column_id *id = descriptor->columns; *id; id++) {
		table->width++;
		table->position[*id] = (uint8_t)table->width;
	}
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
			 (struct cell){ .kind = CELL_TEXT,
					.text = clean_string(row.table->pool, text) });
}

void put_integer(struct row row, enum column_id column, uint64_t value)
{
	put_cell(row, column, (struct cell){ .kind = CELL_INTEGER, .integer = value });
}

void put_real(struct row row, enum column_id column, double value)
{
	if (isfinite(value))
		put_cell(row, column,
			 (struct cell){ .kind = CELL_REAL, .real = printed_value(value) });
}

static bool is_too_long_for_a_real(struct amount value)
{
	return value.whole >= (uint64_t)EXACT_REAL_LIMIT;
}

static uint64_t nearest_integer(struct amount value)
{
	const bool rounds_up = value.rest >= 0.5 && value.whole < UINT64_MAX;

	return value.whole + rounds_up;
}

void put_amount(struct row row, enum column_id column, struct amount value)
{
	if (value.rest == 0 || is_too_long_for_a_real(value))
		put_integer(row, column, nearest_integer(value));
	else
		put_real(row, column, amount_real(value));
}

void put_difference(struct row row, enum column_id column, struct amount from, struct amount to)
{
	const struct amount size = amount_distance(from, to);
	const enum cell_kind kind = amount_exceeds(from, to) ? CELL_NEGATED : CELL_INTEGER;

	if (is_too_long_for_a_real(size))
		put_cell(row, column,
			 (struct cell){ .kind = kind, .integer = nearest_integer(size) });
	else
		put_real(row, column, amount_difference(to, from));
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

double get_number(struct row row, enum column_id column)
{
	return cell_number(get_cell(row, column));
}

uint64_t get_integer(struct row row, enum column_id column)
{
	const struct cell cell = get_cell(row, column);

	return cell.kind == CELL_INTEGER ? cell.integer : 0;
}

struct amount get_amount(struct row row, enum column_id column)
{
	const struct cell cell = get_cell(row, column);

	if (cell.kind == CELL_INTEGER)
		return amount_of_count(cell.integer);
	return amount_of_real(cell_number(cell));
}

struct amount get_magnitude(struct row row, enum column_id column)
{
	const struct cell cell = get_cell(row, column);

	if (cell.kind == CELL_INTEGER || cell.kind == CELL_NEGATED)
		return amount_of_count(cell.integer);
	return amount_of_real(fabs(cell_number(cell)));
}

static bool is_part_of_name(struct row row, enum column_id column)
{
	/* A function is named without its file. */
	if (column == COL_FILE && has_cell(row, COL_FUNCTION))
		return false;
	return column != COL_KERNEL && has_cell(row, column);
}

const char *row_name(struct pool *pool, struct row row)
{
	const struct table_descriptor *descriptor = row.table->descriptor;
	struct text name = { .pool = pool };

	for (size_t i = 0; i < descriptor->key_count; i++) {
		const enum column_id column = descriptor->columns[i];

		if (!is_part_of_name(row, column))
			continue;
		if (name.size)
			text_printf(&name, "%s", column == COL_LINE ? ":" : " ");
		text_printf(&name, "%s", cell_string(pool, get_cell(row, column)));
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
