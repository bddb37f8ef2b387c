/* Sorting one kernel's launches into groups as their readings go by, in bounded memory. */
#pragma once

#include "model/work.h"

struct grouper;

/*
 * It lives in `pool`, and gives the kernel its `work`, which lives in `lasting`. NULL for a kernel
 * without valid counters. `room` counts down the launches that all of a run's groupers may keep.
 */
struct grouper *grouper_new(struct pool *pool, struct pool *lasting, struct kernel *kernel,
			    size_t *room);

/* Gives the ticket by which the launch's readings are added. */
uint32_t grouper_open(struct grouper *grouper, uint64_t number, uint64_t start);
/* An end of 0 is a reading in mid-run. False once the grouper has given up, and is of no more use.
 */
bool grouper_add(struct grouper *grouper, uint32_t ticket, const uint64_t *counters, uint64_t end);
void grouper_finish(struct grouper *grouper);
