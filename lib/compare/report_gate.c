/*
 * The gate on two compilers' reports. A design that newly cannot be used fails whatever the rules.
 * By default, time decides the rest: that of a call where cycles are known, and else each loop's
 * time for an item. Nothing says how much each of those matters, so a trade is undecided.
 */
#include "base/units.h"
#include "compare/clocks.h"
#include "compare/scarcest.h"
#include "compare/steps.h"

/* Without measurements, each side has one run. */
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
	lineup_follow(lineup, &loops_table, COL_II_KIND);
}

/* ---- Whether the design can still be used ---- */

static bool is_baseline_old(const struct diff *diff)
{
	return !any_run_has_table(diff->base_analysis, &timing_table);
}

static void check_timing(struct diff *diff, const struct item *kernel)
{
	const size_t run = diff->candidate.first_run;
	const bool is_routed = !isnan(item_number(kernel, run, COL_ACHIEVED_NS));
	const bool was_there = item_reading(kernel, BASE_RUN) || is_baseline_old(diff);

	if (item_number(kernel, run, COL_SIMULATION) == 0 && before(kernel, COL_SIMULATION) != 0)
		mark_failed(diff, row_for(diff, kernel, COL_SIMULATION), "fails simulation");
	if (item_number(kernel, run, COL_MEETS_TIMING) != 0 ||
	    before(kernel, COL_MEETS_TIMING) == 0)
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
	const struct item *overfull =
		overfull_resource(diff->lineup, diff->candidate.first_run).area;

	if (overfull && !overfull_resource(diff->lineup, BASE_RUN).area)
		mark_failed(diff, row_for(diff, overfull, COL_USED_PCT), "does not fit");
	vec_each(kernel, items_of(diff, &timing_table))
		if (!was_left_out_of_baseline(diff, *kernel))
			check_timing(diff, *kernel);
}

/* A run on a board shows that the design can be used, but an emulator runs any. */
bool needs_report_gate(const struct diff *diff)
{
	return diff->is_without_runs ||
	       (diff->wants_default_gate &&
		profile_target(diff->new_analysis->profile) != TARGET_BOARD &&
		side_has_items(lineup_table(diff->lineup, &schedules_table), diff->base));
}

/* ---- Time ---- */

