/* The cells that a comparison's grids share. Every row here is one of the diff's table. */
#pragma once

#include "layout/grid.h"

/* The column that the row compares; COL_NONE if it says only that something came or went. */
enum column_id metric_of(struct row row);
/* The kernel, line or label that the row is about. */
const char *subject_of(struct pool *pool, struct row row);
/* "+1.5%". A change too small for one decimal gets more, so that it does not look like none. */
const char *signed_pct(struct pool *pool, double pct);

/* The columns Base, New and Change. */
void grid_add_comparison_columns(struct grid *grid);
/* Their cells: each side's median, with its spread if it has several runs, and the change. */
void grid_add_comparison(struct grid *grid, struct row row);
/* In points for a percentage, and else in per cent. The verdict stands in where there is none. */
void grid_add_change(struct grid *grid, struct row row);
