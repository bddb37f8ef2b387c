/* The reasons for which a diff has no verdict. Each of them could otherwise end in a false pass. */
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

/* Without its kernels, a side has no launch counts, and cannot say that one is gone. */
static bool check_has_kernels(struct diff *diff, enum side_id side)
{
	const struct run *first_run = diff->sides[side].analysis->runs.items[0]->run;

	vec_each(table, &diff->tables) {
		const bool needs_kernels =
			table->descriptor->diff.owner == &kernels_table && table->items[side].count;

		if (needs_kernels && !diff->kernels->present[side])
			return refuse(
				&diff->log, PROBLEM_NOT_SAVED, run_place(first_run),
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
	if (have_something_in_common(diff))
		return true;
	return refuse(&diff->log, PROBLEM_NOTHING_IN_COMMON, NOWHERE,
		      "the two sides have nothing in common: no kernel, range, compute unit or "
		      "function");
}

/*
 * A launch that hung did only part of its work, and would pass for a faster one. As many as are
 * usual in the baseline may be unfinished, since some kernels never end.
 */
static bool check_finished(struct diff *diff)
{
	vec_each(item, &diff->kernels->items[SIDE_NEW]) {
		const struct item *kernel = *item;

		if (!kernel->partner)
			continue;

		const double usual = item_median(diff->pool, &diff->sides[SIDE_BASE],
						 kernel->partner, COL_UNFINISHED);

		for (size_t run = 0; run < diff->sides[SIDE_NEW].run_count; run++)
			if (get_number(kernel->rows[run], COL_UNFINISHED) > usual)
				return refuse(
					&diff->log, PROBLEM_UNFINISHED, NOWHERE,
					"a launch of %s never finished on the new side, so its "
					"time cannot be compared",
					get_text(kernel->first, COL_KERNEL));
	}
	return true;
}

bool check_comparable(struct diff *diff)
{
	return check_has_kernels(diff, SIDE_BASE) && check_has_kernels(diff, SIDE_NEW) &&
	       check_in_common(diff) && check_finished(diff);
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
		      "the default gate can match nothing: no kernel or range has a time on "
		      "both sides");
}
