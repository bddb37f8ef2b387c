/* Finding the build whose layout fits a kernel's rows in profile.mon. */
#pragma once

#include "model/profile.h"

/* The runtime puts the counters of all autorun kernels into one row, under this name. */
#define AUTORUN_ROW "Intel_Internal_Collect_Autorun_Profiling"

struct layout_search {
	struct build *build;         /* NULL: none fits */
	const struct layout *layout; /* NULL also for the row that all autorun kernels share */
	const struct build *rival;   /* fits as well, and counts differently */
	const struct build *misfit;  /* has the kernel, but with another number of counters */
	size_t misfit_count;         /* that number */
};

/* Looks for the build that has this kernel with this many counters. `input` is the profile.mon. */
struct layout_search mon_find_layout(struct pool *pool, const struct profile *profile,
				     const struct input *input, const char *name, size_t count);
/* Logs the error for a search that found a rival, or nothing. Always false. */
bool mon_refuse_layout(struct profile *profile, const struct layout_search *search,
		       struct place place, const char *name, size_t count);
