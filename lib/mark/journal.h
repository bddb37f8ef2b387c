/* The events so far: the latest in a fixed buffer, the rest "spilled" to a file without a name. */
#pragma once

#include <limits.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <sys/types.h>

#include "string_table.h"

enum {
	BUFFERED_EVENTS = 1 << 14,
	LOSS_LABEL_ID = MOST_STRINGS + 1 /* the string id of PROFMARK_LOSS_LABEL */
};

enum record_kind {
	RECORD_START,
	RECORD_END,
	RECORD_MARK
};

/* One event. Its id is its position among all events, from 1. */
struct record {
	uint64_t ns;             /* since the origin */
	uint64_t start_id;       /* for an end, the event that started its range; 0: none */
	uint32_t label, tooltip; /* string ids; 0: none */
	uint64_t kind;           /* enum record_kind, widened so that no padding goes to disk */
};

struct journal {
	char path[PATH_MAX]; /* of the output */
	uint64_t origin_ns;
	bool lost_data;

	struct record buffer[BUFFERED_EVENTS];
	size_t buffered;
	uint64_t spilled; /* how many events are in the spill file */
	int spill_fd;     /* valid while spilled > 0 */
	ino_t spill_inode;
	bool cannot_spill;

	struct string_table strings;
};

/* Empties the file of an earlier run, which after a crash would be taken for this run's. */
void journal_discard_old_file(const struct journal *journal);
/* Moves the buffer to disk, or sets cannot_spill. */
void journal_spill(struct journal *journal);
/* False if the host has closed the spill file, and perhaps opened its own under that number. */
bool journal_owns_spill(const struct journal *journal);

/* Prints all events as a user_events.csv. False if the spilled ones could not be read back. */
bool journal_print(FILE *file, const struct journal *journal);
/* Does so to the journal's path. False if that failed. */
bool journal_write(struct journal *journal);
