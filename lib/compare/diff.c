/* The steps of a comparison in their order, and the reasons for which there can be no verdict. */
#include "compare/diff.h"

static const struct table_descriptor result_table = {
	.name = "diff",
	.title = "Comparisons",
	.help = "each comparison",
	.columns = COLUMNS(COL_TABLE, COL_KERNEL, COL_ITEM, COL_METRIC, COL_BASE, COL_NEW,
			   COL_CHANGE, COL_CHANGE_PCT, COL_P_VALUE, COL_VERDICT, COL_FAILED,
			   COL_RULE, COL_BASE_SPREAD_PCT, COL_NEW_SPREAD_PCT, COL_BASE_EACH,
			   COL_NEW_EACH, COL_BASE_TOTAL, COL_NEW_TOTAL, COL_SOURCE),
	.key_count = 4,
};

static bool parse_rule(struct diff *diff, const char *text)
{
	struct rule rule = { .text = clean_span(diff->pool, span_of(text)) };
	struct span limit = span_of(text);

	if (!measure_parse(&all_tables, span_cut(&limit, ':'), &rule.measure) ||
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

bool diff_set_option(struct diff *diff, const char *name, const char *value)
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

bool check_gateable(struct log *log, const struct profile *profile)
{
	const struct prof_diagnostic *loss = log_find_data_loss(&profile->log);

	if (profile->saved.narrowed_file)
		return refuse(
			log, PROBLEM_NARROWED, at_file(profile->saved.narrowed_file),
			"was narrowed by --top or --columns when it was saved, so it cannot be "
			"checked");
	if (loss)
		log_copy(log, loss)->severity = PROF_ERROR;
	return !loss;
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

static bool check_in_common(struct diff *diff)
{
	bool any_gated = false, gated_pair = false, any_pair = false;

	vec_each(table, &diff->tables) {
		const bool is_gated = gate_of(diff, table->descriptor) != GATE_NONE;

		vec_each(item, &table->items[SIDE_BASE]) {
			any_gated |= is_gated;
			gated_pair |= is_gated && (*item)->partner;
			any_pair |= (*item)->partner != NULL;
		}
	}
	return (any_gated ? gated_pair : any_pair) ||
	       refuse(&diff->log, PROBLEM_NOTHING_IN_COMMON, NOWHERE,
		      "the two sides have nothing in common: no kernel, range, compute unit or "
		      "function");
}

/* A launch that hung did only part of its work, and would pass for a faster one. */
static bool check_finished(struct diff *diff)
{
	const struct side *base = &diff->sides[SIDE_BASE], *candidate = &diff->sides[SIDE_NEW];

	vec_each(item, &diff->kernels->items[SIDE_NEW]) {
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

static void add_default_rules(struct diff *diff)
{
	vec_each(table, &diff->tables)
		if (gate_of(diff, table->descriptor) == GATE_TIME && table->items[SIDE_BASE].count)
			*vec_push(diff->pool, &diff->rules) = (struct rule){
				.text = pool_printf(diff->pool, "time:+%g%%", DEFAULT_LIMIT_PCT),
				.measure = { table->descriptor, COL_NONE },
				.direction = 1,
				.limit = DEFAULT_LIMIT_PCT,
				.relative = true,
			};
}

static bool check_rules_applied(struct diff *diff, bool are_default)
{
	bool any_applied = diff->verdict == PROF_FAILED;

	/* Where rows have no time, that none is gone is all that a gate can check. */
	vec_each(table, &diff->tables)
		any_applied |= gate_of(diff, table->descriptor) == GATE_PRESENCE &&
			       table->items[SIDE_BASE].count;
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

static void compare_table(struct diff *diff, const struct compared_table *table)
{
	/* A baseline that was saved without a table has no opinion on it. */
	if (!table->present[SIDE_BASE])
		return;
	vec_each(item, &table->items[SIDE_NEW])
		compare_items(diff, table->descriptor, (*item)->partner, *item);
	vec_each(item, &table->items[SIDE_BASE])
		if (!(*item)->partner)
			compare_items(diff, table->descriptor, *item, NULL);
}

static int by_position(const void *left, const void *right)
{
	const struct compared_table *a = left, *b = right;

	return ORDER(a->descriptor->diff.position, b->descriptor->diff.position);
}

static void gather_and_pair(struct diff *diff)
{
	vec_each(descriptor, &all_tables)
		if (is_compared(*descriptor))
			vec_push(diff->pool, &diff->tables)->descriptor = *descriptor;
	vec_sort(&diff->tables, by_position);
	vec_each(table, &diff->tables) {
		gather_items(diff, table, SIDE_BASE);
		gather_items(diff, table, SIDE_NEW);
		pair_items(diff->pool, table);
		if (table->descriptor == &kernels_table)
			diff->kernels = table;
	}
}

enum prof_verdict diff_run(struct diff *diff, const struct analysis *base,
			   const struct analysis *candidate)
{
	const bool by_default = !diff->rules.count;

	diff->sides[SIDE_BASE] = (struct side){ base, base->runs.count };
	diff->sides[SIDE_NEW] = (struct side){ candidate, candidate->runs.count };
	gather_and_pair(diff);
	if (!check_has_kernels(diff, SIDE_BASE) || !check_has_kernels(diff, SIDE_NEW) ||
	    !check_in_common(diff) || !check_finished(diff))
		return PROF_UNUSABLE;
	if (by_default)
		add_default_rules(diff);
	diff->result = table_new(diff->pool, &result_table);
	diff->verdict = PROF_PASSED;
	vec_each(table, &diff->tables)
		compare_table(diff, table);
	if (!check_rules_applied(diff, by_default))
		return PROF_UNUSABLE;
	note_differences(diff);
	return diff->verdict;
}
