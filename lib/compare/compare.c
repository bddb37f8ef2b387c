/*
 * Comparing two paired items, column by column, and holding each change against the gate. Each
 * column gives a row of the result, and so does an item that came or went.
 */
#include <math.h>

#include "base/units.h"
#include "compare/figure.h"
#include "compare/statistics.h"
#include "compare/steps.h"

/* A change whose p-value is this or more is put down to noise. */
#define SIGNIFICANCE 0.05
/*
 * Unless it is this many times the robust deviations of both sides together. With four runs a
 * side, a single cold run is enough to keep the p-value high, however large the change.
 */
#define FAR_OUTSIDE 4.0
/* Noise seldom moves a median by this share, so such a change need be only half as far out. */
#define LARGE_CHANGE 0.25

/* With fewer runs on a side, no outcome of the Mann-Whitney test could be significant. */
enum {
	RUNS_FOR_A_TEST = 4
};

/* What stands in the place of a rule for something that only some of the new runs have. */
static const char missing_from_a_run[] = "missing from a run";

/* One pair of items, while they are compared. */
struct comparison {
	struct diff *diff;
	struct pool *scratch;
	const struct table_descriptor *table;
	const struct item *items[SIDE_COUNT]; /* NULL for a side that lacks it */
	struct row shown; /* gives its kernel and source: the new side's row, if there is one */
	const char *name;
};

enum gate gate_of(const struct diff *diff, const struct table_descriptor *table)
{
	if (table->diff.gate == GATE_PRESENCE_WITHOUT_RUNS)
		return diff->is_without_runs ? GATE_PRESENCE : GATE_NONE;
	if (table->diff.gate != GATE_TIME_WITHOUT_KERNELS)
		return table->diff.gate;
	/* A program that starts compute units directly has their times, and none of kernels. */
	if (!diff->kernels->items[SIDE_BASE].count)
		return GATE_TIME;
	return GATE_NONE;
}

static struct figure figure_on(const struct comparison *comparison, enum side_id side,
			       enum column_id column)
{
	return figure_of(comparison->scratch, comparison->diff, side, comparison->items[side],
			 column);
}

/* ---- The rows of the result ---- */

static struct row add_row(const struct comparison *comparison, const char *verdict)
{
	const struct row row = table_add(comparison->diff->result);

	put_text(row, COL_TABLE, comparison->table->name);
	put_text(row, COL_KERNEL, get_text(comparison->shown, COL_KERNEL));
	put_text(row, COL_ITEM, comparison->name);
	put_text(row, COL_SOURCE, get_text(comparison->shown, COL_SOURCE));
	put_text(row, COL_VERDICT, verdict);
	put_text(row, COL_FAILED, "false");
	put_text(row, COL_INCONCLUSIVE, "false");
	return row;
}

/* Puts a value of `metric` in the cell, as an integer if the metric and the value allow. */
static void put_value(struct row row, enum column_id cell, enum column_id metric,
		      struct amount value)
{
	if (columns[metric].type == PROF_TYPE_INTEGER)
		put_amount(row, cell, value);
	else
		put_real(row, cell, amount_real(value));
}

static double spread_of(struct pool *pool, const struct figure *figure)
{
	return spread_pct(figure_samples(pool, figure, amount_of_count(0)));
}

static void put_figures(const struct comparison *comparison, struct row row, enum column_id metric,
			const struct figure *base, const struct figure *candidate)
{
	put_value(row, COL_BASE, metric, base->value);
	put_value(row, COL_NEW, metric, candidate->value);
	put_real(row, COL_BASE_SPREAD_PCT, spread_of(comparison->scratch, base));
	put_real(row, COL_NEW_SPREAD_PCT, spread_of(comparison->scratch, candidate));
	if (!is_amount(comparison->table, metric))
		return;
	put_value(row, COL_BASE_EACH, metric, base->each);
	put_value(row, COL_NEW_EACH, metric, candidate->each);
	put_value(row, COL_BASE_TOTAL, metric, base->total);
	put_value(row, COL_NEW_TOTAL, metric, candidate->total);
}

