#include "layout/page.h"

struct grid *grid_new(struct pool *pool)
{
	struct grid *grid = pool_make(pool, struct grid);

	grid->pool = pool;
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
	vec_push(grid->pool, &grid->rows)->cells =
		pool_array(grid->pool, struct grid_cell, grid->columns.count);
	return vec_last(&grid->rows);
}

static const char *without_tabs(struct pool *pool, const char *text)
{
	struct text spaced = { .pool = pool };

	if (!strchr(text, '\t'))
		return text;
	for (struct span rest = span_of(text); rest.size;) {
		text_append(&spaced, span_cut(&rest, '\t'));
		text_append(&spaced, span_of(rest.size ? "    " : ""));
	}
	return text_string(&spaced);
}

struct grid_cell *grid_add_styled(struct grid *grid, const char *text, enum style style)
{
	struct grid_row *row = vec_last(&grid->rows);

	row->cells[row->count] =
		(struct grid_cell){ without_tabs(grid->pool, text ? text : "-"), NAN, style };
	return &row->cells[row->count++];
}

const char *show_value(struct pool *pool, enum column_id column, double value)
{
	if (isnan(value))
		return "-";
	switch (columns[column].unit) {
	case UNIT_COUNT:
		return show_count(pool, value);
	case UNIT_MS:
		/* A moment is told from its neighbours by its last digits. */
		return column_is(column, TRAIT_MEASURED) ? show_ms(pool, value)
							 : pool_printf(pool, "%.3f ms", value);
	case UNIT_NS:
		return show_ms(pool, value / 1e6);
	case UNIT_PCT:
		return show_pct(pool, value);
	case UNIT_BYTES:
		return show_bytes(pool, value);
	case UNIT_MB_S:
		return show_mb_s(pool, value);
	case UNIT_MHZ:
		return pool_printf(pool, "%.5g MHz", value);
	default:
		return fabs(value) >= 1000 ? show_count(pool, value) : show_real(pool, value);
	}
}

static const char *show_cell(struct pool *pool, struct row row, enum column_id column)
{
	const struct cell cell = get_cell(row, column);

	if (cell.kind == CELL_EMPTY && column == COL_LABEL)
		return "(no label)";
	if (cell.kind == CELL_INTEGER && columns[column].unit == UNIT_COUNT)
		return show_count(pool, cell.integer);
	if (cell.kind == CELL_TEXT ||
	    (cell.kind == CELL_INTEGER && columns[column].unit == UNIT_NONE))
		return cell_string(pool, cell);
	return show_value(pool, column, get_number(row, column));
}

void grid_add_cell(struct grid *grid, struct row row, enum column_id column)
{
	const double value = get_number(row, column);
	const bool high = column_is(column, TRAIT_STALL) && value >= HIGH_STALL_PCT;
	const bool bound = column_is(column, TRAIT_RATE) && !isnan(value) &&
			   cell_is(row, COL_TIME_BASE, "host");
	const char *text = show_cell(grid->pool, row, column);

	grid->marks_stall |= high;
	grid->marks_bound |= bound;
	if (high || bound)
		text = pool_printf(grid->pool, "%s %s", high ? "!" : ">=", text);
	grid_add_styled(grid, text, high ? STYLE_BAD : STYLE_PLAIN)->value = value;
}

static bool is_key(const struct table_descriptor *descriptor, enum column_id column)
{
	for (size_t i = 0; i < descriptor->key_count; i++)
		if (descriptor->columns[i] == column)
			return true;
	return false;
}

struct grid *grid_of_table(struct pool *pool, const struct prof_table *table, bool keep_empty)
{
	struct grid *grid = grid_new(pool);

	grid->key_count = 0;
	for (const enum column_id *id = table->columns; *id; id++) {
		if (!keep_empty && id != table->columns && !table_has_values(table, *id))
			continue;
		grid->key_count +=
			grid->key_count == grid->columns.count && is_key(table->descriptor, *id);
		grid_add_column(grid, columns[*id].heading,
				columns[*id].type == PROF_TYPE_INTEGER ||
						columns[*id].type == PROF_TYPE_REAL
					? ALIGN_RIGHT
					: ALIGN_LEFT)
			->source = *id;
	}
	rows_each(row, table) {
		grid_start_row(grid);
		vec_each(column, &grid->columns)
			grid_add_cell(grid, row, column->source);
	}
	return grid;
}

const char *access_kind(struct pool *pool, struct row line)
{
	struct text kind = { .pool = pool };

	text_append(&kind, span_of(get_text(line, COL_MEMORY)));
	if (has_cell(line, COL_OP))
		text_printf(&kind, " %s", get_text(line, COL_OP));
	if (get_integer(line, COL_ACCESSES) > 1)
		text_printf(&kind, " x%s", cell_string(pool, get_cell(line, COL_ACCESSES)));
	return text_string(&kind);
}
