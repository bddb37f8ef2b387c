/* Sorting the lines of a file into titles, headers and rows. */
#include "readers/xrt/summary/sheet.h"

#include "base/bounds.h"
#include "base/csv.h"
#include "io/lines.h"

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
	bool is_past_preamble;
	const char *label_start; /* of a label that holds a newline */
};

static void add_row(struct scan *scan, struct sheet_table *table, struct span text, uint64_t line)
{
	if (scan->label_start)
		text = span_between(scan->label_start, span_end(text));
	scan->label_start = NULL;
	*vec_push(scan->sheet->pool, &table->rows) = (struct sheet_row){ text, line };
}

static void start_table(struct sheet *sheet, struct span title, uint64_t line)
{
	*vec_push(sheet->pool, &sheet->tables) =
		(struct sheet_table){ .title = title, .line = line };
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
		start_table(sheet, first, number);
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
		start_table(sheet, title, number);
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

/* A line of the preamble that lists several devices has commas, and passes for a header. */
bool sheet_table_is_real(const struct sheet_table *table)
{
	return table->header.count && !span_starts(*table->header.items, "Target devices");
}

bool sheet_table_is_guidance(const struct sheet_table *table)
{
	return span_ends(table->title, " Parameters");
}

/* Remarks may follow the guidance, and pass for the titles of empty tables. */
static bool is_in_guidance(const struct sheet *sheet)
{
	for (size_t i = sheet->tables.count; i--;) {
		const struct sheet_table *table = &sheet->tables.items[i];

		if (sheet_table_is_guidance(table) || sheet_table_is_real(table))
			return sheet_table_is_guidance(table);
	}
	return false;
}

/* For a last line without a line end. The guidance has no measurement, so a whole row will do. */
static bool is_whole_last_line(const struct sheet *sheet, struct span line)
{
	if (!is_in_guidance(sheet) || span_has_nul(line))
		return false;
	/* What is left after the rule and its element is the value. */
	line = csv_unpad(line, sheet->separator);
	csv_cut(&line, sheet->separator);
	csv_cut(&line, sheet->separator);
	return line.size > 0;
}

/* That file has no guidance to end it, but each of its rows starts with a unit's name. */
static bool is_of_emulation(const struct sheet *sheet)
{
	return span_is(sheet->tables.items[0].title, EMULATED_UNITS_TITLE);
}

/* The guidance has rules in capitals, and then perhaps remarks. Another file's rows have numbers.
 */
static bool is_foreign_row(const struct sheet *sheet, struct span line)
{
	struct span rest = csv_unpad(line, sheet->separator);
	const struct span first = csv_cut(&rest, sheet->separator);
	const bool is_text = first.size && (is_letter(first.at[0]) || strchr("#_", first.at[0]));
	const bool is_lower_case = first.size && first.at[0] >= 'a' && first.at[0] <= 'z';

	if (!is_text)
		return is_in_guidance(sheet) || is_of_emulation(sheet);
	return is_in_guidance(sheet) && is_lower_case && ends_in_number(line, sheet->separator);
}

/* False, with an error, if the line shows that another file was joined to this one. */
static bool check_line_belongs(const struct scan *scan, struct span line, uint64_t number)
{
	const struct sheet *sheet = scan->sheet;
	const struct place place = at_line(sheet->input->name, number);
	struct span rest = line;
	const struct span first = csv_cut(&rest, sheet->separator);

	if (!scan->is_past_preamble) {
		if (first.size && (is_digit(first.at[0]) || span_find(first, ".")) &&
		    csv_is_table_row(line))
			return refuse(sheet->input->log, PROBLEM_JOINED_FILES, place,
				      "'%.*s' comes before the start of the summary",
				      SPAN_QUOTE(line));
		return true;
	}
	if (is_among_labels(scan, vec_last(&sheet->tables)))
		return true;
	/* The preamble of every summary and trace has this line. */
	if (span_starts(first, "Generated on"))
		return refuse(sheet->input->log, PROBLEM_JOINED_FILES, place,
			      "a second summary or trace starts above this line, in the same file");
	if (span_is(first, EMULATED_UNITS_TITLE))
		return refuse(sheet->input->log, PROBLEM_JOINED_FILES, place,
			      "the table '" EMULATED_UNITS_TITLE
			      "' starts another file within this one");
	if (is_foreign_row(sheet, line))
		return refuse(sheet->input->log, PROBLEM_JOINED_FILES, place,
			      "'%.*s' follows the end of the tables", SPAN_QUOTE(line));
	return true;
}

static void warn_of_cut_line(struct sheet *sheet, uint64_t number)
{
	sheet->has_cut_line = true;
	log_warning(sheet->input->log, PROBLEM_CUT_FILE, at_line(sheet->input->name, number),
		    "the file is cut off; its last line is left out");
}

bool sheet_read(struct pool *pool, struct input *input, struct sheet *sheet)
{
	struct scan scan = { .sheet = sheet };
	struct line_reader *lines = lines_open_whole(pool, input, MAX_SUMMARY_BYTES);

	if (!lines)
		return false;
	*sheet = (struct sheet){ .pool = pool,
				 .input = input,
				 .separator = separator_of(input->whole) };
	while (lines_next(lines)) {
		const struct span line = lines->text;
		const bool blank = !csv_unpad(line, sheet->separator).size;

		if (!blank && !check_line_belongs(&scan, line, lines->number))
			return false;
		if (!blank && !lines->is_whole && !is_whole_last_line(sheet, line))
			warn_of_cut_line(sheet, lines->number);
		else if (!blank && lines->is_whole)
			add_line(&scan, line, lines->number);
		if (sheet->tables.count > MAX_SUMMARY_TABLES)
			return refuse(input->log, PROBLEM_TOO_LARGE,
				      at_line(input->name, lines->number),
				      "has more tables than the limit of %d", MAX_SUMMARY_TABLES);
		scan.after_blank = blank;
		scan.is_past_preamble =
			scan.is_past_preamble ||
			(sheet->tables.count && sheet_table_is_real(vec_last(&sheet->tables)));
	}
	sheet->ends_inside_table =
		sheet->tables.count && !scan.after_blank && !is_in_guidance(sheet);
	return !lines->failed;
}

bool sheet_has_tables(const struct sheet *sheet)
{
	vec_each(table, &sheet->tables)
		if (sheet_table_is_real(table))
			return true;
	return false;
}

bool sheet_check_only_one(const struct sheet *sheet, const struct sheet_table *table)
{
	for (const struct sheet_table *earlier = sheet->tables.items; earlier < table; earlier++)
		if (span_equal(earlier->title, table->title) && earlier->rows.count)
			return refuse(sheet->input->log, PROBLEM_JOINED_FILES,
				      at_line(sheet->input->name, table->line),
				      "the table '%.*s' comes a second time, in the same file",
				      SPAN_QUOTE(table->title));
	return true;
}
