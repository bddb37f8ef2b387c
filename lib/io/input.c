/*
 * A regular file is closed after a peek and opened again later. A pipe cannot be, so it stays open
 * and replays its head.
 */
#include "io/input.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include "base/bounds.h"
#include "io/folder.h"
#include "io/stream.h"

enum {
	STEP_BYTES = 256 * 1024,
	NO_DESCRIPTOR = -1
};

static void close_descriptor(void *descriptor)
{
	if (*(int *)descriptor >= 0)
		close(*(int *)descriptor);
}

/* A place for a descriptor, which the pool will close. It comes first, so that none can leak. */
static int *descriptor_in(struct pool *pool)
{
	int *descriptor = pool_make(pool, int);

	*descriptor = NO_DESCRIPTOR;
	return pool_defer(pool, close_descriptor, descriptor);
}

static bool refuse_errno(const struct input *input, int error)
{
	char buffer[128];

	if (error == ENOMEM)
		pool_out_of_memory(input->log->pool);
	return refuse(input->log, PROBLEM_CANNOT_READ, at_file(input->name), "cannot be read: %s",
		      strerror_r(error, buffer, sizeof buffer));
}

static bool write_all(int fd, struct span bytes)
{
	while (bytes.size) {
		const ssize_t written = write(fd, bytes.at, bytes.size);

		if (written < 0)
			return false;
		bytes = span_after(bytes, (size_t)written);
	}
	return true;
}

static struct input *input_new(struct log *log, const char *name, const char *folder, int fd)
{
	struct input *input = pool_make(log->pool, struct input);
	const char *real = folder_real_path(log->pool, folder);

	*input = (struct input){ .name = span_copy(log->pool, span_of(name)),
				 .folder = real ? real : folder,
				 .log = log,
				 .given_fd = fd };
	return input;
}

struct input *input_from_path(struct log *log, const char *path)
{
	if (same_text(path, "-"))
		return input_new(log, "standard input", ".", STDIN_FILENO);

	return input_new(log, path, folder_of(log->pool, path), NO_DESCRIPTOR);
}

struct input *input_from_memory(struct log *log, const char *name, struct span bytes)
{
	int *fd = descriptor_in(log->pool);
	struct input *input = input_new(log, name, ".", NO_DESCRIPTOR);

	*fd = memfd_create("prof-report", MFD_CLOEXEC);
	if (*fd < 0 || !write_all(*fd, bytes) || lseek(*fd, 0, SEEK_SET) < 0) {
		refuse_errno(input, errno);
		return NULL;
	}
	input->given_fd = *fd;
	return input;
}

bool input_can_reopen(const struct input *input)
{
	return input->given_fd < 0 && S_ISREG(input->status.st_mode);
}

bool input_open(struct input *input)
{
	if (input->stream)
		return true;

	struct pool *pool = pool_child(input->log->pool);
	int *fd = descriptor_in(pool);

	if (input->given_fd < 0)
		*fd = open(input->name, O_RDONLY | O_CLOEXEC | O_NOCTTY);
	else
		*fd = fcntl(input->given_fd, F_DUPFD_CLOEXEC, 0);
	if (*fd < 0 || fstat(*fd, &input->status))
		return refuse_errno(input, errno);
	input->stream = stream_new(pool, *fd);
	input->stream_pool = pool;
	return true;
}

void input_close(struct input *input)
{
	if (input->stream)
		pool_free(input->stream_pool);
	input->stream = NULL;
	input->whole = (struct span){ NULL, 0 };
}

size_t input_read(struct input *input, char *buffer, size_t size)
{
	return stream_read(input->stream, buffer, size);
}

bool input_ended_well(struct input *input)
{
	const struct place place = at_file(input->name);

	switch (stream_fault(input->stream)) {
	case STREAM_UNREADABLE:
		return refuse_errno(input, stream_errno(input->stream));
	case STREAM_CUT:
		return refuse(input->log, PROBLEM_CUT_FILE, place, "the gzip data is cut off");
	case STREAM_DAMAGED:
		return refuse(input->log, PROBLEM_MALFORMED, place, "the gzip data is damaged");
	case STREAM_OVERLONG:
		return refuse(input->log, PROBLEM_JOINED_FILES, place,
			      "something else follows the end of the gzip data");
	default:
		return true;
	}
}

uint64_t input_position(const struct input *input)
{
	return stream_position(input->stream);
}

void input_log_progress(const struct input *input)
{
	const uint64_t size = S_ISREG(input->status.st_mode) ? (uint64_t)input->status.st_size : 0;

	log_progress(input->log, input_position(input), size);
}

