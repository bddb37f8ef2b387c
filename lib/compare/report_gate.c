/*
 * The gate on two compilers' reports. A design that newly cannot be used fails whatever the rules.
 * By default, time decides the rest: that of a call where cycles are known, and else each loop's
 * time for an item. Nothing says how much each of those matters, so a trade is undecided.
 */
#include "base/units.h"
#include "compare/clocks.h"
#include "compare/scarcest.h"
#include "compare/steps.h"

/* Each side has one run. */
enum {
	BASE_RUN,
	NEW_RUN
};

static double before(const struct item *item, enum column_id column)
{
	return item_number(item, BASE_RUN, column);
}

static double after(const struct item *item, enum column_id column)
{
	return item_number(item, NEW_RUN, column);
}

static const item_vec *items_of(const struct diff *diff, const struct table_descriptor *table)
{
	return &lineup_table(diff->lineup, table)->items;
}

void follow_for_report_gate(struct lineup *lineup)
{
	lineup_follow(lineup, &timing_table, COL_MEETS_TIMING);
	lineup_follow(lineup, &timing_table, COL_SIMULATION);
	lineup_follow(lineup, &loops_table, COL_PIPELINED);
	lineup_follow(lineup, &loops_table, COL_SERIAL);
}

/* ---- Whether the design can still be used ---- */

static void check_timing(struct diff *diff, const struct item *kernel)
{
	const bool is_routed = !isnan(after(kernel, COL_ACHIEVED_NS));
	const bool was_there = item_reading(kernel, BASE_RUN) ||
			       !any_run_has_table(diff->base_analysis, &timing_table);

	if (after(kernel, COL_SIMULATION) == 0 && before(kernel, COL_SIMULATION) != 0)
		mark_failed(diff, row_for(diff, kernel, COL_SIMULATION), "fails simulation");
	if (after(kernel, COL_MEETS_TIMING) != 0 || before(kernel, COL_MEETS_TIMING) == 0)
		return;
	if (before(kernel, COL_MEETS_TIMING) == 1 || !was_there)
		mark_failed(diff,
			    row_for(diff, kernel, is_routed ? COL_ACHIEVED_NS : COL_ESTIMATED_NS),
			    "misses timing");
	else if (diff->wants_default_gate)
		log_error(&diff->doubts, PROBLEM_OLD_BASELINE, NOWHERE,
			  "%s misses timing, and the baseline does not say whether it did before",
			  item_name(diff->pool, kernel));
}

static void check_usable(struct diff *diff)
{
	const struct item *overfull = overfull_resource(diff->lineup, NEW_RUN).area;

	if (overfull && !overfull_resource(diff->lineup, BASE_RUN).area)
		mark_failed(diff, row_for(diff, overfull, COL_USED_PCT), "does not fit");
	vec_each(kernel, items_of(diff, &timing_table))
		if (!was_left_out_of_baseline(diff, *kernel))
			check_timing(diff, *kernel);
}

/* ---- Time ---- */

struct balance {
	struct diff *diff;
	VEC(struct row) worse, better;
};

/* `factor` is the new time over the old. */
static void weigh(struct balance *balance, struct row row, const char *rule, double factor,
		  double limit_pct)
{
	const double limit = 1 + limit_pct / 100;

	if (!has_cell(row, COL_RULE))
		put_text(row, COL_RULE, rule);
	if (printed_value(factor) > limit)
		*vec_push(balance->diff->pool, &balance->worse) = row;
	else if (printed_value(1 / factor) > limit)
		*vec_push(balance->diff->pool, &balance->better) = row;
}

/* False if the sides have no cycles in common. Without clocks, the cycles stand for the time. */
static bool weigh_calls(struct balance *balance, const struct item *kernel)
{
	const char *rule = pool_printf(balance->diff->pool, "time:+%g%%", TIME_LIMIT_PCT);
	bool has_cycles = false;

	array_each(time, times_of_calls) {
		if (!is_complete(balance->diff, kernel, time->cycles))
			continue;

		const enum column_id column =
			is_complete(balance->diff, kernel, time->ms) ? time->ms : time->cycles;

		weigh(balance, row_for(balance->diff, kernel, column), rule,
		      after(kernel, column) / before(kernel, column), TIME_LIMIT_PCT);
		has_cycles = true;
	}
	return has_cycles;
}