static const char *verdict_of(enum column_id column, double change)
{
	if (column_is(column, TRAIT_LOWER_IS_BETTER))
		return change < 0 ? "better" : "worse";
	if (column_is(column, TRAIT_HIGHER_IS_BETTER))
		return change > 0 ? "better" : "worse";
	return "changed";
}

/* Noise is judged in doubles, so large samples are first brought near to 0. */
static struct amount origin_of_samples(const struct figure *base)
{
	const bool is_large = amount_real(base->value) >= EXACT_REAL_LIMIT / 2;

	return amount_of_count(is_large ? base->value.whole : 0);
}

/* NAN if there are too few runs to tell a change from noise. */
static double p_value(struct pool *pool, const struct figure *base, const struct figure *candidate)
{
	const struct amount origin = origin_of_samples(base);

	if (MIN(base->sample_count, candidate->sample_count) < RUNS_FOR_A_TEST)
		return NAN;
	return mann_whitney_p(pool, figure_samples(pool, base, origin),
			      figure_samples(pool, candidate, origin));
}

static bool is_far_outside(struct pool *pool, const struct figure *base,
			   const struct figure *candidate)
{
	const struct amount origin = origin_of_samples(base);
	const double spread = robust_deviation(pool, figure_samples(pool, base, origin)) +
			      robust_deviation(pool, figure_samples(pool, candidate, origin));
	const double distance = fabs(amount_difference(candidate->value, base->value));
	const bool is_large = distance > LARGE_CHANGE * amount_real(base->value);

	return distance > (is_large ? FAR_OUTSIDE / 2 : FAR_OUTSIDE) * spread;
}

/* At least one of the figures must have a value. */
static struct row add_change(const struct comparison *comparison, enum column_id column,
			     const struct figure *base, const struct figure *candidate)
{
	if (!amount_is_known(base->value))
		return add_row(comparison, "added");
	if (!amount_is_known(candidate->value))
		return add_row(comparison, "removed");

	const double p = p_value(comparison->scratch, base, candidate);
	const bool is_noise =
		p >= SIGNIFICANCE && !is_far_outside(comparison->scratch, base, candidate);
	const char *verdict = "same";
	const struct amount reached =
		figures_agree(base, candidate) ? base->value : candidate->value;
	const double change = amount_difference(reached, base->value);
	double change_pct = 0;

	if (change != 0) {
		change_pct = 100 * ratio(change, amount_real(base->value));
		if (!is_noise)
			verdict = verdict_of(column, change);
	}

	const struct row row = add_row(comparison, verdict);

	put_difference(row, COL_CHANGE, base->value, reached);
	put_real(row, COL_CHANGE_PCT, change_pct);
	put_real(row, COL_P_VALUE, p);
	return row;
}

/* ---- The gate ---- */

static void fail(struct diff *diff, struct row row, const char *rule)
{
	put_text(row, COL_FAILED, "true");
	put_text(row, COL_INCONCLUSIVE, "false");
	put_text(row, COL_RULE, rule);
	diff->verdict = PROF_FAILED;
}

/* It goes by the row's change as that is printed. False if the row has none. */
static bool is_over_limit(const struct rule *rule, struct row row)
{
	const double change = get_number(row, COL_CHANGE);
	const bool goes_the_wrong_way = rule->direction == FAILS_ON_RISE ? change > 0 : change < 0;

	if (!goes_the_wrong_way)
		return false;
	if (!rule->relative)
		return amount_exceeds(get_magnitude(row, COL_CHANGE), rule->limit);
	/* A change from 0 has no percentage, and is beyond any. */
	return !has_cell(row, COL_CHANGE_PCT) ||
	       amount_exceeds(get_magnitude(row, COL_CHANGE_PCT), rule->limit);
}

static void apply_rule(struct diff *diff, struct rule *rule, struct row row,
		       const struct figure *base, const struct figure *candidate)
{
	const bool has_change = !isnan(get_number(row, COL_CHANGE));
	/* A value that the new side has lost cannot be shown to be within the limit. */
	const bool is_lost = base->complete && !candidate->complete;

	if (has_change) {
		rule->applied = true;
		if (!has_cell(row, COL_RULE))
			put_text(row, COL_RULE, rule->text);
	}
	if (is_over_limit(rule, row) && !cell_is(row, COL_VERDICT, "same")) {
		fail(diff, row, rule->text);
	} else if (is_lost) {
		fail(diff, row, missing_from_a_run);
	} else if (is_over_limit(rule, row) && !cell_is(row, COL_FAILED, "true")) {
		put_text(row, COL_INCONCLUSIVE, "true");
		put_text(row, COL_RULE, rule->text);
	}
}

