/* One input file: its bytes, unpacked if they are gzipped, and what it turned out to be. */
#pragma once

#include <dirent.h>
#include <sys/stat.h>

#include "model/profile.h"

enum input_kind {
	INPUT_UNUSABLE, /* an error has said why */
	INPUT_UNKNOWN,

	INPUT_CONTAINER,
	INPUT_ONEAPI_PROGRAM,
	INPUT_PROFILER_XML,
	INPUT_SOURCE_TABLE,
	INPUT_QUARTUS_REPORT,
	INPUT_BOARD_SPEC,
	INPUT_UNPROFILED_BUILD,
	INPUT_EMULATOR_BUILD,
	INPUT_TI_PROGRAM,
	INPUT_OTHER_PROGRAM,
	INPUT_COFF_PROGRAM,

	/* Measurements, in the order that those of one run are read. */
	INPUT_USER_EVENTS,
	INPUT_MON,
	INPUT_PROFILE_JSON,
	INPUT_OPENCL_TRACE,
	INPUT_NATIVE_TRACE,
	INPUT_XRT_SUMMARY,
	INPUT_PDAT,
	INPUT_COVERAGE,
	INPUT_SAVED_REPORT,
	INPUT_KIND_COUNT
};

struct input {
	const char *name;
	const char *folder; /* as a real path, so that two can be compared */
	bool named;         /* by the user, rather than found in a folder or beside another file */
	bool skipped;
	bool gzipped;
	enum input_kind kind;
	struct stat status;
	struct span head; /* the first bytes */
	source_table sources;
	bool stripped; /* an executable without the symbols or debug records that name its counters
			*/

	struct log *log;
	struct span whole;
	int given_fd; /* for standard input and memory; else -1 */
	struct stream *stream;
};

static inline bool is_measurement(enum input_kind kind)
{
	return kind >= INPUT_USER_EVENTS;
}

/* Open as long as the pool lives. NULL if it is no folder that can be read. */
DIR *folder_open(struct pool *pool, const char *path);

struct input *input_from_path(struct log *log, const char *path);
struct input *input_from_memory(struct log *log, const char *name, struct span bytes);

/* Fills in status and head. Like the functions below, it logs why it fails. */
bool input_peek(struct input *input);
/* The whole file, which stays in memory until input_close(). */
bool input_read_all(struct input *input, size_t limit, struct span *bytes);
/* A descriptor, owned by the pool, from which the file can be mapped; or -1. */
int input_seekable(struct pool *pool, struct input *input);

/* Reading from the start, piece by piece. */
bool input_open(struct input *input);
/* Short only at the end or on an error. It neither logs nor allocates, so any thread may call it.
 */
size_t input_read(struct input *input, char *buffer, size_t size);
/* After a short read: false if that was an error. */
bool input_ended_well(struct input *input);
/* How much of the file on disk has been read. */
uint64_t input_position(const struct input *input);
void input_close(struct input *input);

/* The file's name without its folder, its ending and any ".gz". */
struct span input_stem(const struct input *input);
bool input_has_ending(const struct input *input, const char *ending);