struct balance {
	struct diff *diff;
	VEC(struct row) worse, better;
	const struct item *rolled_loop; /* one that has newly got inner loops; or NULL */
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

/* Where a side's longest call is unknown, even its shortest may outlast the other's longest. */
static bool weigh_bounds(struct balance *balance, const struct item *kernel, const char *rule)
{
	const double clocks = before(kernel, COL_CLOCK_MHZ) / after(kernel, COL_CLOCK_MHZ);
	const double scale = isnan(clocks) ? 1 : clocks, limit = 1 + TIME_LIMIT_PCT / 100;
	const double least = scale * after(kernel, COL_MIN_CYCLES) / before(kernel, COL_MAX_CYCLES);
	const double most = scale * after(kernel, COL_MAX_CYCLES) / before(kernel, COL_MIN_CYCLES);
	const bool is_settled = least > limit || most < 1 / limit;

	if (is_settled)
		weigh(balance, row_for(balance->diff, kernel, COL_MIN_CYCLES), rule,
		      least > limit ? least : most, TIME_LIMIT_PCT);
	return is_settled;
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
	return has_cycles || weigh_bounds(balance, kernel, rule);
}

static void note_cycles_of_one_side(struct diff *diff, const struct item *kernel)
{
	const bool had_cycles = !isnan(before(kernel, COL_MAX_CYCLES));

	if (is_on_both_sides(diff, kernel) && had_cycles == isnan(after(kernel, COL_MAX_CYCLES)))
		log_note(&diff->log, PROBLEM_SIDES_DIFFER, NOWHERE,
			 "only the %s has the cycles of %s, so its loops are compared",
			 had_cycles ? "baseline" : "new side", item_name(diff->pool, kernel));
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
	return (struct looped_kernel){
		.timing = timing,
		.base_mhz = is_baseline_old(diff) ? diff->base_analysis->profile->identity.clock_mhz
						  : before(timing, COL_CLOCK_MHZ),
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
	const bool is_outer =
		is_outer_loop(loop, NEW_RUN); /* its inner ones answer for the clock */
	const bool is_in_ns = !is_outer && clocks_differ(kernel);
	const double base = is_in_ns ? 1000 * base_cycles / kernel->base_mhz : base_cycles;
	const double candidate = is_in_ns ? 1000 * new_cycles / kernel->new_mhz : new_cycles;

	kernel->has_timed_loop |= !is_outer;
	weigh(balance,
	      add_derived_row(balance->diff, loop, is_in_ns ? COL_ITEM_NS : COL_ITEM_CYCLES, base,
			      candidate),
	      "item time", candidate / base, is_in_ns ? SAME_CLOCK_PCT : 0);
}

static void weigh_cycles(struct balance *balance, struct looped_kernel *kernel,
			 const struct item *loop)
{
	const double scale = clocks_differ(kernel) ? kernel->base_mhz / kernel->new_mhz : 1;

	kernel->has_timed_loop = true;
	weigh(balance, row_for(balance->diff, loop, COL_CYCLES), "loop time",
	      scale * after(loop, COL_CYCLES) / before(loop, COL_CYCLES), TIME_LIMIT_PCT);
}

/* Intel's loop attributes, which are all that release 1.1 read of .ndjson, have neither. */
static bool tells_unroll_and_serial(const struct item *loop, size_t run)
{
	return !isnan(item_number(loop, run, COL_UNROLL));
}

static void weigh_serial(struct balance *balance, const struct item *loop)
{
	struct diff *diff = balance->diff;
	const bool is_serial = after(loop, COL_SERIAL) == 1;

	if (!islessgreater(before(loop, COL_SERIAL), after(loop, COL_SERIAL)))
		return;
	if (tells_unroll_and_serial(loop, BASE_RUN) == tells_unroll_and_serial(loop, NEW_RUN))
		weigh_switch(balance, row_for(diff, loop, COL_SERIAL), is_serial, "serial");
	else if (is_serial)
		log_error(&diff->doubts, PROBLEM_OLD_BASELINE, NOWHERE,
			  "%s is serial, and the baseline does not say whether it was before",
			  item_name(diff->pool, loop));
}

static void weigh_paired_loop(struct balance *balance, struct looped_kernel *kernel,
			      const struct item *loop)
{
	struct diff *diff = balance->diff;
	const bool had_ii = !isnan(before(loop, COL_II)), has_ii = !isnan(after(loop, COL_II));
	/* Vitis gives no unroll factor, so its II tells the time only of as many trips. */
	const bool does_ii_tell =
		had_ii && has_ii && before(loop, COL_TRIPS) == after(loop, COL_TRIPS);

	weigh_serial(balance, loop);
	if (!does_ii_tell && is_complete(diff, loop, COL_CYCLES))
		weigh_cycles(balance, kernel, loop);
	else if (had_ii && has_ii)
		weigh_item_time(balance, kernel, loop);
	if (had_ii != has_ii && !isnan(before(loop, COL_PIPELINED) + after(loop, COL_PIPELINED)))
		weigh_switch(balance, row_for(diff, loop, COL_PIPELINED), had_ii, "pipeline");
	if (had_ii && tells_unroll_and_serial(loop, BASE_RUN) && !is_outer_loop(loop, BASE_RUN) &&
	    is_outer_loop(loop, NEW_RUN))
		balance->rolled_loop = loop;
}

/* Vitis names a loop MODULE/LABEL. */
static bool is_of_inner_module(const struct item *loop)
{
	struct span name = span_of(get_text(loop->row, COL_LOOP));
	const struct span module = span_cut(&name, '/');

	return name.size && !span_equal(module, item_kernel(loop));
}

/* Of some files, release 1.1 saved only the top module's loops, and did not say so. */
static bool may_lack_inner_modules(const struct diff *diff)
{
	vec_each(loop, items_of(diff, &loops_table))
		if (item_reading(*loop, BASE_RUN) && is_of_inner_module(*loop))
			return false;
	return is_baseline_old(diff);
}

static void weigh_unpaired_loop(struct balance *balance, const struct item *loop,
				bool may_have_been_there)
{
	struct diff *diff = balance->diff;
	const bool is_worse = is_slow_in(loop, NEW_RUN);

	if (is_worse && may_have_been_there)
		log_error(&diff->doubts, PROBLEM_OLD_BASELINE, NOWHERE,
			  "%s is slow, and the baseline may have only the top module's loops",
			  item_name(diff->pool, loop));
	else if (is_worse || is_slow_in(loop, BASE_RUN))
		weigh(balance, row_for(diff, loop, COL_NONE), "slow loop", is_worse ? INFINITY : 0,
		      0);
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
	const bool may_lack_modules = may_lack_inner_modules(diff);

	vec_each(kernel, items_of(diff, &schedules_table))
		if (item_reading(*kernel, BASE_RUN))
			map_mark(scratch, &base_kernels, item_kernel(*kernel));
	vec_each(kernel, items_of(diff, &timing_table)) {
		const struct span name = item_kernel(*kernel);

		if (weigh_calls(balance, *kernel)) {
			map_mark(scratch, &timed, name);
			continue;
		}
		note_cycles_of_one_side(diff, *kernel);
		*vec_push(scratch, &looped) = pool_make(scratch, struct looped_kernel);
		**vec_last(&looped) = looped_kernel_of(diff, *kernel);
		*map_slot(scratch, &by_name, name) = *vec_last(&looped);
	}
	vec_each(loop, items_of(diff, &loops_table)) {
		const struct span name = item_kernel(*loop);
		struct looped_kernel *kernel = map_get(&by_name, name);
		struct looped_kernel unclocked = { .base_mhz = NAN, .new_mhz = NAN };

		if (map_get(&timed, name) || is_left_out(diff, &base_kernels, *loop))
			continue;
		if (is_on_both_sides(diff, *loop))
			weigh_paired_loop(balance, kernel ? kernel : &unclocked, *loop);
		else
			weigh_unpaired_loop(balance, *loop,
					    may_lack_modules && is_of_inner_module(*loop));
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
	/* A loop that is fully unrolled is not listed, so this is all that shows of its loss. */
	if (balance.rolled_loop && !balance.better.count)
		log_error(
			&diff->doubts, PROBLEM_TRADE_OFF, NOWHERE,
			"%s has a new inner loop, perhaps one that was fully unrolled, so its II no "
			"longer tells its time",
			item_name(diff->pool, balance.rolled_loop));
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
	if (!diff->wants_default_gate || !diff->is_without_runs)
		return;
	if (is_baseline_old(diff))
		note_old_baseline(diff);
	judge_time(diff);
}
