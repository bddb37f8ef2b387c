/* The labels and tooltips, each kept once under an id, in a table of fixed size. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
	MOST_STRINGS = 1 << 16,
	STRING_BYTES = 1 << 22,         /* of all strings together */
	LONGEST_STRING = 4096,          /* a longer one is cut */
	STRING_SLOTS = 2 * MOST_STRINGS /* so that a search always meets an empty one */
};

/* Zeroed, it is empty. Ids count from 1. Any thread may search it while one adds to it. */
struct string_table {
	char bytes[STRING_BYTES];      /* one string after the other, with no NULs */
	size_t ends[MOST_STRINGS + 1]; /* string N lies from end N-1 to end N */
	uint32_t count;
	uint32_t slots[STRING_SLOTS]; /* a hash table of ids */
};

/* The text's id, or 0 if it is new. */
uint32_t string_table_find(const struct string_table *table, const char *text, size_t size);
/* Whether a new text would leave the table no more than most_pct full. */
bool string_table_has_room(const struct string_table *table, size_t size, unsigned most_pct);
/* Gives the id. The text must be new and have room, and only one thread at a time may add. */
uint32_t string_table_add(struct string_table *table, const char *text, size_t size);
