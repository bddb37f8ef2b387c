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
	const uint64_t odd = 0x9e3779b97f4a7c15;
	uint64_t hash = (key->start ^ (uintptr_t)key->track << 16) * odd;

	hash = (hash ^ hash >> 32 ^ key->queue) * odd;
	hash = (hash ^ hash >> 32 ^ key->device) * odd;
	return &window->buckets[(hash >> 32) % LAUNCH_WINDOW];
}

static void hash_new_launches(struct window *window)
{
	if (window->newest - window->hashed > LAUNCH_WINDOW)
		window->hashed = window->newest - LAUNCH_WINDOW;
	while (window->hashed < window->newest) {
		const size_t place = ++window->hashed % LAUNCH_WINDOW;
		uint64_t *bucket = bucket_of(window, &window->ring[place].key);

		window->older_in_bucket[place] = *bucket;
		*bucket = window->hashed;
	}
}

struct launch *window_find(struct window *window, const struct launch_key *key)
{
	struct launch *launch;

	hash_new_launches(window);
	/* A chain runs from new to old, so it ends by itself where it leaves the window. */
	for (uint64_t serial = *bucket_of(window, key); (launch = window_at(window, serial));
	     serial = window->older_in_bucket[serial % LAUNCH_WINDOW])
		if (same_launch(&launch->key, key))
			return launch;
	return NULL;
}
