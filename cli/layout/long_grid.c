/* Each batch is laid out twice: once to measure it, and once to be written. */
#include "layout/long_grid.h"

#include "batches.h"
#include "formats/terminal.h"

struct long_table {
	const struct document *document;
	struct prof_table *view;
};

/* Those that have a value in some row, and the first in any case. */
static void show_filled_columns(const struct long_table *source)
{
	bool is_filled[COLUMN_COUNT] = { false };
	enum column_id filled[COLUMN_COUNT] = { COL_NONE };
	const enum column_id *shown = source->view->columns;
	size_t count = 0;

	for (struct batch_cursor cursor = { 0 };;) {
		SCRATCH_POOL(scratch, source->document->pool);
		const struct prof_table *batch =
			next_batch(scratch, source->document, source->view, &cursor);

		if (!batch)
			break;
		for (const enum column_id *id = shown; *id; id++)
			is_filled[*id] = is_filled[*id] || table_has_values(batch, *id);
	}
	for (const enum column_id *id = shown; *id; id++)
		if (id == shown || is_filled[*id])
			filled[count++] = *id;
	table_show(source->view, filled);
}

static void take_measure_of(struct grid *grid, const struct grid *batch)
{
	vec_each(row, &batch->rows)
		for (size_t i = 0; i < row->count; i++) {
			struct grid_column *column = &grid->columns.items[i];

			column->least_width = MAX(column->least_width,
						  display_width(span_of(row->cells[i].text)));
		}
	grid->marks_stall |= batch->marks_stall;
	grid->marks_rate_bound |= batch->marks_rate_bound;
	grid->marks_bytes_bound |= batch->marks_bytes_bound;
}

struct grid *long_grid_of(const struct document *document, const struct prof_table *table,
			  enum empty_columns empty)
{
	struct pool *pool = document->pool;
	struct long_table *source = pool_make(pool, struct long_table);

	*source = (struct long_table){ document, table_view(pool, table) };
	if (empty == DROP_EMPTY_COLUMNS)
		show_filled_columns(source);

	struct grid *grid =
		grid_of_table(pool, table_empty_view(pool, source->view), KEEP_EMPTY_COLUMNS);

	grid->long_table = source;
	for (struct batch_cursor cursor = { 0 };;) {
		SCRATCH_POOL(scratch, pool);
		const struct grid *batch = long_grid_next(scratch, grid, &cursor);

		if (!batch)
			return grid;
		take_measure_of(grid, batch);
	}
}

const struct grid *long_grid_next(struct pool *pool, const struct grid *grid,
				  struct batch_cursor *cursor)
{
	const struct long_table *source = grid->long_table;
	const struct prof_table *batch = next_batch(pool, source->document, source->view, cursor);

	return batch ? grid_of_table(pool, batch, KEEP_EMPTY_COLUMNS) : NULL;
}
