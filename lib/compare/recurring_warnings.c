/* Keeping the first warning of each code, and counting the profiles that repeat it. */
#include "compare/recurring_warnings.h"

static void add_warning(struct recurring_warnings *warnings, const struct prof_diagnostic *warning,
			const char *label)
{
	struct pool *pool = warnings->log->pool;

	vec_each(known, &warnings->known)
		if (same_text(known->first->code, warning->code)) {
			known->profile_count += known->last_profile != warnings->profile_count;
			known->last_profile = warnings->profile_count;
			return;
		}

	struct prof_diagnostic *first = log_copy(warnings->log, warning);

	first->cause = pool_printf(pool, "%s, in %s", first->cause, label);
	*vec_push(pool, &warnings->known) =
		(struct recurring_warning){ first, warnings->profile_count, 1 };
}

void recurring_warnings_add(struct recurring_warnings *warnings, const struct log *own,
			    const char *label)
{
	vec_each(diagnostic, &own->entries)
		if ((*diagnostic)->severity == PROF_WARNING)
			add_warning(warnings, *diagnostic, label);
	warnings->profile_count++;
}

void recurring_warnings_finish(struct recurring_warnings *warnings)
{
	vec_each(warning, &warnings->known)
		if (warning->profile_count > 1)
			warning->first->cause =
				pool_printf(warnings->log->pool, "%s and %zu more",
					    warning->first->cause, warning->profile_count - 1);
}
