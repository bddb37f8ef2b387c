#include "base/csv.h"

static const char *skip_spaces(const char *at, const char *end)
{
	while (at < end && *at == ' ')
		at++;
	return at;
}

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

struct span csv_cut(struct span *rest, char separator)
{
	const char *end = span_end(*rest);
	const char *open = skip_spaces(rest->at, end);
	const char *close = open < end && *open == '"' ? closing_quote(open, end) : NULL;
	const char *after = close ? skip_spaces(close + 1, end) : NULL;

	if (!close || (after < end && *after != separator))
		return span_trim(span_cut(rest, separator));
	*rest = span_between(after < end ? after + 1 : end, end);
	return span_trim(span_between(open + 1, close));
}

struct span csv_unpad(struct span line, char separator)
{
	const char lone[] = { separator, '\0' }, quoted[] = { separator, '"', '"', '\0' };

	do
		line = span_trim(line);
	while (span_drop(&line, lone) || span_drop(&line, quoted));
	return span_is(line, "\"\"") ? (struct span){ line.at, 0 } : line;
}

char csv_separator(struct span line)
{
	bool quoted = false;

	line = span_trim(line);
	for (size_t i = 0; i < line.size; i++) {
		quoted ^= line.at[i] == '"';
		if (!quoted && (line.at[i] == ',' || line.at[i] == ';' || line.at[i] == '\t'))
			return line.at[i];
	}
	return ',';
}

void csv_split(struct pool *pool, struct span line, char separator, span_vec *cells)
{
	/* With tabs between cells, white space at the start is an empty cell. */
	const struct span unpadded = csv_unpad(line, separator);

	cells->count = 0;
	for (line.size = unpadded.size ? (size_t)(span_end(unpadded) - line.at) : 0; line.size;) {
		const struct span cell = csv_cut(&line, separator);

		*vec_push(pool, cells) = cell;
	}
}