/* The rule on time goes by device time if every run of both sides has it, else by host time. */
static enum column_id default_time_column(const struct comparison *comparison)
{
	if (!descriptor_has_column(comparison->table, COL_HOST_MS))
		return COL_DEVICE_MS;
	if (figure_on(comparison, SIDE_BASE, COL_DEVICE_MS).complete &&
	    figure_on(comparison, SIDE_NEW, COL_DEVICE_MS).complete)
		return COL_DEVICE_MS;
	return COL_HOST_MS;
}

static bool has_device_time(const struct comparison *comparison, enum side_id side,
			    const struct item *item)
{
	return figure_of(comparison->scratch, comparison->diff, side, item, COL_DEVICE_MS).complete;
}

/* If some launches ran on no unit with a monitor, the kernel has no device time to check. */
static bool is_unit_of_host_timed_kernel(const struct comparison *comparison)
{
	if (comparison->table != &units_table)
		return false;
	vec_each(kernel, &comparison->diff->kernels->items[SIDE_NEW])
		if ((*kernel)->partner &&
		    cell_is((*kernel)->first, COL_KERNEL, get_text(comparison->shown, COL_KERNEL)))
			return !has_device_time(comparison, SIDE_NEW, *kernel) ||
			       !has_device_time(comparison, SIDE_BASE, (*kernel)->partner);
	return false;
}

static bool is_watched(const struct comparison *comparison, const struct rule *rule,
		       enum column_id column)
{
	const bool is_time = column == COL_DEVICE_MS || column == COL_HOST_MS;

	if (!is_time_rule(rule))
		return rule->measure.table == comparison->table && rule->measure.column == column;
	if (!is_time || column != default_time_column(comparison))
		return false;
	return gate_of(comparison->diff, comparison->table) == GATE_TIME ||
	       is_unit_of_host_timed_kernel(comparison);
}

/* ---- One pair ---- */

static void compare_column(const struct comparison *comparison, enum column_id column)
{
	const struct figure base = figure_on(comparison, SIDE_BASE, column);
	const struct figure candidate = figure_on(comparison, SIDE_NEW, column);

	if (!amount_is_known(base.value) && !amount_is_known(candidate.value))
		return;

	const struct row row = add_change(comparison, column, &base, &candidate);

	put_text(row, COL_METRIC, columns[column].name);
	put_figures(comparison, row, column, &base, &candidate);
	put_real(row, COL_WEIGHT_PCT, weight_of_change(comparison->diff, row, comparison->shown));
	vec_each(rule, &comparison->diff->rules)
		if (is_watched(comparison, rule, column))
			apply_rule(comparison->diff, rule, row, &base, &candidate);
}

/* Whether all runs of both sides that have a text in the column have the same. */
static bool all_runs_agree_on(const struct comparison *comparison, enum column_id column)
{
	const char *earlier = NULL;

	for (enum side_id side = 0; side < SIDE_COUNT; side++)
		for (size_t run = 0; run < comparison->diff->sides[side].run_count; run++) {
			const char *text = get_text(comparison->items[side]->rows[run], column);

			if (!text)
				continue;
			if (earlier && !same_text(text, earlier))
				return false;
			earlier = text;
		}
	return true;
}

/* Whether the column means the same in every run. If not, the diff remembers why for a note. */
static bool is_comparable(const struct comparison *comparison, enum column_id column)
{
	if (column_is(column, TRAIT_RATE) && !all_runs_agree_on(comparison, COL_TIME_BASE)) {
		comparison->diff->time_bases_differ = true;
		return false;
	}
	if (column == COL_BYTES && !all_runs_agree_on(comparison, COL_BYTES_BOUND)) {
		comparison->diff->bytes_bounds_differ = true;
		return false;
	}
	return true;
}

