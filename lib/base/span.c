/* An empty span may have a NULL start, so none is handed to the mem...() functions. */
#include "base/span.h"

#include <math.h>

enum {
	REAL_TEXT_BYTES = 400 /* enough for the largest double, written without an exponent */
};

bool span_is(struct span span, const char *text)
{
	return span_equal(span, span_of(text));
}

bool span_is_all_nul(struct span span)
{
	if (!span.size || span.at[0])
		return false;
	/* Each byte equals the one after it. */
	return memcmp(span.at, span.at + 1, span.size - 1) == 0;
}

bool span_has_nul(struct span span)
{
	return span.size && memchr(span.at, '\0', span.size);
}

bool span_starts(struct span span, const char *prefix)
{
	return span_skip(&span, prefix);
}

bool span_ends(struct span span, const char *suffix)
{
	return span_drop(&span, suffix);
}

bool span_ends_in_any_case(struct span span, const char *suffix)
{
	const size_t size = strlen(suffix);

	return span.size >= size && strncasecmp(span_end(span) - size, suffix, size) == 0;
}

const char *span_find(struct span span, const char *text)
{
	if (!span.size)
		return NULL;
	return memmem(span.at, span.size, text, strlen(text));
}

const char *span_find_last(struct span span, const char *text)
{
	for (; span.size; span.size--)
		if (span_ends(span, text))
			return span_end(span) - strlen(text);
	return NULL;
}

bool span_skip(struct span *span, const char *prefix)
{
	const size_t size = strlen(prefix);

	if (span->size < size || !span_is((struct span){ span->at, size }, prefix))
		return false;
	*span = span_after(*span, size);
	return true;
}

bool span_drop(struct span *span, const char *suffix)
{
	const size_t size = strlen(suffix);

	if (span->size < size || !span_is((struct span){ span_end(*span) - size, size }, suffix))
		return false;
	span->size -= size;
	return true;
}

static bool is_blank(char c)
{
	return c == ' ' || (c >= '\t' && c <= '\r');
}

struct span span_trim(struct span span)
{
	while (span.size && is_blank(span.at[0]))
		span = span_after(span, 1);
	while (span.size && is_blank(span.at[span.size - 1]))
		span.size--;
	return span;
}

struct span span_without_bom(struct span span)
{
	span_skip(&span, "\xef\xbb\xbf");
	return span;
}

struct span span_cut(struct span *rest, char separator)
{
	if (!rest->size)
		return *rest;

	const char *end = span_end(*rest);
	const char *found = memchr(rest->at, separator, rest->size);
	struct span head = *rest;

	if (found) {
		head = span_between(rest->at, found);
		*rest = span_between(found + 1, end);
	} else {
		*rest = span_between(end, end);
	}
	return head;
}

bool span_next_line(struct span *rest, struct span *line)
{
	if (!rest->size)
		return false;

	const char *at = rest->at;
	const char *end = span_end(*rest);

	while (at < end && *at != '\n' && *at != '\r')
		at++;
	*line = span_without_bom(span_between(rest->at, at));
	*rest = span_between(at, end);
	if (!span_skip(rest, "\r\n") && !span_skip(rest, "\n"))
		span_skip(rest, "\r");
	return true;
}

bool span_to_u64(struct span span, uint64_t *value)
{
	uint64_t number = 0;

	if (!span.size)
		return false;
	for (size_t i = 0; i < span.size; i++)
		if (!is_digit(span.at[i]) || __builtin_mul_overflow(number, 10, &number) ||
		    __builtin_add_overflow(number, (unsigned)(span.at[i] - '0'), &number))
			return false;
	*value = number;
	return true;
}

bool span_to_real(struct span span, double *value)
{
	char text[REAL_TEXT_BYTES];
	char *end;

	if (!span.size || span.size >= sizeof text)
		return false;
	memcpy(text, span.at, span.size);
	text[span.size] = '\0';
	/* strtod() would also take spaces, hexadecimal, "inf" and "nan". */
	if (strspn(text, "0123456789+-.eE") != span.size)
		return false;

	const double number = strtod(text, &end);

	if (*end || !isfinite(number))
		return false;
	*value = number;
	return true;
}

char *span_copy(struct pool *pool, struct span span)
{
	char *copy = pool_alloc(pool, span.size + 1, 1);

	if (span.size)
		memcpy(copy, span.at, span.size);
	return copy;
}
