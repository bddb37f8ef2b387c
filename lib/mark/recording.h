/* All that a process has recorded, and where it goes. */
#pragma once

#include <time.h>

#include "journal.h"
#include "string_table.h"

_Static_assert(LOSS_LABEL_ID - MOST_STRINGS > 0, "no string gets the id of the loss label");

struct recording {
	struct journal journal;
	struct name_lock name;
	uint64_t origin_ns;
	uint32_t thread_count;
	struct string_table strings;
};

static inline uint64_t now_ns(void)
{
	const uint64_t ns_per_second = 1000000000;
	struct timespec time;

	clock_gettime(CLOCK_MONOTONIC_RAW, &time);
	return (uint64_t)time.tv_sec * ns_per_second + (uint64_t)time.tv_nsec;
}

static inline uint64_t ns_since_origin(const struct recording *recording)
{
	return now_ns() - recording->origin_ns;
}
