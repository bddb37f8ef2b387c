/* From a heap of files to a profile: what each is, what belongs together, and in what order to
 * read. */
#pragma once

#include "input/input.h"

void load_add_path(struct prof_profile *profile, const char *path);
bool load_add_memory(struct prof_profile *profile, const char *name, struct span bytes);
bool load_profile(struct prof_profile *profile);

/* The steps of load_profile(). */
bool load_inspect_inputs(struct prof_profile *profile);
bool load_check_builds(struct prof_profile *profile);
bool load_runs(struct prof_profile *profile);

/* Notes a step's outcome, and says whether to go on: after an error only the doctor does. */
static inline bool carry_on(const struct prof_profile *profile, bool *all_well, bool well)
{
	*all_well &= well;
	return well || profile->options.keep_going;
}

/* The first input of the kind that is not skipped, or NULL. */
struct input *first_input(const struct prof_profile *profile, enum input_kind kind);
