/*
 * Whether the files that a process finds at its first call are of its own run or of an earlier one.
 * Only now can that be told: the files will not say when a killed process ended, nor on which boot.
 */
#pragma once

#include <stddef.h>

#include "self.h"

enum {
	MOST_EARLIER_PROCESSES = 256 /* as readers look only so far for the end of the header */
};

/* Zeroed, there are none. */
struct neighbours {
	bool are_there; /* by their names, whether or not they could be read */
	uint64_t
		earlier_origins[MOST_EARLIER_PROCESSES]; /* of those proved to be of earlier runs */
	size_t earlier_count;
};

/* Whether the file or journal has events from since the program started, or from before exec(). */
bool is_file_of_this_run(const char *path, const struct self *self);
/* Adds the second processes whose files have that path with a PID appended. */
void neighbours_add(struct neighbours *neighbours, const char *path, const struct self *self);
