/*
 * What a test expects of a table, with each value beside its column's name:
 *
 *	expect_rows(profile, "kernels",
 *		    ROW("kernel=add", "launches=2", "host_ms=0.5"),
 *		    ROW("kernel=mul", "launches=1", EMPTY("host_ms")));
 *	expect_no_rows(profile, "transfers");
 *
 * The table must have exactly these rows, in this order, and every column that is named. Other
 * columns are not looked at. A number is written in its shortest exact form: 0.5, never 0.50.
 */
#pragma once

#include <check.h>

#include "profreport.h"

/* Cells, each "column=value" or EMPTY("column"). NULL ends them. */
typedef const char *const *expected_row;
#define ROW(...) ((const char *const[]){ __VA_ARGS__, NULL })

/* A cell that holds nothing: a number that was not measured, or no text. It never matches 0. */
#define EMPTY(column) (column EMPTY_SUFFIX)
#define EMPTY_SUFFIX " is empty"

/* Rows as a value, for a table of cases. NULL ends them. */
typedef const expected_row *expected_rows;
#define ROWS(...) ((const expected_row[]){ __VA_ARGS__, NULL })
#define NO_ROWS ((const expected_row[]){ NULL })

#define expect_rows(profile, table, ...) expect_row_list(profile, table, ROWS(__VA_ARGS__))
#define expect_no_rows(profile, table) expect_row_list(profile, table, NO_ROWS)
#define expect_row_list(profile, table, rows)                                                      \
	expect_no_mismatch(table_mismatch(profile, table, rows))

/* The same for a diff's table, of which only the rows that have the cells of WHERE() count. */
#define WHERE(...) ROW(__VA_ARGS__)
#define expect_diff_rows(diff, where, ...) expect_diff_row_list(diff, where, ROWS(__VA_ARGS__))
#define expect_no_diff_rows(diff, where) expect_diff_row_list(diff, where, NO_ROWS)
#define expect_diff_row_list(diff, where, rows) expect_no_mismatch(diff_mismatch(diff, where, rows))

/* A macro, so that Check blames the test's own file and line. */
#define expect_no_mismatch(call)                                                                   \
	do {                                                                                       \
		const char *first_mismatch = (call);                                               \
                                                                                                   \
		ck_assert_msg(!first_mismatch, "%.900s", first_mismatch);                          \
	} while (0)

/* The first difference in words, with rows counted from 1. NULL if there is none. */
const char *table_mismatch(struct prof_profile *profile, const char *table, expected_rows rows);
const char *diff_mismatch(const struct prof_diff *diff, expected_row where, expected_rows rows);

/* Some columns of every row as text, to compare two profiles; the errors if there is no table. */
#define COLUMN_NAMES(...) ((const char *const[]){ __VA_ARGS__, NULL })
const char *table_text(struct prof_profile *profile, const char *table, const char *const *names);
