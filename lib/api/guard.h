/*
 * The boundary between a caller and the library. All work that allocates goes through guarded(),
 * which gives it the C locale and turns running out of memory into a diagnostic.
 */
#pragma once

#include "base/log.h"

/* The first member of each profile and diff. */
struct guard {
	struct pool *pool; /* a root pool, which holds the profile or diff itself too */
	bool out_of_memory;
};

/* A zeroed profile or diff of this size, with its guard set up. NULL if memory ran out. */
void *guarded_object_new(size_t size);

/* What work(call) returns; false if memory runs out now, or did earlier. */
bool guarded(struct guard *guard, bool (*work)(void *call), void *call);

/* An entry of the log, then the error of running out of memory if that happened, then NULL. */
const struct prof_diagnostic *guarded_diagnostic(const struct guard *guard, const struct log *log,
						 size_t index);
