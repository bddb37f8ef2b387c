/* The profile summary as a preamble and titled tables, in XRT's classic or tagged style. */
#pragma once

#include "readers/xrt/xrt.h"

struct sheet_row {
	struct span text;
	uint64_t line;
};

struct sheet_table {
	struct span title;
	span_vec header;
	VEC(struct sheet_row) rows;
};

struct sheet {
	struct pool *pool;
	struct input *input;
	char separator;
	VEC(struct sheet_table) tables; /* the lines of the preamble pass for empty ones */

	/* The row in hand. A fault in it logs one error and sets `failed`. */
	const struct sheet_table *table;
	struct sheet_row row;
	span_vec cells;
	bool failed;
};

bool sheet_read(struct pool *pool, struct input *input, struct sheet *sheet);
/* The value of a "Key: value" line, or an empty span. */
struct span sheet_preamble(const struct sheet *sheet, const char *key);

bool sheet_has_tables(const struct sheet *sheet);

/* Takes a row in hand. Extra cells are allowed only where the first ones are free text. */
bool sheet_take_row(struct sheet *sheet, const struct sheet_table *table,
		    const struct sheet_row *row, size_t text_columns);

/* A column is named by its alternatives, as "New Name|Old Name". If absent: empty, or NAN. */
struct span sheet_text(const struct sheet *sheet, const char *column);
double sheet_number(struct sheet *sheet, const char *column);
double sheet_count(struct sheet *sheet, const char *column);
/* The first text_columns of the row, as they stand, with any separators in them. */
struct span sheet_leading_text(const struct sheet *sheet, size_t text_columns);

void sheet_reject(struct sheet *sheet, enum problem problem, const char *cause);
