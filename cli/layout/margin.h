/* What stands beside a source line for each of its marks, in annotate and in the HTML page. */
#pragma once

#include "layout/grid.h"
#include "layout/listing.h"

/* Adds the cell that says what it is: "global read x3", "loop II 2" or "merged into 7". */
void grid_add_mark_name(struct grid *grid, const struct line_mark *mark);

/* Whether its row has the line's own measurements. If not, its name says all. */
static inline bool mark_has_figures(const struct line_mark *mark)
{
	return !mark->merged && !has_cell(mark->row, COL_LOOP);
}