static bool is_time_of_autorun(const struct comparison *comparison, enum column_id column)
{
	return means_nothing_for_autorun(column) &&
	       (has_cell(comparison->items[SIDE_BASE]->first, COL_AUTORUN) ||
		has_cell(comparison->items[SIDE_NEW]->first, COL_AUTORUN));
}

static void leave_uncompared(const struct comparison *comparison, enum column_id column)
{
	vec_each(rule, &comparison->diff->rules)
		if (is_watched(comparison, rule, column))
			rule->uncompared = comparison->name
						   ? comparison->name
						   : get_text(comparison->shown, COL_KERNEL);
}

static size_t runs_with_item(const struct comparison *comparison, enum side_id side)
{
	const struct item *item = comparison->items[side];
	size_t count = 0;

	if (!item)
		return 0;
	for (size_t run = 0; run < comparison->diff->sides[side].run_count; run++)
		if (item->rows[run].cells)
			count++;
	return count;
}

/*
 * The wall time needs no kernel to keep its name. But one that is gone with none in its place is
 * more likely from a run that stopped early, and was short for that reason.
 */
static bool may_be_renamed(const struct diff *diff, const struct table_descriptor *table)
{
	if (table != &kernels_table || !checks_only_the_whole_run(diff))
		return false;
	vec_each(kernel, &diff->kernels->items[SIDE_NEW])
		if (!(*kernel)->partner)
			return true;
	return false;
}

/* A new kernel had no impaired loop before, unless the baseline has only left it out. */
static void check_new_kernel(const struct comparison *comparison, struct row row)
{
	struct diff *diff = comparison->diff;
	const struct profile *base = diff->sides[SIDE_BASE].analysis->profile;

	if (comparison->table != &schedules_table || *profile_kernel_selection(diff->pool, base))
		return;
	vec_each(rule, &diff->rules)
		if (is_watched(comparison, rule, COL_IMPAIRED) &&
		    rule->direction == FAILS_ON_RISE &&
		    get_number(comparison->shown, COL_IMPAIRED) >
			    (rule->relative ? 0 : amount_real(rule->limit)))
			fail(diff, row, rule->text);
}

/* Adds a row if the item came or went. In a gated table, one that went fails the diff. */
static void compare_presence(const struct comparison *comparison)
{
	struct diff *diff = comparison->diff;
	const size_t base_runs = runs_with_item(comparison, SIDE_BASE);
	const size_t new_runs = runs_with_item(comparison, SIDE_NEW);
	const bool was_in_every_run = base_runs == diff->sides[SIDE_BASE].run_count;
	const bool is_in_every_run = new_runs == diff->sides[SIDE_NEW].run_count;
	const bool is_gated = gate_of(diff, comparison->table) != GATE_NONE;

	if (!base_runs) {
		check_new_kernel(comparison, add_row(comparison, "added"));
	} else if (!new_runs) {
		const struct row row = add_row(comparison, "removed");

		if (is_gated && !may_be_renamed(diff, comparison->table))
			fail(diff, row, "gone");
	} else if (is_gated && was_in_every_run && !is_in_every_run) {
		fail(diff, add_row(comparison, "removed"), missing_from_a_run);
	}
}

void compare_items(struct diff *diff, const struct table_descriptor *table, const struct item *base,
		   const struct item *candidate)
{
	SCRATCH_POOL(scratch, diff->pool);
	const struct row shown = candidate ? candidate->first : base->first;
	const struct comparison comparison = {
		.diff = diff,
		.scratch = scratch,
		.table = table,
		.items = { [SIDE_BASE] = base, [SIDE_NEW] = candidate },
		.shown = shown,
		.name = key_count_across_runs(table) ? row_name(diff->pool, shown) : NULL,
	};

	compare_presence(&comparison);
	if (!base || !candidate)
		return;
	for (const enum column_id *column = table->columns; *column; column++) {
		if (!column_is(*column, TRAIT_MEASURED) || is_time_of_autorun(&comparison, *column))
			continue;
		if (is_comparable(&comparison, *column))
			compare_column(&comparison, *column);
		else
			leave_uncompared(&comparison, *column);
	}
}
