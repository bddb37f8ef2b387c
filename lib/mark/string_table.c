/* Finding a string by its hash. If its slot is taken by another, the next one is tried. */
#include "string_table.h"

#include <stdbool.h>
#include <string.h>

/* Takes eight bytes at a time, since every label and tooltip is hashed on every call. */
static uint32_t hash_of(const char *text, size_t size)
{
	/* 2^64 over the golden ratio. Multiplying by it mixes every bit into the upper half. */
	const uint64_t mixer = 0x9e3779b97f4a7c15;
	uint64_t hash = size;
	uint64_t word;

	for (; size >= sizeof word; text += sizeof word, size -= sizeof word) {
		memcpy(&word, text, sizeof word);
		hash = (hash ^ (hash >> 32) ^ word) * mixer;
	}
	for (word = 0; size; text++, size--)
		word = (word << 8) | (unsigned char)*text;
	hash = (hash ^ (hash >> 32) ^ word) * mixer;
	hash = (hash ^ (hash >> 32)) * mixer;
	return (uint32_t)(hash >> 32);
}

static bool string_is(const struct string_table *table, uint32_t id, const char *text, size_t size)
{
	const size_t start = table->ends[id - 1];

	return table->ends[id] - start == size && memcmp(table->bytes + start, text, size) == 0;
}

/* The slot with this text's id, or else the empty one where that belongs. */
static uint32_t *slot_of(struct string_table *table, const char *text, size_t size)
{
	for (uint32_t i = hash_of(text, size);; i++) {
		uint32_t *slot = &table->slots[i % STRING_SLOTS];

		if (!*slot || string_is(table, *slot, text, size))
			return slot;
	}
}

uint32_t string_table_id(struct string_table *table, const char *text, unsigned most_pct)
{
	const size_t size = strnlen(text, LONGEST_STRING);
	uint32_t *slot = slot_of(table, text, size);

	if (*slot)
		return *slot;

	const size_t start = table->ends[table->count];
	const bool has_room = table->count < MOST_STRINGS * most_pct / 100 &&
			      start + size <= STRING_BYTES / 100 * most_pct;

	if (!has_room)
		return 0;
	memcpy(table->bytes + start, text, size);
	table->count++;
	table->ends[table->count] = start + size;
	*slot = table->count;
	return *slot;
}
