/* Tables: what analysis makes and writers see. */
#pragma once

#include <math.h>

#include "base/amount.h"
#include "table/descriptor.h"

enum cell_kind {
	CELL_EMPTY,
	CELL_TEXT,
	CELL_INTEGER,
	CELL_REAL,
	CELL_NEGATED /* minus its `integer`: a fall too large for a real to hold exactly */
};

/* Packed into 9 bytes from 16, since a large design's tables are most of the memory in use. */
struct __attribute__((packed)) cell {
	enum cell_kind kind : 8;
	union {
		const char *text;
		uint64_t integer;
		double real;
	};
};

/* NAN unless the cell holds a number. */
static inline double cell_number(struct cell cell)
{
	if (cell.kind == CELL_INTEGER)
		return (double)cell.integer;
	if (cell.kind == CELL_REAL)
		return cell.real;
	if (cell.kind == CELL_NEGATED)
		return -(double)cell.integer;
	return NAN;
}

struct prof_table {
	struct pool *pool;
	const struct table_descriptor *descriptor;
	enum column_id columns[COLUMN_COUNT]; /* those on show, ended by COL_NONE */
	uint8_t position[COLUMN_COUNT];       /* of each column's cell in a row, from 1; or 0 */
	size_t width;                         /* the cells in a row, on show or not */
	VEC(struct cell *) rows;
};

typedef VEC(const struct prof_table *) table_vec;

/* A row knows its table, so its cells can be named by column. Zeroed, all its cells are empty. */
struct row {
	const struct prof_table *table;
	struct cell *cells;
};

/* A table without rows, with all its columns on show. */
struct prof_table *table_new(struct pool *pool, const struct table_descriptor *descriptor);
/* Appends a row of empty cells. */
struct row table_add(struct prof_table *table);

static inline struct row table_row(const struct prof_table *table, size_t index)
{
	return (struct row){ table, table->rows.items[index] };
}

/* For rows_each(): moves the row to the index *next, and advances that. False after the last. */
static inline bool row_fetch(struct row *row, size_t *next)
{
	if (*next >= row->table->rows.count) {
		row->cells = NULL;
		return false;
	}
	row->cells = row->table->rows.items[*next];
	(*next)++;
	return row->cells != NULL;
}

/* Loops with a `struct row name`. The outer loop runs once, and only declares the index. */
#define rows_each(name, of_table)                                                                  \
	for (size_t name##_next = 0, name##_once = 1; name##_once; name##_once = 0)                \
		for (struct row name = { of_table, NULL }; row_fetch(&(name), &name##_next);)

/*
 * A column that the table lacks is ignored, so one function can fill the metrics of any table.
 * NULL, "" and NAN leave the cell empty. Text is cleaned, and must outlive the table.
 */
void put_text(struct row row, enum column_id column, const char *text);
void put_integer(struct row row, enum column_id column, uint64_t value);
/* Rounds to the printed precision, so that a saved report equals the one it was saved from. */
void put_real(struct row row, enum column_id column, double value);
/* An integer if the value is whole and fits one, or if the nearest is nearer than any real. */
void put_amount(struct row row, enum column_id column, struct amount value);
/* to - from: a real, unless it is too large for one to hold exactly. */
void put_difference(struct row row, enum column_id column, struct amount from, struct amount to);
void clear_cell(struct row row, enum column_id column);

/* An empty cell if the table lacks the column. */
struct cell get_cell(struct row row, enum column_id column);
/* NULL, NAN or 0 for a cell that is empty or of another kind. An integer is a number too. */
const char *get_text(struct row row, enum column_id column);
double get_number(struct row row, enum column_id column);
uint64_t get_integer(struct row row, enum column_id column);
/* As get_number(), but an integer keeps all its digits. */
struct amount get_amount(struct row row, enum column_id column);
/* The same without the sign, which also keeps the digits of what put_difference() put. */
struct amount get_magnitude(struct row row, enum column_id column);

static inline bool has_cell(struct row row, enum column_id column)
{
	return get_cell(row, column).kind != CELL_EMPTY;
}

static inline bool cell_is(struct row row, enum column_id column, const char *text)
{
	return same_text(get_text(row, column), text);
}

/* Whether the row's bytes are known only to be at least those given. */
static inline bool bytes_are_lower_bound(struct row row)
{
	return cell_is(row, COL_BYTES_BOUND, "lower");
}

/* The host's time includes overheads, so a rate over it is too low. */
static inline bool rate_is_lower_bound(struct row row, enum column_id column)
{
	return column_is(column, TRAIT_RATE) && has_cell(row, column) &&
	       cell_is(row, COL_TIME_BASE, "host");
}

/*
 * What a row is about, in words: "conv.cl:135 channel read", "bank0_port0", a label. The kernel is
 * left out, so for a row of `kernels` this is NULL.
 */
const char *row_name(struct pool *pool, struct row row);

/* The table of that name among these, or NULL. */
const struct prof_table *find_table(const table_vec *tables, const char *name);

/* Whether any row has a cell in the column. */
bool table_has_values(const struct prof_table *table, enum column_id column);

/* The decimals of a real number in CSV and JSON: six, or more for six significant digits. */
int printed_decimals(double value);
/* The value rounded to those decimals. */
double printed_value(double value);
/* The cell as CSV and JSON print it; "" if it is empty. */
const char *cell_string(struct pool *pool, struct cell cell);

/* A view shares its table's cells, but has its own choice and order of rows and columns. */
struct prof_table *table_view(struct pool *pool, const struct prof_table *table);
/* Like a view, but with cells of its own, which may be changed. */
struct prof_table *table_copy(struct pool *pool, const struct prof_table *table);
/* A view with the same columns on show, and no rows yet. */
struct prof_table *table_empty_view(struct pool *pool, const struct prof_table *table);
/* The row must be of a table with the same descriptor. */
void view_add(struct prof_table *view, struct row row);
/* Shows those of the wanted columns that the table has. */
void table_show(struct prof_table *table, const enum column_id *wanted);

enum sort_direction {
	LOWEST_FIRST,
	HIGHEST_FIRST
};

/* Stable, with empty cells last in either direction. */
void table_sort(struct prof_table *table, enum column_id column, enum sort_direction direction);
