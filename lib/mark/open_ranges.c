/* A hash table with chains, whose entries come from a fixed array and go back to a free list. */
#include "open_ranges.h"

/* The link that leads to the open range with this id, or the empty one at the end of its bucket. */
static uint32_t *link_to(struct open_ranges *ranges, unsigned id)
{
	/* 2^32 over the golden ratio. Multiplying by it mixes every bit into the upper half. */
	const uint32_t mixer = 0x9e3779b9;
	uint32_t *link = &ranges->buckets[((id * mixer) >> 16) % MOST_OPEN_RANGES];

	while (*link && ranges->entries[*link].id != id)
		link = &ranges->entries[*link].next;
	return link;
}

/* Its index, or 0 if all are in use. */
static uint32_t new_entry(struct open_ranges *ranges)
{
	const uint32_t index = ranges->first_free;

	if (index) {
		ranges->first_free = ranges->entries[index].next;
		ranges->entries[index].next = 0;
		return index;
	}
	return ranges->ever_used < MOST_OPEN_RANGES ? ++ranges->ever_used : 0;
}

bool open_ranges_put(struct open_ranges *ranges, unsigned id, struct range_start start)
{
	uint32_t *link = link_to(ranges, id);

	if (!*link)
		*link = new_entry(ranges);
	if (!*link)
		return false;
	ranges->entries[*link].id = id;
	ranges->entries[*link].start = start;
	return true;
}

bool open_ranges_take(struct open_ranges *ranges, unsigned id, struct range_start *start)
{
	uint32_t *link = link_to(ranges, id);
	const uint32_t index = *link;

	if (!index)
		return false;

	struct open_range *entry = &ranges->entries[index];

	*link = entry->next;
	entry->next = ranges->first_free;
	ranges->first_free = index;
	*start = entry->start;
	return true;
}

bool open_ranges_has(struct open_ranges *ranges, unsigned id)
{
	return *link_to(ranges, id) != 0;
}
