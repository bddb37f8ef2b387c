/* Reading an input line by line, in memory that does not grow with the file. */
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

/* It lives in the pool. NULL, with an error, if the input cannot be opened. */
struct line_reader *lines_open(struct pool *pool, struct input *input);
/* Takes the next line in hand. False at the end of the file, or if `failed` is set. */
bool lines_next(struct line_reader *lines);

/*
 * Blocks that a crash left unwritten read as NUL bytes, and can swallow whole rows unseen. False,
 * with an error, if the line has such a hole. lines_next() checks this itself. NUL bytes that end
 * the file pass, since the rows above are sound, and the reader must take them as a cut.
 */
bool check_line_has_no_hole(struct log *log, struct place place, struct span line, bool is_whole);

static inline struct place lines_place(const struct line_reader *lines)
{
	return at_line(lines->input->name, lines->number);
}
