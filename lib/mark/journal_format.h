/*
 * The journal, in which libprofmark keeps a running program's events. Users keep what a killed
 * program left, so any change here needs a new version.
 *
 * The file is a row of chunks of one size. The first has a journal_head, and then a lane_head for
 * each lane. A lane is a stream of bytes, in a chain of chunks that each start with a chunk_head.
 * It has one writer at a time, which stores the bytes before it raises the lane's size. So the file
 * is sound at every instant. Numbers are in the writer's byte order.
 */
#pragma once

#include <stdint.h>

enum {
	JOURNAL_VERSION = 1,

	STRING_LANE = 0,      /* labels and tooltips, each with a NUL. Their ids count from 1 */
	FIRST_EVENT_LANE = 1, /* this and all later ones have records, in order of time */
	MOST_LANES = 256,

	LOSS_LABEL_ID = (1 << 16) + 1 /* stands for PROFMARK_LOSS_LABEL, which no lane has */
};

struct journal_head {
	char text[240]; /* the signature, and lines like those of user_events.csv's header */
	uint32_t version;
	uint32_t chunk_bytes;
	uint32_t lane_count;
	uint32_t lost_data; /* 0 or 1 */
};

struct lane_head {
	uint64_t size;
	uint64_t first_chunk; /* its offset in the file */
	char padding[112];    /* so that no two threads write to one cache line */
};

struct chunk_head {
	uint64_t next_chunk; /* its offset in the file, which is higher than this one's */
	char padding[24];    /* to the size of a record, so that none lies in two chunks */
};

enum record_kind {
	RECORD_START = 1,
	RECORD_END,
	RECORD_MARK,
	RECORD_MARK_AT
};

/* One call. */
struct record {
	uint64_t ns;             /* since the origin */
	uint64_t argument;       /* the caller's id of a range, or its time for RECORD_MARK_AT */
	uint32_t label, tooltip; /* string ids; 0: none */
	uint32_t thread;         /* from 1, in the order of their first calls */
	uint32_t kind;           /* enum record_kind */
};

_Static_assert(sizeof(struct journal_head) == 256 && sizeof(struct lane_head) == 128 &&
		       sizeof(struct record) == 32,
	       "a journal from a 32-bit board is read on a 64-bit desktop");
_Static_assert(sizeof(struct chunk_head) == sizeof(struct record), "chunks hold whole records");
