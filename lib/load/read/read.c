/* Carrying the plan out. */
#include "load/read/read.h"

#include "source/source.h"

bool complete_builds(struct profile *profile)
{
	vec_each(format, &all_formats)
		if ((*format)->complete_builds && !(*format)->complete_builds(profile))
			return false;
	return true;
}

void read_plan(struct profile *profile, const struct plan *plan)
{
	const bool is_read = complete_builds(profile) && read_runs(profile, &plan->runs) &&
			     read_compiled(profile, plan);

	if (!is_read && !profile->options.keep_going)
		return;
	/* The doctor looks for the source of a build even if no run could be read with it. */
	vec_each(build, &profile->builds)
		(*build)->used |= !profile->runs.count && log_count(&profile->log, PROF_ERROR);
	identity_add_builds(profile);
	sources_resolve(profile);
}
