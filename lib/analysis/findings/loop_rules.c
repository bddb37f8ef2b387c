/*
 * The rules for a kernel that is often without work though it hardly stalls. A loop holds it up,
 * unless it hangs, or has too little to do to fill its pipeline.
 */
#include <math.h>

#include "analysis/findings/findings.h"
#include "base/units.h"
#include "model/work.h"

static double highest_stall_pct(const struct kernel_survey *kernel)
{
	return fmax(0, kernel->metrics.max_stall_pct); /* 0 if not measured */
}

/* The share of the cycles in which its busiest line neither works nor stalls. */
static double workless_pct(const struct kernel_survey *kernel, const struct line_survey *busiest)
{
	return 100 - busiest->metrics.max_occupancy_pct - highest_stall_pct(kernel);
}

static double cycles_per_launch(const struct kernel_survey *kernel)
{
	return ratio(kernel->metrics.period.cycles.value, kernel->launches->count);
}

/* Those of its unfinished launches where its groups tell them apart, or else of all. */
static struct metrics metrics_of_unfinished(const struct kernel_survey *kernel)
{
	const struct work *work = kernel->kernel->work;
	struct counts counts = kernel->counts;

	if (work && work->state == WORK_GROUPED)
		vec_each(group, &work->groups)
			if ((*group)->launches.finished < (*group)->launches.count)
				counts.sums[PASS_PLAIN] = (*group)->sums;
	return kernel_metrics(&counts);
}

bool is_hung(const struct kernel_survey *kernel)
{
	return kernel->launches->finished < kernel->launches->count &&
	       !kernel->kernel->is_autorun &&
	       metrics_of_unfinished(kernel).max_occupancy_pct < HUNG_OCCUPANCY_PCT;
}

/* Where it stands still, if a counter shows that; or else the last place that it was seen at. */
static const struct line_survey *stuck_line(const struct kernel_survey *kernel)
{
	vec_each(line, &kernel->lines)
		if (line->metrics.max_stall_pct >= HIGH_STALL_PCT &&
		    line->metrics.max_stall_pct >= kernel->metrics.max_stall_pct)
			return line;
	return most_occupied_line(kernel);
}

struct finding *add_hang(struct findings *findings, const struct kernel_survey *kernel)
{
	struct pool *pool = findings->pool;
	const struct line_survey *line = stuck_line(kernel);
	const double stall_pct = line->metrics.max_stall_pct;
	const struct metrics unfinished = metrics_of_unfinished(kernel);
	const char *where = "No counted access holds it up.";

	if (stall_pct >= HIGH_STALL_PCT)
		where = pool_printf(pool, "This %s access stalls %s of the time.",
				    line->first->space_name, show_pct(pool, stall_pct));

	struct finding finding = {
		.kind = "hang",
		.kernel = kernel->kernel->name,
		.location = line->location,
		.evidence = pool_printf(
			pool,
			"A launch of %s never finished, and hardly moves: its busiest line is %s occupied in %s cycles. %s",
			kernel->kernel->name, show_pct(pool, unfinished.max_occupancy_pct),
			show_count(pool, unfinished.period.cycles.value), where),
		.advice =
			"Unless it is meant to wait for ever, look for a loop that never ends, or a "
			"channel that is read and written different numbers of times.",
		.rank = RANK_FIRST,
	};

	weigh_in_kernel(findings, kernel, 100, &finding);
	return add_finding(findings, &finding);
}

bool has_small_workload(const struct kernel_survey *kernel)
{
	const double most_times_the_mean = 10;
	const struct line_survey *busiest = most_occupied_line(kernel);
	const struct durations *launches = kernel->launches;
	/* Many tiny launches must not hide one that takes most of the time. */
	const bool has_a_long_launch =
		(double)launches->max_ns >
		most_times_the_mean * ratio(launches->total_ns, launches->finished);

	return busiest && !kernel->kernel->is_autorun && !has_a_long_launch &&
	       cycles_per_launch(kernel) * workless_pct(kernel, busiest) / 100 <=
		       PIPELINE_FILL_CYCLES;
}

bool is_starved(const struct kernel_survey *kernel)
{
	const struct line_survey *busiest = most_occupied_line(kernel);

	/* It is normal for an autorun kernel to be without work. */
	return busiest && !kernel->kernel->is_autorun &&
	       highest_stall_pct(kernel) < HIGH_STALL_PCT &&
	       workless_pct(kernel, busiest) > 100 - STARVED_OCCUPANCY_PCT;
}

struct finding *add_small_workload(struct findings *findings, const struct kernel_survey *kernel)
{
	struct pool *pool = findings->pool;
	const struct line_survey *line = most_occupied_line(kernel);
	const double cycles = cycles_per_launch(kernel);
	const double device_ms = kernel->metrics.period.device_ms;
	struct finding finding = {
		.kind = "small_workload",
		.kernel = kernel->kernel->name,
		.location = line->location,
		.evidence = pool_printf(
			pool,
			"A launch of %s has only %s items for its busiest line, in %s cycles. Filling and draining the pipeline can take the rest.",
			kernel->kernel->name,
			show_count(pool, round(cycles * line->metrics.max_occupancy_pct / 100)),
			show_count(pool, round(cycles))),
		.advice = SMALL_WORKLOAD_ADVICE,
	};

	weigh_in_kernel(findings, kernel, workless_pct(kernel, line), &finding);
	/* The host's time of so short a launch is mostly overhead, which is no cycle of the
	 * kernel's. */
	finding.at_stake_ms =
		fmin(finding.at_stake_ms, device_ms * workless_pct(kernel, line) / 100);
	return add_finding(findings, &finding);
}

static void add_starved_loop(struct findings *findings, const struct kernel_survey *kernel,
			     const struct line_survey *line)
{
	struct pool *pool = findings->pool;
	struct finding finding = {
		.kind = "starved_loop",
		.kernel = kernel->kernel->name,
		.location = line->location,
		.evidence = pool_printf(
			pool,
			"The busiest line of %s is only %s occupied, and nothing in it "
			"stalls more than %s.",
			kernel->kernel->name, show_pct(pool, line->metrics.max_occupancy_pct),
			show_pct(pool, highest_stall_pct(kernel))),
		.advice = "If this line is in the hot loop, that loop is the limit: look for an "
			  "initiation interval above 1, a loop-carried dependency or uneven trip "
			  "counts in the compiler's report.",
	};
	const char *on_loops = advice_on_loops(findings, kernel->kernel->name);

	if (on_loops)
		finding.advice = on_loops;
	weigh_in_kernel(findings, kernel, workless_pct(kernel, line), &finding);
	add_finding(findings, &finding);
}

void find_starved_loop(struct findings *findings, const struct kernel_survey *kernel)
{
	const struct line_survey *line = most_occupied_line(kernel);

	if (!is_starved(kernel))
		return;
	if (has_small_workload(kernel) && line->metrics.max_occupancy_pct > 0)
		add_small_workload(findings, kernel);
	else if (line->metrics.max_occupancy_pct >= UNSEEN_LOOP_OCCUPANCY_PCT)
		add_starved_loop(findings, kernel, line);
}
