/*
 * From a heap of files to a profile. The loader knows formats only by their descriptors.
 *
 *   gather.c    lists the files: those that were named, and those in named folders
 *   identify.c  asks the formats whose each file is, and reads those that describe a build
 *   damaged.c   warns of a damaged file in a folder, whatever it is called
 *   group.c     sorts the measurements into runs
 *   folders.c   warns of a named folder that has none
 *   runs.c      reads each run, and adds the runs up
 *   load.c      takes those steps in order
 */
#pragma once

#include "model/profile.h"

/* A file, the files directly in a folder, or "-" for standard input. Nothing is opened yet. */
void load_add_path(struct profile *profile, const char *path);
/* False, with an error, if the bytes cannot be copied. */
bool load_add_memory(struct profile *profile, const char *name, struct span bytes);

/*
 * Each of these goes further than the one before; call only one. They are false after an error.
 * With the option keep_going they first do all that can still be done, to find the other errors.
 */
bool load_identities(struct profile *profile);
bool load_builds(struct profile *profile);
bool load_profile(struct profile *profile);
