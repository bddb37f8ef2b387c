/* Finding a string by its hash. If its slot is taken by another, the next one is tried. */
#include "string_table.h"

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

uint32_t string_table_find(const struct string_table *table, const char *text, size_t size)
{
	for (uint32_t i = hash_of(text, size);; i++) {
		const uint32_t id =
			__atomic_load_n(&table->slots[i % STRING_SLOTS], __ATOMIC_ACQUIRE);

		if (!id || string_is(table, id, text, size))
			return id;
	}
}

bool string_table_has_room(const struct string_table *table, size_t size, unsigned most_pct)
{
	const uint32_t count = __atomic_load_n(&table->count, __ATOMIC_ACQUIRE);

	return count < MOST_STRINGS * most_pct / 100 &&
	       table->ends[count] + size <= STRING_BYTES / 100 * most_pct;
}

uint32_t string_table_add(struct string_table *table, const char *text, size_t size)
{
	const uint32_t id = table->count + 1;
	const size_t start = table->ends[id - 1];
	uint32_t i = hash_of(text, size);

	while (table->slots[i % STRING_SLOTS])
		i++;
	memcpy(table->bytes + start, text, size);
	table->ends[id] = start + size;
	/* These come last, so that a thread which sees the id also sees the text. */
	__atomic_store_n(&table->count, id, __ATOMIC_RELEASE);
	__atomic_store_n(&table->slots[i % STRING_SLOTS], id, __ATOMIC_RELEASE);
	return id;
}
