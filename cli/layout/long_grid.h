/* A grid of a table that is too long to lay out at once. It has no rows, but gives them in batches.
 */
#pragma once

#include "document.h"
#include "layout/grid.h"

/* Goes through the whole table, to find each column's width and which marks the legend must
 * explain. */
struct grid *long_grid_of(const struct document *document, const struct prof_table *table,
			  enum empty_columns empty);

/* The next rows, as a grid with the same columns. NULL after the last. The cursor starts zeroed. */
const struct grid *long_grid_next(struct pool *pool, const struct grid *grid,
				  struct batch_cursor *cursor);
