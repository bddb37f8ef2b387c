/* Naming the marks of a source line. */
#include "layout/margin.h"

#include "layout/compiled.h"
#include "layout/values.h"

/* Of the access or the loop that the mark refers to. */
static const char *other_place(struct pool *pool, const struct line_mark *mark)
{
	return mark->is_in_other_file ? place_in_words(pool, mark->row)
				      : show_cell(pool, mark->row, COL_LINE);
}

void grid_add_mark_name(struct grid *grid, const struct line_mark *mark)
{
	struct pool *pool = grid->pool;
	const enum style of_loop = get_integer(mark->row, COL_IMPAIRED) ? STYLE_BAD : STYLE_PLAIN;

	if (mark->merged)
		grid_add_styled(grid, pool_printf(pool, "merged into %s", other_place(pool, mark)),
				STYLE_DIM);
	else if (mark->is_culprit)
		grid_add_styled(grid,
				pool_printf(pool, "limits loop at %s", other_place(pool, mark)),
				of_loop);
	else if (has_cell(mark->row, COL_LOOP))
		grid_add_styled(grid, pool_printf(pool, "loop %s", loop_schedule(pool, mark->row)),
				of_loop);
	else
		grid_add(grid, access_kind(pool, mark->row));
}
