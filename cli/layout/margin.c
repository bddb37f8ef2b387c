/* Naming the marks of a source line. */
#include "layout/margin.h"

#include "layout/compiled.h"
#include "layout/values.h"

static const char *merged_into(struct pool *pool, const struct line_mark *mark)
{
	const char *place = mark->is_in_other_file ? place_in_words(pool, mark->row)
						   : show_cell(pool, mark->row, COL_LINE);

	return pool_printf(pool, "merged into %s", place);
}

void grid_add_mark_name(struct grid *grid, const struct line_mark *mark)
{
	struct pool *pool = grid->pool;

	if (mark->merged)
		grid_add_styled(grid, merged_into(pool, mark), STYLE_DIM);
	else if (has_cell(mark->row, COL_LOOP))
		grid_add_styled(grid, pool_printf(pool, "loop %s", loop_schedule(pool, mark->row)),
				get_integer(mark->row, COL_IMPAIRED) ? STYLE_BAD : STYLE_PLAIN);
	else
		grid_add(grid, access_kind(pool, mark->row));
}
