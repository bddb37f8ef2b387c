/* Only like is compared with like: an estimated clock is never set beside an achieved one. */
#include "compare/clocks.h"

#include "base/units.h"

bool is_every_kernel_routed(const struct lineup *lineup)
{
	vec_each(kernel, &lineup_table(lineup, &timing_table)->items)
		for (size_t run = 0; run < lineup->run_count; run++)
			if (item_reading(*kernel, run) &&
			    isnan(item_number(*kernel, run, COL_ACHIEVED_NS)))
				return false;
	return true;
}

/* Without an estimate, as with Intel, no clock is left. */
static void use_estimated_clock(struct item *kernel, size_t run)
{
	const struct timing timing = { .target_ns = item_number(kernel, run, COL_TARGET_NS),
				       .estimated_ns = item_number(kernel, run, COL_ESTIMATED_NS),
				       .achieved_ns = NAN };
	const double clock_mhz =
		isnan(timing.estimated_ns) ? NAN : 1000 / timing_period_ns(&timing);

	item_set_value(kernel, run, COL_CLOCK_MHZ, clock_mhz);
	array_each(time, times_of_calls)
		item_set_value(kernel, run, time->ms,
			       cycles_to_ms(item_number(kernel, run, time->cycles), clock_mhz));
}

void use_estimated_clocks(struct lineup *lineup)
{
	vec_each(kernel, &lineup_table(lineup, &timing_table)->items)
		for (size_t run = 0; run < lineup->run_count; run++)
			if (!isnan(item_number(*kernel, run, COL_ACHIEVED_NS)))
				use_estimated_clock(*kernel, run);
}
