/* The three steps of loading, in their order. */
#include "load/identify/identify.h"
#include "load/plan/plan.h"
#include "load/read/read.h"

/* A report stops at the first error; the doctor wants to hear of them all. */
static bool may_go_on(struct profile *profile)
{
	if (profile->options.keep_going)
		return true;
	log_end_at_first_error(&profile->log);
	return !log_count(&profile->log, PROF_ERROR);
}

static bool has_succeeded(struct profile *profile)
{
	return may_go_on(profile) && !log_count(&profile->log, PROF_ERROR);
}

bool load_identities(struct profile *profile)
{
	const struct plan no_plan = { 0 };

	identify_files(profile);
	plan_each_file(profile);
	check_unusable_files(profile, &no_plan);
	return has_succeeded(profile);
}

bool load_builds(struct profile *profile)
{
	return load_identities(profile) && complete_builds(profile);
}

bool load_profile(struct profile *profile)
{
	identify_files(profile);

	const struct plan plan = make_plan(profile);

	if (may_go_on(profile))
		read_plan(profile, &plan);
	return has_succeeded(profile);
}
