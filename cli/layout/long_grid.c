/* Each batch is laid out twice: once to measure it, and once to be written. */
#include "layout/long_grid.h"

#include "batches.h"
#include "formats/terminal.h"

struct long_table {
	const struct document *document;
	struct prof_table *view;
};

/* What all the batches together need. */
struct measurements {
	bool is_filled[COLUMN_COUNT];
	size_t widths[COLUMN_COUNT];
	bool marks_stall, marks_rate_bound, marks_bytes_bound;
};

static void take_measure_of(struct measurements *all, struct pool *pool,
			    const struct prof_table *batch)
{
	const struct grid *grid = grid_of_table(pool, batch, KEEP_EMPTY_COLUMNS);

	for (size_t i = 0; i < grid->columns.count; i++) {
		const enum column_id id = grid->columns.items[i].source;

		all->is_filled[id] = all->is_filled[id] || table_has_values(batch, id);
		vec_each(row, &grid->rows)
			all->widths[id] =
				MAX(all->widths[id], display_width(span_of(row->cells[i].text)));
	}
	all->marks_stall |= grid->marks_stall;
	all->marks_rate_bound |= grid->marks_rate_bound;
	all->marks_bytes_bound |= grid->marks_bytes_bound;
}

static struct measurements measure(const struct long_table *source)
{
	struct measurements all = { 0 };

	for (struct batch_cursor cursor = { 0 };;) {
		SCRATCH_POOL(scratch, source->document->pool);
		const struct prof_table *batch =
			next_batch(scratch, source->document, source->view, &cursor);

		if (!batch)
			return all;
		take_measure_of(&all, scratch, batch);
	}
}

/* Those that have a value in some row, and the first in any case. */
static void show_filled_columns(struct prof_table *view, const struct measurements *all)
{
	enum column_id filled[COLUMN_COUNT] = { COL_NONE };
	size_t count = 0;

	for (const enum column_id *id = view->columns; *id; id++)
		if (id == view->columns || all->is_filled[*id])
			filled[count++] = *id;
	table_show(view, filled);
}

struct grid *long_grid_of(const struct document *document, const struct prof_table *table,
			  enum empty_columns empty)
{
	struct pool *pool = document->pool;
	struct long_table *source = pool_make(pool, struct long_table);

	*source = (struct long_table){ document, table_view(pool, table) };

	const struct measurements all = measure(source);

	if (empty == DROP_EMPTY_COLUMNS)
		show_filled_columns(source->view, &all);

	struct grid *grid =
		grid_of_table(pool, table_empty_view(pool, source->view), KEEP_EMPTY_COLUMNS);

	grid->long_table = source;
	grid->marks_stall = all.marks_stall;
	grid->marks_rate_bound = all.marks_rate_bound;
	grid->marks_bytes_bound = all.marks_bytes_bound;
	vec_each(column, &grid->columns)
		column->least_width = all.widths[column->source];
	return grid;
}

const struct grid *long_grid_next(struct pool *pool, const struct grid *grid,
				  struct batch_cursor *cursor)
{
	const struct long_table *source = grid->long_table;
	const struct prof_table *batch = next_batch(pool, source->document, source->view, cursor);

	return batch ? grid_of_table(pool, batch, KEEP_EMPTY_COLUMNS) : NULL;
}
