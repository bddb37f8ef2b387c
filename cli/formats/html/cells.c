/* A plain table has the values that scripts read. The page says them as the text report does. */
#include "formats/html/cells.h"

#include <ctype.h>

#include "layout/compiled.h"
#include "layout/diff_cells.h"
#include "phrases.h"

enum {
	DEEPEST_INDENT = 8
};

static bool shows(const struct prof_table *table, enum column_id column)
{
	return column_listed(table->columns, column);
}

bool is_said_by_another_column(const struct prof_table *table, enum column_id column)
{
	if (column == COL_FILE)
		return shows(table, COL_LINE) && table_has_values(table, COL_LINE);
	if (!table_is(table, "loops"))
		return column == COL_INCONCLUSIVE && shows(table, COL_FAILED);
	return shows(table, COL_II) &&
	       column_listed(COLUMNS(COL_II_KIND, COL_PIPELINED, COL_SERIAL, COL_IMPAIRED), column);
}

/* ---- A compiler's report ---- */

static size_t indent_for(uint64_t depth)
{
	return depth ? (size_t)MIN(depth, DEEPEST_INDENT) - 1 : 0;
}

static void reword_loop(struct pool *pool, struct grid_cell *cell, struct row loop,
			enum column_id column)
{
	if (column == COL_LINE) {
		cell->indent = indent_for(get_integer(loop, COL_DEPTH));
		if (!has_cell(loop, COL_FILE))
			cell->text = or_fallback(get_text(loop, COL_LOOP), "-");
	} else if (column == COL_II && get_integer(loop, COL_IMPAIRED)) {
		cell->text = pool_printf(pool, "! %s", loop_schedule(pool, loop));
		cell->style = STYLE_BAD;
	} else if (column == COL_II && *loop_schedule(pool, loop)) {
		cell->text = loop_schedule(pool, loop);
	}
}

/* A stage comes after the one that it is in. */
static void nest_stages(struct grid *grid, const struct prof_table *stages, size_t column)
{
	struct map cells_by_name = { 0 };

	for (size_t i = 0; i < stages->rows.count; i++) {
		const struct row stage = table_row(stages, i);
		struct grid_cell *cell = &grid->rows.items[i].cells[column];
		const struct grid_cell *parent =
			map_get(&cells_by_name, span_of(or_empty(get_text(stage, COL_PARENT))));

		cell->indent = parent ? MIN(parent->indent + 1, DEEPEST_INDENT) : 0;
		*map_slot(grid->pool, &cells_by_name, span_of(cell->text)) = cell;
	}
}

static void reword_area(struct pool *pool, struct grid_cell *cell, struct row area,
			enum column_id column)
{
	if (column == COL_KERNEL && !has_cell(area, COL_KERNEL)) {
		cell->text = "whole design";
		cell->style = STYLE_STRONG;
	} else if (column == COL_RESOURCE) {
		char *name = span_copy(pool, span_of(cell->text));

		for (char *letter = name; *letter; letter++)
			*letter = (char)toupper((unsigned char)*letter);
		cell->text = name;
	}
}

/* Whether it says that the design will not work as it was meant to. */
static bool is_a_fault(struct row row, enum column_id column)
{
	if (column == COL_USED_PCT)
		return get_number(row, column) > 100;
	if (column == COL_SIMULATION)
		return cell_is(row, column, "fail");
	return column == COL_MEETS_TIMING && cell_is(row, column, "no");
}

/* ---- A diff or a history ---- */

static const char *signed_change(struct pool *pool, struct row row)
{
	const enum column_id metric = metric_of(row);
	const double change = get_number(row, COL_CHANGE);

	if (change == 0)
		return "0";
	if (columns[metric].unit == UNIT_PCT)
		return pool_printf(pool, "%+.*f pts", fabs(change) < 0.05 ? 3 : 1, change);
	return pool_printf(pool, "%c%s", change < 0 ? '-' : '+',
			   show_value(pool, metric, fabs(change)));
}

static void reword_check(struct grid_cell *cell, struct row row)
{
	cell->style = style_of_check(row);
	if (comparison_failed(row))
		cell->text = "FAIL";
	else if (comparison_is_inconclusive(row))
		cell->text = "undecided";
	else
		cell->text = has_cell(row, COL_RULE) ? "pass" : "-";
}

static void reword_comparison(struct pool *pool, struct grid_cell *cell, struct row row,
			      enum column_id column)
{
	const enum column_id change = has_cell(row, COL_CHANGE_PCT) ? COL_CHANGE_PCT : COL_CHANGE;

	if (column == COL_VERDICT || (column == change && has_cell(row, change)))
		cell->style = style_of_comparison(row);
	if (column == COL_ITEM && !has_cell(row, COL_KERNEL))
		cell->text = subject_of(pool, row);
	else if (column == COL_FAILED)
		reword_check(cell, row);
	else if (column == COL_METRIC && metric_of(row))
		cell->text = columns[metric_of(row)].heading;
	else if (column == COL_CHANGE && has_cell(row, column))
		cell->text = signed_change(pool, row);
	else if (column == COL_CHANGE_PCT && cell->value != 0)
		cell->text = signed_pct(pool, get_number(row, column));
}

/* ---- Any table ---- */

static void reword_cell(struct pool *pool, struct grid_cell *cell, struct row row,
			enum column_id column)
{
	if (column == COL_LINE) {
		cell->value = NAN;
		if (has_cell(row, COL_FILE))
			cell->text = place_in_words(pool, row);
	}
	if (is_a_fault(row, column))
		cell->style = STYLE_BAD;
	if (table_is(row.table, "loops"))
		reword_loop(pool, cell, row, column);
	else if (table_is(row.table, "area"))
		reword_area(pool, cell, row, column);
	else if (descriptor_has_column(row.table->descriptor, COL_METRIC))
		reword_comparison(pool, cell, row, column);
}

/* Whether the second is read together with the first, if it follows that. */
static bool belong_together(enum column_id first, enum column_id second)
{
	static const enum column_id pairs[][2] = {
		{ COL_II, COL_CAUSE },
		{ COL_CHANGE, COL_CHANGE_PCT },
		{ COL_VERDICT, COL_FAILED },
	};

	array_each(pair, pairs)
		if ((*pair)[0] == first && (*pair)[1] == second)
			return true;
	return false;
}

static void reword_heading(struct grid_column *column, const struct prof_table *table)
{
	if (column->source == COL_LINE || column->source == COL_II)
		column->align = ALIGN_LEFT;
	if (column->source == COL_FAILED)
		column->heading = "Check";
	if (!table_is(table, "loops"))
		return;
	if (column->source == COL_LINE)
		column->heading = "Loop";
	else if (column->source == COL_LOOP)
		column->heading = "Name";
	else if (column->source == COL_II)
		column->heading = "Schedule";
}

void reword_for_page(struct grid *grid, const struct prof_table *table)
{
	for (size_t i = 0; i < grid->columns.count; i++) {
		struct grid_column *column = &grid->columns.items[i];

		reword_heading(column, table);
		column->joins_previous |= i && belong_together(column[-1].source, column->source);
		for (size_t row = 0; row < table->rows.count; row++)
			reword_cell(grid->pool, &grid->rows.items[row].cells[i],
				    table_row(table, row), column->source);
		if (column->source == COL_STAGE)
			nest_stages(grid, table, i);
		if (column->source == COL_II && table_is(table, "loops"))
			rows_each(loop, table)
				grid->marks_impaired |= get_integer(loop, COL_IMPAIRED) != 0;
	}
}
