/* Growing arrays in a pool. A zeroed VEC is empty; pushing may move its items. */
#pragma once

#include <stdlib.h>
#include <string.h>

#include "base/pool.h"

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))
/* -1, 0 or 1, for comparison functions. */
#define ORDER(a, b) (((a) > (b)) - ((a) < (b)))

#define VEC(type)                                                                                  \
	struct {                                                                                   \
		__typeof__(type) *items;                                                           \
		size_t count, capacity;                                                            \
	}

typedef VEC(const char *) string_vec;

enum {
	VEC_FIRST_CAPACITY = 4
};

/* For vec_push(): gives the items, with a zeroed one after the last. */
static inline void *vec_make_room(struct pool *pool, void *items, size_t count, size_t *capacity,
				  size_t size)
{
	if (!items || count == *capacity) {
		const size_t larger = count ? 2 * count : VEC_FIRST_CAPACITY;

		items = pool_resize(pool, items, larger, size);
		*capacity = larger;
	}
	memset((char *)items + count * size, 0, size);
	return items;
}

#define vec_item_size(vec) sizeof(__typeof__(*(vec)->items))

/* Appends a zeroed item and gives its address. */
#define vec_push(pool, vec)                                                                        \
	((vec)->items = vec_make_room(pool, (vec)->items, (vec)->count, &(vec)->capacity,          \
				      vec_item_size(vec)),                                         \
	 &(vec)->items[(vec)->count++])

#define vec_last(vec) (&(vec)->items[(vec)->count - 1])

/* These loops declare `item`, which points to each item in turn. */
#define vec_each(item, vec)                                                                        \
	for (__typeof__(*(vec)->items) *(item) = (vec)->items;                                     \
	     (item) && (item) < (vec)->items + (vec)->count; (item)++)

#define array_each(item, array)                                                                    \
	for (__typeof__((array)[0]) *(item) = (array); (item) < (array) + COUNT_OF(array); (item)++)

#define vec_sort(vec, compare)                                                                     \
	((vec)->count ? qsort((vec)->items, (vec)->count, vec_item_size(vec), compare) : (void)0)
