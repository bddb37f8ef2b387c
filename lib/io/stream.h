/*
 * The bytes behind a descriptor, unpacked if they are gzipped, and without the byte order mark that
 * some editors put first. Only stream_new() allocates from a pool, so any one thread may read.
 */
#pragma once

#include <stdint.h>

#include "base/span.h"

enum stream_fault {
	STREAM_SOUND,
	STREAM_UNREADABLE, /* stream_errno() says why */
	STREAM_CUT,
	STREAM_DAMAGED,
	STREAM_OVERLONG /* something that is not gzip follows the gzip data */
};

struct stream;

/* It lives in the pool, and reads from where the descriptor stands. The caller closes that. */
struct stream *stream_new(struct pool *pool, int fd);
bool stream_is_gzip(const struct stream *stream);
bool stream_has_byte_order_mark(const struct stream *stream);

/* Short only at the end or after a fault, and then it has all that came before the fault. */
size_t stream_read(struct stream *stream, char *buffer, size_t size);
/* Has the next reads start with these bytes, which must last, since a pipe cannot go back. */
void stream_unread(struct stream *stream, struct span bytes);

enum stream_fault stream_fault(const struct stream *stream);
int stream_errno(const struct stream *stream);
/* How many bytes have been taken from the descriptor. */
uint64_t stream_position(const struct stream *stream);
