/* The ranges that have started and not ended: for the caller's id, the event that started it. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum {
	MOST_OPEN_RANGES = 1 << 16
};

struct range_start {
	uint64_t event_id;
	uint32_t thread;
};

struct open_range {
	unsigned id;
	uint32_t next; /* in its bucket, or in the free list */
	struct range_start start;
};

/* Zeroed, it is empty. Entries are linked by their index, which is from 1; 0 ends a list. */
struct open_ranges {
	uint32_t buckets[MOST_OPEN_RANGES];
	struct open_range entries[MOST_OPEN_RANGES + 1];
	uint32_t ever_used; /* the entries after this one are free, and in no list */
	uint32_t first_free;
};

/* Replaces the start of a range with this id if one is open. False if there is no room. */
bool open_ranges_put(struct open_ranges *ranges, unsigned id, struct range_start start);
/* Forgets the range and gives its start. False if no range with this id is open. */
bool open_ranges_take(struct open_ranges *ranges, unsigned id, struct range_start *start);
bool open_ranges_has(struct open_ranges *ranges, unsigned id);
