/* The figures that variants can be ranked by. Time means here what it means to the gate. */
#include "compare/clocks.h"
#include "compare/diff.h"
#include "compare/figure.h"
#include "compare/statistics.h"
#include "compare/variants.h"

/* The best first: what was measured, then what was simulated, then what the compiler reckons. */
static const struct yardstick yardsticks[] = {
	{ "wall", "the measured wall time", &summary_table, COL_SPAN_MS, true, WALL_LIMIT_PCT },
	{ "device", "the kernels' measured device time", &kernels_table, COL_DEVICE_MS, true,
	  TIME_LIMIT_PCT },
	{ "host", "the kernels' measured host time", &kernels_table, COL_HOST_MS, true,
	  TIME_LIMIT_PCT },
	{ "units", "the busiest compute unit's measured time", &units_table, COL_DEVICE_MS, false,
	  TIME_LIMIT_PCT },
	{ "ranges", "the measured time in the program's ranges", &ranges_table, COL_SELF_MS, true,
	  TIME_LIMIT_PCT },
	{ "simulated", "the longest call in co-simulation", &timing_table, COL_SIMULATED_MS, true },
	{ "latency", "the compiler's estimate of the latency", &timing_table, COL_LATENCY_MS,
	  true },
	{ "interval", "the compiler's estimate of the interval", &timing_table, COL_INTERVAL_MS },
	{ "item_time", "the slowest loop's time for an item, since not all have cycles",
	  &loops_table, COL_ITEM_NS, false, SAME_CLOCK_PCT },
	{ "item_cycles", "the slowest loop's cycles for an item, since not all have a clock",
	  &loops_table, COL_ITEM_CYCLES },
	{ "clock", "the clock, since the reports have no cycles and no loops", &timing_table,
	  COL_CLOCK_MHZ, false, SAME_CLOCK_PCT },
};

void follow_yardsticks(const struct variants *variants, struct lineup *lineup)
{
	array_each(yardstick, yardsticks)
		lineup_follow(lineup, yardstick->table, yardstick->column);
	lineup_follow(lineup, &loops_table, COL_II);
	lineup_follow(lineup, &loops_table, COL_II_KIND);
	lineup_follow(lineup, &loops_table, COL_UNROLL);
	if (variants->metric.table)
		lineup_follow(lineup, variants->metric.table, variants->metric.column);
}

/* ---- One run's figure ---- */

static const item_vec *items_of(const struct variant *variant, const struct table_descriptor *table)
{
	return &lineup_table(variant->lineup, table)->items;
}

static double slowest_loop(struct pool *pool, const struct variant *variant, size_t run,
			   enum column_id column)
{
	struct map timing_by_kernel = { 0 };
	double slowest = NAN;

	vec_each(kernel, items_of(variant, &timing_table))
		*map_slot(pool, &timing_by_kernel, item_kernel(*kernel)) = *kernel;
	vec_each(loop, items_of(variant, &loops_table)) {
		const struct item *timing = map_get(&timing_by_kernel, item_kernel(*loop));
		const double cycles = cycles_for_an_item(*loop, run);
		const double time =
			column == COL_ITEM_CYCLES
				? cycles
				: 1000 * cycles / item_number(timing, run, COL_CLOCK_MHZ);

		if (isnan(cycles) || is_outer_loop(*loop, run))
			continue;
		if (isnan(time))
			return NAN;
		slowest = fmax(slowest, time);
	}
	return variant->has_untimed_loops ? NAN : slowest;
}

static bool has_loop_with_ii(const struct variant *variant, size_t run)
{
	vec_each(loop, items_of(variant, &loops_table))
		if (!isnan(cycles_for_an_item(*loop, run)))
			return true;
	return false;
}

static bool is_users_metric(const struct yardstick *yardstick)
{
	return strchr(yardstick->name, '.') != NULL;
}

/* Of a time, a part that is missing could be any part of the whole. */
static double fold_rows(struct pool *pool, const struct variant *variant, size_t run,
			const struct yardstick *yardstick)
{
	const struct side side = { run, 1 };
	const enum per per = variant->lineup->per;
	const bool is_shared_out = yardstick->table == &kernels_table &&
				   yardstick->column == COL_DEVICE_MS && per != PER_LAUNCH &&
				   !is_users_metric(yardstick);
	const struct map unit_counts = count_units(pool, variant->lineup, side);
	double result = NAN;

	vec_each(item, items_of(variant, yardstick->table)) {
		double value =
			amount_real(figure_of(pool, *item, side, yardstick->column, per).value);

		if (isnan(value) && !(*item)->is_autorun && !is_users_metric(yardstick))
			return NAN;
		if (isnan(value))
			continue;
		if (is_shared_out)
			value /= units_of_kernel(&unit_counts, *item);
		if (yardstick->is_added_up)
			result = isnan(result) ? value : result + value;
		else if (column_is(yardstick->column, TRAIT_HIGHER_IS_BETTER))
			result = fmin(result, value);
		else
			result = fmax(result, value);
	}
	return result;
}

