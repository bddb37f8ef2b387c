/*
 * The gate: which rule checks which figure, and what it makes of it. A figure fails if it is shown
 * to be over its limit, and passes if it is shown to be within it. Anything else is a doubt.
 */
#include "base/units.h"
#include "compare/noise.h"
#include "compare/steps.h"

/* A single run is far beyond a limit if it is past it by this share of the baseline. */
#define FAR_BEYOND 0.25

/* What stands in the place of a rule. */
static const char gone[] = "gone";
static const char missing_from_a_run[] = "missing from a run";

enum gate gate_of(const struct diff *diff, const struct table_descriptor *table)
{
	if (table->diff.gate == GATE_PRESENCE_WITHOUT_RUNS)
		return diff->is_without_runs ? GATE_PRESENCE : GATE_NONE;
	/* A program that starts compute units directly has their times, and none of kernels. */
	if (table->diff.gate == GATE_TIME_WITHOUT_KERNELS)
		return side_has_items(diff->kernels, diff->base) ? GATE_NONE : GATE_TIME;
	return table->diff.gate;
}

/* ---- Which rule checks which figure ---- */

/* If some launches ran on no unit with a monitor, the kernel has no device time to check. */
static bool is_unit_of_host_timed_kernel(const struct diff *diff, const struct item *item)
{
	if (item->table->descriptor != &units_table)
		return false;
	vec_each(kernel, &diff->kernels->items)
		if (cell_is((*kernel)->row, COL_KERNEL, get_text(item->row, COL_KERNEL)))
			return is_on_both_sides(diff, *kernel) &&
			       time_column_of(diff, *kernel) == COL_HOST_MS;
	return false;
}

static bool is_time(enum column_id column)
{
	return column == COL_DEVICE_MS || column == COL_HOST_MS;
}

static bool is_gated_time(const struct diff *diff, const struct item *item, enum column_id column)
{
	return is_time(column) && column == time_column_of(diff, item) &&
	       (gate_of(diff, item->table->descriptor) == GATE_TIME ||
		is_unit_of_host_timed_kernel(diff, item));
}

/* Its total cannot be held to the default rule on time: more pieces may cost more, and pay off. */
static bool is_cut_differently(const struct diff *diff, const struct item *item)
{
	return diff->per == PER_RUN && !is_same_work(launches_of_item(diff, item));
}

static bool checks(const struct diff *diff, const struct rule *rule, const struct item *item,
		   enum column_id column)
{
	if (is_time_rule(rule))
		return is_gated_time(diff, item, column) &&
		       !(rule->is_default && is_cut_differently(diff, item));
	if (!rule->is_default || rule->measure.table != &summary_table)
		return rule->measure.table == item->table->descriptor &&
		       rule->measure.column == column;
	/* The default rule on the wall time. Where there is none, totals stand in for it. */
	if (diff->whole_run)
		return item == diff->whole_run && column == COL_SPAN_MS && diff->per != PER_LAUNCH;
	return is_gated_time(diff, item, column) && is_cut_differently(diff, item);
}

/* ---- Outcomes ---- */

/* What hung did only part of its work, and may have kept the rest of the run from starting. */
static bool is_spoilt_by_a_hang(const struct diff *diff, const struct item *item)
{
	return diff->has_hang &&
	       (is_newly_unfinished(diff, item) || is_of_whole_run(item->table->descriptor) ||
		runs_with_item(item, diff->candidate) < diff->candidate.run_count);
}

void mark_failed(struct diff *diff, struct row row, const char *rule)
{
	put_text(row, COL_FAILED, "true");
	put_text(row, COL_INCONCLUSIVE, "false");
	put_text(row, COL_RULE, rule);
	diff->has_failure = true;
}

static void fail(struct diff *diff, const struct item *item, struct row row, const char *rule)
{
	if (!is_spoilt_by_a_hang(diff, item))
		mark_failed(diff, row, rule);
}

