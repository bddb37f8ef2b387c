/*
 * From a heap of files to a profile, in three steps. The loader knows formats only by their
 * descriptors.
 *
 *   identify/  lists the files, and says what each is
 *   plan/      says which files are which run, and what becomes of the others
 *   read/      carries the plan out
 */
#pragma once

#include "model/profile.h"

/* A file, a folder, or "-" for standard input. No file is opened yet. */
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
