/* Building text, and making users' bytes safe to show. */
#pragma once

#include "base/span.h"

/* A growing string. Zeroed with its pool set, it is empty. */
struct text {
	struct pool *pool;
	char *at;
	size_t size, capacity;
};

void text_append(struct text *text, struct span span);
void text_printf(struct text *text, const char *format, ...) PRINTF_LIKE(2, 3);
/* Room for at least size more bytes, at the end. The caller adds what it puts there to `size`. */
char *text_reserve(struct text *text, size_t size);

static inline const char *text_string(const struct text *text)
{
	return or_empty(text->at);
}

static inline struct span text_span(const struct text *text)
{
	return (struct span){ text_string(text), text->size };
}

/*
 * Valid UTF-8 with no control character but tab. Every other byte becomes \xNN, so two names
 * that differ stay different. So does the first # of a command to a CI runner, such as ##[error].
 * clean_string() gives back its argument if that is clean already.
 */
const char *clean_span(struct pool *pool, struct span span);
const char *clean_string(struct pool *pool, const char *string);

/* "a, b, c", or the first few and a count of the rest. */
const char *join_names(struct pool *pool, const string_vec *names);

/* The text as one word of a shell's command, for advice that users will paste. */
const char *shell_word(struct pool *pool, const char *text);

static inline const char *plural(uint64_t count, const char *one, const char *many)
{
	return count == 1 ? one : many;
}
