/* Laying text out for a terminal. */
#pragma once

#include "layout/grid.h"
#include "output.h"

/* In columns. */
size_t display_width(struct span text);
/* The longest start of the text that is no wider than this. */
struct span display_prefix(struct span text, size_t width);

/* The escape sequence that starts a style, or NULL for none. */
const char *style_sequence(const struct output *output, enum style style);
/* Wraps at spaces. The first line starts with `lead`, and the others with as many spaces. */
void print_wrapped(struct output *output, const char *lead, const char *text, enum style style);
/* Fits it to the output's width in the way that the grid asks for. In text_grid.c. */
void print_grid(struct output *output, const struct grid *grid);
