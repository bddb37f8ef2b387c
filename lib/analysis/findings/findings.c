/* What the rules share: which kernels and lines deserve a finding. */
#include "analysis/findings/findings.h"

#include <math.h>

#include "base/units.h"

/* Any share that was measured is above this, even 0. NAN is not. */
#define BELOW_ANY_PCT (-1.0)

struct finding *add_finding(struct findings *findings, const struct finding *finding)
{
	struct finding *added = pool_make(findings->pool, struct finding);

	*added = *finding;
	added->arrival = findings->list.count;
	*vec_push(findings->pool, &findings->list) = added;
	return added;
}

double kernel_time_ms(const struct kernel_survey *kernel)
{
	if (!isnan(kernel->counts.host_ms))
		return kernel->working_share * kernel->counts.host_ms;
	return kernel->working_share *
	       fmax(kernel->metrics.period.ms, ns_to_ms(kernel->launches->total_ns));
}

double working_pct(const struct kernel_survey *kernel, double pct)
{
	const double with_work_pct = 100 * kernel->working_share;

	if (!kernel->kernel->is_autorun || isnan(pct))
		return pct;
	/* More than fits in the time with work: so this is where it spends the time without. */
	if (pct > with_work_pct)
		pct = fmax(0, pct - (100 - with_work_pct));
	return fmin(100, pct / kernel->working_share);
}

bool has_unknown_waits(const struct kernel_survey *kernel)
{
	return kernel->kernel->misfit.counts || kernel->metrics.is_miscounted;
}

bool is_hot(const struct findings *findings, const struct kernel_survey *kernel)
{
	const double threshold = fmin(HOT_KERNEL_PCT * findings->kernel_ms,
				      HOT_OF_LONGEST_PCT * findings->longest_ms);

	return 100 * kernel_time_ms(kernel) >= threshold;
}

bool kernels_are_filtered(const struct findings *findings)
{
	return findings->profile->options.kernel_globs.count > 0;
}

const struct line_survey *most_stalled_memory_line(const struct kernel_survey *kernel)
{
	const struct line_survey *worst = NULL;
	double highest = BELOW_ANY_PCT;

	vec_each(line, &kernel->lines)
		if (line->first->space != SPACE_CHANNEL && line->metrics.max_stall_pct > highest) {
			worst = line;
			highest = line->metrics.max_stall_pct;
		}
	return worst;
}

const struct line_survey *most_occupied_line(const struct kernel_survey *kernel)
{
	const struct line_survey *busiest = NULL;
	double highest = BELOW_ANY_PCT;

	vec_each(line, &kernel->lines)
		if (line->metrics.max_occupancy_pct > highest) {
			busiest = line;
			highest = line->metrics.max_occupancy_pct;
		}
	return busiest;
}
