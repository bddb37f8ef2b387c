/* Sorting one kernel's launches into groups as their readings go by, in bounded memory. */
#pragma once

#include "model/work.h"

struct launch_sorter;

/*
 * It lives in `pool`, and gives the kernel its `work`, which lives in `lasting`. NULL for a kernel
 * without valid counters. `room` counts down the launches that all of a run's sorters may keep.
 */
struct launch_sorter *sorter_new(struct pool *pool, struct pool *lasting, struct kernel *kernel,
				 size_t *room);

/* Gives the ticket by which the launch's readings are added. */
uint32_t sorter_open(struct launch_sorter *sorter, uint64_t number, uint64_t start);
/* False if the launches cannot be grouped after all. The sorter must then be finished. */
bool sorter_can_add(struct launch_sorter *sorter, uint32_t ticket);
/*
 * The kernel's sums get these counters only when the sorter is finished, but this is already false
 * if one of them will wrap. An end of 0 is a reading in mid-run.
 */
bool sorter_add(struct launch_sorter *sorter, uint32_t ticket, const uint64_t *counters,
		uint64_t end);
void sorter_finish(struct launch_sorter *sorter);
