/* Choosing a value's form from its column's unit. base/units.h has the forms themselves. */
#include "layout/values.h"

#include "base/text.h"
#include "base/units.h"
#include "phrases.h"

enum column_id metric_of(struct row row)
{
	return column_named(span_of(get_text(row, COL_METRIC)));
}

const char *show_value(struct pool *pool, enum column_id column, double value)
{
	const double ns_per_ms = 1e6;
	const double least_with_commas = 1000;

	if (isnan(value))
		return "-";
	switch (columns[column].unit) {
	case UNIT_COUNT:
		return show_count(pool, value);
	case UNIT_MS:
		if (column_is(column, TRAIT_MEASURED))
			return show_ms(pool, value);
		/* A point in time differs from its neighbours only in its last digits. */
		return show_fixed(pool, value, 3, " ", "ms");
	case UNIT_NS:
		return show_ms(pool, value / ns_per_ms);
	case UNIT_PCT:
		return show_pct(pool, value);
	case UNIT_BYTES:
		return show_bytes(pool, value);
	case UNIT_MB_S:
		return show_mb_s(pool, value);
	case UNIT_MHZ:
		return pool_printf(pool, "%.5g MHz", value);
	default:
		if (fabs(value) >= least_with_commas)
			return show_count(pool, value);
		return show_real(pool, value);
	}
}

const char *show_cell(struct pool *pool, struct row row, enum column_id column)
{
	const struct cell cell = get_cell(row, column);
	/* In a diff or a history, the row says what these are values of. */
	const bool is_of_metric = has_cell(row, COL_METRIC) &&
				  column_listed(COLUMNS(COL_BASE, COL_NEW, COL_BASE_EACH,
							COL_NEW_EACH, COL_BASE_TOTAL, COL_NEW_TOTAL,
							COL_VALUE, COL_FROM_VALUE, COL_TO_VALUE),
						column);
	const enum column_id meaning = is_of_metric ? metric_of(row) : column;
	const enum unit unit = columns[meaning].unit;

	if (cell.kind == CELL_EMPTY && column == COL_LABEL)
		return NO_LABEL;
	/* Integers are kept out of a double, which would round the largest. */
	if (cell.kind == CELL_INTEGER && unit == UNIT_COUNT)
		return show_count(pool, cell.integer);
	if (cell.kind == CELL_TEXT || (cell.kind == CELL_INTEGER && unit == UNIT_NONE))
		return cell_string(pool, cell);
	return show_value(pool, meaning, get_number(row, column));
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

const char *place_in_words(struct pool *pool, struct row row)
{
	if (!has_cell(row, COL_FILE) || !has_cell(row, COL_LINE))
		return get_text(row, COL_FILE);
	return pool_printf(pool, "%s:%s", get_text(row, COL_FILE), show_cell(pool, row, COL_LINE));
}
