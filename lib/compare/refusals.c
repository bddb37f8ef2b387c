/* The reasons for which a diff has no verdict. Each of them could otherwise end in a false pass. */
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

static bool may_rest_on_a_channel_end(struct measure measure)
{
	const enum column_id column = measure.column;
	const bool lists_channel_ends =
		measure.table == &lines_table || measure.table == &accesses_table;

	return lists_channel_ends || measure.table == &findings_table ||
	       column_is(column, TRAIT_STALL) || column == COL_OCCUPANCY_PCT ||
	       column == COL_MAX_OCCUPANCY_PCT || column == COL_ACTIVITY_PCT ||
	       column == COL_IDLE_PCT;
}

static bool is_of_compiler(struct measure measure)
{
	return measure.table->is_of_compiler;
}

static bool is_sum_of_data_sets(struct measure measure)
{
	return measure.table == &counters_table ||
	       (measure.table == &functions_table && measure.column == COL_CALLS);
}

/* Warnings that put only some measures in doubt. The others can still be checked. */
static const struct {
	enum problem problem;
	bool (*concerns)(struct measure measure);
	const char *cause;
} doubts[] = {
	{ PROBLEM_CHANNEL_ENDS, may_rest_on_a_channel_end,
	  "the two ends of a channel disagree, so one has no values" },
	{ PROBLEM_OTHER_REPORT, is_of_compiler, "the compiler's report is of another build" },
	{ PROBLEM_GROWING_SETS, is_sum_of_data_sets,
	  "the data sets may count the same calls twice" },
};

bool check_beyond_doubt(struct log *log, const struct profile *profile, struct measure measure)
{
	array_each(doubt, doubts)
		if (log_has(&profile->log, doubt->problem) && doubt->concerns(measure))
			return refuse(log, doubt->problem, NOWHERE, "%s.%s cannot be checked: %s",
				      measure.table->name, columns[measure.column].name,
				      doubt->cause);
	return true;
}

/* Without its kernels, a side has no launch counts, and cannot say that one is gone. */
static bool check_has_kernels(struct diff *diff, enum side_id side)
{
	const struct place place = profile_place(diff->sides[side].analysis->profile);

	vec_each(table, &diff->tables) {
		const bool needs_kernels =
			table->descriptor->diff.owner == &kernels_table && table->items[side].count;

		if (needs_kernels && !diff->kernels->present[side])
			return refuse(
				&diff->log, PROBLEM_NOT_SAVED, place,
				"was saved without the table 'kernels', which its other tables need");
	}
	return true;
}

static bool has_pair(const struct compared_table *table)
{
	vec_each(item, &table->items[SIDE_BASE])
		if ((*item)->partner)
			return true;
	return false;
}

