/*
 * The careful path. A profile.mon that has been through a spreadsheet or a forum post has other
 * separators, quotes, padding and titles, or several rows in one line. All of that is undone here
 * as long as no digit was lost. For a cell that cannot be used, the message names the likely cause.
 */
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "base/csv.h"
#include "readers/intel/mon/mon.h"

#define DIGITS "0123456789"
/* Below this, a double holds every whole number exactly. */
#define EXACT_DOUBLE_LIMIT (UINT64_C(1) << 53)

/* The cells that every row begins with. */
enum {
	CELL_DEVICE,
	CELL_QUEUE,
	CELL_NAME,
	CELL_START,
	CELL_END,
	FIXED_CELLS
};

/* ---- Cells ---- */

/* How many characters at the start of the text are among the given ones. */
static size_t count_leading(struct span text, const char *characters)
{
	size_t count = 0;

	while (count < text.size && text.at[count] && strchr(characters, text.at[count]))
		count++;
	return count;
}

static bool is_digits(struct span text)
{
	return text.size && count_leading(text, DIGITS) == text.size;
}

/* Loosely: also what a spreadsheet makes of a number. */
static bool is_numeric(struct span cell)
{
	span_skip(&cell, "-");
	return cell.size && is_digit(cell.at[0]) &&
	       count_leading(cell, DIGITS ".,+-eE") == cell.size;
}

/*
 * A forum turns each newline into a space, which leaves "7 0" as the cell between two rows. If the
 * cell is such a one, this cuts it down to its first number and gives the second. Else it is empty.
 */
static struct span split_joined_cell(struct span *cell)
{
	const size_t digits = count_leading(*cell, DIGITS);
	const struct span after = span_between(cell->at + digits, span_end(*cell));
	const struct span second = span_trim(after);

	if (!digits || !count_leading(after, " \t\r") || !is_digits(second))
		return span_of("");
	cell->size = digits;
	return second;
}

/* Takes the cells up to the end of the line, or up to where the next row begins. */
static void take_cells(struct mon_parser *parser)
{
	parser->cells.count = 0;
	if (parser->pending.size)
		*vec_push(parser->pool, &parser->cells) = parser->pending;
	parser->pending = span_of("");
	while (parser->rest.size && !parser->pending.size) {
		struct span cell = csv_cut(&parser->rest, parser->separator);
		const bool may_end_row = parser->cells.count >= CELL_END;

		if (may_end_row)
			parser->pending = split_joined_cell(&cell);
		*vec_push(parser->pool, &parser->cells) = cell;
	}
}

/* ---- Rows ---- */

/* Notes in the parser what is wrong, and gives the token back. */
static enum mon_token fault(struct mon_parser *parser, enum mon_token token, enum problem problem,
			    const char *format, ...) PRINTF_LIKE(4, 5);

static enum mon_token fault(struct mon_parser *parser, enum mon_token token, enum problem problem,
			    const char *format, ...)
{
	va_list arguments;

	va_start(arguments, format);
	vsnprintf(parser->cause, sizeof parser->cause, format, arguments);
	va_end(arguments);
	parser->problem = problem;
	return token;
}

/* For a cell that should be a number and is not. */
static enum mon_token blame_cell(struct mon_parser *parser, size_t index)
{
	const struct span cell = parser->cells.items[index];
	const bool is_last = index + 1 == parser->cells.count;
	/* A cut can leave the sign of a -1, or a quote that never closes. */
	const bool may_be_cut = is_last && (span_is(cell, "-") || span_starts(cell, "\""));
	const enum mon_token token = may_be_cut ? MON_SHORT : MON_BAD;
	enum problem problem = PROBLEM_MALFORMED;
	const char *why = "is not a whole number";

	if (!cell.size) {
		why = "is empty";
	} else if (is_digits(cell)) {
		why = "overflows 64 bits";
	} else if (is_numeric(cell) && cell.at[0] == '-') {
		why = "is negative, which no time or counter can be";
	} else if (is_numeric(cell) && (span_find(cell, "E") || span_find(cell, "e"))) {
		why = "was rounded to scientific notation, as a spreadsheet does";
		problem = PROBLEM_LOSSY_NUMBER;
	} else if (is_numeric(cell)) {
		why = "has a decimal or thousands mark, as a spreadsheet adds";
	}
	return fault(parser, token, problem, "field %zu, '%.*s', %s", index + 1, SPAN_QUOTE(cell),
		     why);
}

/* A tool that keeps numbers as doubles writes 7.0, and has lost nothing below 2^53. */
static bool parse_number(struct span cell, uint64_t *value)
{
	const bool was_real = span_drop(&cell, ".0");

	if (!span_to_u64(cell, value))
		return false;
	return !was_real || *value < EXACT_DOUBLE_LIMIT;
}

