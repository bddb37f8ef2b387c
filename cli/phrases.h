/* Small aids for putting phrases together. */
#pragma once

#include "base/text.h"

/* What is shown for a range or mark that its program gave no name. */
#define NO_LABEL "(no label)"

static inline const char *or_fallback(const char *text, const char *fallback)
{
	return text ? text : fallback;
}

/* Appends an item to a list, after the separator unless it is the first. */
static inline void append_listed(struct text *list, const char *separator, const char *item)
{
	if (list->size)
		text_printf(list, "%s", separator);
	text_printf(list, "%s", item);
}

/* A copy that starts with a capital, if it starts with an ASCII letter. */
static inline char *capitalised(struct pool *pool, const char *text)
{
	char *copy = span_copy(pool, span_of(text));

	if (copy[0] >= 'a' && copy[0] <= 'z')
		copy[0] = (char)(copy[0] - 'a' + 'A');
	return copy;
}
