#include <stdio.h>

#include "base/csv.h"
#include "readers/intel/mon.h"

enum {
	CELL_DEVICE,
	CELL_QUEUE,
	CELL_NAME,
	CELL_START,
	CELL_END,
	FIXED_CELLS
};

void mon_parser_start(struct mon_parser *parser, struct span line)
{
	line = span_without_bom(line);

	/* A spreadsheet that took each row for one cell puts quotes around all of it. */
	struct span rest = span_trim(line);
	const struct span first = csv_cut(&rest, ',');

	if (!rest.size && span_starts(line, "\""))
		line = first;
	parser->separator = csv_separator(line);
	parser->rest = csv_unpad(line, parser->separator);
	parser->pending = span_of("");
}

static size_t count_of(struct span text, const char *characters)
{
	size_t count = 0;

	while (count < text.size && text.at[count] && strchr(characters, text.at[count]))
		count++;
	return count;
}

static bool is_digits(struct span text)
{
	return text.size && count_of(text, "0123456789") == text.size;
}

/* Loosely: also what a spreadsheet makes of a number. */
static bool is_numeric(struct span cell)
{
	span_skip(&cell, "-");
	return cell.size && is_digit(cell.at[0]) && count_of(cell, "0123456789.,+-eE") == cell.size;
}

/* A forum turns each newline into a space, which leaves "7 0" as the cell between two rows. */
static bool split_joined_cell(struct span *cell, struct span *next)
{
	const size_t digits = count_of(*cell, "0123456789");
	const struct span after = span_between(cell->at + digits, span_end(*cell));

	if (!digits || !count_of(after, " \t\r") || !is_digits(span_trim(after)))
		return false;
	*next = span_trim(after);
	cell->size = digits;
	return true;
}

static void take_cells(struct mon_parser *parser)
{
	parser->cells.count = 0;
	if (parser->pending.size)
		*vec_push(parser->pool, &parser->cells) = parser->pending;
	parser->pending = span_of("");
	while (parser->rest.size && !parser->pending.size) {
		struct span cell = csv_cut(&parser->rest, parser->separator);

		if (parser->cells.count >= CELL_END)
			split_joined_cell(&cell, &parser->pending);
		*vec_push(parser->pool, &parser->cells) = cell;
	}
}

/* A row that has lost its start or its first cell has numbers, and must not pass for a title. */
static bool is_title(const span_vec *cells)
{
	size_t numbers = 0;

	/* A date, for one. */
	if (cells->count == 1 && !is_digits(cells->items[0]))
		return true;
	if (is_numeric(cells->items[0]))
		return false;
	/* Not "#VALUE!", which is a spreadsheet's error. */
	if (span_starts(cells->items[0], "# "))
		return true;
	for (size_t i = 0; i < MIN(cells->count, FIXED_CELLS); i++)
		numbers += is_numeric(cells->items[i]);
	return numbers < 2;
}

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

static enum mon_token blame_cell(struct mon_parser *parser, size_t index)
{
	const struct span cell = parser->cells.items[index];
	const bool is_last = index + 1 == parser->cells.count;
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
	return fault(parser,
		     is_last && (span_is(cell, "-") || span_starts(cell, "\"")) ? MON_SHORT
										: MON_BAD,
		     problem, "field %zu, '%.*s', %s", index + 1, SPAN_QUOTE(cell), why);
}

/* A tool that keeps numbers as doubles writes 7.0, and has lost nothing below 2^53. */
static bool parse_number(struct span cell, uint64_t *value)
{
	const bool was_real = span_drop(&cell, ".0");

	return span_to_u64(cell, value) && (!was_real || *value < UINT64_C(1) << 53);
}

static enum mon_token parse_cells(struct mon_parser *parser, struct mon_row *row)
{
	uint64_t *const fixed[FIXED_CELLS] = { &row->device, &row->queue, NULL, &row->start,
					       &row->end };

	*row = (struct mon_row){ 0 };
	parser->fields.count = 0;
	for (size_t i = 0; i < parser->cells.count; i++) {
		const struct span cell = parser->cells.items[i];

		if (i == CELL_NAME)
			row->name = cell;
		else if (i == FIXED_CELLS && (span_is(cell, "-1") || span_is(cell, "-1.0")))
			row->unshared = true;
		else if (!parse_number(cell, i < FIXED_CELLS
						     ? fixed[i]
						     : vec_push(parser->pool, &parser->fields)))
			return blame_cell(parser, i);
	}
	if (parser->cells.count < FIXED_CELLS)
		return fault(
			parser, MON_SHORT, PROBLEM_MALFORMED,
			"the row has %zu of the five fields device, queue, name, start and end",
			parser->cells.count);
	if (!row->name.size || is_digit(row->name.at[0]) || span_find(row->name, "\"") ||
	    memchr(row->name.at, '\0', row->name.size))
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

/* Where lines were joined by spaces, the first row starts inside the title's last cell. */
static void skip_title(struct mon_parser *parser, struct span line)
{
	parser->rest.size = parser->pending.size = 0;
	if (span_starts(line, "#"))
		return;
	for (size_t i = 0; i < parser->cells.count; i++) {
		struct span *cell = &parser->cells.items[i];
		const char *space = span_find_last(*cell, " ");

		if (space)
			*cell = span_between(space + 1, span_end(*cell));
		if (space && starts_like_a_row(cell, parser->cells.count - i)) {
			parser->rest = span_between(cell->at, span_end(line));
			return;
		}
	}
}

enum mon_token mon_parser_next(struct mon_parser *parser, struct mon_row *row)
{
	if (mon_parser_done(parser))
		return MON_END;

	const struct span line = parser->rest;

	take_cells(parser);
	if (is_title(&parser->cells)) {
		skip_title(parser, line);
		return MON_TITLE;
	}
	return parse_cells(parser, row);
}

static enum mon_shape only_shape(const struct mon_row *row)
{
	const bool plain = mon_row_fits(row, MON_SHAPE_PLAIN),
		   shared = mon_row_fits(row, MON_SHAPE_SHARED);

	return plain == shared ? MON_SHAPE_UNKNOWN : plain ? MON_SHAPE_PLAIN : MON_SHAPE_SHARED;
}

struct mon_peek mon_peek(struct pool *pool, struct span head)
{
	const unsigned most_titles = 20;
	SCRATCH_POOL(scratch, pool);
	struct mon_parser parser = { .pool = scratch };
	struct mon_peek peek = { 0 };
	struct mon_row row;
	unsigned titles = 0;

	for (struct span line; !peek.shape && span_next_line(&head, &line);) {
		mon_parser_start(&parser, line);
		for (enum mon_token token;
		     !peek.shape && (token = mon_parser_next(&parser, &row));) {
			if (!peek.is_mon &&
			    (token == MON_TITLE
				     ? ++titles > most_titles
				     : !starts_like_a_row(parser.cells.items, parser.cells.count)))
				return peek;
			if (!peek.is_mon && token != MON_TITLE)
				peek = (struct mon_peek){ .is_mon = true,
							  .first_start = row.start };
			/* The head may end in mid-row, and a part of a row can fit the wrong shape.
			 */
			if (token == MON_ROW &&
			    (head.size || !mon_parser_done(&parser) || span_end(line) < head.at))
				peek.shape = only_shape(&row);
		}
	}
	return peek;
}
