/* One of the host program's events, whether from user_events.csv or from libprofmark's journal. */
#pragma once

#include "readers/xrt/xrt.h"

enum user_event_kind {
	USER_RANGE_START,
	USER_RANGE_END,
	USER_MARK
};

struct user_event {
	enum user_event_kind kind;
	uint64_t id; /* an end has that of its start, or 0 if it has none */
	uint64_t ns, thread;
	const char *label, *tooltip; /* never NULL, unless it is an end */
	struct place place;
};

/* ---- journal.c ---- */

struct journal_reader;

/* It lives in the pool. NULL, with an error, on failure. */
struct journal_reader *journal_open(struct pool *pool, struct input *input);
/* False after the last event, or on a fault. */
bool journal_next(struct journal_reader *journal, struct user_event *event);
/* Once that is false: false, with an error, if it was for a fault. */
bool journal_ended_well(const struct journal_reader *journal);
