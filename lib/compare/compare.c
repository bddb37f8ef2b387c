/* Comparing two paired rows, column by column, and holding each change against the gate. */
#include "compare/diff.h"
#include "compare/statistics.h"

/* One column of one item, over the runs of a side. */
struct figure {
	struct sample_set compared; /* per launch or for the run, as asked */
	double value, each, total;
	double rounding; /* how far off printing the total may have put the value */
	double launches;
	bool complete; /* every run of the side has it */
};

struct comparison {
	struct diff *diff;
	struct pool *scratch;
	const struct table_descriptor *table;
	const struct item *items[SIDE_COUNT];
	const char *name;
};

enum gate gate_of(const struct diff *diff, const struct table_descriptor *table)
{
	if (table->diff.gate != GATE_TIME_WITHOUT_KERNELS)
		return table->diff.gate;
	/* A program that starts compute units directly has their times, and none of kernels. */
	return diff->kernels->items[SIDE_BASE].count ? GATE_NONE : GATE_TIME;
}

/* Whether the column is divided by the count, which the count itself is not. */
static bool is_amount(const struct table_descriptor *table, enum column_id column)
{
	return column_is(column, TRAIT_AMOUNT) && column != table->diff.count;
}

static double divisor(const struct item *item, size_t run, enum column_id column)
{
	const bool of_finished = column == COL_HOST_MS || column == COL_SELF_MS;
	const double count =
		item->launches[run] -
		(of_finished ? (double)get_integer(item->rows[run], COL_UNFINISHED) : 0);

	return count > 0 ? count : 1;
}

static struct figure figure_of(const struct comparison *comparison, enum side_id side,
			       enum column_id column)
{
	const struct item *item = comparison->items[side];
	const size_t runs = comparison->diff->sides[side].run_count;
	const bool amount = is_amount(comparison->table, column);
	struct sample_set each = { pool_array(comparison->scratch, double, runs), 0 };
	struct sample_set total = { pool_array(comparison->scratch, double, runs), 0 };
	struct figure figure = { .launches = 1 };

	for (size_t i = 0; i < runs; i++) {
		const double value = get_number(item->rows[i], column);

		if (isnan(value))
			continue;
		figure.launches = amount ? divisor(item, i, column) : 1;
		total.values[total.count++] = value;
		each.values[each.count++] = value / figure.launches;
	}
	figure.each = median(each);
	figure.total = median(total);
	figure.compared = comparison->diff->per_run ? total : each;
	figure.value = comparison->diff->per_run ? figure.total : figure.each;
	figure.complete = total.count == runs;
	if (columns[column].type == PROF_TYPE_REAL && !comparison->diff->per_run && total.count)
		figure.rounding = 0.5 * pow(10, -printed_decimals(figure.total)) / figure.launches;
	return figure;
}

static bool agree(const struct figure *base, const struct figure *candidate)
{
	return printed_value(base->value) == printed_value(candidate->value) ||
	       (base->launches != candidate->launches &&
		fabs(base->value - candidate->value) <= base->rounding + candidate->rounding);
}

static const char *verdict_of(enum column_id column, double change)
{
	if (column_is(column, TRAIT_LOWER_IS_BETTER))
		return change < 0 ? "better" : "worse";
	if (column_is(column, TRAIT_HIGHER_IS_BETTER))
		return change > 0 ? "better" : "worse";
	return "changed";
}

static struct row add_row(const struct comparison *comparison, const char *verdict)
{
	const struct row row = table_add(comparison->diff->result);
	const struct item *shown =
		comparison->items[comparison->items[SIDE_NEW] ? SIDE_NEW : SIDE_BASE];

	put_text(row, COL_TABLE, comparison->table->name);
	put_text(row, COL_KERNEL, get_text(shown->first, COL_KERNEL));
	put_text(row, COL_ITEM, comparison->name);
	put_text(row, COL_SOURCE, get_text(shown->first, COL_SOURCE));
	put_text(row, COL_VERDICT, verdict);
	put_text(row, COL_FAILED, "false");
	return row;
}

static void fail(struct diff *diff, struct row row, const char *rule)
{
	put_text(row, COL_FAILED, "true");
	put_text(row, COL_RULE, rule);
	diff->verdict = PROF_FAILED;
}

/* A value that the baseline has and the new side lacks cannot be shown to be within the limit. */
static void apply_rule(struct diff *diff, struct rule *rule, struct row row, bool lost)
{
	const double change = get_number(row, COL_CHANGE),
		     change_pct = get_number(row, COL_CHANGE_PCT);
	const bool same = cell_is(row, COL_VERDICT, "same");
	/* Any rise from 0 is above any percentage. */
	const double size = !rule->relative     ? change
			    : isnan(change_pct) ? change * INFINITY
						: change_pct;

	rule->applied |= !isnan(change);
	if (!has_cell(row, COL_RULE) && !isnan(change))
		put_text(row, COL_RULE, rule->text);
	if (!same && size * rule->direction > rule->limit)
		fail(diff, row, rule->text);
	else if (lost)
		fail(diff, row, "missing from a run");
}

static bool all_runs_have(const struct comparison *comparison, enum column_id column)
{
	return figure_of(comparison, SIDE_BASE, column).complete &&
	       figure_of(comparison, SIDE_NEW, column).complete;
}

