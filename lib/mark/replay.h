/*
 * A journal's events in order of time, with each end matched to its start. libprofmark makes
 * user_events.csv from these, and prof-report reads a killed program's journal the same way.
 */
#pragma once

#include "lane_reader.h"
#include "open_ranges.h"

enum {
	BLOCK_RECORDS = 64 /* how many are read from a lane at a time */
};

struct replayed_event {
	uint64_t id;           /* its position among all events, from 1 */
	uint64_t start_id;     /* of an end: the event that started its range; 0: none did */
	uint64_t ns;           /* since the origin */
	enum record_kind kind; /* never RECORD_MARK_AT, which is a mark like any other here */
	uint32_t label, tooltip;
	uint32_t thread; /* an end has that of its start, so that a viewer has both in one row */
};

struct cursor {
	struct lane_reader lane;
	struct record block[BLOCK_RECORDS];
	size_t next, count;  /* in the block */
	uint64_t last_ns;    /* of the record before the next */
	uint64_t put_off_at; /* the id that its next record was last passed over for; 0: none */
};

/* Zeroed, it is at the start. */
struct replay {
	struct journal_source source; /* has any fault */
	bool lost_data;               /* when it was recorded, or too many ranges are open */
	bool gave_loss_mark;
	uint64_t last_id, last_ns, horizon_ns;

	struct cursor cursors[MOST_LANES];
	struct cursor *heap[MOST_LANES]; /* of those that have a record, the earliest on top */
	size_t heap_count;
	struct open_ranges open_ranges;
};

/* Takes in what was recorded since the last call, up to that time. False on a fault. */
bool replay_catch_up(struct replay *replay, int fd, uint64_t horizon_ns);
/* False after the last event. The first loss or fault adds a mark that says so, after the rest. */
bool replay_next(struct replay *replay, struct replayed_event *event);

static inline bool replay_has_lost_data(const struct replay *replay)
{
	return replay->lost_data || replay->source.fault;
}
