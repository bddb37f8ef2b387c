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
			   COL_NEW_EACH, COL_BASE_TOTAL, COL_NEW_TOTAL, COL_SOURCE),
	.key_count = 4,
};

static void add_default_rules(struct diff *diff)
{
	vec_each(table, &diff->tables) {
		if (gate_of(diff, table->descriptor) != GATE_TIME || !table->items[SIDE_BASE].count)
			continue;
		*vec_push(diff->pool, &diff->rules) = (struct rule){
			.text = pool_printf(diff->pool, "time:+%g%%", DEFAULT_LIMIT_PCT),
			.measure = { .table = table->descriptor, .column = COL_NONE },
			.direction = FAILS_ON_RISE,
			.limit = DEFAULT_LIMIT_PCT,
			.relative = true,
		};
	}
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

static void gather_and_pair(struct diff *diff)
{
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
	const bool has_own_rules = diff->rules.count > 0;

	diff->sides[SIDE_BASE] = (struct side){ base, base->runs.count };
	diff->sides[SIDE_NEW] = (struct side){ candidate, candidate->runs.count };
	list_tables(diff);
	gather_and_pair(diff);
	if (!check_comparable(diff))
		return PROF_UNUSABLE;

	if (!has_own_rules)
		add_default_rules(diff);
	diff->result = table_new(diff->pool, &result_table);
	diff->verdict = PROF_PASSED;
	vec_each(table, &diff->tables)
		compare_table(diff, table);
	if (has_own_rules && !check_own_rules_applied(diff))
		return PROF_UNUSABLE;
	if (!has_own_rules && !check_default_gate_applied(diff))
		return PROF_UNUSABLE;

	note_differences(diff);
	return diff->verdict;
}
