/* An input as a source of JSON, held to the same limit as a file that is read whole. */
#include "io/json_input.h"

#include "base/bounds.h"

struct feed {
	struct input *input;
	size_t size; /* of all the pieces so far */
	bool has_checked_size, is_refused;
};

static size_t read_piece(void *context, char *buffer, size_t room)
{
	struct feed *feed = context;
	struct input *input = feed->input;
	const bool is_in_long_value = room > JSON_PIECE_BYTES;

	/* Checking means unpacking twice, so it waits until gzip data threatens to fill memory. */
	if (!feed->has_checked_size && (!input->gzipped || is_in_long_value)) {
		feed->has_checked_size = true;
		feed->is_refused = !input_check_size(input, MAX_TEXT_BYTES);
	}
	if (feed->is_refused)
		return 0;

	/* One byte over the limit is enough to refuse the file, and a short piece is the last. */
	const size_t size = input_read(input, buffer, MIN(room, MAX_TEXT_BYTES + 1 - feed->size));

	feed->size += size;
	input_log_progress(input);
	return size;
}

static bool check_rest(void *context)
{
	const struct feed *feed = context;

	return !feed->is_refused && input_skip_rest(feed->input, feed->size, MAX_TEXT_BYTES);
}

const struct json *json_input_parse(struct pool *pool, struct input *input)
{
	struct feed feed = { .input = input };
	const struct json_source source = {
		.file = input->name, .read = read_piece, .check = check_rest, .context = &feed
	};

	return input_open(input) ? json_parse_long(pool, input->log, &source) : NULL;
}