/* A kernel that is judged by its loops. */
struct looped_kernel {
	const struct item *timing; /* NULL if neither side has that table */
	double base_mhz, new_mhz;
	bool has_timed_loop;
};

/* A report that release 1.1 saved has the fitted clock only for the whole design. */
static struct looped_kernel looped_kernel_of(const struct diff *diff, const struct item *timing)
{
	const bool has_timing = any_run_has_table(diff->base_analysis, &timing_table);

	return (struct looped_kernel){
		.timing = timing,
		.base_mhz = has_timing ? before(timing, COL_CLOCK_MHZ)
				       : diff->base_analysis->profile->identity.clock_mhz,
		.new_mhz = after(timing, COL_CLOCK_MHZ),
	};
}

static bool clocks_differ(const struct looped_kernel *kernel)
{
	return isgreater(
		fmax(kernel->base_mhz / kernel->new_mhz, kernel->new_mhz / kernel->base_mhz),
		1 + SAME_CLOCK_PCT / 100);
}

static bool is_slow_in(const struct item *loop, size_t run)
{
	return item_number(loop, run, COL_IMPAIRED) > 0 || item_number(loop, run, COL_II) > 1;
}

/* For a change that has no figure. */
static void weigh_switch(struct balance *balance, struct row row, bool is_worse, const char *rule)
{
	put_text(row, COL_VERDICT, is_worse ? "worse" : "better");
	weigh(balance, row, rule, is_worse ? INFINITY : 0, 0);
}

static void weigh_item_time(struct balance *balance, struct looped_kernel *kernel,
			    const struct item *loop)
{
	const double base_cycles = cycles_for_an_item(loop, BASE_RUN);
	const double new_cycles = cycles_for_an_item(loop, NEW_RUN);
	const bool is_outer = is_outer_loop(loop); /* its inner ones answer for the clock */
	const bool is_in_ns = !is_outer && clocks_differ(kernel);
	const double base = is_in_ns ? 1000 * base_cycles / kernel->base_mhz : base_cycles;
	const double candidate = is_in_ns ? 1000 * new_cycles / kernel->new_mhz : new_cycles;

	kernel->has_timed_loop |= !is_outer;
	weigh(balance,
	      add_derived_row(balance->diff, loop, is_in_ns ? COL_ITEM_NS : COL_ITEM_CYCLES, base,
			      candidate),
	      "item time", candidate / base, is_in_ns ? SAME_CLOCK_PCT : 0);
}

static void weigh_loop(struct balance *balance, struct looped_kernel *kernel,
		       const struct item *loop)
{
	struct diff *diff = balance->diff;
	const bool had_ii = !isnan(before(loop, COL_II)), has_ii = !isnan(after(loop, COL_II));

	if (!is_on_both_sides(diff, loop)) {
		if (is_slow_in(loop, NEW_RUN) || is_slow_in(loop, BASE_RUN))
			weigh(balance, row_for(diff, loop, COL_NONE), "slow loop",
			      is_slow_in(loop, NEW_RUN) ? INFINITY : 0, 0);
		return;
	}
	if (islessgreater(before(loop, COL_SERIAL), after(loop, COL_SERIAL)))
		weigh_switch(balance, row_for(diff, loop, COL_SERIAL), after(loop, COL_SERIAL) == 1,
			     "serial");
	if (had_ii && has_ii)
		weigh_item_time(balance, kernel, loop);
	else if (had_ii != has_ii &&
		 !isnan(before(loop, COL_PIPELINED) + after(loop, COL_PIPELINED)))
		weigh_switch(balance, row_for(diff, loop, COL_PIPELINED), had_ii, "pipeline");
}

