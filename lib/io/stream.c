/*
 * A gzip file is one or more members, end to end. zlib's gzread() would do all of this, but it
 * drops without a word whatever follows the last member, such as rows that were appended later.
 */
#include "io/stream.h"

#include <errno.h>
#include <limits.h>
#include <unistd.h>
#include <zlib.h>

#define GZIP_MAGIC "\x1f\x8b"

enum {
	MAGIC_BYTES = 2,
	BYTE_ORDER_MARK_BYTES = 3,
	PACKED_BUFFER_BYTES = 64 * 1024,
	GZIP_WINDOW_BITS = 16 + MAX_WBITS /* zlib's way to ask for a gzip header */
};

struct stream {
	int fd;
	uint64_t position;
	bool has_ended; /* the descriptor has no more to give */
	enum stream_fault fault;
	int error;

	char magic[MAGIC_BYTES];
	char opening[BYTE_ORDER_MARK_BYTES];
	bool has_byte_order_mark;
	struct span unread; /* comes before all else */

	char *packed; /* the buffer of `zlib`; NULL for a plain file */
	z_stream zlib;
	bool is_between_members;
};

static void fail_with_errno(struct stream *stream, int error)
{
	stream->fault = STREAM_UNREADABLE;
	stream->error = error;
}

static size_t read_descriptor(struct stream *stream, char *buffer, size_t size)
{
	size_t done = 0;

	while (done < size && !stream->has_ended) {
		const ssize_t got = read(stream->fd, buffer + done, size - done);

		if (got < 0 && errno == EINTR)
			continue;
		if (got < 0)
			fail_with_errno(stream, errno);
		if (got <= 0)
			stream->has_ended = true;
		else
			done += (size_t)got;
	}
	stream->position += done;
	return done;
}

/* False if the file has no more. */
static bool has_packed_bytes(struct stream *stream)
{
	z_stream *zlib = &stream->zlib;

	if (!zlib->avail_in) {
		zlib->next_in = (Bytef *)stream->packed;
		zlib->avail_in = (uInt)read_descriptor(stream, stream->packed, PACKED_BUFFER_BYTES);
	}
	return zlib->avail_in > 0;
}

/* Passes over padding, which holds nothing. False if no member follows. */
static bool start_next_member(struct stream *stream)
{
	z_stream *zlib = &stream->zlib;

	for (; has_packed_bytes(stream); zlib->next_in++, zlib->avail_in--) {
		const char next = (char)*zlib->next_in;
		const bool is_padding = next == '\0' || next == '\r' || next == '\n';

		if (is_padding)
			continue;
		if (next != GZIP_MAGIC[0]) {
			stream->fault = STREAM_OVERLONG;
			return false;
		}
		inflateReset(zlib);
		stream->is_between_members = false;
		return true;
	}
	return false;
}

static void unpack_some(struct stream *stream)
{
	const bool has_input = has_packed_bytes(stream);

	if (stream->fault)
		return;

	const int result = inflate(&stream->zlib, Z_NO_FLUSH);

	if (result == Z_STREAM_END)
		stream->is_between_members = true;
	else if (result == Z_MEM_ERROR)
		fail_with_errno(stream, ENOMEM);
	else if (result != Z_OK)
		stream->fault = has_input ? STREAM_DAMAGED : STREAM_CUT;
}

static size_t unpack(struct stream *stream, char *buffer, size_t size)
{
	z_stream *zlib = &stream->zlib;

	zlib->next_out = (Bytef *)buffer;
	zlib->avail_out = (uInt)MIN(size, UINT_MAX);
	while (zlib->avail_out && !stream->fault) {
		if (stream->is_between_members && !start_next_member(stream))
			break;
		unpack_some(stream);
	}
	return (size_t)((char *)zlib->next_out - buffer);
}

static void end_zlib(void *zlib)
{
	inflateEnd(zlib);
}

static void start_unpacking(struct pool *pool, struct stream *stream)
{
	stream->packed = pool_array(pool, char, PACKED_BUFFER_BYTES);
	stream->zlib.next_in = (Bytef *)stream->magic;
	stream->zlib.avail_in = MAGIC_BYTES;
	if (inflateInit2(&stream->zlib, GZIP_WINDOW_BITS) != Z_OK)
		pool_out_of_memory(pool);
	pool_defer(pool, end_zlib, &stream->zlib);
}

static void skip_byte_order_mark(struct stream *stream)
{
	const struct span opening = { stream->opening, stream_read(stream, stream->opening,
								   sizeof stream->opening) };

	stream->unread = span_without_bom(opening);
	stream->has_byte_order_mark = stream->unread.size < opening.size;
}

struct stream *stream_new(struct pool *pool, int fd)
{
	struct stream *stream = pool_make(pool, struct stream);

	stream->fd = fd;

	const struct span start = { stream->magic,
				    read_descriptor(stream, stream->magic, MAGIC_BYTES) };

	if (span_is(start, GZIP_MAGIC))
		start_unpacking(pool, stream);
	else
		stream->unread = start;
	skip_byte_order_mark(stream);
	return stream;
}

bool stream_has_byte_order_mark(const struct stream *stream)
{
	return stream->has_byte_order_mark;
}

bool stream_is_gzip(const struct stream *stream)
{
	return stream->packed != NULL;
}

size_t stream_read(struct stream *stream, char *buffer, size_t size)
{
	const size_t replayed = MIN(size, stream->unread.size);

	if (replayed) {
		memcpy(buffer, stream->unread.at, replayed);
		stream->unread = span_after(stream->unread, replayed);
	}
	if (stream_is_gzip(stream))
		return replayed + unpack(stream, buffer + replayed, size - replayed);
	return replayed + read_descriptor(stream, buffer + replayed, size - replayed);
}

void stream_unread(struct stream *stream, struct span bytes)
{
	stream->unread = bytes;
}

enum stream_fault stream_fault(const struct stream *stream)
{
	return stream->fault;
}

int stream_errno(const struct stream *stream)
{
	return stream->error;
}

uint64_t stream_position(const struct stream *stream)
{
	return stream->position;
}
