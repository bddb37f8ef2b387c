/* The scripts of the vendor's page, which are rows of "var NAME=VALUE;". Nothing in them is run. */
#include "readers/intel/report/report.h"

/* Up to a semicolon or a line end outside all strings and brackets, or to the very end. */
static struct span take_value(struct span *rest)
{
	size_t depth = 0, size = 0;
	char quote = 0;

	for (bool is_escaped = false; size < rest->size; size++) {
		const char c = rest->at[size];

		if (is_escaped)
			is_escaped = false;
		else if (quote && c == '\\')
			is_escaped = true;
		else if (quote)
			quote = (char)(c == quote ? 0 : quote);
		else if (c == '"' || c == '\'')
			quote = c;
		else if (c == '{' || c == '[')
			depth++;
		else if (depth && (c == '}' || c == ']'))
			depth--;
		else if (!depth && (c == ';' || c == '\n'))
			break;
	}

	const struct span value = { rest->at, size };

	*rest = span_after(*rest, size);
	return span_trim(value);
}

static struct span take_name(struct span *rest)
{
	const char *start = rest->at;

	while (rest->size && (is_letter(*rest->at) || is_digit(*rest->at) || *rest->at == '_'))
		*rest = span_after(*rest, 1);
	return span_between(start, rest->at);
}

bool script_next_variable(struct span *rest, struct script_variable *variable)
{
	static const char keyword[] = "var ";

	for (const char *found; (found = span_find(*rest, keyword));) {
		*rest = span_trim(span_between(found + strlen(keyword), span_end(*rest)));
		variable->name = take_name(rest);
		*rest = span_trim(*rest);
		if (span_skip(rest, "=")) {
			*rest = span_trim(*rest);
			variable->value = take_value(rest);
			return true;
		}
	}
	return false;
}

/* Up to release 19, the JSON is inside a string. Later it is bare, but still escapes each '. */
struct span script_value_as_json(struct pool *pool, struct span value)
{
	const bool is_quoted = span_skip(&value, "'");
	struct text json = { .pool = pool };

	if (is_quoted)
		span_drop(&value, "'");
	while (value.size) {
		text_append(&json, span_cut(&value, '\\'));
		if (!value.size)
			break;

		const bool is_of_script = *value.at == '\'' || (is_quoted && *value.at == '\\');

		if (!is_of_script)
			text_append(&json, span_of("\\"));
		text_append(&json, (struct span){ value.at, 1 });
		value = span_after(value, 1);
	}
	return text_span(&json);
}
