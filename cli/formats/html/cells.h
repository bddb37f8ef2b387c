/* A table's cells as the page has them. */
#pragma once

#include "layout/grid.h"

/*
 * Whether the page words the table's columns so that this one would only repeat another: a file is
 * part of its line's place, and a loop's schedule takes in several.
 */
bool is_said_by_another_column(const struct prof_table *table, enum column_id column);
/* The grid must be of the table, row for row. */
void reword_for_page(struct grid *grid, const struct prof_table *table);
