/* What tells this process, and the children that it forks, from those of other runs. */
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <time.h>

enum {
	TAG_BYTES = 32
};

/* A tag stands for one process. exec() keeps it, and a later process with that PID has another. */
struct self {
	char tag[TAG_BYTES];
	bool is_forked_child;

	/* Of the program: a forked child has its parent's. */
	char program_tag[TAG_BYTES];
	uint64_t start_ns;
	time_t start_date;
};

/* For when the library is loaded. The caller has a shield. */
void self_note_start(struct self *self);
/* For before the first event, as a fork may have come between. The caller has a shield. */
void self_renew_tag(struct self *self);

static inline uint64_t now_ns(void)
{
	const uint64_t ns_per_second = 1000000000;
	struct timespec time;

	clock_gettime(CLOCK_MONOTONIC_RAW, &time);
	return (uint64_t)time.tv_sec * ns_per_second + (uint64_t)time.tv_nsec;
}
