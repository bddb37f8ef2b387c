/*
 * Searching the window by key. Nothing is ever removed from the hash table: its chains hold serial
 * numbers and run from new to old, so each ends by itself where it leaves the window.
 */
#include "model/window.h"

void window_init(struct pool *pool, struct window *window)
{
	*window = (struct window){
		.ring = pool_array(pool, struct launch, LAUNCH_WINDOW),
		.buckets = pool_array(pool, uint64_t, LAUNCH_WINDOW),
		.older_in_bucket = pool_array(pool, uint64_t, LAUNCH_WINDOW),
	};
}

static uint64_t *bucket_of(const struct window *window, const struct launch_key *key)
{
	/* 2^64 over the golden ratio. Multiplying by it mixes every bit into the upper half. */
	const uint64_t mixer = 0x9e3779b97f4a7c15;
	uint64_t hash = (key->start ^ ((uintptr_t)key->track << 16)) * mixer;

	hash = (hash ^ (hash >> 32) ^ key->queue) * mixer;
	hash = (hash ^ (hash >> 32) ^ key->device) * mixer;
	return &window->buckets[(hash >> 32) % LAUNCH_WINDOW];
}

static void hash_new_launches(struct window *window)
{
	if (window->newest - window->newest_hashed > LAUNCH_WINDOW)
		window->newest_hashed = window->newest - LAUNCH_WINDOW;
	while (window->newest_hashed < window->newest) {
		const uint64_t serial = window->newest_hashed + 1;
		const size_t place = serial % LAUNCH_WINDOW;
		uint64_t *bucket = bucket_of(window, &window->ring[place].key);

		window->older_in_bucket[place] = *bucket;
		*bucket = serial;
		window->newest_hashed = serial;
	}
}

struct launch *window_find(struct window *window, const struct launch_key *key)
{
	hash_new_launches(window);

	uint64_t serial = *bucket_of(window, key);
	struct launch *launch = window_at(window, serial);

	while (launch && !same_launch(&launch->key, key)) {
		serial = window->older_in_bucket[serial % LAUNCH_WINDOW];
		launch = window_at(window, serial);
	}
	return launch;
}
