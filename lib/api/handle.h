/* What stands behind the public struct prof_profile, for the files of this folder. */
#pragma once

#include "analysis/tables/tables.h"
#include "api/guard.h"
#include "api/unstable.h"

enum profile_state {
	PROFILE_OPEN, /* to options and files */
	PROFILE_LOADED,
	PROFILE_CLOSED /* a call has failed, or the files were read only in part */
};

struct prof_profile {
	struct guard guard;
	enum profile_state state;
	struct profile model;

	/* Once it is loaded. */
	struct analysis *analysis;
	struct prof_build build;
};

/*
 * Like guarded(), for work that comes before the profile is loaded. One failure fails the profile,
 * so that an option that was not applied cannot go unseen.
 */
bool guarded_while_open(struct prof_profile *profile, bool (*work)(void *call), void *call);

/* False, with an error, unless the profile is loaded. It allocates. */
bool check_loaded(struct prof_profile *profile);

/* Fills its tables under its own guard, as they live in its pool. `pool` hears if memory ran out.
 */
void prepare_to_compare(struct pool *pool, struct prof_profile *profile);
