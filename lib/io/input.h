/* The bytes of one input file, unpacked if they are gzipped. */
#pragma once

#include <sys/stat.h>

#include "base/log.h"

enum {
	INPUT_HEAD_BYTES = 32 * 1024,
	INPUT_LONG_HEAD_BYTES = 4 * 1024 * 1024
};

struct input {
	const char *name;
	const char *folder; /* as a real path, so that two can be compared */
	struct log *log;    /* which is told why a function fails, and whose pool holds the input */
	int given_fd;       /* for standard input and memory; else -1 */

	/* Known after input_peek(). */
	struct stat status;
	bool gzipped;
	bool has_byte_order_mark; /* which is not among the bytes that are read */
	struct span head;         /* the first INPUT_HEAD_BYTES, or all of a shorter file */

	/* While it is open. */
	struct stream *stream;
	struct pool *stream_pool;
	struct span whole; /* after input_read_all() */
};

/* "-" is standard input. Nothing is opened yet. */
struct input *input_from_path(struct log *log, const char *path);
/* The bytes are copied. NULL, with an error, if they cannot be. */
struct input *input_from_memory(struct log *log, const char *name, struct span bytes);

/*
 * Fills in status and head. Like the functions below, it logs why it fails. The head then has what
 * could be read, and is NULL if the file could not even be opened.
 */
bool input_peek(struct input *input);
/* The first INPUT_LONG_HEAD_BYTES, which stay in memory until input_close(). */
bool input_peek_further(struct input *input, struct span *start);
/* The whole file, which stays in memory until input_close(). */
bool input_read_all(struct input *input, size_t limit, struct span *bytes);
/* A descriptor, owned by the pool, from which the file can be mapped; or -1. */
int input_seekable(struct pool *pool, struct input *input);

/* After input_peek(): false for a pipe, say, whose bytes can be read only once. */
bool input_can_reopen(const struct input *input);

/* Reading from the start, piece by piece. */
bool input_open(struct input *input);
/* Short only at the end or on an error. It uses no log or pool, so any thread may call it. */
size_t input_read(struct input *input, char *buffer, size_t size);
/* After a short read: false if that was an error. */
bool input_ended_well(struct input *input);
/* Reads on to the end. False unless the file ends well, and within the limit. */
bool input_skip_rest(struct input *input, size_t size_so_far, size_t limit);
/* False if the file is too large. It reads nothing away, so any pipe passes. */
bool input_check_size(struct input *input, size_t limit);
/* How much of the file on disk has been read. */
uint64_t input_position(const struct input *input);
void input_log_progress(const struct input *input);
void input_close(struct input *input);

/* The file's name without its folder and any ".gz". */
struct span input_plain_name(const struct input *input);
/* The same without its ending too. */
struct span input_stem(const struct input *input);
/* A ".gz" after the ending makes no difference. */
bool input_has_ending(const struct input *input, const char *ending);
