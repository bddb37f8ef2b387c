/* The rule about time in which nothing runs. A gap that is always as long has one cause. */
#include <math.h>

#include "analysis/findings/findings.h"
#include "base/units.h"

static const char *irregular_advice(struct pool *pool, const struct run *run)
{
	static const char advice[] = "Enqueue the next work before waiting for the last.";
	const bool transfers_were_left_out = run->operations_switch && !run->operations.list.count;

	if (transfers_were_left_out)
		return pool_printf(pool, "%s %s shows whether transfers fill the gaps.", advice,
				   run->operations_switch);
	return pool_printf(pool, "%s Ranges in the host program show what the host does meanwhile.",
			   advice);
}

/* NAN unless about every launch is followed by a gap of one length. */
static double gap_after_each_launch_ms(const struct findings *findings, double idle_ms)
{
	const double least_share = 0.75;
	const struct host_time *host = &findings->run->host;
	const double gap_ms = ns_to_ms(host->steady_gap_ns);
	const bool kernels_run_together = 2 * host->overlap_ns.value >= host->kernel_ns.value;
	uint64_t launches = 0;

	/* Launches that run together have one gap after them all. */
	vec_each(kernel, &findings->survey->kernels)
		launches = kernels_run_together ? MAX(launches, kernel->launches->count)
						: launches + kernel->launches->count;
	return ratio(idle_ms, gap_ms) >= least_share * (double)launches ? gap_ms : NAN;
}

/* Intel's runtime reads the counters one by one after each launch. */
static bool could_be_the_profiler(const struct run *run, double gap_ms)
{
	size_t counters = 0;

	vec_each(kernel, &run->kernels)
		counters += (*kernel)->counter_count;
	return counters &&
	       gap_ms <= fmax(PROFILER_GAP_MS, PROFILER_MS_PER_COUNTER * (double)counters);
}

void find_gaps(struct findings *findings)
{
	struct pool *pool = findings->pool;
	const struct run *run = findings->run;
	const double idle_ms = ns_to_ms(run->host.span_ns - run->host.active_ns.value);
	const double gap_ms = gap_after_each_launch_ms(findings, idle_ms);
	struct finding finding = host_loss(findings, "gaps", idle_ms,
					   run->operations.list.count ? "No kernel or transfer runs"
								      : "No kernel runs");

	if (finding.weight_pct < HOST_LOSS_PCT)
		return;
	finding.advice = irregular_advice(pool, run);
	if (!isnan(gap_ms))
		finding.evidence =
			pool_printf(pool, "%s The gaps are steady: about %s after each launch.",
				    finding.evidence, show_ms(pool, gap_ms));
	if (could_be_the_profiler(run, gap_ms)) {
		finding.rank = RANK_ONE_OFF;
		finding.advice =
			"That may be the profiler's own cost of reading its counters. To check, time a build "
			"without -profile; ACL_PROFILE_TIMER=1 still records its launches.";
	}
	add_finding(findings, &finding);
}
