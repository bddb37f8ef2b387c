/* Only like is compared with like: an estimated clock is never set beside an achieved one. */
#include "compare/clocks.h"

#include "base/units.h"

static double value_in(const struct item *kernel, size_t run, enum column_id column)
{
	return amount_real(item_value(kernel, run, column));
}

static bool is_routed_in_every_run(const struct lineup *lineup, const struct item *kernel)
{
	for (size_t run = 0; run < lineup->run_count; run++)
		if (item_reading(kernel, run) && isnan(value_in(kernel, run, COL_ACHIEVED_NS)))
			return false;
	return true;
}

/* Without an estimate, as with Intel, no clock is left. */
static void use_estimated_clock(struct item *kernel, size_t run)
{
	const struct timing timing = { .target_ns = value_in(kernel, run, COL_TARGET_NS),
				       .estimated_ns = value_in(kernel, run, COL_ESTIMATED_NS),
				       .achieved_ns = NAN };
	const double clock_mhz =
		isnan(timing.estimated_ns) ? NAN : 1000 / timing_period_ns(&timing);

	item_set_value(kernel, run, COL_CLOCK_MHZ, clock_mhz);
	array_each(time, times_of_calls)
		item_set_value(kernel, run, time->ms,
			       cycles_to_ms(value_in(kernel, run, time->cycles), clock_mhz));
}

void level_clocks(struct lineup *lineup)
{
	vec_each(kernel, &lineup_table(lineup, &timing_table)->items) {
		if (is_routed_in_every_run(lineup, *kernel))
			continue;
		for (size_t run = 0; run < lineup->run_count; run++)
			if (!isnan(value_in(*kernel, run, COL_ACHIEVED_NS)))
				use_estimated_clock(*kernel, run);
	}
}