/* "the wall time", or "the time of conv". */
static const char *figure_in_words(struct pool *pool, const struct comparison *comparison)
{
	if (comparison->column == COL_SPAN_MS)
		return "the wall time";
	return pool_printf(pool, "%s of %s",
			   is_time(comparison->column) ? "the time"
						       : columns[comparison->column].name,
			   item_name(pool, comparison->item));
}

static void doubt(struct diff *diff, const struct comparison *comparison, const struct rule *rule,
		  enum problem problem, const char *why)
{
	const struct row row = comparison->row;
	const char *change =
		has_cell(row, COL_CHANGE_PCT)
			? pool_printf(diff->pool, "by %+.1f%%", get_number(row, COL_CHANGE_PCT))
			: "from 0";

	if (cell_is(row, COL_FAILED, "true"))
		return;
	put_text(row, COL_INCONCLUSIVE, "true");
	put_text(row, COL_RULE, rule->text);
	log_error(&diff->doubts, problem, NOWHERE, "%s changed %s, %s",
		  figure_in_words(diff->pool, comparison), change, why);
}

/* ---- Judging one figure ---- */

/* Nothing else checks a kernel that has more launches, so then no rise is put down to jitter. */
static double least_change_of(const struct diff *diff, const struct comparison *comparison,
			      const struct rule *rule)
{
	if (!comparison->workload.may_be_more)
		return rule->least_change;
	if (comparison->item != diff->whole_run)
		return 0;
	vec_each(kernel, &diff->kernels->items)
		if (is_on_both_sides(diff, *kernel) && launches_of_item(diff, *kernel).may_be_more)
			return 0;
	return rule->least_change;
}

/* It goes by the row's change as that is printed. */
static bool is_over_limit(const struct rule *rule, struct row row, double least_change)
{
	const double change = get_number(row, COL_CHANGE);

	if ((rule->direction == FAILS_ON_RISE ? change : -change) <= least_change)
		return false;
	if (!rule->relative)
		return amount_exceeds(get_magnitude(row, COL_CHANGE), rule->limit);
	/* A change from 0 has no percentage, and is beyond any. */
	return !has_cell(row, COL_CHANGE_PCT) ||
	       amount_exceeds(get_magnitude(row, COL_CHANGE_PCT), rule->limit);
}

/* By how much a change from that figure is past the limit; negative if it is within. */
static double excess(const struct rule *rule, const struct figure *base, double change)
{
	const double scale = rule->relative ? amount_real(base->value) / 100 : 1;
	const double allowed = fmax(scale * amount_real(rule->limit), rule->least_change);

	return (rule->direction == FAILS_ON_RISE ? change : -change) - allowed;
}

static size_t runs_far_beyond(const struct rule *rule, const struct figure *base,
			      const struct figure *figure)
{
	size_t count = 0;

	for (size_t i = 0; i < figure->sample_count; i++)
		if (excess(rule, base, amount_difference(figure->samples[i], base->value)) >
		    FAR_BEYOND * amount_real(base->value))
			count++;
	return count;
}

/* The medians are within the limit, but the runs behind them may tell another story. */
static void judge_repeats(struct diff *diff, const struct comparison *comparison,
			  const struct rule *rule)
{
	const struct figure *base = &comparison->base, *candidate = &comparison->candidate;
	const size_t far_count = runs_far_beyond(rule, base, candidate);
	const size_t usual_count = runs_far_beyond(rule, base, base);
	const double typical = typical_change(comparison->scratch, base, candidate);

	/* One cold run is forgiven, and so is as large a share of them as the baseline has. */
	if (far_count > 1 && far_count * base->sample_count > usual_count * candidate->sample_count)
		doubt(diff, comparison, rule, PROBLEM_INCONCLUSIVE,
		      pool_printf(diff->pool,
				  "but %zu of the %zu new runs are far beyond the limit (%s)",
				  far_count, candidate->sample_count, rule->text));
	else if (printed_value(excess(rule, base, typical)) > base->rounding + candidate->rounding)
		doubt(diff, comparison, rule, PROBLEM_INCONCLUSIVE,
		      pool_printf(diff->pool, "but most pairs of runs are over the limit (%s)",
				  rule->text));
}

