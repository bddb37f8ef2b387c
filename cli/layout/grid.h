/*
 * A grid: a table for people, whose cells are finished text. Add all its columns first. Then start
 * each row and add its cells from left to right.
 */
#pragma once

#include "table/table.h"

enum style {
	STYLE_PLAIN,
	STYLE_STRONG,
	STYLE_DIM,
	STYLE_BAD,
	STYLE_GOOD,
	STYLE_COUNT
};

enum align {
	ALIGN_LEFT,
	ALIGN_RIGHT
};

/* What a terminal does with a grid that is too wide. */
enum fit {
	FIT_FOLD,    /* goes on below with the remaining columns, unless it is long */
	FIT_SQUEEZE, /* first drops optional columns, and shortens text */
	FIT_OVERFLOW /* lets the lines run on */
};

struct grid_cell {
	const char *text;
	double value; /* to sort by; NAN for text */
	enum style style;
	size_t indent; /* in HTML, the levels by which it is nested */
};

struct grid_column {
	const char *heading;
	enum align align;
	enum column_id source; /* COL_NONE unless it shows a table's column */
	bool optional;         /* squeezing may drop it if it is the last, and HTML hides it */
	bool joins_previous;   /* folding keeps it beside the column before it */
	bool is_drawing;       /* made of characters, so its spaces matter */
	size_t least_width;    /* in a long grid, that of its widest cell */
};

struct grid_row {
	const char *heading; /* a line of its own above the row */
	struct grid_cell *cells;
	size_t count;         /* of the cells added so far */
	bool is_only_of_base; /* in a diff, so a line that it names is not the new side's */
	const char
		*chart; /* in HTML, where it is plotted: a history's chart, or a variant's point */
};

struct long_table;

struct grid {
	struct pool *pool;
	enum fit fit;
	size_t key_count; /* the first columns, which name a row and so are repeated in a fold */
	VEC(struct grid_column) columns;
	VEC(struct grid_row) rows;
	const struct long_table *long_table; /* if not NULL, the rows come from long_grid.h */
	bool marks_stall;                    /* some cell is marked as a high stall */
	bool marks_impaired;                 /* or as an impaired loop */
	bool marks_rate_bound;               /* some rate is marked as a lower bound */
	bool marks_bytes_bound;              /* and some number of bytes */
};

struct grid *grid_new(struct pool *pool, enum fit fit);
/* The result is good until the next column is added. */
struct grid_column *grid_add_column(struct grid *grid, const char *heading, enum align align);
/* One for a table's column, with its heading and alignment. */
void grid_add_column_of(struct grid *grid, enum column_id column);
/* The result is good until the next row is started. */
struct grid_row *grid_start_row(struct grid *grid);

/* These add the next cell of the last row. A text of NULL is shown as "-". */
struct grid_cell *grid_add(struct grid *grid, const char *text);
struct grid_cell *grid_add_styled(struct grid *grid, const char *text, enum style style);
/* A table's cell in readable units, marked if it is a high stall or only a lower bound. */
void grid_add_cell(struct grid *grid, struct row row, enum column_id column);

/* What becomes of a column with no value in any row. The first column always stays. */
enum empty_columns {
	DROP_EMPTY_COLUMNS,
	KEEP_EMPTY_COLUMNS
};

/* The table's shown columns and all its rows, as a grid that folds. */
struct grid *grid_of_table(struct pool *pool, const struct prof_table *table,
			   enum empty_columns empty);
