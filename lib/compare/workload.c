/*
 * Whether the two sides did the same work. Equal launch counts say so. Where they differ, a kernel
 * may only have been cut into other pieces, and other evidence is needed.
 */
#include "base/units.h"
#include "compare/per_iteration.h"
#include "compare/steps.h"

/* Buffers are padded to suit the pieces that they are cut into. */
#define SAME_BYTES_PCT 1.0
/* An iteration with no more than this share of another's work is taken for a part of it. */
#define PART_OF_ITERATION 0.6

static struct workload either_of(struct workload a, struct workload b)
{
	return (struct workload){ a.may_be_more || b.may_be_more, a.may_be_less || b.may_be_less };
}

/* ---- Launch counts ---- */

struct count_range {
	double fewest, most, sum;
};

static struct count_range counts_on(const struct item *item, struct side side)
{
	struct count_range range = { .fewest = INFINITY };

	for (size_t run = side.first_run; run < side.first_run + side.run_count; run++) {
		const struct reading *reading = item_reading(item, run);
		const double count = reading ? reading->launches : 0;

		range = (struct count_range){ fmin(range.fewest, count), fmax(range.most, count),
					      range.sum + count };
	}
	return range;
}

/* Not by the medians, or one run of five that stopped early would go unseen. */
struct workload launches_of_item(const struct diff *diff, const struct item *item)
{
	const struct count_range before = counts_on(item, diff->base);
	const struct count_range after = counts_on(item, diff->candidate);
	const double change = after.sum * (double)diff->base.run_count -
			      before.sum * (double)diff->candidate.run_count;

	/* An autorun kernel's count is that of its readings. */
	if (item->is_autorun || isnan(change))
		return (struct workload){ 0 };
	return (struct workload){ .may_be_more = change > 0 || after.most > before.most,
				  .may_be_less = change < 0 || after.fewest < before.fewest };
}

/* Not every profile has kernels. NULL if the baseline has nothing to count. */
static const struct item_table *table_of_launches(const struct diff *diff)
{
	static const struct table_descriptor *const choices[] = { &kernels_table, &units_table,
								  &ranges_table, &transfers_table };

	array_each(descriptor, choices)
		if (side_has_items(lineup_table(diff->lineup, *descriptor), diff->base))
			return lineup_table(diff->lineup, *descriptor);
	return NULL;
}

/* Those that only one side has count together, since they may only have been renamed. */
static struct workload workload_by_launches(const struct diff *diff, const struct item_table *table)
{
	struct workload workload = { 0 };
	double unpaired_change = 0;

	vec_each(item, &table->items) {
		if ((*item)->is_autorun || was_left_out_of_baseline(diff, *item))
			continue;
		if (is_on_both_sides(diff, *item))
			workload = either_of(workload, launches_of_item(diff, *item));
		else
			unpaired_change += counts_on(*item, diff->candidate).most -
					   counts_on(*item, diff->base).most;
	}
	return either_of(workload, (struct workload){ unpaired_change > 0, unpaired_change < 0 });
}

/* ---- Other evidence ---- */

static bool is_steady_in_bytes(const struct diff *diff, const struct item *transfers)
{
	double least = INFINITY, most = 0;

	for (size_t run = 0; run < diff->lineup->run_count; run++) {
		const double bytes = amount_real(item_value(transfers, run, COL_BYTES));

		least = fmin(least, bytes);
		most = fmax(most, bytes);
	}
	return is_complete(diff, transfers, COL_BYTES) && least > 0 &&
	       has_one_basis(diff, transfers, COL_BYTES) &&
	       most <= least * (1 + SAME_BYTES_PCT / 100);
}

static bool moved_the_same_bytes(const struct diff *diff)
{
	const item_vec *directions = &lineup_table(diff->lineup, &transfers_table)->items;

	vec_each(transfers, directions)
		if (!is_steady_in_bytes(diff, *transfers))
			return false;
	return directions->count > 0;
}

/* NULL if nothing shows it. */
static const char *why_work_is_the_same(const struct diff *diff)
{
	const struct profile *base = diff->base_analysis->profile;
	const struct profile *candidate = diff->new_analysis->profile;
	const char *command = profile_command_digest(base);

	if (diff->is_per_stated && diff->per == PER_RUN)
		return "--per=run says that the work is the same";
	if (!same_text(profile_selection(diff->pool, base),
		       profile_selection(diff->pool, candidate)))
		return NULL;
	if (command && same_text(command, or_empty(profile_command_digest(candidate))))
		return "both sides recorded the same command";
	return moved_the_same_bytes(diff) ? "both sides moved the same bytes" : NULL;
}

/* ---- Iterations ---- */

/* The pattern is the shortest that repeats, so a frame that is split evenly counts as two. */
static struct workload workload_of_iteration(const struct diff *diff)
{
	struct workload workload = { 0 };

	vec_each(run, &diff->new_analysis->repeats) {
		const double share =
			share_of_iteration(diff->base_analysis->repeats.items[0], *run);

		workload.may_be_less |= share <= PART_OF_ITERATION;
		workload.may_be_more |= share >= 1 / PART_OF_ITERATION;
	}
	return workload;
}

/*
 * More launches are not more work if they make fewer frames, nor the reverse. That casts doubt on
 * the verdict only if a frame tells the opposite. Its gaps may be the profiler's, and do not count.
 */
static struct workload workload_by_iterations(const struct diff *diff)
{
	const struct iteration_totals before =
		iteration_totals_of(diff->base_analysis->repeats.items[0]);
	const double limit_ms = before.busy_ms * (1 + WALL_LIMIT_PCT / 100);
	struct workload workload = { 0 };

	vec_each(run, &diff->new_analysis->repeats) {
		const struct iteration_totals after = iteration_totals_of(*run);

		workload.may_be_less |= after.count < before.count && after.busy_ms > limit_ms;
		workload.may_be_more |= after.count > before.count && after.busy_ms <= limit_ms;
	}
	return workload;
}

void find_workload(struct diff *diff)
{
	const struct item_table *launches = table_of_launches(diff);

	if (diff->per == PER_ITERATION) {
		diff->workload = workload_of_iteration(diff);
		return;
	}
	if (launches)
		diff->workload = workload_by_launches(diff, launches);
	if (is_same_work(diff->workload))
		return;
	diff->why_same_work = why_work_is_the_same(diff);
	if (diff->why_same_work)
		diff->workload = (struct workload){ 0 };
	else
		diff->workload = either_of(diff->workload, workload_by_iterations(diff));
}

struct workload workload_of(const struct diff *diff, const struct item *item, enum column_id column)
{
	const struct table_descriptor *table = item->table->descriptor;
	const struct workload same = { 0 };

	if (is_of_whole_run(table))
		return columns[column].unit == UNIT_MS ? diff->workload : same;
	if (!is_amount(table, column) || diff->per == PER_LAUNCH || is_same_work(diff->workload))
		return same;
	return diff->per == PER_ITERATION ? diff->workload : launches_of_item(diff, item);
}