static void doubt_work(struct diff *diff, const struct comparison *comparison,
		       const struct rule *rule, bool may_be_more)
{
	const char *amount = may_be_more ? "more" : "less";

	if (diff->per != PER_ITERATION) {
		doubt(diff, comparison, rule, PROBLEM_UNEQUAL_WORK,
		      pool_printf(diff->pool, "but the new side may have done %s work", amount));
		return;
	}
	doubt(diff, comparison, rule, PROBLEM_UNLIKE_ITERATIONS,
	      pool_printf(diff->pool, "but an iteration of the new side does much %s work",
			  amount));
}

static void judge(struct diff *diff, const struct comparison *comparison, const struct rule *rule)
{
	const bool is_over =
		is_over_limit(rule, comparison->row, least_change_of(diff, comparison, rule));
	/* More work could explain a rise, and less could hide one. For a fall it is the reverse. */
	const bool more_work_matters = is_over == (rule->direction == FAILS_ON_RISE);
	const bool could_be_the_work = more_work_matters ? comparison->workload.may_be_more
							 : comparison->workload.may_be_less;

	if (could_be_the_work)
		doubt_work(diff, comparison, rule, more_work_matters);
	else if (is_over && comparison->is_noise)
		doubt(diff, comparison, rule, PROBLEM_INCONCLUSIVE,
		      pool_printf(diff->pool, "which is over the limit (%s) but within the noise",
				  rule->text));
	else if (is_over)
		fail(diff, comparison->item, comparison->row, rule->text);
	else if (comparison->base.sample_count * comparison->candidate.sample_count > 1)
		judge_repeats(diff, comparison, rule);
}

void gate_comparison(struct diff *diff, const struct comparison *comparison)
{
	const struct row row = comparison->row;

	vec_each(rule, &diff->rules) {
		if (!checks(diff, rule, comparison->item, comparison->column))
			continue;
		/* A value that the new side has lost cannot be shown to be within the limit. */
		if (comparison->base.complete && !comparison->candidate.complete)
			fail(diff, comparison->item, row, missing_from_a_run);
		if (!has_cell(row, COL_CHANGE))
			continue;
		rule->applied = true;
		if (!has_cell(row, COL_RULE))
			put_text(row, COL_RULE, rule->text);
		judge(diff, comparison, rule);
	}
}

void gate_uncompared(struct diff *diff, const struct item *item, enum column_id column)
{
	vec_each(rule, &diff->rules)
		if (checks(diff, rule, item, column))
			rule->uncompared = item_name(diff->pool, item);
}

/* ---- Items that came or went ---- */

/* A new kernel had no impaired loop before. */
void gate_added(struct diff *diff, const struct item *item, struct row row)
{
	if (item->table->descriptor != &schedules_table || was_left_out_of_baseline(diff, item))
		return;
	vec_each(rule, &diff->rules)
		if (checks(diff, rule, item, COL_IMPAIRED) && rule->direction == FAILS_ON_RISE &&
		    item_median(diff->pool, item, diff->candidate, COL_IMPAIRED) >
			    (rule->relative ? 0 : amount_real(rule->limit)))
			fail(diff, item, row, rule->text);
}

/*
 * The wall time needs no kernel to keep its name. But one that is gone with none in its place is
 * more likely from a run that stopped early, and was short for that reason.
 */
static bool may_be_renamed(const struct diff *diff, const struct item *item)
{
	if (item->table != diff->kernels || !checks_only_the_whole_run(diff))
		return false;
	vec_each(kernel, &diff->kernels->items)
		if (!runs_with_item(*kernel, diff->base))
			return true;
	return false;
}

void gate_removed(struct diff *diff, const struct item *item, struct row row)
{
	if (runs_with_item(item, diff->candidate))
		fail(diff, item, row, missing_from_a_run);
	else if (gate_of(diff, item->table->descriptor) != GATE_NONE && !may_be_renamed(diff, item))
		fail(diff, item, row, gone);
}