static double figure_of_run(const struct variant *variant, size_t run,
			    const struct yardstick *yardstick)
{
	SCRATCH_POOL(scratch, variant->lineup->pool);
	const enum column_id column = yardstick->column;

	if (variant->has_other_target && !yardstick->table->is_of_compiler)
		return NAN;
	if (is_users_metric(yardstick))
		return fold_rows(scratch, variant, run, yardstick);
	if (column == COL_ITEM_NS || column == COL_ITEM_CYCLES)
		return slowest_loop(scratch, variant, run, column);
	if (column == COL_CLOCK_MHZ &&
	    (variant->has_untimed_loops || has_loop_with_ii(variant, run)))
		return NAN;
	if (column == COL_SPAN_MS && variant->lineup->per == PER_LAUNCH)
		return NAN;
	return fold_rows(scratch, variant, run, yardstick);
}

struct score score_of(const struct variant *variant, const struct yardstick *yardstick)
{
	const struct score none = { NAN, NAN, NAN };

	if (!variant->analysis)
		return none;

	SCRATCH_POOL(scratch, variant->lineup->pool);
	const size_t count = variant->side.run_count;
	struct amount *figures = pool_array(scratch, struct amount, count);

	for (size_t run = 0; run < count; run++) {
		figures[run] = amount_of_real(figure_of_run(variant, run, yardstick));
		if (!amount_is_known(figures[run]))
			return none;
	}

	const double median = amount_real(median_amount(figures, count)); /* which sorts them */

	return (struct score){ median, amount_real(figures[0]), amount_real(figures[count - 1]) };
}

/* ---- The choice ---- */

static struct yardstick yardstick_of_metric(struct pool *pool, struct measure metric)
{
	const char *name =
		pool_printf(pool, "%s.%s", metric.table->name, columns[metric.column].name);
	const bool is_added_up = column_is(metric.column, TRAIT_AMOUNT) &&
				 metric.table != &loops_table && metric.table != &ranges_table;

	return (struct yardstick){
		.name = name,
		.words = pool_printf(pool, is_added_up ? "the sum of %s" : "the worst %s", name),
		.table = metric.table,
		.column = metric.column,
		.is_added_up = is_added_up,
	};
}

double time_of_call(const struct variant *variant, enum column_id column)
{
	array_each(yardstick, yardsticks)
		if (yardstick->table == &timing_table && yardstick->column == column)
			return score_of(variant, yardstick).median;
	return NAN;
}

struct both_figures {
	double by_loops, latency_ms;
};

/* An II does not say how many trips it is for. Variants that have cycles can show it to mislead. */
static bool is_refuted_by_latency(const struct variants *variants,
				  const struct yardstick *yardstick)
{
	SCRATCH_POOL(scratch, variants->pool);
	VEC(struct both_figures) known = { 0 };

	if (yardstick->table != &loops_table)
		return false;
	vec_each(variant, &variants->list)
		if (is_contender(variants, variant))
			*vec_push(scratch, &known) =
				(struct both_figures){ score_of(variant, yardstick).median,
						       time_of_call(variant, COL_LATENCY_MS) };
	vec_each(one, &known)
		vec_each(other, &known)
			if (one->by_loops <= other->by_loops &&
			    one->latency_ms > other->latency_ms * (1 + TIME_LIMIT_PCT / 100))
				return true;
	return false;
}

struct yardstick choose_yardstick(const struct variants *variants)
{
	const struct yardstick *widest = yardsticks;
	size_t most = 0;

	if (variants->metric.table)
		return yardstick_of_metric(variants->pool, variants->metric);
	array_each(yardstick, yardsticks) {
		size_t count = 0;

		vec_each(variant, &variants->list)
			if (is_contender(variants, variant) &&
			    !isnan(score_of(variant, yardstick).median))
				count++;
		if (count > most && !is_refuted_by_latency(variants, yardstick)) {
			widest = yardstick;
			most = count;
		}
	}
	return *widest;
}
