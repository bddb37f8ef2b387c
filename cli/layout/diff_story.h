/* What the parts of a comparison's page share. Every row here is one of the diff's table. */
#pragma once

#include "layout/page.h"

enum column_id metric_of(struct row row);
/* The kernel, line or label that the row is about. */
const char *subject_of(struct pool *pool, struct row row);
const char *signed_pct(struct pool *pool, double pct);

/* Columns of numbers, headed as in "Base|New". */
void grid_add_columns(struct grid *grid, const char *headings);
/* The median of COL_BASE or COL_NEW, with its spread if that side has several runs. */
void grid_add_side(struct grid *grid, struct row row, enum column_id side);
void grid_add_change(struct grid *grid, struct row row);

void add_times(struct page *page, const struct comparison_document *document, const char *table);
