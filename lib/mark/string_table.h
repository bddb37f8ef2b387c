/* The labels and tooltips, each kept once under an id, in a table of fixed size. */
#pragma once

#include <stddef.h>
#include <stdint.h>

enum {
	MOST_STRINGS = 1 << 16,
	STRING_BYTES = 1 << 22,         /* of all strings together */
	LONGEST_STRING = 4096,          /* a longer one is cut */
	STRING_SLOTS = 2 * MOST_STRINGS /* so that a search always meets an empty one */
};

/* Zeroed, it is empty. Ids count from 1. */
struct string_table {
	char bytes[STRING_BYTES];      /* one string after the other, with no NULs */
	size_t ends[MOST_STRINGS + 1]; /* string N lies from end N-1 to end N */
	uint32_t count;
	uint32_t slots[STRING_SLOTS]; /* a hash table of ids */
};

/* The text's id. A new text is added, unless that would fill over most_pct of the table: then 0. */
uint32_t string_table_id(struct string_table *table, const char *text, unsigned most_pct);
