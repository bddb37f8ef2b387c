/*
 * A file of titled tables, as the profile summary is. A table has one of two styles:
 *
 *	Kernel Execution                 TITLE:Native API Calls
 *	Kernel,Number Of Enqueues,       COLUMN:<html>API Name</html>,string,...
 *	blur,2,                          COLUMN:<html>Number<br>Of Calls</html>,int,...
 *	                                 ENTRY:xrt::bo::sync,136,
 */
#pragma once

#include "readers/xrt/xrt.h"

/* The first line of profile_kernels.csv. */
#define EMULATED_UNITS_TITLE "Compute Units: Running Time and Stalls"

struct sheet_row {
	struct span text;
	uint64_t line;
};

struct sheet_table {
	struct span title;
	uint64_t line;
	span_vec header;
	VEC(struct sheet_row) rows;
};

struct sheet {
	struct pool *pool;
	struct input *input;
	char separator;
	VEC(struct sheet_table) tables; /* the lines of a preamble pass for empty ones */
	bool has_cut_line;              /* its last, of which a warning has told */
	bool ends_inside_table; /* other than the guidance: no empty line follows the last row */

	/* The row in hand. A fault in it logs one error and sets `failed`. */
	const struct sheet_table *table;
	struct sheet_row row;
	span_vec cells;
	bool failed;
};

/* Finds the tables. A last line that was cut is left out, with a warning. */
bool sheet_read(struct pool *pool, struct input *input, struct sheet *sheet);
bool sheet_has_tables(const struct sheet *sheet);
/* False for a line of the preamble. */
bool sheet_table_is_real(const struct sheet_table *table);
/* False, with an error, if an earlier table has the same title, as when two files were joined. */
bool sheet_check_only_one(const struct sheet *sheet, const struct sheet_table *table);
/* Whether this is the last table of a summary, whose rows are rules and settings. */
bool sheet_table_is_guidance(const struct sheet_table *table);

/* ---- sheet_row.c ---- */

/* Takes a row in hand. Extra cells are allowed only where the first ones are free text. */
bool sheet_take_row(struct sheet *sheet, const struct sheet_table *table,
		    const struct sheet_row *row, size_t text_columns);

/* A column is named by its alternatives, as "New Name|Old Name". If absent: empty, or NAN. */
struct span sheet_text(const struct sheet *sheet, const char *column);
double sheet_number(struct sheet *sheet, const char *column);
/* A number that must be whole. */
double sheet_count(struct sheet *sheet, const char *column);
/* The first text_columns of the row, as they stand, with any separators in them. */
struct span sheet_leading_text(const struct sheet *sheet, size_t text_columns);

/* Logs a fault in the row in hand, unless one has been logged already. */
void sheet_reject(struct sheet *sheet, enum problem problem, const char *cause);
