/* Each question opens the file anew, so that whoever reads it later starts at its start. */
#include "io/search.h"

#include <zlib.h>

#include "base/bounds.h"

enum {
	PIECE_BYTES = 256 * 1024
};

/* It is closed with the pool, and its faults are told to nobody. NULL if it cannot be opened. */
static struct input *open_again(struct pool *pool, const struct input *input)
{
	struct log *unheard = pool_make(pool, struct log);
	struct input *again = pool_make(pool, struct input);

	unheard->pool = pool;
	*again = (struct input){ .name = input->name, .log = unheard, .given_fd = -1 };
	return input_can_reopen(input) && input_open(again) ? again : NULL;
}

bool input_contains(struct input *input, const char *text)
{
	struct span whole;

	if (!input_can_reopen(input))
		return input_read_all(input, MAX_TEXT_BYTES, &whole) && span_find(whole, text);

	SCRATCH_POOL(scratch, input->log->pool);
	struct input *again = open_again(scratch, input);
	/* The end of each piece goes before the next, since the text may lie across both. */
	const size_t overlap = strlen(text);
	char *bytes = pool_alloc(scratch, overlap + PIECE_BYTES, 1);

	for (size_t total = 0; again && total <= MAX_TEXT_BYTES; total += PIECE_BYTES) {
		const size_t size = input_read(again, bytes + overlap, PIECE_BYTES);

		if (span_find((struct span){ bytes, overlap + size }, text))
			return true;
		if (size < PIECE_BYTES)
			break;
		memcpy(bytes, bytes + PIECE_BYTES, overlap);
	}
	return false;
}

static struct span next_piece(struct input *input, char *bytes)
{
	return (struct span){ bytes, input_read(input, bytes, PIECE_BYTES) };
}

bool inputs_are_equal(const struct input *first, const struct input *second)
{
	SCRATCH_POOL(scratch, first->log->pool);
	struct input *a = open_again(scratch, first), *b = open_again(scratch, second);
	char *a_bytes = pool_alloc(scratch, PIECE_BYTES, 1);
	char *b_bytes = pool_alloc(scratch, PIECE_BYTES, 1);

	while (a && b) {
		const struct span piece = next_piece(a, a_bytes);

		if (!span_equal(piece, next_piece(b, b_bytes)))
			break;
		if (piece.size < PIECE_BYTES)
			return input_ended_well(a) && input_ended_well(b);
	}
	return false;
}

/* The low half is a CRC, and the high half counts the bytes. */
static uint64_t extend_checksum(uint64_t checksum, struct span bytes)
{
	const uLong crc = crc32_z((uint32_t)checksum, (const Bytef *)bytes.at, bytes.size);

	return ((checksum >> 32) + bytes.size) << 32 | crc;
}

uint64_t checksum_of(struct span bytes)
{
	return extend_checksum(0, bytes);
}

uint64_t input_checksum(const struct input *input)
{
	SCRATCH_POOL(scratch, input->log->pool);
	struct input *again = open_again(scratch, input);
	char *bytes = pool_alloc(scratch, PIECE_BYTES, 1);
	uint64_t checksum = 0;

	for (struct span piece; again && (piece = next_piece(again, bytes)).size;)
		checksum = extend_checksum(checksum, piece);
	return checksum;
}
