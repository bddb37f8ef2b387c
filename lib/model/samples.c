/*
 * Readings are most of the memory of a run that keeps them, and their numbers are mostly small. So
 * each number takes only the bytes that it needs: seven bits in each, the lowest first, with the
 * top bit set in all but the last. A reading is these numbers:
 *
 *   where the launch's previous reading is    its end    its counters
 *
 * Places count from 1, so that 0 ends the chain.
 */
#include "model/samples.h"

#include <stdlib.h>

enum {
	BITS_PER_BYTE = 7,
	MORE_FOLLOWS = 1 << BITS_PER_BYTE,
	LONGEST_NUMBER = 10 /* in bytes */
};

static void pack(struct text *packed, uint64_t number)
{
	unsigned char *bytes = (unsigned char *)text_reserve(packed, LONGEST_NUMBER);
	size_t count = 0;

	for (; number >= MORE_FOLLOWS; number >>= BITS_PER_BYTE)
		bytes[count++] = (unsigned char)(number | MORE_FOLLOWS);
	bytes[count++] = (unsigned char)number;
	packed->size += count;
}

/* Moves *at past the number. */
static uint64_t unpack(const unsigned char **at)
{
	uint64_t number = 0;

	for (unsigned shift = 0;; shift += BITS_PER_BYTE) {
		const unsigned char byte = *(*at)++;

		number |= (uint64_t)(byte % MORE_FOLLOWS) << shift;
		if (byte < MORE_FOLLOWS)
			return number;
	}
}

void samples_add(struct pool *pool, struct run *run, struct event *launch, uint64_t end,
		 const uint64_t *counters)
{
	struct text *packed = &run->packed_samples;
	const size_t place = packed->size + 1;

	packed->pool = pool;
	pack(packed, launch->latest_sample);
	pack(packed, end);
	for (size_t i = 0; i < launch->kernel->counter_count; i++)
		pack(packed, counters[i]);
	launch->latest_sample = place;
}

/* A mid-run reading has no time of its own, so those keep the order that they came in. */
static int compare_samples(const void *left, const void *right)
{
	const struct sample *a = left, *b = right;

	if (a->end != b->end)
		return ORDER(a->end, b->end);
	return ORDER(a->arrival, b->arrival);
}

sample_vec samples_of(struct pool *pool, const struct run *run, const struct event *launch)
{
	sample_vec samples = { 0 };

	for (size_t place = launch->latest_sample; place;) {
		const unsigned char *at = (const unsigned char *)&run->packed_samples.at[place - 1];
		const size_t count = launch->kernel->counter_count;
		struct sample *sample = vec_push(pool, &samples);

		sample->arrival = place;
		place = (size_t)unpack(&at);
		sample->end = unpack(&at);
		sample->counters = pool_array(pool, uint64_t, count);
		for (size_t i = 0; i < count; i++)
			sample->counters[i] = unpack(&at);
	}
	vec_sort(&samples, compare_samples);
	return samples;
}
