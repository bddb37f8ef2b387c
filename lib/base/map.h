/* A hash map from bytes to pointers, in a pool. A zeroed map is empty. */
#pragma once

#include "base/span.h"

struct map {
	struct map_entry *entries;
	size_t count, capacity;
};

/* NULL if the key is not there. */
void *map_get(const struct map *map, struct span key);
/* Where the key's value is kept; it holds NULL for a new key. Good until the next new key. */
void **map_slot(struct pool *pool, struct map *map, struct span key);
/* Adds the key to a map that serves as a set, and says whether it is new. */
bool map_mark(struct pool *pool, struct map *map, struct span key);
/* How many keys the map had before it got this one, which must come by this function. */
size_t map_number(struct pool *pool, struct map *map, struct span key);

/* The bytes of a variable, as a key. */
#define KEY_OF(variable) ((struct span){ (const char *)&(variable), sizeof(variable) })
/* An address as a key, good until the end of the block. */
#define ADDRESS_KEY(pointer) KEY_OF((uintptr_t){ (uintptr_t)(pointer) })
