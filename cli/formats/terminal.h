/* Laying text out for a terminal. */
#pragma once

#include "layout/grid.h"
#include "output.h"

/* In columns. */
size_t display_width(struct span text);
/* The longest start of the text that is no wider than this. */
struct span display_prefix(struct span text, size_t width);

#define END_STYLE "\033[0m"

/* The escape sequence that starts a style, or NULL for none. */
const char *style_sequence(const struct output *output, enum style style);
/*
 * GitHub's runner obeys a line of the log that starts with "::", after any kind of space. This says
 * where those colons are, or gives NULL. Whoever lets users' text start a line must ask.
 */
const char *runner_command_in(struct span line);
/* The line, with a backslash before any such colons. */
struct span inert_line(struct pool *pool, struct span line);

static inline const char *inert_string(struct pool *pool, const char *line)
{
	return inert_line(pool, span_of(line)).at;
}

/* Wraps at spaces. The first line starts with `lead`, and the others with as many spaces. */
void print_wrapped(struct pool *pool, struct output *output, const char *lead, const char *text,
		   enum style style);
/* Fits it to the output's width in the way that the grid asks for. In text_grid.c. */
void print_grid(struct output *output, const struct grid *grid);
