/* Cells are spans of the line: nothing is copied, so nothing can be unescaped. */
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
		const struct span cell = csv_cut(&rest, separator);

		*vec_push(pool, cells) = cell;
	}
}