static bool is_watched(const struct comparison *comparison, const struct rule *rule,
		       enum column_id column)
{
	if (rule->measure.table != comparison->table)
		return false;
	if (rule->measure.column)
		return rule->measure.column == column;
	/* The default rule: device time if both sides have it, else host time on both. */
	if (column != COL_DEVICE_MS && column != COL_HOST_MS)
		return false;

	const bool by_device_time = !descriptor_has_column(comparison->table, COL_HOST_MS) ||
				    all_runs_have(comparison, COL_DEVICE_MS);

	return column == (by_device_time ? COL_DEVICE_MS : COL_HOST_MS);
}

static void put_value(struct row row, enum column_id cell, enum column_id metric, double value)
{
	if (columns[metric].type == PROF_TYPE_INTEGER)
		put_amount(row, cell, value);
	else
		put_real(row, cell, value);
}

static void put_figures(struct row row, enum column_id metric, const struct figure *base,
			const struct figure *candidate, bool amount)
{
	put_value(row, COL_BASE, metric, base->value);
	put_value(row, COL_NEW, metric, candidate->value);
	put_real(row, COL_BASE_SPREAD_PCT, spread_pct(base->compared));
	put_real(row, COL_NEW_SPREAD_PCT, spread_pct(candidate->compared));
	if (!amount)
		return;
	put_value(row, COL_BASE_EACH, metric, base->each);
	put_value(row, COL_NEW_EACH, metric, candidate->each);
	put_value(row, COL_BASE_TOTAL, metric, base->total);
	put_value(row, COL_NEW_TOTAL, metric, candidate->total);
}

static struct row add_change(const struct comparison *comparison, enum column_id column,
			     const struct figure *base, const struct figure *candidate)
{
	const bool testable =
		MIN(base->compared.count, candidate->compared.count) >= RUNS_FOR_A_TEST;
	const double p =
		testable ? mann_whitney_p(comparison->scratch, base->compared, candidate->compared)
			 : NAN;
	const double change = agree(base, candidate) ? 0 : candidate->value - base->value;
	const struct row row = add_row(
		comparison, change == 0 || p >= SIGNIFICANCE ? "same" : verdict_of(column, change));

	put_real(row, COL_CHANGE, change);
	put_real(row, COL_CHANGE_PCT, change == 0 ? 0 : 100 * ratio(change, base->value));
	put_real(row, COL_P_VALUE, p);
	return row;
}

static void compare_column(const struct comparison *comparison, enum column_id column)
{
	const struct figure base = figure_of(comparison, SIDE_BASE, column),
			    candidate = figure_of(comparison, SIDE_NEW, column);

	if (isnan(base.value) && isnan(candidate.value))
		return;

	const struct row row = isnan(base.value) ? add_row(comparison, "added")
			       : isnan(candidate.value)
				       ? add_row(comparison, "removed")
				       : add_change(comparison, column, &base, &candidate);

	put_text(row, COL_METRIC, columns[column].name);
	put_figures(row, column, &base, &candidate, is_amount(comparison->table, column));
	vec_each(rule, &comparison->diff->rules)
		if (is_watched(comparison, rule, column))
			apply_rule(comparison->diff, rule, row,
				   base.complete && !candidate.complete);
}

static bool share_time_base(const struct comparison *comparison)
{
	const char *found = NULL;

	for (enum side_id side = 0; side < SIDE_COUNT; side++)
		for (size_t i = 0; i < comparison->diff->sides[side].run_count; i++) {
			const char *base =
				get_text(comparison->items[side]->rows[i], COL_TIME_BASE);

			if (base && found && !same_text(base, found))
				return false;
			found = base ? base : found;
		}
	return true;
}

static size_t runs_with(const struct comparison *comparison, enum side_id side)
{
	size_t count = 0;

	for (size_t i = 0; comparison->items[side] && i < comparison->diff->sides[side].run_count;
	     i++)
		count += comparison->items[side]->rows[i].cells != NULL;
	return count;
}

static void check_presence(const struct comparison *comparison)
{
	struct diff *diff = comparison->diff;
	const size_t base_runs = runs_with(comparison, SIDE_BASE),
		     new_runs = runs_with(comparison, SIDE_NEW);
	const bool dropped_out = base_runs == diff->sides[SIDE_BASE].run_count &&
				 new_runs < diff->sides[SIDE_NEW].run_count;

	if (!base_runs)
		add_row(comparison, "added");
	else if (gate_of(diff, comparison->table) != GATE_NONE && (!new_runs || dropped_out))
		fail(diff, add_row(comparison, "removed"),
		     new_runs ? "missing from a run" : "gone");
	else if (!new_runs)
		add_row(comparison, "removed");
}

void compare_items(struct diff *diff, const struct table_descriptor *table, const struct item *base,
		   const struct item *candidate)
{
	SCRATCH_POOL(scratch, diff->pool);
	const struct comparison comparison = { diff,
					       scratch,
					       table,
					       { base, candidate },
					       row_name(diff->pool,
							(candidate ? candidate : base)->first) };

	check_presence(&comparison);
	if (!base || !candidate)
		return;

	const bool rates_compare = share_time_base(&comparison);

	diff->bases_differ |= !rates_compare;
	for (const enum column_id *column = table->columns; *column; column++)
		if (column_is(*column, TRAIT_MEASURED) &&
		    (rates_compare || !column_is(*column, TRAIT_RATE)))
			compare_column(&comparison, *column);
}
