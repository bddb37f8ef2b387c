/* Sorting the lines of a file into titles, headers and rows. */
#include "readers/xrt/sheet.h"

#include "base/bounds.h"
#include "base/csv.h"

/* Taken from the first header, since titles and the preamble have no cells. */
static char separator_of(struct span text)
{
	for (struct span line; span_next_line(&text, &line);)
		if (span_find(line, "Time (ms)") || span_find(line, "Time (us)") ||
		    span_starts(line, "Label") || span_starts(line, "Parameter"))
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
	     cell = span_between(tag + strlen("<br>"), span_end(cell)))
		text_printf(&name, "%.*s ", (int)(tag - cell.at), cell.at);
	text_append(&name, cell);
	return text_span(&name);
}

/* A whole row of labels ends in a number. A line that does not has a label with a newline in it. */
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

static void start_table(struct sheet *sheet, struct span title)
{
	vec_push(sheet->pool, &sheet->tables)->title = title;
}

/*
 * In a table of the user's labels only an empty line ends the rows, whatever the others look like.
 */
static bool is_among_labels(const struct scan *scan, const struct sheet_table *table)
{
	return span_starts(table->title, "User Level") && table->header.count && !scan->after_blank;
}

static void add_line_to_table(struct scan *scan, struct sheet_table *table, struct span line,
			      uint64_t number)
{
	struct sheet *sheet = scan->sheet;
	struct span rest = csv_unpad(line, sheet->separator);
	struct span first = csv_cut(&rest, sheet->separator);

	if (span_starts(first, "SECTION:"))
		return;
	if (span_skip(&first, "COLUMN:")) {
		const struct span name = tagged_column(sheet->pool, first);

		*vec_push(sheet->pool, &table->header) = name;
		return;
	}

	const bool is_entry = span_starts(first, "ENTRY:");

	if (span_skip(&first, "TITLE:") || (!rest.size && !is_entry))
		start_table(sheet, first);
	else if (is_entry || table->header.count)
		add_row(scan, table, line, number);
	else
		csv_split(sheet->pool, line, sheet->separator, &table->header);
}

static void add_line(struct scan *scan, struct span line, uint64_t number)
{
	struct sheet *sheet = scan->sheet;

	if (!sheet->tables.count) {
		struct span title = csv_cut(&line, sheet->separator);

		span_skip(&title, "TITLE:");
		start_table(sheet, title);
		return;
	}

	struct sheet_table *table = vec_last(&sheet->tables);

	if (!is_among_labels(scan, table))
		add_line_to_table(scan, table, line, number);
	else if (ends_in_number(line, sheet->separator))
		add_row(scan, table, line, number);
	else if (!scan->label_start)
		scan->label_start = line.at;
}

bool sheet_table_is_guidance(const struct sheet_table *table)
{
	return span_ends(table->title, " Parameters");
}

/* The guidance comes last and has no measurement, so a file that ends within it has lost none. */
static bool is_in_guidance(const struct sheet *sheet)
{
	return sheet->tables.count && sheet_table_is_guidance(vec_last(&sheet->tables));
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
		const bool has_line_end = span_end(line) != text.at;

		if (!blank && !has_line_end && !is_in_guidance(sheet))
			log_warning(input->log, PROBLEM_CUT_FILE, at_line(input->name, number),
				    "the file is cut off; its last line is left out");
		else if (!blank && has_line_end)
			add_line(&scan, line, number);
		scan.after_blank = blank;
	}
	sheet->may_be_cut = sheet->tables.count && !scan.after_blank && !is_in_guidance(sheet) &&
			    span_ends(input->whole, "\n");
	return true;
}

/* A line of the preamble that lists several devices has commas, and passes for a header. */
bool sheet_has_tables(const struct sheet *sheet)
{
	vec_each(table, &sheet->tables)
		if (table->header.count && !span_starts(*table->header.items, "Target devices"))
			return true;
	return false;
}
