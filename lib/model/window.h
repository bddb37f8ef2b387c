/* The window of recent launches, in which a row finds the launch that it belongs to. */
#pragma once

#include "base/bounds.h"
#include "model/run.h"

struct track;

struct launch_key {
	struct track *track;
	uint64_t device, queue, start;
	enum pass pass;
};

struct launch {
	struct launch_key key;
	uint64_t end;
	bool finished, selected;
	bool counted; /* its clock ticked, or it has none */
	size_t event; /* index into the run's events, if those are kept */
};

/* Launches get serial numbers from 1; the last LAUNCH_WINDOW of them are in the ring. */
struct window {
	struct launch *ring;
	uint64_t newest;
	/* Most files never need a search, so launches are hashed only once one does. */
	uint64_t hashed;
	uint64_t *buckets, *older_in_bucket;
};

static inline bool same_launch(const struct launch_key *a, const struct launch_key *b)
{
	return a->start == b->start && a->track == b->track && a->queue == b->queue &&
	       a->device == b->device && a->pass == b->pass;
}

void window_init(struct pool *pool, struct window *window);
struct launch *window_find(struct window *window, const struct launch_key *key);

/* NULL if that launch has left the window. */
static inline struct launch *window_at(const struct window *window, uint64_t serial)
{
	return serial && window->newest - serial < LAUNCH_WINDOW
		       ? &window->ring[serial % LAUNCH_WINDOW]
		       : NULL;
}

/* The place of a new launch, with the launch that it displaces, if any, still in it. */
static inline struct launch *window_advance(struct window *window)
{
	const unsigned ahead = 16;

	/* The ring is larger than a core's cache. */
	__builtin_prefetch(&window->ring[(window->newest + ahead) % LAUNCH_WINDOW], 1);
	return &window->ring[++window->newest % LAUNCH_WINDOW];
}
