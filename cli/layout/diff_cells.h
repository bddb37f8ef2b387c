/* The cells that a comparison's grids share. Every row here is of a diff or a history. */
#pragma once

#include "layout/grid.h"
#include "layout/values.h"

/* The table whose figure the row compares. */
const struct table_descriptor *compared_table(struct row row);
/* The kernel, line or label that the row is about. */
const char *subject_of(struct pool *pool, struct row row);
/* "+1.5%". A change too small for one decimal gets more, so that it does not look like none. */
const char *signed_pct(struct pool *pool, double pct);
/* Bad if it is worse or has failed, and good if it is better. */
enum style style_of_comparison(struct row row);
/* Bad if it has failed, and strong if it is undecided. */
enum style style_of_check(struct row row);

/* The columns Base, New and Change, and one for the change in a word. */
void grid_add_comparison_columns(struct grid *grid);
/* Their cells: each side's median, with its spread if it has several runs, and the change. */
void grid_add_comparison(struct grid *grid, struct row row);
/* In points for a percentage, and else in per cent. The verdict stands in where there is none. */
void grid_add_change(struct grid *grid, struct row row);
/* Its rule, and whether it passes. */
void grid_add_check(struct grid *grid, struct row row);

/* The rules that check these rows, each named once. */
string_vec rules_of(struct pool *pool, const struct prof_table *checked);
/* A view of those of the comparisons that pass the test. */
const struct prof_table *rows_where(struct pool *pool, const struct prof_table *whole,
				    bool (*is_wanted)(struct row row));
/* Without cells if neither side has a wall time. */
struct row wall_time_row(const struct prof_table *whole);
