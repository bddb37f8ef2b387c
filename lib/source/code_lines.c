/* Just enough of a lexer to follow comments: it knows that none starts inside quotes. */
#include "source/code_lines.h"

/* Takes a string or character constant, or else one byte, off the start of the line. */
static void skip_token(struct span *rest)
{
	const char first = rest->at[0];

	*rest = span_after(*rest, 1);
	if (first != '"' && first != '\'')
		return;
	while (rest->size && rest->at[0] != first) {
		const bool is_escape = rest->at[0] == '\\' && rest->size > 1;

		*rest = span_after(*rest, is_escape ? 2 : 1);
	}
	*rest = span_after(*rest, MIN(rest->size, 1));
}

static bool has_code(struct span rest, bool *is_in_comment)
{
	bool found = false;

	for (rest = span_trim(rest); rest.size; rest = span_trim(rest)) {
		if (*is_in_comment) {
			*is_in_comment = !span_skip(&rest, "*/");
			if (*is_in_comment)
				rest = span_after(rest, 1);
		} else if (span_skip(&rest, "/*")) {
			*is_in_comment = true;
		} else if (span_starts(rest, "//")) {
			break;
		} else {
			found = true;
			skip_token(&rest);
		}
	}
	return found;
}

const bool *lines_with_code(struct pool *pool, const span_vec *lines)
{
	bool *answers = pool_array(pool, bool, lines->count);
	bool is_in_comment = false;

	for (size_t i = 0; i < lines->count; i++)
		answers[i] = has_code(lines->items[i], &is_in_comment);
	return answers;
}
