/* What is printable is what XML allows, less the controls, so clean text is safe in any output. */
#include "base/text.h"

#include <libxml/chvalid.h>
#include <unistr.h>

enum {
	NAMES_SHOWN = 4,
	FIRST_AFTER_CONTROLS = 0xa0 /* of the characters beyond ASCII */
};

char *text_reserve(struct text *text, size_t size)
{
	if (text->capacity - text->size <= size) {
		const size_t capacity = MAX(text->size + size + 1, 2 * text->capacity);

		text->at = pool_resize(text->pool, text->at, capacity, 1);
		text->capacity = capacity;
	}
	return text->at + text->size;
}

void text_append(struct text *text, struct span span)
{
	char *end = text_reserve(text, span.size);

	if (span.size)
		memcpy(end, span.at, span.size);
	end[span.size] = '\0';
	text->size += span.size;
}

void text_printf(struct text *text, const char *format, ...)
{
	va_list arguments;

	va_start(arguments, format);
	char *part = pool_vprintf(text->pool, format, arguments);
	va_end(arguments);
	text_append(text, span_of(part));
	pool_release(part);
}

/* Line separators, and the controls that reverse the direction of what follows. */
static bool steers_layout(ucs4_t c)
{
	return (c >= 0x2028 && c <= 0x202e) || (c >= 0x2066 && c <= 0x2069);
}

/* The runners of GitHub, Azure and TeamCity obey these, wherever they stand in a line of the log.
 */
static bool starts_runner_command(struct span span)
{
	return span_skip(&span, "##") && (span_starts(span, "[") || span_starts(span, "vso[") ||
					  span_starts(span, "teamcity["));
}

/* The size of the printable character that the span starts with, or 0. */
static size_t printable_size(struct span span)
{
	if (span.at[0] == '#')
		return starts_runner_command(span) ? 0 : 1;
	if ((span.at[0] >= ' ' && span.at[0] <= '~') || span.at[0] == '\t')
		return 1;

	ucs4_t c;
	const int size = u8_mbtoucr(&c, (const uint8_t *)span.at, span.size);

	if (size < 0 || c < FIRST_AFTER_CONTROLS || !xmlIsCharQ(c) || steers_layout(c))
		return 0;
	return (size_t)size;
}

static size_t printable_prefix(struct span span)
{
	size_t done = 0;

	while (done < span.size) {
		const size_t size = printable_size(span_after(span, done));

		if (!size)
			break;
		done += size;
	}
	return done;
}

const char *clean_span(struct pool *pool, struct span span)
{
	struct text clean = { .pool = pool };

	while (span.size) {
		const size_t size = printable_prefix(span);

		text_append(&clean, (struct span){ span.at, size });
		if (size == span.size)
			break;
		text_printf(&clean, "\\x%02x", (unsigned char)span.at[size]);
		span = span_after(span, size + 1);
	}
	return text_string(&clean);
}

const char *clean_string(struct pool *pool, const char *string)
{
	const struct span span = span_of(string);

	if (printable_prefix(span) == span.size)
		return string;
	return clean_span(pool, span);
}

const char *join_names(struct pool *pool, const string_vec *names)
{
	struct text list = { .pool = pool };

	for (size_t i = 0; i < MIN(names->count, NAMES_SHOWN); i++)
		text_printf(&list, "%s%s", i ? ", " : "", names->items[i]);
	if (names->count > NAMES_SHOWN)
		text_printf(&list, " and %zu more", names->count - NAMES_SHOWN);
	return text_string(&list);
}

const char *shell_word(struct pool *pool, const char *text)
{
	struct text quoted = { .pool = pool };
	bool is_plain = *text != '\0';

	for (const char *at = text; *at; at++) {
		is_plain &= is_letter(*at) || is_digit(*at) || strchr("/._-+,:@", *at);
		text_append(&quoted, *at == '\'' ? span_of("'\\''") : (struct span){ at, 1 });
	}
	return is_plain ? text : pool_printf(pool, "'%s'", text_string(&quoted));
}
