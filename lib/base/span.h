/* Spans: stretches of someone else's bytes, and the small parsers that every reader needs. */
#pragma once

#include <stdint.h>
#include <string.h>

#include "base/vec.h"

struct span {
	const char *at;
	size_t size;
};

typedef VEC(struct span) span_vec;

/* For "%.*s" in messages, which quote no more of an input than a person can take in. */
#define SPAN_QUOTE(span) (int)MIN((span).size, 60), (span).at

/* NULL gives an empty span. */
static inline struct span span_of(const char *text)
{
	if (!text)
		return (struct span){ "", 0 };
	return (struct span){ text, strlen(text) };
}

static inline struct span span_between(const char *start, const char *end)
{
	return (struct span){ start, (size_t)(end - start) };
}

static inline const char *span_end(struct span span)
{
	return span.at + span.size;
}

/* What is left without the first `count` bytes, which must be there. */
static inline struct span span_after(struct span span, size_t count)
{
	return (struct span){ span.at + count, span.size - count };
}

static inline bool span_equal(struct span a, struct span b)
{
	return a.size == b.size && (!a.size || !memcmp(a.at, b.at, a.size));
}

static inline bool is_digit(char c)
{
	return c >= '0' && c <= '9';
}

/* Of ASCII, in any locale. */
static inline bool is_letter(char c)
{
	return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

static inline const char *or_empty(const char *text)
{
	return text ? text : "";
}

/* Either string may be NULL, which equals only NULL. */
static inline bool same_text(const char *a, const char *b)
{
	if (!a || !b)
		return a == b;
	return strcmp(a, b) == 0;
}

bool span_is(struct span span, const char *text);
/* False for an empty span. */
bool span_is_all_nul(struct span span);
bool span_has_nul(struct span span);
bool span_starts(struct span span, const char *prefix);
bool span_ends(struct span span, const char *suffix);
bool span_ends_in_any_case(struct span span, const char *suffix);
/* Where the text starts, or NULL. */
const char *span_find(struct span span, const char *text);
const char *span_find_last(struct span span, const char *text);

/* Drops the prefix or suffix if it is there, and says whether it was. */
bool span_skip(struct span *span, const char *prefix);
bool span_drop(struct span *span, const char *suffix);
struct span span_trim(struct span span);
/* Without the byte order mark of UTF-8. */
struct span span_without_bom(struct span span);

/* Takes what stands before the first separator, or everything, out of *rest. */
struct span span_cut(struct span *rest, char separator);
/*
 * Takes the next line, without its LF, CRLF or CR, and without a byte order mark, which any line
 * may have where files were joined. False when nothing is left.
 */
bool span_next_line(struct span *rest, struct span *line);

/* The whole span must be the number: decimal digits that fit, or a finite real. */
bool span_to_u64(struct span span, uint64_t *value);
bool span_to_real(struct span span, double *value);

/* With a NUL after it. */
char *span_copy(struct pool *pool, struct span span);
