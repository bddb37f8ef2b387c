/* Cells are spans of the line. Only one with doubled quotes in it has to be copied. */
#include "base/csv.h"

static const char *skip_spaces(const char *at, const char *end)
{
	while (at < end && *at == ' ')
		at++;
	return at;
}

/* NULL if there is none. A doubled quote does not close. */
static const char *closing_quote(const char *open, const char *end)
{
	for (const char *at = open + 1; at < end; at++) {
		if (*at != '"')
			continue;
		if (at + 1 == end || at[1] != '"')
			return at;
		at++;
	}
	return NULL;
}

/* False, with *rest as it was, unless the next cell is in quotes from its start to its end. */
static bool cut_quoted(struct span *rest, char separator, struct span *cell)
{
	const char *end = span_end(*rest);
	const char *open = skip_spaces(rest->at, end);

	if (open == end || *open != '"')
		return false;

	const char *close = closing_quote(open, end);

	if (!close)
		return false;

	const char *next = skip_spaces(close + 1, end);

	if (next < end) {
		if (*next != separator)
			return false;
		next++;
	}
	*cell = span_between(open + 1, close);
	*rest = span_between(next, end);
	return true;
}

struct span csv_cut(struct span *rest, char separator)
{
	struct span cell;

	if (!cut_quoted(rest, separator, &cell))
		cell = span_cut(rest, separator);
	return span_trim(cell);
}

static void append_unescaped(struct text *text, struct span quoted)
{
	for (const char *pair; (pair = span_find(quoted, "\"\""));) {
		text_append(text, span_between(quoted.at, pair + 1));
		quoted = span_between(pair + 2, span_end(quoted));
	}
	text_append(text, quoted);
}

static struct span take_cell(struct pool *pool, struct span *rest, char separator)
{
	struct text text = { .pool = pool };
	struct span cell;

	if (!cut_quoted(rest, separator, &cell))
		return span_trim(span_cut(rest, separator));
	if (!memchr(cell.at, '"', cell.size))
		return span_trim(cell);
	append_unescaped(&text, cell);
	return span_trim(text_span(&text));
}

struct span csv_rejoin(struct pool *pool, struct span line, char separator, size_t count)
{
	struct text text = { .pool = pool };

	for (size_t i = 0; i < count && line.size; i++) {
		/* A space after a comma is the text's own. */
		const bool is_spaced = span_starts(line, " ") || span_starts(line, "\" ");

		if (i > 0)
			text_append(&text, span_of(is_spaced ? ", " : ","));
		text_append(&text, take_cell(pool, &line, separator));
	}
	return text_span(&text);
}

bool csv_is_remark(struct span line, char separator)
{
	struct span rest = csv_unpad(line, separator);
	const struct span first = csv_cut(&rest, separator);

	return span_starts(first, "#") || (!rest.size && (!first.size || is_letter(first.at[0])));
}

struct span csv_unpad(struct span line, char separator)
{
	const char empty_cell[] = { separator, '\0' };
	const char empty_quoted_cell[] = { separator, '"', '"', '\0' };

	do
		line = span_trim(line);
	while (span_drop(&line, empty_cell) || span_drop(&line, empty_quoted_cell));
	if (span_is(line, "\"\""))
		line.size = 0;
	return line;
}

char csv_separator(struct span line)
{
	bool quoted = false;

	line = span_trim(line);
	for (size_t i = 0; i < line.size; i++) {
		const char c = line.at[i];

		if (c == '"')
			quoted = !quoted;
		else if (!quoted && (c == ',' || c == ';' || c == '\t'))
			return c;
	}
	return ',';
}

void csv_split(struct pool *pool, struct span line, char separator, span_vec *cells)
{
	const struct span unpadded = csv_unpad(line, separator);

	cells->count = 0;
	if (!unpadded.size)
		return;

	/* The line keeps its start: with tabs between cells, white space there is an empty cell. */
	struct span rest = span_between(line.at, span_end(unpadded));

	while (rest.size) {
		const struct span cell = take_cell(pool, &rest, separator);

		*vec_push(pool, cells) = cell;
	}
}

bool csv_is_table_row(struct span line)
{
	const size_t fewest_cells = 5;
	const char separator = csv_separator(line);
	size_t count = 0;

	for (line = csv_unpad(line, separator); line.size; count++)
		csv_cut(&line, separator);
	return count >= fewest_cells;
}
