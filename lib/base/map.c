/*
 * Open addressing with linear probing. The capacity is a power of two and the map at most half
 * full, so a probe always ends. Keys are copied, and never removed.
 */
#include "base/map.h"

enum {
	FIRST_CAPACITY = 8
};

struct map_entry {
	struct span key; /* key.at is NULL in a free entry */
	uint64_t hash;
	void *value;
};

/* Multiplying carries each bit upwards, and the shift brings the upper half down again. */
static uint64_t mix(uint64_t bits)
{
	const uint64_t golden_ratio = 0x9e3779b97f4a7c15;

	bits *= golden_ratio;
	return bits ^ (bits >> 32);
}

/* Eight bytes at a time, and then the rest as one word. */
static uint64_t hash_of(struct span key)
{
	uint64_t hash = key.size;
	uint64_t word;
	size_t i = 0;

	for (; i + sizeof word <= key.size; i += sizeof word) {
		memcpy(&word, key.at + i, sizeof word);
		hash = mix(hash ^ word);
	}
	for (word = 0; i < key.size; i++)
		word = (word << 8) | (unsigned char)key.at[i];
	return mix(mix(hash ^ word));
}

/* The key's entry, or the free one where it would go. */
static struct map_entry *probe(const struct map *map, struct span key, uint64_t hash)
{
	for (size_t i = (size_t)hash;; i++) {
		struct map_entry *entry = &map->entries[i & (map->capacity - 1)];

		if (!entry->key.at || (entry->hash == hash && span_equal(entry->key, key)))
			return entry;
	}
}

static void grow(struct pool *pool, struct map *map)
{
	struct map larger = { .count = map->count,
			      .capacity = MAX(FIRST_CAPACITY, 2 * map->capacity) };

	larger.entries = pool_array(pool, struct map_entry, larger.capacity);
	for (size_t i = 0; i < map->capacity; i++) {
		const struct map_entry *entry = &map->entries[i];

		if (entry->key.at)
			*probe(&larger, entry->key, entry->hash) = *entry;
	}
	pool_release(map->entries);
	*map = larger;
}

void *map_get(const struct map *map, struct span key)
{
	if (!map->count)
		return NULL;
	return probe(map, key, hash_of(key))->value;
}

void **map_slot(struct pool *pool, struct map *map, struct span key)
{
	const uint64_t hash = hash_of(key);

	if (2 * map->count >= map->capacity)
		grow(pool, map);

	struct map_entry *entry = probe(map, key, hash);

	if (!entry->key.at) {
		entry->key = (struct span){ span_copy(pool, key), key.size };
		entry->hash = hash;
		map->count++;
	}
	return &entry->value;
}

bool map_mark(struct pool *pool, struct map *map, struct span key)
{
	const size_t before = map->count;

	/* Any value but NULL would do. */
	*map_slot(pool, map, key) = map;
	return map->count > before;
}

size_t map_number(struct pool *pool, struct map *map, struct span key)
{
	void **slot = map_slot(pool, map, key);

	if (!*slot) {
		size_t *number = pool_make(pool, size_t);

		*number = map->count - 1;
		*slot = number;
	}
	return *(const size_t *)*slot;
}
