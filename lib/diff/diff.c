#include "diff/diff.h"

#include "input/input.h"

static bool parse_rule(struct prof_diff *diff, const char *text)
{
	struct rule rule = { .text = clean_span(diff->pool, span_of(text)) };
	struct span limit = span_of(text);

	if (!measure_parse(span_cut(&limit, ':'), &rule.measure) ||
	    !is_compared(rule.measure.table))
		return refuse(&diff->log, PROBLEM_USAGE, NOWHERE,
			      "--fail-on=%s can match nothing: it names no measured column of a "
			      "table that diff compares",
			      text);
	rule.direction = span_skip(&limit, "+") ? 1 : span_skip(&limit, "-") ? -1 : 0;
	rule.relative = span_drop(&limit, "%");
	if (!rule.direction || !span_to_real(limit, &rule.limit) || rule.limit < 0)
		return refuse(&diff->log, PROBLEM_USAGE, NOWHERE,
			      "--fail-on takes TABLE.COLUMN:+N, :-N, :+N%% or :-N%%, such as "
			      "kernels.cycles:+2%%, not '%s'",
			      text);
	*vec_push(diff->pool, &diff->rules) = rule;
	return true;
}

bool diff_set_option(struct prof_diff *diff, const char *name, const char *value)
{
	if (same_text(name, "fail-on"))
		return parse_rule(diff, value);
	if (!same_text(name, "per"))
		return refuse(&diff->log, PROBLEM_USAGE, NOWHERE, "a diff has no option '%s'",
			      name);
	diff->per_run = same_text(value, "run");
	return diff->per_run || same_text(value, "launch") ||
	       refuse(&diff->log, PROBLEM_USAGE, NOWHERE, "--per takes launch or run, not '%s'",
		      value);
}

bool check_gateable(struct log *log, const struct prof_profile *profile)
{
	const struct prof_diagnostic *loss = log_find_data_loss(&profile->log);

	if (profile->state != PROFILE_LOADED)
		return refuse(log, PROBLEM_USAGE, NOWHERE, "a side of the diff is not loaded");
	if (profile->narrowed_input)
		return refuse(
			log, PROBLEM_NARROWED, at_file(profile->narrowed_input),
			"was narrowed by --top or --columns when it was saved, so it cannot be "
			"checked");
	if (loss)
		log_copy(log, loss)->severity = PROF_ERROR;
	return !loss;
}

/* Without its kernels, a side has no launch counts, and cannot say that one is gone. */
static bool check_has_kernels(struct prof_diff *diff, const struct side *side)
{
	return side->has_table[TABLE_KERNELS] ||
	       (!side->items[TABLE_LINES].count && !side->items[TABLE_MEMORY].count) ||
	       refuse(&diff->log, PROBLEM_NOT_SAVED,
		      at_file(side->profile->runs.items[0]->inputs.items[0]->name),
		      "was saved without the table 'kernels', which its other tables need");
}

static bool check_in_common(struct prof_diff *diff)
{
	bool any_gated = false, gated_pair = false, any_pair = false;

	for (const enum table_id *id = compared_tables; *id != TABLE_COUNT; id++)
		vec_each(item, &diff->sides[SIDE_BASE].items[*id]) {
			any_gated |= is_gated(diff, *id);
			gated_pair |= is_gated(diff, *id) && (*item)->partner;
			any_pair |= (*item)->partner != NULL;
		}
	return (any_gated ? gated_pair : any_pair) ||
	       refuse(&diff->log, PROBLEM_NOTHING_IN_COMMON, NOWHERE,
		      "the two sides have nothing in common: no kernel, range, compute unit or "
		      "function");
}

