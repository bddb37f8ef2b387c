/* Reading an input line by line. */
#pragma once

#include "io/input.h"

struct line_reader {
	/* The line in hand, good until the next. It has no line end and no byte order mark. */
	struct span text;
	uint64_t number;
	bool is_whole; /* false for a last line without a line end, which may have been cut */
	bool failed;   /* an error has said why */

	struct input *input;
	char *buffer;
	struct span unread; /* in the buffer */
	bool input_has_ended;
};

/*
 * It lives in the pool, in memory that does not grow with the file. NULL, with an error, if the
 * input cannot be opened.
 */
struct line_reader *lines_open(struct pool *pool, struct input *input);
/* The same, but it reads the whole file at once, so every line is good until input_close(). */
struct line_reader *lines_open_whole(struct pool *pool, struct input *input, size_t limit);
/*
 * Takes the next line in hand. False at the end of the file, or if `failed` is set. NUL bytes are
 * an error unless they end the file, where the reader must take them as a cut.
 */
bool lines_next(struct line_reader *lines);

static inline struct place lines_place(const struct line_reader *lines)
{
	return at_line(lines->input->name, lines->number);
}
