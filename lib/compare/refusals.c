/* The reasons for which two sides are not compared at all. Each could end in a false verdict. */
#include "compare/per_iteration.h"
#include "compare/steps.h"

bool check_gateable(struct log *log, const struct profile *profile)
{
	const struct prof_diagnostic *loss = log_find_data_loss(&profile->log);

	if (profile->saved.narrowed_file)
		return refuse(
			log, PROBLEM_NARROWED, at_file(profile->saved.narrowed_file),
			"was narrowed by --top or --columns when it was saved, so it cannot be "
			"checked");
	if (loss) {
		log_copy(log, loss)->severity = PROF_ERROR;
		return false;
	}
	return true;
}

/* ---- By what the profiles say of themselves ---- */

/* A run that crashed leaves the compiler's report as it was. */
static bool check_run_is_not_lost(struct diff *diff)
{
	const struct profile *candidate = diff->new_analysis->profile;

	if (diff->is_without_runs || !profile_is_report_alone(candidate))
		return true;
	return refuse(&diff->log, PROBLEM_NO_PROFILE, profile_place(candidate),
		      "is only a compiler's report, and the baseline has a measured run");
}

static bool check_one_target(struct diff *diff)
{
	const struct profile *base = diff->base_analysis->profile;
	const enum target before = profile_target(base);
	const enum target after = profile_target(diff->new_analysis->profile);

	if (profile_is_report_alone(base) || (before == after && before != TARGET_MIXED))
		return true;
	return refuse(&diff->log, PROBLEM_OTHER_TARGET, NOWHERE,
		      "the baseline ran %s and the new side %s, so their times cannot be compared",
		      target_in_words(before), target_in_words(after));
}

static bool check_iterations_are_alike(struct diff *diff)
{
	if (diff->per != PER_ITERATION)
		return true;
	if (!check_has_iterations(&diff->log, diff->base_analysis) ||
	    !check_has_iterations(&diff->log, diff->new_analysis))
		return false;
	vec_each(run, &diff->new_analysis->repeats) {
		const char *kernel = sign_of_unlike_iterations(
			diff->pool, diff->base_analysis->repeats.items[0], *run);

		if (kernel)
			return refuse(&diff->log, PROBLEM_UNLIKE_ITERATIONS, analysis_place(*run),
				      "has iterations that seem to be other work than the "
				      "baseline's, by the launches of %s",
				      kernel);
	}
	return true;
}

bool check_profiles_comparable(struct diff *diff)
{
	return check_run_is_not_lost(diff) && check_one_target(diff) &&
	       check_iterations_are_alike(diff);
}

/* ---- By their tables ---- */

/* Without its kernels, a side has no launch counts, and cannot say that one is gone. */
static bool check_has_kernels(struct diff *diff, const struct analysis *analysis, struct side side)
{
	vec_each(table, &diff->lineup->tables)
		if ((*table)->descriptor->diff.owner == &kernels_table &&
		    side_has_items(*table, side) && !any_run_has_table(analysis, &kernels_table))
			return refuse(
				&diff->log, PROBLEM_NOT_SAVED, profile_place(analysis->profile),
				"was saved without the table 'kernels', which its other tables need");
	return true;
}

/* Or the user's rule would only be said to match nothing, with no word of why. */
static bool check_has_wall_time(struct diff *diff, const struct analysis *analysis,
				struct side side)
{
	const struct place place = profile_place(analysis->profile);

	vec_each(rule, &diff->rules) {
		if (rule->is_default || rule->measure.table != &summary_table ||
		    side_has_items(lineup_table(diff->lineup, &summary_table), side))
			continue;
		if (!any_run_has_table(analysis, &summary_table))
			return refuse(
				&diff->log, PROBLEM_NOT_SAVED, place,
				"was saved without the table 'summary', as by release 1.0, so "
				"--fail-on=%s cannot be checked",
				rule->text);
		return refuse(&diff->log, PROBLEM_IDLE_RULE, place,
			      "has no wall time, which takes the start and end of every launch, so "
			      "--fail-on=%s can match nothing",
			      rule->text);
	}
	return true;
}

static bool check_side(struct diff *diff, const struct analysis *analysis, struct side side)
{
	return check_has_kernels(diff, analysis, side) && check_has_wall_time(diff, analysis, side);
}

static bool has_pair(const struct diff *diff, const struct item_table *table)
{
	vec_each(item, &table->items)
		if (is_on_both_sides(diff, *item))
			return true;
	return false;
}

/* If the baseline has anything that the gate watches, only a pair of such things counts. */
static bool have_something_in_common(const struct diff *diff)
{
	bool any_gated = false;
	bool any_pair = false;

	vec_each(table, &diff->lineup->tables) {
		const bool is_gated = gate_of(diff, (*table)->descriptor) != GATE_NONE;

		any_gated |= is_gated && side_has_items(*table, diff->base);
		if (!has_pair(diff, *table))
			continue;
		if (is_gated)
			return true;
		any_pair = true;
	}
	return any_pair && !any_gated;
}

static bool check_in_common(struct diff *diff)
{
	if (have_something_in_common(diff) || checks_only_the_whole_run(diff))
		return true;
	if (diff->is_without_runs) {
		log_error(&diff->log, PROBLEM_IDLE_RULE, NOWHERE,
			  "no kernel's loops are reported on both sides");
		log_set_remedy(&diff->log,
			       "Kernels are paired by name. If one was renamed, see both with "
			       "'prof-report compare', and save a new baseline.");
		return false;
	}
	return refuse(&diff->log, PROBLEM_NOTHING_IN_COMMON, NOWHERE,
		      "the two sides have nothing in common: no kernel, range, compute unit or "
		      "function");
}

bool check_tables_comparable(struct diff *diff)
{
	return check_side(diff, diff->base_analysis, diff->base) &&
	       check_side(diff, diff->new_analysis, diff->candidate) && check_in_common(diff);
}