/* Puts one cell into the row, or among the parser's fields. False if it is a bad number. */
static bool parse_cell(struct mon_parser *parser, size_t index, struct mon_row *row)
{
	const struct span cell = parser->cells.items[index];

	switch (index) {
	case CELL_DEVICE:
		return parse_number(cell, &row->device);
	case CELL_QUEUE:
		return parse_number(cell, &row->queue);
	case CELL_NAME:
		row->name = cell;
		return true;
	case CELL_START:
		return parse_number(cell, &row->start);
	case CELL_END:
		return parse_number(cell, &row->end);
	default:
		break;
	}
	if (index == FIXED_CELLS && (span_is(cell, "-1") || span_is(cell, "-1.0"))) {
		row->unshared = true;
		return true;
	}
	return parse_number(cell, vec_push(parser->pool, &parser->fields));
}

static bool is_name(struct span cell)
{
	return cell.size && !is_digit(cell.at[0]) && !span_find(cell, "\"") && !span_has_nul(cell);
}

static enum mon_token parse_row(struct mon_parser *parser, struct mon_row *row)
{
	*row = (struct mon_row){ 0 };
	parser->fields.count = 0;
	for (size_t i = 0; i < parser->cells.count; i++)
		if (!parse_cell(parser, i, row))
			return blame_cell(parser, i);
	if (parser->cells.count < FIXED_CELLS)
		return fault(
			parser, MON_SHORT, PROBLEM_MALFORMED,
			"the row has %zu of the five fields device, queue, name, start and end",
			parser->cells.count);
	if (!is_name(row->name))
		return fault(parser, MON_BAD, PROBLEM_MALFORMED,
			     "field 3, '%.*s', is not the name of a kernel or operation",
			     SPAN_QUOTE(row->name));
	row->fields = parser->fields.items;
	row->field_count = parser->fields.count;
	return MON_ROW;
}

static bool starts_like_a_row(const struct span *cells, size_t count)
{
	return count >= FIXED_CELLS && is_digits(cells[CELL_DEVICE]) &&
	       is_numeric(cells[CELL_QUEUE]) && !is_numeric(cells[CELL_NAME]) &&
	       is_numeric(cells[CELL_START]) && is_numeric(cells[CELL_END]);
}

/* ---- Titles ---- */

/* A row that has lost its start or its first cell has numbers, and must not pass for a title. */
static bool is_title(const span_vec *cells)
{
	const size_t fewest_numbers_in_a_row = 2;
	const struct span first = cells->items[0];
	size_t numbers = 0;

	/* A lone cell may look numeric, as a date does. */
	if (cells->count == 1 && !is_digits(first))
		return true;
	if (is_numeric(first))
		return false;
	/* A comment. The space tells it from "#VALUE!", which is a spreadsheet's error. */
	if (span_starts(first, "# "))
		return true;
	for (size_t i = 0; i < MIN(cells->count, FIXED_CELLS); i++)
		if (is_numeric(cells->items[i]))
			numbers++;
	return numbers < fewest_numbers_in_a_row;
}

/*
 * A title takes the rest of its line, unless lines were joined by spaces. Then the first row starts
 * after the last space in one of the title's cells, and the parser goes on from there.
 */
static void skip_title(struct mon_parser *parser, struct span line)
{
	parser->rest.size = 0;
	parser->pending.size = 0;
	if (span_starts(line, "#"))
		return;
	for (size_t i = 0; i < parser->cells.count; i++) {
		struct span *cell = &parser->cells.items[i];
		const char *space = span_find_last(*cell, " ");

		if (!space)
			continue;
		*cell = span_between(space + 1, span_end(*cell));
		if (starts_like_a_row(cell, parser->cells.count - i)) {
			parser->rest = span_between(cell->at, span_end(line));
			return;
		}
	}
}

/* ---- The parser ---- */

/* A spreadsheet that took each row for one cell puts quotes around all of it. */
static struct span without_outer_quotes(struct span line)
{
	struct span rest = span_trim(line);
	const struct span first_cell = csv_cut(&rest, ',');

	if (!rest.size && span_starts(line, "\""))
		return first_cell;
	return line;
}

void mon_parser_start(struct mon_parser *parser, struct span line)
{
	line = without_outer_quotes(line);
	parser->separator = csv_separator(line);
	parser->rest = csv_unpad(line, parser->separator);
	parser->pending = span_of("");
}

enum mon_token mon_parser_next(struct mon_parser *parser, struct mon_row *row)
{
	const struct span line = parser->rest;

	take_cells(parser);
	if (is_title(&parser->cells)) {
		skip_title(parser, line);
		return MON_TITLE;
	}
	return parse_row(parser, row);
}

bool mon_parser_began_row(const struct mon_parser *parser)
{
	return starts_like_a_row(parser->cells.items, parser->cells.count);
}
