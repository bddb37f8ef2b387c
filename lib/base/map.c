#include "base/map.h"

struct map_entry {
	struct span key;
	uint64_t hash;
	void *value;
};

static uint64_t hash_of(struct span key)
{
	const uint64_t odd = 0x9e3779b97f4a7c15;
	uint64_t hash = key.size, word;
	size_t i = 0;

	for (; i + sizeof word <= key.size; i += sizeof word) {
		memcpy(&word, key.at + i, sizeof word);
		hash = (hash ^ word) * odd;
		hash ^= hash >> 32;
	}
	for (word = 0; i < key.size; i++)
		word = word << 8 | (unsigned char)key.at[i];
	hash = (hash ^ word) * odd;
	hash = (hash ^ hash >> 32) * odd;
	return hash ^ hash >> 32;
}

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
	struct map larger = { .count = map->count, .capacity = MAX(8, 2 * map->capacity) };

	larger.entries = pool_array(pool, struct map_entry, larger.capacity);
	for (size_t i = 0; i < map->capacity; i++)
		if (map->entries[i].key.at)
			*probe(&larger, map->entries[i].key, map->entries[i].hash) =
				map->entries[i];
	pool_release(map->entries);
	*map = larger;
}

void *map_get(const struct map *map, struct span key)
{
	return map->count ? probe(map, key, hash_of(key))->value : NULL;
}

void **map_slot(struct pool *pool, struct map *map, struct span key)
{
	const uint64_t hash = hash_of(key);

	if (2 * map->count >= map->capacity)
		grow(pool, map);

	struct map_entry *entry = probe(map, key, hash);

	if (!entry->key.at) {
		*entry = (struct map_entry){ { span_copy(pool, key), key.size }, hash, NULL };
		map->count++;
	}
	return &entry->value;
}

bool map_mark(struct pool *pool, struct map *map, struct span key)
{
	const size_t before = map->count;

	*map_slot(pool, map, key) = map;
	return map->count > before;
}
