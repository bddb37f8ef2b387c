/* The rule for a kernel that is often without work though it hardly stalls: a loop holds it up. */
#include <math.h>

#include "analysis/findings/findings.h"
#include "base/units.h"

void find_starved_loop(struct findings *findings, const struct kernel_survey *kernel)
{
	struct pool *pool = findings->pool;
	const struct line_survey *line = most_occupied_line(kernel);

	/* It is normal for an autorun kernel to be without work. */
	if (!line || kernel->kernel->is_autorun)
		return;

	const double occupancy = line->metrics.max_occupancy_pct;
	const double stall = fmax(0, kernel->metrics.max_stall_pct); /* 0 if not measured */
	const bool is_starved = stall < HIGH_STALL_PCT && occupancy + stall < STARVED_OCCUPANCY_PCT;

	if (!is_starved || occupancy < UNSEEN_LOOP_OCCUPANCY_PCT)
		return;

	const struct finding finding = {
		.kind = "starved_loop",
		.kernel = kernel->kernel->name,
		.location = line->location,
		.evidence = pool_printf(
			pool,
			"The busiest line of %s is only %s occupied, and nothing in it "
			"stalls more than %s.",
			kernel->kernel->name, show_pct(pool, occupancy), show_pct(pool, stall)),
		.advice = "If this line is in the hot loop, that loop is the limit: look for an "
			  "initiation interval above 1, a loop-carried dependency or uneven trip "
			  "counts in the compiler's report.",
		.weight_pct = stake_pct(findings, kernel, 100 - occupancy - stall),
	};

	add_finding(findings, &finding);
}