/* The next read gives the same bytes again, so they must last until then. */
static struct span look_ahead(struct pool *pool, struct input *input, size_t size)
{
	char *bytes = pool_alloc(pool, size + 1, 1);
	const size_t count = input_read(input, bytes, size);
	/* A folder may hold very many short files. */
	const struct span start = { pool_resize(pool, bytes, count + 1, 1), count };

	stream_unread(input->stream, start);
	return start;
}

bool input_peek(struct input *input)
{
	if (!input_open(input))
		return false;
	input->head = look_ahead(input->log->pool, input, INPUT_HEAD_BYTES);
	input->gzipped = stream_is_gzip(input->stream);
	input->has_byte_order_mark = stream_has_byte_order_mark(input->stream);

	const bool is_sound = input->head.size == INPUT_HEAD_BYTES || input_ended_well(input);

	/* A folder may hold more files than a process may have open. */
	if (input_can_reopen(input))
		input_close(input);
	return is_sound;
}

bool input_peek_further(struct input *input, struct span *start)
{
	if (!input_open(input))
		return false;
	*start = look_ahead(input->stream_pool, input, INPUT_LONG_HEAD_BYTES);
	return start->size == INPUT_LONG_HEAD_BYTES || input_ended_well(input);
}

static bool refuse_size(const struct input *input, size_t limit)
{
	return refuse(input->log, PROBLEM_TOO_LARGE, at_file(input->name),
		      "is larger than the limit of %zu MiB for a file of its kind", limit / MIB);
}

/*
 * Copies the rest of the stream to a descriptor, or with none only sees if it is too large. `total`
 * bytes have been read before.
 */
static bool drain(struct input *input, int fd, size_t total, size_t limit)
{
	char *buffer = pool_alloc(input->stream_pool, STEP_BYTES, 1);
	size_t size;

	do {
		size = input_read(input, buffer, STEP_BYTES);
		total += size;
		if (total > limit)
			return refuse_size(input, limit);
		if (fd >= 0 && !write_all(fd, (struct span){ buffer, size }))
			return refuse_errno(input, errno);
	} while (size == STEP_BYTES);
	return input_ended_well(input);
}

bool input_skip_rest(struct input *input, size_t size_so_far, size_t limit)
{
	return drain(input, NO_DESCRIPTOR, size_so_far, limit);
}

bool input_check_size(struct input *input, size_t limit)
{
	if (!input_can_reopen(input))
		return true;
	if (!stream_is_gzip(input->stream))
		return (uint64_t)input->status.st_size <= limit || refuse_size(input, limit);

	struct input from_start = *input;

	from_start.stream = NULL;

	const bool fits = input_open(&from_start) && input_skip_rest(&from_start, 0, limit);

	input_close(&from_start);
	return fits;
}

static bool read_whole(struct input *input, size_t limit)
{
	if (!input_open(input) || !input_check_size(input, limit))
		return false;

	struct text all = { .pool = input->stream_pool };
	size_t size;

	do {
		size = input_read(input, text_reserve(&all, STEP_BYTES), STEP_BYTES);
		all.size += size;
		if (all.size > limit)
			return refuse_size(input, limit);
	} while (size == STEP_BYTES);
	if (!input_ended_well(input))
		return false;
	input->whole = text_span(&all);
	/* A reader may still want to go through it piece by piece. */
	stream_unread(input->stream, input->whole);
	return true;
}

bool input_read_all(struct input *input, size_t limit, struct span *bytes)
{
	if (!input->whole.at && !read_whole(input, limit))
		return false;
	*bytes = input->whole;
	return true;
}

static bool unpack_into(struct input *input, int fd)
{
	return input_check_size(input, MAX_UNPACKED_BYTES) &&
	       drain(input, fd, 0, MAX_UNPACKED_BYTES);
}

int input_seekable(struct pool *pool, struct input *input)
{
	int *fd = descriptor_in(pool);

	if (!input_open(input))
		return NO_DESCRIPTOR;
	if (input_can_reopen(input) && !stream_is_gzip(input->stream)) {
		*fd = open(input->name, O_RDONLY | O_CLOEXEC);
	} else {
		*fd = memfd_create("prof-report", MFD_CLOEXEC);
		if (*fd >= 0 && !unpack_into(input, *fd))
			return NO_DESCRIPTOR;
	}
	if (*fd < 0) {
		refuse_errno(input, errno);
		return NO_DESCRIPTOR;
	}
	input_close(input);
	return *fd;
}

struct span input_plain_name(const struct input *input)
{
	return plain_name_of(input->name);
}

struct span input_stem(const struct input *input)
{
	const struct span name = input_plain_name(input);
	const char *dot = span_find_last(name, ".");

	if (!dot)
		return name;
	return span_between(name.at, dot);
}

bool input_has_ending(const struct input *input, const char *ending)
{
	return span_ends(input_plain_name(input), ending);
}
