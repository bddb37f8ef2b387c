/*
 * A table of a text report, drawn with +, - and |. Releases add and reorder columns, so those are
 * found by their headings.
 */
#pragma once

#include "base/span.h"

struct text_table {
	/* All that stands above each column, without blanks, as in "Latency(cycles)max". */
	string_vec headings;
	VEC(struct text_row {
		struct span text;
		uint64_t line;
	}) rows;
	bool is_closed; /* by a border, so it has not been cut */
};

/* The text that is left to read. */
struct text_cursor {
	struct span rest;
	uint64_t line; /* the number of the last one taken */
};

/* Takes the next table, and what comes before it. False if there is none. */
bool text_table_next(struct pool *pool, struct text_cursor *cursor, struct text_table *table);
bool text_table_has(const struct text_table *table, const char *heading);
/* Whether the row has one cell for each column. */
bool text_row_is_whole(const struct text_table *table, const struct text_row *row);
/* With its blanks. Empty if there is no such column. */
struct span text_cell_padded(const struct text_table *table, const struct text_row *row,
			     const char *heading);

static inline struct span text_cell(const struct text_table *table, const struct text_row *row,
				    const char *heading)
{
	return span_trim(text_cell_padded(table, row, heading));
}
