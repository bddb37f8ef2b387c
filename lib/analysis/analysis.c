/* Filling each table once, when it is first asked for. */
#include "analysis/analysis.h"

#include "analysis/fit.h"

static struct run_analysis *run_analysis_new(const struct profile *profile, const struct run *run)
{
	struct pool *pool = profile->pool;
	struct run_analysis *analysis = pool_make(pool, struct run_analysis);

	*analysis = (struct run_analysis){ .profile = profile, .run = run, .pool = pool };
	if (run && run->saved)
		analysis->saved = &run->saved_tables;
	if (!run && profile->compiled->saved)
		analysis->saved = &profile->compiled->saved_tables;
	return analysis;
}

struct analysis *analysis_new(struct profile *profile)
{
	struct analysis *analysis = pool_make(profile->pool, struct analysis);

	check_fit(profile);
	analysis->profile = profile;
	if (profile_is_report_alone(profile)) {
		analysis->total = run_analysis_new(profile, NULL);
		*vec_push(profile->pool, &analysis->repeats) = analysis->total;
	}
	if (profile->total)
		analysis->total = run_analysis_new(profile, profile->total);
	vec_each(run, &profile->runs) {
		/* A lone run is its own total, and is analysed only once. */
		struct run_analysis *of_run = analysis->total;

		if (*run != profile->total)
			of_run = run_analysis_new(profile, *run);
		*vec_push(profile->pool, &analysis->repeats) = of_run;
	}
	return analysis;
}

const struct prof_table *run_table(struct run_analysis *analysis,
				   const struct table_descriptor *descriptor)
{
	const struct prof_table *saved =
		analysis->saved ? find_table(analysis->saved, descriptor->name) : NULL;

	if (saved || (analysis->saved && !descriptor->is_of_files))
		return saved;

	const struct prof_table *filled = find_table(&analysis->tables, descriptor->name);

	if (filled)
		return filled;

	struct prof_table *table = table_new(analysis->pool, descriptor);

	if (analysis->run || !table_needs_run(descriptor))
		descriptor->fill(analysis, table);
	*vec_push(analysis->pool, &analysis->tables) = table;
	return table;
}

bool check_has_total(const struct analysis *analysis)
{
	if (analysis->total)
		return true;
	return refuse(&analysis->profile->log, PROBLEM_USAGE, NOWHERE,
		      "a saved report cannot be added to other runs: name it alone, or "
		      "compare with diff");
}

const struct prof_table *total_table(struct analysis *analysis,
				     const struct table_descriptor *descriptor)
{
	struct profile *profile = analysis->profile;

	if (!check_has_total(analysis))
		return NULL;

	const bool kept_enough_detail = descriptor->needs <= profile->options.detail;

	if (!analysis->total->saved && !kept_enough_detail) {
		log_error(&profile->log, PROBLEM_USAGE, NOWHERE,
			  "the table '%s' needs the option keep-launches", descriptor->name);
		return NULL;
	}

	const struct prof_table *table = run_table(analysis->total, descriptor);

	if (!table)
		log_error(&profile->log, PROBLEM_NOT_SAVED, analysis_place(analysis->total),
			  "was saved without the table '%s'", descriptor->name);
	return table;
}