/* If the baseline has anything that the gate watches, only a pair of such things counts. */
static bool have_something_in_common(const struct diff *diff)
{
	bool any_gated = false;
	bool any_pair = false;

	vec_each(table, &diff->tables) {
		const bool is_gated = gate_of(diff, table->descriptor) != GATE_NONE;

		if (is_gated && table->items[SIDE_BASE].count)
			any_gated = true;
		if (!has_pair(table))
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
	if (diff->is_without_runs)
		return refuse(&diff->log, PROBLEM_IDLE_RULE, NOWHERE,
			      "no kernel's loops are reported on both sides");
	return refuse(&diff->log, PROBLEM_NOTHING_IN_COMMON, NOWHERE,
		      "the two sides have nothing in common: no kernel, range, compute unit or "
		      "function");
}

/* A baseline that was made with --kernel has no opinion on the kernels that it left out. */
static bool was_left_out_of_baseline(const struct diff *diff, const struct item *item)
{
	const struct profile *base = diff->sides[SIDE_BASE].analysis->profile;

	return !item->partner && item->first.table->descriptor == &kernels_table &&
	       *profile_kernel_selection(diff->pool, base);
}

/*
 * What hung did only part of its work, and would pass for faster. As many as are usual in the
 * baseline may be unfinished, since some kernels never end.
 */
static bool check_finished(struct diff *diff, const struct compared_table *table)
{
	const struct table_descriptor *descriptor = table->descriptor;
	const char *what = descriptor->diff.counted ? descriptor->diff.counted : "transfer";

	vec_each(entry, &table->items[SIDE_NEW]) {
		const struct item *item = *entry;
		double usual = 0;

		if (was_left_out_of_baseline(diff, item))
			continue;
		if (item->partner)
			usual = fmax(0, item_median(diff->pool, &diff->sides[SIDE_BASE],
						    item->partner, COL_UNFINISHED));
		for (size_t run = 0; run < diff->sides[SIDE_NEW].run_count; run++)
			if (get_number(item->rows[run], COL_UNFINISHED) > usual)
				return refuse(
					&diff->log, PROBLEM_UNFINISHED, NOWHERE,
					"a %s of %s never finished on the new side, so its time "
					"cannot be compared",
					what,
					or_empty(get_text(item->first, descriptor->columns[0])));
	}
	return true;
}

/* Real traces do lose a transfer's end, so that matters only to a rule that it could fool. */
static bool has_rule_on_transfers(const struct diff *diff)
{
	vec_each(rule, &diff->rules)
		if (rule->measure.table == &summary_table || rule->measure.table == &time_table ||
		    rule->measure.table == &transfers_table)
			return true;
	return false;
}

static bool check_all_finished(struct diff *diff)
{
	vec_each(table, &diff->tables) {
		const bool matters =
			table->descriptor != &transfers_table || has_rule_on_transfers(diff);

		if (matters && descriptor_has_column(table->descriptor, COL_UNFINISHED) &&
		    !check_finished(diff, table))
			return false;
	}
	return true;
}

/* Or the rule would only be said to match nothing, with no word of why. */
static bool check_has_wall_time(struct diff *diff, const struct rule *rule, enum side_id side)
{
	const struct place place = profile_place(diff->sides[side].analysis->profile);

	vec_each(table, &diff->tables) {
		if (table->descriptor != &summary_table || table->items[side].count)
			continue;
		if (!table->present[side])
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

static bool check_wall_times(struct diff *diff)
{
	vec_each(rule, &diff->rules)
		if (rule->measure.table == &summary_table)
			return check_has_wall_time(diff, rule, SIDE_BASE) &&
			       check_has_wall_time(diff, rule, SIDE_NEW);
	return true;
}

/* A run that crashed leaves the compiler's report as it was. */
static bool check_run_is_not_lost(struct diff *diff)
{
	const struct profile *candidate = diff->sides[SIDE_NEW].analysis->profile;

	if (diff->is_without_runs || !profile_is_report_alone(candidate))
		return true;
	return refuse(&diff->log, PROBLEM_NO_PROFILE, profile_place(candidate),
		      "is only a compiler's report, and the baseline has a measured run");
}

static bool check_iterations_are_alike(struct diff *diff)
{
	if (diff->per != PER_ITERATION)
		return true;
	vec_each(run, &diff->sides[SIDE_NEW].analysis->repeats) {
		const char *kernel = sign_of_unlike_iterations(
			diff->sides[SIDE_BASE].analysis->repeats.items[0], *run);

		if (kernel)
			return refuse(
				&diff->log, PROBLEM_NO_PATTERN, analysis_place(*run),
				"has iterations that seem to be other work than the baseline's, by the launches of %s",
				kernel);
	}
	return true;
}

bool check_comparable(struct diff *diff)
{
	return check_run_is_not_lost(diff) && check_iterations_are_alike(diff) &&
	       check_has_kernels(diff, SIDE_BASE) && check_has_kernels(diff, SIDE_NEW) &&
	       check_wall_times(diff) && check_in_common(diff) && check_all_finished(diff);
}

bool check_own_rules_applied(struct diff *diff)
{
	vec_each(rule, &diff->rules) {
		if (!rule->applied)
			return refuse(
				&diff->log, PROBLEM_IDLE_RULE, NOWHERE,
				"--fail-on=%s can match nothing: no row has a comparable value "
				"on both sides",
				rule->text);
		/* That row might have broken it. */
		if (rule->uncompared && diff->verdict == PROF_PASSED)
			return refuse(&diff->log, PROBLEM_IDLE_RULE, NOWHERE,
				      "--fail-on=%s cannot be checked for %s, which the two sides "
				      "measured in different ways",
				      rule->text, rule->uncompared);
		array_each(side, diff->sides)
			if (diff->verdict == PROF_PASSED &&
			    !check_beyond_doubt(&diff->log, side->analysis->profile, rule->measure))
				return false;
	}
	return true;
}

bool check_default_gate_applied(struct diff *diff)
{
	if (diff->verdict == PROF_FAILED)
		return true;
	vec_each(rule, &diff->rules)
		if (rule->applied)
			return true;
	/* Where rows have no time, it is enough to have checked that none is gone. */
	vec_each(table, &diff->tables)
		if (gate_of(diff, table->descriptor) == GATE_PRESENCE &&
		    table->items[SIDE_BASE].count)
			return true;
	return refuse(&diff->log, PROBLEM_IDLE_RULE, NOWHERE,
		      "the default gate can match nothing: %s on both sides",
		      diff->is_without_runs
			      ? "no run was measured, and no kernel's loops are reported"
			      : "no kernel or range has a time");
}
