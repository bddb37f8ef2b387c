/* The cells of the row in hand, by the names of their columns. */
#include <math.h>
#include <strings.h>

#include "base/amount.h"
#include "base/csv.h"
#include "readers/xrt/summary/sheet.h"

void sheet_reject(struct sheet *sheet, enum problem problem, const char *cause)
{
	if (!sheet->failed)
		log_error(sheet->input->log, problem, at_line(sheet->input->name, sheet->row.line),
			  "in table '%.*s', %s", SPAN_QUOTE(sheet->table->title), cause);
	sheet->failed = true;
}

bool sheet_take_row(struct sheet *sheet, const struct sheet_table *table,
		    const struct sheet_row *row, size_t text_columns)
{
	sheet->table = table;
	sheet->row = *row;
	csv_split(sheet->pool, row->text, sheet->separator, &sheet->cells);
	if (!text_columns)
		span_skip(&sheet->cells.items[0], "ENTRY:");

	const bool has_no_figures = table->header.count <= text_columns;
	const bool is_too_short = sheet->cells.count < table->header.count;
	const bool is_too_long = sheet->cells.count > table->header.count && !text_columns;

	if (has_no_figures || is_too_short || is_too_long)
		sheet_reject(sheet, PROBLEM_MALFORMED,
			     pool_printf(sheet->pool, "the row has %zu cells and the header %zu",
					 sheet->cells.count, table->header.count));
	return !sheet->failed;
}

struct span sheet_text(const struct sheet *sheet, const char *column)
{
	const span_vec *header = &sheet->table->header;

	for (struct span names = span_of(column); names.size;) {
		const struct span name = span_cut(&names, '|');

		/* From the right, since commas in a label add cells on the left. */
		for (size_t i = 0; i < header->count; i++)
			if (header->items[i].size == name.size &&
			    !strncasecmp(header->items[i].at, name.at, name.size))
				return sheet->cells.items[sheet->cells.count - header->count + i];
	}
	return span_of("");
}

double sheet_number(struct sheet *sheet, const char *column)
{
	static const char *const unmeasured[] = { "", "N/A", "nan", "-nan", "inf", "-inf" };
	const struct span cell = sheet_text(sheet, column);
	char *text = span_copy(sheet->pool, cell);
	/* Where cells are not separated by commas, a spreadsheet may use one for the point. */
	char *comma = sheet->separator == ',' ? NULL : strchr(text, ',');
	double value = NAN;

	array_each(word, unmeasured)
		if (!strcasecmp(text, *word))
			return NAN;
	if (comma)
		*comma = '.';
	if (!span_to_real(span_of(text), &value) || value < 0)
		sheet_reject(sheet, PROBLEM_MALFORMED,
			     pool_printf(sheet->pool,
					 "'%.*s' under '%.*s' is negative or no number",
					 SPAN_QUOTE(cell), (int)strcspn(column, "|"), column));
	return value;
}

double sheet_count(struct sheet *sheet, const char *column)
{
	const struct span cell = sheet_text(sheet, column);
	const double value = sheet_number(sheet, column);
	/* XRT writes a small e. A capital one is a spreadsheet's, which keeps three digits. */
	const bool is_inexact =
		span_find(cell, "E") || value != floor(value) || value >= EXACT_REAL_LIMIT;

	if (!isnan(value) && is_inexact)
		sheet_reject(
			sheet, PROBLEM_LOSSY_NUMBER,
			pool_printf(
				sheet->pool,
				"the count '%.*s' is not whole, or was rounded by a spreadsheet",
				SPAN_QUOTE(cell)));
	return sheet->failed ? NAN : value;
}

struct span sheet_leading_text(const struct sheet *sheet, size_t text_columns)
{
	const struct span *cells = sheet->cells.items;
	const size_t count = sheet->cells.count - sheet->table->header.count + text_columns;
	const bool may_be_resaved = sheet->separator != ',' || span_find(sheet->row.text, "\"");

	if (may_be_resaved)
		return csv_rejoin(sheet->pool, sheet->row.text, sheet->separator, count);
	return span_between(cells[0].at, span_end(cells[count - 1]));
}
