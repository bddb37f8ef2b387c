#include "io/input.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>
#include <zlib.h>

#include "base/bounds.h"

enum {
	STEP_BYTES = 256 * 1024
};

/* zlib passes through what is not gzip, so every input is read through it. */
struct stream {
	struct pool *pool;
	gzFile file;
	struct span unread_head; /* a pipe cannot go back for it */
	int read_errno;
};

static void close_descriptor(void *descriptor)
{
	if (*(int *)descriptor >= 0)
		close(*(int *)descriptor);
}

static int *descriptor_in(struct pool *pool)
{
	int *descriptor = pool_make(pool, int);

	*descriptor = -1;
	return pool_defer(pool, close_descriptor, descriptor);
}

static void close_folder(void *folder)
{
	closedir(folder);
}

DIR *folder_open(struct pool *pool, const char *path)
{
	DIR *folder = opendir(path);

	if (!folder)
		pool_check_errno(pool);
	return pool_defer(pool, close_folder, folder);
}

const char *folder_real_path(struct pool *pool, const char *path)
{
	char *real = realpath(path, NULL);

	if (!real)
		pool_check_errno(pool);
	return pool_defer(pool, free, real);
}

static void close_gzip(void *file)
{
	gzclose(file);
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
	for (ssize_t size = 0; bytes.size; bytes = span_between(bytes.at + size, span_end(bytes)))
		if ((size = write(fd, bytes.at, bytes.size)) < 0)
			return false;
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
	return input_new(log, path,
			 pool_printf(log->pool, "%.*s.", (int)(basename(path) - path), path), -1);
}

struct input *input_from_memory(struct log *log, const char *name, struct span bytes)
{
	int *fd = descriptor_in(log->pool);
	struct input *input = input_new(log, name, ".", -1);

	*fd = memfd_create("prof-report", MFD_CLOEXEC);
	if (*fd < 0 || !write_all(*fd, bytes) || lseek(*fd, 0, SEEK_SET) < 0) {
		refuse_errno(input, errno);
		return NULL;
	}
	input->given_fd = *fd;
	return input;
}

static bool can_reopen(const struct input *input)
{
	return input->given_fd < 0 && S_ISREG(input->status.st_mode);
}

bool input_open(struct input *input)
{
	if (input->stream)
		return true;

	struct pool *pool = pool_child(input->log->pool);
	struct stream *stream = pool_make(pool, struct stream);
	int *fd = descriptor_in(pool);

	*fd = input->given_fd < 0 ? open(input->name, O_RDONLY | O_CLOEXEC | O_NOCTTY)
				  : fcntl(input->given_fd, F_DUPFD_CLOEXEC, 0);
	if (*fd < 0 || fstat(*fd, &input->status))
		return refuse_errno(input, errno);
	stream->pool = pool;
	stream->file = pool_require(pool, gzdopen(*fd, "rb"));
	*fd = -1;
	pool_defer(pool, close_gzip, stream->file);
	input->stream = stream;
	return true;
}

void input_close(struct input *input)
{
	if (input->stream)
		pool_free(input->stream->pool);
	input->stream = NULL;
	input->whole = (struct span){ NULL, 0 };
}

size_t input_read(struct input *input, char *buffer, size_t size)
{
	struct stream *stream = input->stream;
	const size_t replayed = MIN(size, stream->unread_head.size);

	if (replayed) {
		memcpy(buffer, stream->unread_head.at, replayed);
		stream->unread_head = span_between(stream->unread_head.at + replayed,
						   span_end(stream->unread_head));
	}

	const size_t got = replayed + gzfread(buffer + replayed, 1, size - replayed, stream->file);

	if (got < size && !stream->read_errno)
		stream->read_errno = errno;
	return got;
}

/* Z_OK, or what has gone wrong in zlib. It does not return if that was a lack of memory. */
static int stream_error(const struct stream *stream)
{
	int error;

	gzerror(stream->file, &error);
	if (error == Z_MEM_ERROR)
		pool_out_of_memory(stream->pool);
	return error;
}

static bool stream_is_gzip(const struct stream *stream)
{
	const bool is_gzip = !gzdirect(stream->file);

	/* Without memory for its buffers, zlib calls any file plain. */
	stream_error(stream);
	return is_gzip;
}

