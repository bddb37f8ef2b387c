/* Sorting XRT's files into the processes that wrote them. */
#pragma once

#include "readers/xrt/stamp.h"

/* The files of one process. */
struct group {
	VEC(const struct stamp *) members;
};

typedef VEC(struct group) group_vec;

/* Of the profile's files that are XRT's and in use. False, with an error, if one cannot be read. */
bool group_by_process(struct pool *pool, struct profile *profile, const run_list_vec *lists,
		      group_vec *groups);

/* The date of its latest file; NAN if none has one. */
double group_time(const struct group *group);
/* The list that names its files, or NULL. */
const struct run_list *group_list(const struct group *group);
bool group_has(const struct group *group, const struct format *format);

/* conflicts.c: whether nothing speaks against the file being of the group's process. */
bool may_join(const struct group *group, const struct stamp *stamp);

/* absent.c: says which of a process's files are empty, or are listed and not there. */
void check_empty_files(struct profile *profile, const run_list_vec *lists);
void check_listed_files(struct profile *profile, const struct group *group);
