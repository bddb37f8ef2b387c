/* All that libprofmark keeps: fixed tables, and a nameless file for the events that overflow them.
 */
#pragma once

#include <limits.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <sys/types.h>

enum {
	BUFFERED_EVENTS = 1 << 14,
	MOST_STRINGS = 1 << 16,
	STRING_BYTES = 1 << 22,
	LONGEST_STRING = 4096,
	MOST_OPEN_RANGES = 1 << 16
};

enum record_kind {
	RECORD_START,
	RECORD_END,
	RECORD_MARK
};

/* An event's id is its position, from 1. */
struct record {
	uint64_t ns; /* since the origin */
	uint64_t start_id;
	uint32_t label, tooltip; /* string ids; 0: none */
	uint64_t kind;
};

struct journal {
	char path[PATH_MAX];
	uint64_t origin_ns;
	bool lost_data;

	struct record buffer[BUFFERED_EVENTS];
	size_t buffered;
	uint64_t spilled;
	int spill_fd; /* valid while spilled > 0 */
	ino_t spill_inode;
	bool cannot_spill;

	char strings[STRING_BYTES];
	size_t string_ends[MOST_STRINGS + 1]; /* string N lies from end N-1 to end N */
	uint32_t string_count;
};

/* Empties the file that an earlier run left, so that a crash cannot leave it to be taken for ours.
 */
void journal_discard_old_file(struct journal *journal);
/* Moves the buffer to disk, or sets cannot_spill. */
void journal_spill(struct journal *journal);
bool journal_write(struct journal *journal);