/* A launch that hung did only part of its work, and would pass for a faster one. */
static bool check_finished(struct prof_diff *diff)
{
	const struct side *base = &diff->sides[SIDE_BASE], *candidate = &diff->sides[SIDE_NEW];

	vec_each(item, &candidate->items[TABLE_KERNELS]) {
		const double expected =
			(*item)->partner
				? item_median(diff->pool, base, (*item)->partner, COL_UNFINISHED)
				: NAN;

		for (size_t i = 0; i < candidate->run_count; i++)
			if (get_number((*item)->rows[i], COL_UNFINISHED) > expected)
				return refuse(
					&diff->log, PROBLEM_UNFINISHED, NOWHERE,
					"a launch of %s never finished on the new side, so its "
					"time cannot be compared",
					get_text((*item)->first, COL_KERNEL));
	}
	return true;
}

static void add_default_rules(struct prof_diff *diff)
{
	for (const enum table_id *id = compared_tables; *id != TABLE_COUNT; id++)
		if (is_gated(diff, *id) && *id != TABLE_FUNCTIONS &&
		    diff->sides[SIDE_BASE].items[*id].count)
			*vec_push(diff->pool, &diff->rules) = (struct rule){
				.text = pool_printf(diff->pool, "time:+%g%%", DEFAULT_LIMIT_PCT),
				.measure = { *id, COL_NONE },
				.direction = 1,
				.limit = DEFAULT_LIMIT_PCT,
				.relative = true,
			};
}

static bool check_rules_applied(struct prof_diff *diff, bool are_default)
{
	bool any_applied =
		diff->sides[SIDE_BASE].items[TABLE_FUNCTIONS].count || diff->verdict == PROF_FAILED;

	vec_each(rule, &diff->rules) {
		if (!rule->applied && !are_default)
			return refuse(
				&diff->log, PROBLEM_IDLE_RULE, NOWHERE,
				"--fail-on=%s can match nothing: no row has a comparable value "
				"on both sides",
				rule->text);
		any_applied |= rule->applied;
	}
	return any_applied ||
	       refuse(&diff->log, PROBLEM_IDLE_RULE, NOWHERE,
		      "the default gate can match nothing: no kernel or range has a time on "
		      "both sides");
}

static void compare_table(struct prof_diff *diff, enum table_id id)
{
	/* A baseline that was saved without a table has no opinion on it. */
	if (!diff->sides[SIDE_BASE].has_table[id])
		return;
	vec_each(item, &diff->sides[SIDE_NEW].items[id])
		compare_items(diff, id, (*item)->partner, *item);
	vec_each(item, &diff->sides[SIDE_BASE].items[id])
		if (!(*item)->partner)
			compare_items(diff, id, *item, NULL);
}

enum prof_verdict diff_run(struct prof_diff *diff, struct prof_profile *base,
			   struct prof_profile *candidate)
{
	const bool by_default = !diff->rules.count;

	if (diff->bad_option || !check_gateable(&diff->log, base) ||
	    !check_gateable(&diff->log, candidate))
		return PROF_UNUSABLE;
	side_gather(diff->pool, &diff->sides[SIDE_BASE], base);
	side_gather(diff->pool, &diff->sides[SIDE_NEW], candidate);
	for (const enum table_id *id = compared_tables; *id != TABLE_COUNT; id++)
		pair_items(diff->pool, *id, &diff->sides[SIDE_BASE].items[*id],
			   &diff->sides[SIDE_NEW].items[*id]);
	if (!check_has_kernels(diff, &diff->sides[SIDE_BASE]) ||
	    !check_has_kernels(diff, &diff->sides[SIDE_NEW]) || !check_in_common(diff) ||
	    !check_finished(diff))
		return PROF_UNUSABLE;
	if (by_default)
		add_default_rules(diff);
	diff->table = table_new(diff->pool, &diff_shape);
	diff->verdict = PROF_PASSED;
	for (const enum table_id *id = compared_tables; *id != TABLE_COUNT; id++)
		compare_table(diff, *id);
	if (!check_rules_applied(diff, by_default))
		return PROF_UNUSABLE;
	note_differences(diff);
	return diff->verdict;
}
