/* The steps of a comparison in their order, and the table that it fills. */
#include "compare/diff.h"

#include "compare/steps.h"

/* If the user gives no rule, whatever takes this much longer fails. */
#define DEFAULT_LIMIT_PCT 5.0

static const struct table_descriptor result_table = {
	.name = "diff",
	.title = "Comparisons",
	.help = "each comparison",
	.columns = COLUMNS(COL_TABLE, COL_KERNEL, COL_ITEM, COL_METRIC, COL_BASE, COL_NEW,
			   COL_CHANGE, COL_CHANGE_PCT, COL_P_VALUE, COL_VERDICT, COL_FAILED,
			   COL_RULE, COL_BASE_SPREAD_PCT, COL_NEW_SPREAD_PCT, COL_BASE_EACH,
			   COL_NEW_EACH, COL_BASE_TOTAL, COL_NEW_TOTAL, COL_SOURCE,
			   COL_INCONCLUSIVE, COL_WEIGHT_PCT),
	.key_count = 4,
	.overview.columns = COLUMNS(COL_KERNEL, COL_ITEM, COL_METRIC, COL_BASE, COL_NEW, COL_CHANGE,
				    COL_CHANGE_PCT, COL_VERDICT, COL_FAILED, COL_P_VALUE),
};

static void add_default_rules(struct diff *diff)
{
	if (diff->is_without_runs) {
		diff_set_option(diff, "fail-on", "schedules.worst_ii:+0");
		diff_set_option(diff, "fail-on", "schedules.impaired:+0");
		/* Or a loop that lost its II altogether would lower the worst one, and pass. */
		diff_set_option(diff, "fail-on", "schedules.without_ii:+0");
	} else {
		diff_set_option(diff, "fail-on",
				pool_printf(diff->pool, "time:+%g%%", DEFAULT_LIMIT_PCT));
	}
}

double diff_time_limit_pct(const struct diff *diff)
{
	vec_each(rule, &diff->rules)
		if (is_time_rule(rule) && rule->relative && rule->direction == FAILS_ON_RISE)
			return amount_real(rule->limit);
	return DEFAULT_LIMIT_PCT;
}

bool checks_only_the_whole_run(const struct diff *diff)
{
	vec_each(rule, &diff->rules)
		if (rule->measure.table != &summary_table)
			return false;
	return diff->rules.count > 0;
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
	const struct compared_table *a = left;
	const struct compared_table *b = right;

	return ORDER(a->descriptor->diff.position, b->descriptor->diff.position);
}

static void list_tables(struct diff *diff)
{
	vec_each(descriptor, &all_tables)
		if (is_compared(*descriptor))
			vec_push(diff->pool, &diff->tables)->descriptor = *descriptor;
	vec_sort(&diff->tables, by_position);
}

static void find_wall_times(struct diff *diff, const struct compared_table *summary)
{
	for (enum side_id id = 0; id < SIDE_COUNT; id++) {
		struct side *side = &diff->sides[id];

		vec_each(run, &summary->items[id])
			side->wall_ms = item_median(diff->pool, side, *run, COL_SPAN_MS);
	}
}

static void gather_and_pair(struct diff *diff)
{
	vec_each(table, &diff->tables) {
		gather_items(diff, table, SIDE_BASE);
		gather_items(diff, table, SIDE_NEW);
		pair_items(diff->pool, table);
		if (table->descriptor == &kernels_table)
			diff->kernels = table;
		if (table->descriptor == &summary_table)
			find_wall_times(diff, table);
	}
}

enum prof_verdict diff_run(struct diff *diff, const struct analysis *base,
			   const struct analysis *candidate)
{
	diff->has_own_rules = diff->rules.count > 0;
	diff->sides[SIDE_BASE] = (struct side){ base, base->repeats.count, NAN };
	diff->sides[SIDE_NEW] = (struct side){ candidate, candidate->repeats.count, NAN };
	if (!check_can_be_put_per(&diff->log, base, diff->per) ||
	    !check_can_be_put_per(&diff->log, candidate, diff->per))
		return PROF_UNUSABLE;
	diff->is_without_runs = profile_is_report_alone(base->profile) &&
				profile_is_report_alone(candidate->profile);
	list_tables(diff);
	gather_and_pair(diff);
	if (!check_comparable(diff))
		return PROF_UNUSABLE;

	if (!diff->has_own_rules)
		add_default_rules(diff);
	measure_sides(diff);
	diff->result = table_new(diff->pool, &result_table);
	diff->verdict = PROF_PASSED;
	vec_each(table, &diff->tables)
		compare_table(diff, table);
	if (diff->has_own_rules && !check_own_rules_applied(diff))
		return PROF_UNUSABLE;
	if (!diff->has_own_rules && !check_default_gate_applied(diff))
		return PROF_UNUSABLE;

	note_differences(diff);
	return diff->verdict;
}
