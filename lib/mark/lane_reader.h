/* Reading one lane of a journal, which may still be growing, and may be damaged. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

#include "journal_format.h"

enum journal_fault {
	JOURNAL_SOUND,
	JOURNAL_UNREADABLE,
	JOURNAL_CUT,
	JOURNAL_DAMAGED,
	JOURNAL_OTHER_VERSION
};

struct journal_source {
	int fd;
	struct journal_head head;
	enum journal_fault fault;
};

/* Zeroed, it is at the start of a lane that is empty. */
struct lane_reader {
	uint64_t size, position;
	uint64_t chunk;     /* the offset of the one that was last read from */
	uint32_t chunk_end; /* how many bytes of that one's data have been read */
};

/* Reads the head anew. Like the functions below, it sets the source's fault if it fails. */
bool journal_source_open(struct journal_source *source, int fd);
/* Sets the fault, and is false. */
bool journal_source_fail(struct journal_source *source, enum journal_fault fault);

/* Finds out how long the lane with this number is by now. */
bool lane_catch_up(struct journal_source *source, struct lane_reader *lane, uint32_t number);
/* Reads up to `most` bytes, and says how many. 0 at the end of the lane, or on a fault. */
size_t lane_read(struct journal_source *source, struct lane_reader *lane, void *bytes, size_t most);
