/* The buffer holds one line and what was read beyond it, and is topped up when that runs out. */
#include "io/lines.h"

#include "base/bounds.h"

enum {
	STEP_BYTES = 256 * 1024
};

struct line_reader *lines_open(struct pool *pool, struct input *input)
{
	if (!input_open(input))
		return NULL;

	struct line_reader *lines = pool_make(pool, struct line_reader);

	lines->input = input;
	lines->buffer = pool_array(pool, char, MAX_ROW_BYTES + STEP_BYTES);
	lines->unread = (struct span){ lines->buffer, 0 };
	return lines;
}

struct line_reader *lines_open_whole(struct pool *pool, struct input *input, size_t limit)
{
	struct line_reader *lines = pool_make(pool, struct line_reader);

	lines->input = input;
	lines->input_has_ended = true;
	return input_read_all(input, limit, &lines->unread) ? lines : NULL;
}

static bool top_up(struct line_reader *lines)
{
	struct input *input = lines->input;
	const size_t kept = lines->unread.size;

	if (kept > MAX_ROW_BYTES)
		return refuse(input->log, PROBLEM_TOO_LARGE,
			      at_line(input->name, lines->number + 1),
			      "the line is longer than the limit of %d MiB", MAX_ROW_BYTES / MIB);
	memmove(lines->buffer, lines->unread.at, kept);

	const size_t added = input_read(input, lines->buffer + kept, STEP_BYTES);

	lines->unread = (struct span){ lines->buffer, kept + added };
	lines->input_has_ended = added < STEP_BYTES;
	input_log_progress(input);
	return !lines->input_has_ended || input_ended_well(input);
}

/*
 * Blocks that a crash left unwritten read as NUL bytes, and can swallow whole rows unseen. Those
 * that end the file pass, since the rows above are sound.
 */
static bool check_no_hole(const struct line_reader *lines)
{
	const struct span from_nul =
		span_after(lines->text, strnlen(lines->text.at, lines->text.size));
	const bool ends_the_file = !lines->is_whole && span_is_all_nul(from_nul);

	if (!from_nul.size || ends_the_file)
		return true;
	return refuse(lines->input->log, PROBLEM_CUT_FILE, lines_place(lines),
		      "NUL bytes stand in place of some text, as after a crash or a broken copy");
}

bool lines_next(struct line_reader *lines)
{
	while (!lines->failed) {
		struct span rest = lines->unread;
		const bool has_line = span_next_line(&rest, &lines->text);

		/* A line that ends with the buffer may go on, if only with the LF after its CR. */
		if (!rest.size && !lines->input_has_ended) {
			lines->failed = !top_up(lines);
			continue;
		}
		if (!has_line)
			return false;
		lines->is_whole = span_end(lines->text) != rest.at;
		lines->unread = rest;
		lines->number++;
		lines->failed = !check_no_hole(lines);
		return !lines->failed;
	}
	return false;
}