bool input_ended_well(struct input *input)
{
	const int error = stream_error(input->stream);

	if (error == Z_ERRNO)
		return refuse_errno(input, input->stream->read_errno);
	if (error == Z_BUF_ERROR)
		return refuse(input->log, PROBLEM_CUT_FILE, at_file(input->name),
			      "the gzip data is cut off");
	return error == Z_OK || refuse(input->log, PROBLEM_MALFORMED, at_file(input->name),
				       "the gzip data is damaged");
}

uint64_t input_position(const struct input *input)
{
	const z_off_t position = gzoffset(input->stream->file);

	return position < 0 ? 0 : (uint64_t)position;
}

bool input_peek(struct input *input)
{
	if (!input_open(input))
		return false;

	char *head = pool_alloc(input->log->pool, INPUT_HEAD_BYTES, 1);

	input->head = (struct span){ head, input_read(input, head, INPUT_HEAD_BYTES) };
	input->stream->unread_head = input->head;
	input->gzipped = stream_is_gzip(input->stream);
	if (input->head.size < INPUT_HEAD_BYTES && !input_ended_well(input))
		return false;
	/* A folder may hold more files than a process may have open. */
	if (can_reopen(input))
		input_close(input);
	return true;
}

static bool refuse_size(const struct input *input, size_t limit)
{
	return refuse(input->log, PROBLEM_TOO_LARGE, at_file(input->name),
		      "is larger than the limit of %zu MiB for a file of its kind", limit / MIB);
}

/* Copies the rest of the stream to a descriptor, or with -1 only sees whether it is too large. */
static bool drain(struct input *input, int fd, size_t limit)
{
	char *buffer = pool_alloc(input->stream->pool, STEP_BYTES, 1);

	for (size_t size = STEP_BYTES, total = 0; size == STEP_BYTES;) {
		size = input_read(input, buffer, STEP_BYTES);
		if ((total += size) > limit)
			return refuse_size(input, limit);
		if (fd >= 0 && !write_all(fd, (struct span){ buffer, size }))
			return refuse_errno(input, errno);
	}
	return input_ended_well(input);
}

/* Finds out, where that can be done without holding it in memory, whether a file is too large. */
static bool check_size(struct input *input, size_t limit)
{
	if (!can_reopen(input))
		return true;
	if (!stream_is_gzip(input->stream))
		return (uint64_t)input->status.st_size <= limit || refuse_size(input, limit);

	const bool fits = drain(input, -1, limit);

	input_close(input);
	return fits && input_open(input);
}

bool input_read_all(struct input *input, size_t limit, struct span *bytes)
{
	if (!input->whole.at) {
		if (!input_open(input) || !check_size(input, limit))
			return false;

		struct text all = { .pool = input->stream->pool };

		for (size_t size = STEP_BYTES; size == STEP_BYTES; all.size += size) {
			size = input_read(input, text_reserve(&all, STEP_BYTES), STEP_BYTES);
			if (all.size + size > limit)
				return refuse_size(input, limit);
		}
		if (!input_ended_well(input))
			return false;
		input->whole = text_span(&all);
	}
	*bytes = input->whole;
	return true;
}

int input_seekable(struct pool *pool, struct input *input)
{
	int *fd = descriptor_in(pool);

	if (!input_open(input))
		return -1;
	if (can_reopen(input) && !stream_is_gzip(input->stream)) {
		*fd = open(input->name, O_RDONLY | O_CLOEXEC);
	} else {
		*fd = memfd_create("prof-report", MFD_CLOEXEC);
		if (*fd >= 0 && !(check_size(input, MAX_UNPACKED_BYTES) &&
				  drain(input, *fd, MAX_UNPACKED_BYTES)))
			return -1;
	}
	if (*fd < 0) {
		refuse_errno(input, errno);
		return -1;
	}
	input_close(input);
	return *fd;
}

static struct span plain_name(const struct input *input)
{
	struct span name = span_of(basename(input->name));

	span_drop(&name, ".gz");
	return name;
}

struct span input_stem(const struct input *input)
{
	const struct span name = plain_name(input);
	const char *dot = span_find_last(name, ".");

	return dot ? span_between(name.at, dot) : name;
}

bool input_has_ending(const struct input *input, const char *ending)
{
	return span_ends(plain_name(input), ending);
}
