#include "readers/xrt/sheet.h"

#include <math.h>
#include <strings.h>

#include "base/bounds.h"
#include "base/csv.h"

static char separator_of(struct span text)
{
	for (struct span line; span_next_line(&text, &line);)
		if (span_find(line, "Time (ms)") || span_starts(line, "Label") ||
		    span_starts(line, "Parameter"))
			return csv_separator(line);
	return ',';
}

/* "<html>Total<br>Time (ms)</html>" */
static struct span tagged_column(struct pool *pool, struct span cell)
{
	struct text name = { .pool = pool };

	span_skip(&cell, "<html>");
	span_drop(&cell, "</html>");
	for (const char *tag; (tag = span_find(cell, "<br>"));
	     cell = span_between(tag + 4, span_end(cell)))
		text_printf(&name, "%.*s ", (int)(tag - cell.at), cell.at);
	text_append(&name, cell);
	return text_span(&name);
}

/* A row of labels does. A line that does not is the start of one whose text holds a newline. */
static bool ends_in_number(struct span line, char separator)
{
	struct span rest = csv_unpad(line, separator), cell = csv_cut(&rest, separator);
	const bool has_separator = rest.size > 0;

	while (rest.size)
		cell = csv_cut(&rest, separator);
	return has_separator && cell.size &&
	       (is_digit(cell.at[0]) || span_is(cell, "N/A") || span_ends(cell, "nan") ||
		span_is(cell, "inf"));
}

struct scan {
	struct sheet *sheet;
	bool after_blank;
	const char *label_start; /* of a label that holds a newline */
};

static void add_row(struct scan *scan, struct sheet_table *table, struct span text, uint64_t line)
{
	if (scan->label_start)
		text = span_between(scan->label_start, span_end(text));
	scan->label_start = NULL;
	*vec_push(scan->sheet->pool, &table->rows) = (struct sheet_row){ text, line };
}

static void add_line(struct scan *scan, struct span line, uint64_t number)
{
	struct sheet *sheet = scan->sheet;
	struct sheet_table *table = sheet->tables.count ? vec_last(&sheet->tables) : NULL;
	struct span rest = csv_unpad(line, sheet->separator);
	struct span first = csv_cut(&rest, sheet->separator);
	const bool in_labels =
		table && span_starts(table->title, "User Level") && !scan->after_blank;

	if (in_labels && table->header.count && !ends_in_number(line, sheet->separator)) {
		scan->label_start = scan->label_start ? scan->label_start : line.at;
	} else if ((in_labels && table->header.count) || (table && span_starts(first, "ENTRY:"))) {
		add_row(scan, table, line, number);
	} else if (table && span_skip(&first, "COLUMN:")) {
		*vec_push(sheet->pool, &table->header) = tagged_column(sheet->pool, first);
	} else if (span_skip(&first, "TITLE:") || (!rest.size && !span_starts(first, "SECTION:"))) {
		vec_push(sheet->pool, &sheet->tables)->title = first;
	} else if (table && !span_starts(first, "SECTION:")) {
		if (table->header.count)
			add_row(scan, table, line, number);
		else
			csv_split(sheet->pool, line, sheet->separator, &table->header);
	}
}

/* The guidance comes last and is not read, so a file that ends within it has lost nothing. */
static bool is_in_guidance(const struct sheet *sheet)
{
	return sheet->tables.count && span_ends(vec_last(&sheet->tables)->title, " Parameters");
}

bool sheet_read(struct pool *pool, struct input *input, struct sheet *sheet)
{
	struct scan scan = { .sheet = sheet };
	struct span text, line;

	if (!input_read_all(input, MAX_TEXT_BYTES, &text))
		return false;
	text = span_without_bom(text);
	*sheet = (struct sheet){ .pool = pool, .input = input, .separator = separator_of(text) };
	for (uint64_t number = 1; span_next_line(&text, &line); number++) {
		const bool blank = !csv_unpad(line, sheet->separator).size;

		if (!blank && span_end(line) == text.at && !is_in_guidance(sheet))
			log_warning(input->log, PROBLEM_CUT_FILE, at_line(input->name, number),
				    "the summary is cut off; its last line is left out");
		else if (!blank)
			add_line(&scan, line, number);
		scan.after_blank = blank;
	}
	if (sheet->tables.count && !scan.after_blank && !is_in_guidance(sheet) &&
	    span_ends(input->whole, "\n"))
		log_warning(input->log, PROBLEM_SUMMARY_ENDS_EARLY, at_file(input->name),
			    "the summary ends inside the table '%.*s', so it may be cut",
			    SPAN_QUOTE(vec_last(&sheet->tables)->title));
	return true;
}

struct span sheet_preamble(const struct sheet *sheet, const char *key)
{
	struct span head = sheet->input->head;

	for (struct span line; span_next_line(&head, &line);) {
		struct span rest = line = csv_unpad(line, sheet->separator);
		const struct span first = csv_cut(&rest, sheet->separator);

		if (!rest.size)
			line = first;
		if (span_skip(&line, key) && span_skip(&line, ":"))
			return span_trim(line);
	}
	return span_of("");
}

bool sheet_has_tables(const struct sheet *sheet)
{
	vec_each(table, &sheet->tables)
		if (table->header.count && !span_starts(*table->header.items, "Target devices"))
			return true;
	return false;
}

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
	if (sheet->cells.count < MAX(table->header.count, text_columns + 1) ||
	    table->header.count <= text_columns ||
	    (sheet->cells.count > table->header.count && !text_columns))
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

	if (!isnan(value) && (span_find(cell, "E") || value != floor(value) || value > 0x1p53))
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

	return span_between(
		cells[0].at,
		span_end(
			cells[sheet->cells.count - sheet->table->header.count + text_columns - 1]));
}
