/* Writing cells as JSON values, with the same digits as CSV has. */
#include "table/table_json.h"

#include <inttypes.h>
#include <math.h>

void json_put_real(struct json_writer *writer, const char *name, double value)
{
	if (!isfinite(value)) {
		json_put_null(writer, name);
		return;
	}
	value = printed_value(value);
	json_put_number(writer, name, "%.*f", printed_decimals(value), value);
}

void json_put_cell(struct json_writer *writer, struct row row, enum column_id column)
{
	const char *name = columns[column].name;
	const struct cell cell = get_cell(row, column);

	switch (cell.kind) {
	case CELL_EMPTY:
		json_put_null(writer, name);
		break;
	case CELL_INTEGER:
		json_put_integer(writer, name, cell.integer);
		break;
	case CELL_NEGATED:
		json_put_number(writer, name, "-%" PRIu64, cell.integer);
		break;
	case CELL_REAL:
		json_put_real(writer, name, cell.real);
		break;
	case CELL_TEXT:
		if (columns[column].type == PROF_TYPE_FLAG)
			json_put_boolean(writer, name, same_text(cell.text, "true"));
		else
			json_put_string(writer, name, cell.text);
		break;
	}
}

void json_put_table(struct json_writer *writer, const char *name, const struct prof_table *table)
{
	json_begin_array(writer, name, JSON_LINES);
	rows_each(row, table) {
		json_begin_object(writer, NULL, JSON_INLINE);
		for (const enum column_id *column = table->columns; *column; column++)
			json_put_cell(writer, row, *column);
		json_end(writer);
	}
	json_end(writer);
}
