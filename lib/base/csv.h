/* One line of separated cells, as a program writes it or a spreadsheet saves it again. */
#pragma once

#include "base/text.h"

/*
 * Takes the next cell out of *rest, trimmed and without the quotes around it. A quote that does
 * not close right before a separator is text, as some tools quote nothing. Doubled quotes stay so,
 * which makes this one for keys and numbers; a user's text needs csv_split() or csv_rejoin().
 */
struct span csv_cut(struct span *rest, char separator);

/* Drops the empty cells with which a spreadsheet pads a line. */
struct span csv_unpad(struct span line, char separator);

/* The comma, semicolon or tab that comes first outside quotes; a comma if there is none. */
char csv_separator(struct span line);

/* Replaces the cells with those of the line, less its padding. */
void csv_split(struct pool *pool, struct span line, char separator, span_vec *cells);

/* The first `count` cells as the one text that they were, before it was cut at its commas. */
struct span csv_rejoin(struct pool *pool, struct span line, char separator, size_t count);

/* Whether the line holds no data: it is blank, a comment after #, or words in a single cell. */
bool csv_is_remark(struct span line, char separator);

/* Whether it has so many cells that it is a row of some table, and no title or "key,value". */
bool csv_is_table_row(struct span line);

/* One of the cells of csv_split(). It is empty if the line ends before it. */
static inline struct span csv_cell(const span_vec *cells, size_t index)
{
	return index < cells->count ? cells->items[index] : span_of("");
}
