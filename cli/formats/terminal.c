/*
 * Measuring, colouring and wrapping UTF-8 text, in which a character takes 0, 1 or 2 columns.
 * libunistring knows the widths. wcwidth() would need a UTF-8 locale, which boards often lack.
 */
#include "formats/terminal.h"

#include <unictype.h>
#include <unistr.h>
#include <uniwidth.h>

/* Takes one character off the text, and gives its width. A byte that is not UTF-8 is one wide. */
static size_t take_character(struct span *text)
{
	const ucs4_t last_ascii = 0x7f;
	ucs4_t character = (unsigned char)*text->at;
	int size = 1;
	int width = 1;

	if (character > last_ascii) {
		size = u8_mbtoucr(&character, (const uint8_t *)text->at, text->size);
		width = uc_width(character, "UTF-8");
	}
	/* Each fails with a negative number. */
	if (size < 0)
		size = 1;
	if (width < 0)
		width = 1;
	*text = span_between(text->at + size, span_end(*text));
	return (size_t)width;
}

size_t display_width(struct span text)
{
	size_t width = 0;

	while (text.size)
		width += take_character(&text);
	return width;
}

struct span display_prefix(struct span text, size_t width)
{
	struct span rest = text;

	for (size_t used = 0; rest.size;) {
		const char *before = rest.at;

		used += take_character(&rest);
		if (used > width)
			return span_between(text.at, before);
	}
	return text;
}

const char *style_sequence(const struct output *output, enum style style)
{
	static const char *const sequences[STYLE_COUNT] = {
		[STYLE_STRONG] = "\033[1m",
		[STYLE_DIM] = "\033[2m",
		[STYLE_BAD] = "\033[1;31m",
		[STYLE_GOOD] = "\033[1;32m",
	};

	if (!output->color)
		return NULL;
	return sequences[style];
}

/* The size of the colour, space or invisible character that the text starts with; or 0. */
static size_t blank_size(struct span text)
{
	static const char *const unbreakable_spaces[] = { "\u00a0", "\u2007", "\u202f" };
	ucs4_t character;

	if (!text.size)
		return 0;
	if (span_starts(text, "\033["))
		return span_cut(&text, 'm').size + 1;
	array_each(space, unbreakable_spaces)
		if (span_starts(text, *space))
			return strlen(*space);

	const int size = u8_mbtoucr(&character, (const uint8_t *)text.at, text.size);
	const bool is_blank = uc_is_space(character) || !uc_width(character, "UTF-8");

	return size > 0 && is_blank ? (size_t)size : 0;
}

const char *runner_command_in(struct span line)
{
	for (size_t size; (size = blank_size(line));)
		line = span_after(line, MIN(size, line.size));
	return span_skip(&line, "::") ? line.at - strlen("::") : NULL;
}

struct span inert_line(struct pool *pool, struct span line)
{
	const char *colons = runner_command_in(line);

	if (!colons)
		return line;
	return span_of(pool_printf(pool, "%.*s\\%.*s", (int)(colons - line.at), line.at,
				   (int)(span_end(line) - colons), colons));
}

/* As many whole words as fit the width, or else the part of the first word that does. */
static struct span first_line(struct span text, size_t width)
{
	const struct span fitting = display_prefix(text, width);

	if (fitting.size == text.size)
		return text;

	/* One byte more, since a word may end just at the edge. */
	const char *space = span_find_last((struct span){ text.at, fitting.size + 1 }, " ");

	if (!space)
		return fitting;
	return span_between(text.at, space);
}

void print_wrapped(struct pool *pool, struct output *output, const char *lead, const char *text,
		   enum style style)
{
	const char *start_style = or_empty(style_sequence(output, style));
	const char *end_style = *start_style ? END_STYLE : "";
	const size_t indent = strlen(lead);
	struct span rest = span_trim(span_of(text));

	while (rest.size) {
		/* A backslash takes a column too. */
		const size_t room = output->width - indent - (runner_command_in(rest) ? 1 : 0);
		const struct span line = first_line(rest, room);
		const struct span shown = inert_line(pool, line);

		fprintf(output->file, "%-*s%s%.*s%s\n", (int)indent, lead, start_style,
			(int)shown.size, shown.at, end_style);
		rest = span_trim(span_between(span_end(line), span_end(rest)));
		lead = "";
	}
}
