/* Sorting XRT's files into the processes that wrote them. */
#pragma once

#include "readers/xrt/stamp.h"

/* The files of one process. */
struct group {
	VEC(const struct stamp *) members;
};

typedef VEC(struct group) group_vec;

/* Of the profile's files that are XRT's and in use. False, with an error, if one cannot be read. */
bool group_by_process(struct pool *pool, struct profile *profile, group_vec *groups);

/* The date of its latest file; NAN if none has one. */
double group_time(const struct group *group);
/* The list that names its files, or NULL. */
const struct run_list *group_list(const struct group *group);
bool group_has(const struct group *group, const struct format *format);
