/* The window of recent launches, in which a row finds the launch that it belongs to. */
#pragma once

#include "base/bounds.h"
#include "model/run.h"

struct track;

/* Rows with equal keys are readings of one launch. */
struct launch_key {
	struct track *track; /* its kernel's; NULL in a place that holds no launch yet */
	uint64_t device, queue, start;
	enum pass pass;
};

struct launch {
	struct launch_key key;
	uint64_t cycles; /* of its first compute unit */
	uint64_t end;    /* the latest of its readings, if it has finished */
	bool finished;
	bool selected;     /* by the user's filters */
	bool clock_ticked; /* true also if it has no clock */
	uint32_t ticket;   /* from its kernel's sorter */
	size_t event;      /* index into the run's events, if it is kept */
};

/* Launches get serial numbers from 1; the last LAUNCH_WINDOW of them are in the ring. */
struct window {
	struct launch *ring;
	uint64_t newest; /* 0 until there is a launch */

	/* A hash table of serial numbers. Most files need no search, so it is filled on demand. */
	uint64_t newest_hashed;
	uint64_t *buckets;         /* the newest launch in each */
	uint64_t *older_in_bucket; /* for each place in the ring, the next launch of its chain */
};

static inline bool same_launch(const struct launch_key *a, const struct launch_key *b)
{
	return a->start == b->start && a->track == b->track && a->queue == b->queue &&
	       a->device == b->device && a->pass == b->pass;
}

void window_init(struct pool *pool, struct window *window);
/* NULL if no launch in the window has the key. */
struct launch *window_find(struct window *window, const struct launch_key *key);

/* NULL if that launch has left the window. */
static inline struct launch *window_at(const struct window *window, uint64_t serial)
{
	if (serial == 0 || window->newest - serial >= LAUNCH_WINDOW)
		return NULL;
	return &window->ring[serial % LAUNCH_WINDOW];
}

/* The place of a new launch, with the launch that it displaces, if any, still in it. */
static inline struct launch *window_advance(struct window *window)
{
	enum {
		PLACES_AHEAD = 16,
		FOR_WRITING = 1
	};

	/* The ring is larger than a core's cache. */
	__builtin_prefetch(&window->ring[(window->newest + PLACES_AHEAD) % LAUNCH_WINDOW],
			   FOR_WRITING);
	window->newest++;
	return &window->ring[window->newest % LAUNCH_WINDOW];
}
