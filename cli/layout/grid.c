/* Filling grids, cell by cell or from a whole table. */
#include "layout/grid.h"

#include "base/text.h"
#include "layout/values.h"
#include "phrases.h"

struct grid *grid_new(struct pool *pool, enum fit fit)
{
	struct grid *grid = pool_make(pool, struct grid);

	grid->pool = pool;
	grid->fit = fit;
	grid->key_count = 1;
	return grid;
}

struct grid_column *grid_add_column(struct grid *grid, const char *heading, enum align align)
{
	*vec_push(grid->pool, &grid->columns) =
		(struct grid_column){ .heading = heading, .align = align };
	return vec_last(&grid->columns);
}

struct grid_row *grid_start_row(struct grid *grid)
{
	struct grid_row *row = vec_push(grid->pool, &grid->rows);

	row->cells = pool_array(grid->pool, struct grid_cell, grid->columns.count);
	return row;
}

static const char *without_tabs(struct pool *pool, const char *text)
{
	struct text spaced = { .pool = pool };

	if (!strchr(text, '\t'))
		return text;
	for (struct span rest = span_of(text); rest.size;) {
		text_append(&spaced, span_cut(&rest, '\t'));
		if (rest.size)
			text_append(&spaced, span_of("    "));
	}
	return text_string(&spaced);
}

struct grid_cell *grid_add_styled(struct grid *grid, const char *text, enum style style)
{
	struct grid_row *row = vec_last(&grid->rows);
	struct grid_cell *cell = &row->cells[row->count++];

	cell->text = without_tabs(grid->pool, or_fallback(text, "-"));
	cell->value = NAN;
	cell->style = style;
	return cell;
}

struct grid_cell *grid_add(struct grid *grid, const char *text)
{
	return grid_add_styled(grid, text, STYLE_PLAIN);
}

void grid_add_cell(struct grid *grid, struct row row, enum column_id column)
{
	const double value = get_number(row, column);
	const bool is_high_stall = column_is(column, TRAIT_STALL) && value >= HIGH_STALL_PCT;
	const bool is_rate_bound = rate_is_lower_bound(row, column);
	const bool is_bytes_bound = column == COL_BYTES && bytes_are_lower_bound(row);
	const char *text = show_cell(grid->pool, row, column);
	enum style style = STYLE_PLAIN;

	if (is_high_stall) {
		grid->marks_stall = true;
		text = pool_printf(grid->pool, "! %s", text);
		style = STYLE_BAD;
	} else if (is_rate_bound || is_bytes_bound) {
		text = pool_printf(grid->pool, ">= %s", text);
	}
	grid->marks_rate_bound |= is_rate_bound;
	grid->marks_bytes_bound |= is_bytes_bound;
	grid_add_styled(grid, text, style)->value = value;
}

static bool is_key(const struct table_descriptor *descriptor, enum column_id column)
{
	for (size_t i = 0; i < descriptor->key_count; i++)
		if (descriptor->columns[i] == column)
			return true;
	return false;
}

static size_t count_leading_keys(const struct grid *grid, const struct table_descriptor *descriptor)
{
	size_t count = 0;

	while (count < grid->columns.count && is_key(descriptor, grid->columns.items[count].source))
		count++;
	return count;
}

static enum align alignment_of(enum column_id column)
{
	const enum prof_type type = columns[column].type;

	if (type == PROF_TYPE_INTEGER || type == PROF_TYPE_REAL)
		return ALIGN_RIGHT;
	return ALIGN_LEFT;
}

void grid_add_column_of(struct grid *grid, enum column_id column)
{
	grid_add_column(grid, columns[column].heading, alignment_of(column))->source = column;
}

/* Whether the two columns of a diff are one figure's two sides. */
static bool is_new_of(enum column_id base, enum column_id candidate)
{
	return (base == COL_BASE && candidate == COL_NEW) ||
	       (base == COL_BASE_EACH && candidate == COL_NEW_EACH) ||
	       (base == COL_BASE_TOTAL && candidate == COL_NEW_TOTAL) ||
	       (base == COL_BASE_SPREAD_PCT && candidate == COL_NEW_SPREAD_PCT);
}

struct grid *grid_of_table(struct pool *pool, const struct prof_table *table,
			   enum empty_columns empty)
{
	struct grid *grid = grid_new(pool, FIT_FOLD);

	for (const enum column_id *id = table->columns; *id; id++) {
		const bool is_first = id == table->columns;

		if (empty == KEEP_EMPTY_COLUMNS || is_first || table_has_values(table, *id))
			grid_add_column_of(grid, *id);
	}
	vec_each(column, &grid->columns)
		column->joins_previous = column != grid->columns.items &&
					 is_new_of(column[-1].source, column->source);
	grid->key_count = count_leading_keys(grid, table->descriptor);
	rows_each(row, table) {
		grid_start_row(grid);
		vec_each(column, &grid->columns)
			grid_add_cell(grid, row, column->source);
	}
	return grid;
}
