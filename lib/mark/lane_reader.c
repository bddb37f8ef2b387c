/* It reads rather than maps, so memory stays fixed and a file that shrinks raises no signal. */
#include "lane_reader.h"

#include <sys/param.h>
#include <unistd.h>

/* Beyond any real file, and low enough that no offset within a chunk overflows. */
#define HIGHEST_OFFSET (INT64_MAX / 2)

bool journal_source_fail(struct journal_source *source, enum journal_fault fault)
{
	source->fault = fault;
	return false;
}

static bool read_at(struct journal_source *source, uint64_t offset, void *bytes, size_t size)
{
	if (offset > HIGHEST_OFFSET)
		return journal_source_fail(source, JOURNAL_DAMAGED);

	const ssize_t got = pread(source->fd, bytes, size, (off_t)offset);

	if (got < 0)
		return journal_source_fail(source, JOURNAL_UNREADABLE);
	return (size_t)got == size || journal_source_fail(source, JOURNAL_CUT);
}

bool journal_source_open(struct journal_source *source, int fd)
{
	const struct journal_head *head = &source->head;

	source->fd = fd;
	if (!read_at(source, 0, &source->head, sizeof source->head))
		return false;
	if (head->version != JOURNAL_VERSION)
		return journal_source_fail(source, JOURNAL_OTHER_VERSION);

	const bool holds_whole_records = head->chunk_bytes > sizeof(struct chunk_head) &&
					 head->chunk_bytes % sizeof(struct record) == 0;

	if (!holds_whole_records || !head->lane_count || head->lane_count > MOST_LANES)
		return journal_source_fail(source, JOURNAL_DAMAGED);
	return true;
}

bool lane_catch_up(struct journal_source *source, struct lane_reader *lane, uint32_t number)
{
	const uint64_t head = sizeof(struct journal_head) + number * sizeof(struct lane_head);

	/* The size first: only if that is not 0 is the first chunk sure to be set. */
	if (!read_at(source, head + offsetof(struct lane_head, size), &lane->size,
		     sizeof lane->size))
		return false;
	if (lane->position || !lane->size)
		return true;
	return read_at(source, head + offsetof(struct lane_head, first_chunk), &lane->chunk,
		       sizeof lane->chunk);
}

static bool enter_next_chunk(struct journal_source *source, struct lane_reader *lane)
{
	struct chunk_head head;

	if (!read_at(source, lane->chunk, &head, sizeof head))
		return false;
	/* This also rules out a chain that runs in a circle. */
	if (head.next_chunk < lane->chunk + source->head.chunk_bytes)
		return journal_source_fail(source, JOURNAL_DAMAGED);
	lane->chunk = head.next_chunk;
	lane->chunk_end = 0;
	return true;
}

size_t lane_read(struct journal_source *source, struct lane_reader *lane, void *bytes, size_t most)
{
	const size_t data_bytes = source->head.chunk_bytes - sizeof(struct chunk_head);

	if (source->fault || lane->position >= lane->size)
		return 0;
	if (lane->chunk_end == data_bytes && !enter_next_chunk(source, lane))
		return 0;
	if (!lane->chunk || lane->chunk > HIGHEST_OFFSET)
		return journal_source_fail(source, JOURNAL_DAMAGED);

	const size_t most_in_chunk = MIN(most, data_bytes - lane->chunk_end);
	const size_t size = (size_t)MIN(most_in_chunk, lane->size - lane->position);

	if (!read_at(source, lane->chunk + sizeof(struct chunk_head) + lane->chunk_end, bytes,
		     size))
		return 0;
	lane->chunk_end += (uint32_t)size;
	lane->position += size;
	return size;
}