static void weigh_clock(struct balance *balance, const struct looped_kernel *kernel)
{
	const double factor = kernel->base_mhz / kernel->new_mhz;

	if (kernel->has_timed_loop || isnan(factor))
		return;

	const struct row row =
		isnan(before(kernel->timing, COL_CLOCK_MHZ))
			? add_derived_row(balance->diff, kernel->timing, COL_CLOCK_MHZ,
					  kernel->base_mhz, kernel->new_mhz)
			: row_for(balance->diff, kernel->timing, COL_CLOCK_MHZ);

	weigh(balance, row, pool_printf(balance->diff->pool, "clock:-%g%%", SAME_CLOCK_PCT), factor,
	      SAME_CLOCK_PCT);
}

/* A baseline that was saved with --kernel has no opinion on the other kernels' loops. */
static bool is_left_out(const struct diff *diff, const struct map *base_kernels,
			const struct item *loop)
{
	return was_left_out_of_baseline(diff, loop) && !map_get(base_kernels, item_kernel(loop));
}

static void weigh_kernels(struct balance *balance)
{
	struct diff *diff = balance->diff;
	SCRATCH_POOL(scratch, diff->pool);
	VEC(struct looped_kernel *) looped = { 0 };
	struct map by_name = { 0 }, timed = { 0 }, base_kernels = { 0 };

	vec_each(kernel, items_of(diff, &schedules_table))
		if (item_reading(*kernel, BASE_RUN))
			map_mark(scratch, &base_kernels, item_kernel(*kernel));
	vec_each(kernel, items_of(diff, &timing_table)) {
		const struct span name = item_kernel(*kernel);

		if (weigh_calls(balance, *kernel)) {
			map_mark(scratch, &timed, name);
			continue;
		}
		*vec_push(scratch, &looped) = pool_make(scratch, struct looped_kernel);
		**vec_last(&looped) = looped_kernel_of(diff, *kernel);
		*map_slot(scratch, &by_name, name) = *vec_last(&looped);
	}
	vec_each(loop, items_of(diff, &loops_table)) {
		const struct span name = item_kernel(*loop);
		struct looped_kernel *kernel = map_get(&by_name, name);
		struct looped_kernel unclocked = { .base_mhz = NAN, .new_mhz = NAN };

		if (!map_get(&timed, name) && !is_left_out(diff, &base_kernels, *loop))
			weigh_loop(balance, kernel ? kernel : &unclocked, *loop);
	}
	vec_each(kernel, &looped)
		weigh_clock(balance, *kernel);
}

/* ---- The outcome ---- */

static const char *row_in_words(struct pool *pool, struct row row)
{
	const char *name = get_text(row, has_cell(row, COL_ITEM) ? COL_ITEM : COL_KERNEL);

	if (!has_cell(row, COL_CHANGE_PCT))
		return name;
	return pool_printf(pool, "%s of %s (%+.1f%%)", get_text(row, COL_METRIC), name,
			   get_number(row, COL_CHANGE_PCT));
}

static void judge_time(struct diff *diff)
{
	struct balance balance = { .diff = diff };

	weigh_kernels(&balance);
	vec_each(row, &balance.worse)
		if (!balance.better.count)
			mark_failed(diff, *row, get_text(*row, COL_RULE));
		else if (!cell_is(*row, COL_FAILED, "true"))
			put_text(*row, COL_INCONCLUSIVE, "true");
	if (balance.worse.count && balance.better.count)
		log_error(
			&diff->doubts, PROBLEM_TRADE_OFF, NOWHERE,
			"%s is worse and %s is better, and the reports do not say which matters more",
			row_in_words(diff->pool, balance.worse.items[0]),
			row_in_words(diff->pool, balance.better.items[0]));
}

static void note_old_baseline(struct diff *diff)
{
	vec_each(kernel, items_of(diff, &timing_table))
		if (!isnan(after(*kernel, COL_MAX_CYCLES))) {
			log_note(&diff->log, PROBLEM_OLD_BASELINE, NOWHERE,
				 "the baseline has no cycles, so its loops are compared; saving it "
				 "again would do better");
			return;
		}
}

void gate_reports(struct diff *diff)
{
	check_usable(diff);
	if (!diff->wants_default_gate)
		return;
	if (!any_run_has_table(diff->base_analysis, &timing_table))
		note_old_baseline(diff);
	judge_time(diff);
}
