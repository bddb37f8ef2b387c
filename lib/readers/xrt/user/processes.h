/* The processes whose user events make up one run. A recorded run may have any number. */
#pragma once

#include "readers/xrt/xrt.h"

struct user_process {
	VEC(struct input *) parts; /* in order. Only XRT's own file rolls over into several */
};

typedef VEC(struct user_process *) user_process_vec;

/*
 * Sorts the run's files of user events by process. Of twins it keeps the better. It warns if the
 * folder shows that a process may be missing from the run.
 */
user_process_vec user_processes_of(struct pool *pool, struct profile *profile,
				   const struct run *run);
