/* What a finding puts at stake: the most that mending it alone could take off the run. */
#include <math.h>

#include "analysis/findings/findings.h"
#include "base/units.h"

/* Its waits for other kernels, and a high stall on the memory that they share, might all go. */
static double own_work_ms(const struct kernel_survey *kernel)
{
	const struct line_survey *memory = most_stalled_memory_line(kernel);
	double waiting_pct = 0;

	/* Such launches' times add up to more than passed. */
	if (kernel->kernel->launches_overlap)
		return 0;
	if (has_unknown_waits(kernel))
		return 0;
	vec_each(line, &kernel->lines)
		if (line->first->space == SPACE_CHANNEL)
			waiting_pct += fmax(0, line->metrics.max_stall_pct);
	if (memory && memory->metrics.max_stall_pct >= HIGH_STALL_PCT)
		waiting_pct += memory->metrics.max_stall_pct;
	return kernel_time_ms(kernel) * fmax(0, 1 - waiting_pct / 100);
}

/* Keeps the two that work longest, of different kernels. */
static void note_worker(struct findings *findings, struct worker worker)
{
	struct worker *busiest = findings->busiest;

	if (worker.ms > busiest[0].ms) {
		if (!same_text(worker.kernel, busiest[0].kernel))
			busiest[1] = busiest[0];
		busiest[0] = worker;
	} else if (worker.ms > busiest[1].ms && !same_text(worker.kernel, busiest[0].kernel)) {
		busiest[1] = worker;
	}
}

static void find_busiest_kernels(struct findings *findings)
{
	/* An enqueue's time may be mostly waiting. */
	if (!run_measures(findings->run, MEASURES_ENQUEUES))
		vec_each(kernel, &findings->survey->kernels)
			if (!kernel->kernel->is_autorun)
				note_worker(findings, (struct worker){ kernel->kernel->name,
								       own_work_ms(kernel) });
	vec_each(unit, &findings->run->units) {
		const double waiting_ms = fmax(0, (*unit)->stall_ms[STALL_PIPE]);

		note_worker(findings, (struct worker){ or_empty((*unit)->kernel),
						       (*unit)->device_ms - waiting_ms });
	}
}

/* The limit is 0 if it is unknown. */
static double at_most(double ms, double limit_ms)
{
	return limit_ms > 0 ? fmin(ms, limit_ms) : ms;
}

/* 0 if it is unknown, as where the host's events are only transfers. */
static double wall_time_ms(const struct findings *findings)
{
	const struct run *run = findings->run;
	double ms = ns_to_ms(run->host.span_ns) / run_pass_count(run);

	if (!run->host.span_ns || (run->units.count && !run->kernels.count))
		return 0;
	/* A launch that never finished has run on beyond the last end. */
	vec_each(kernel, &findings->survey->kernels)
		if (kernel->launches->finished < kernel->launches->count)
			ms = fmax(ms, kernel->device_ms);
	return ms;
}

/*
 * The kernels are taken to last as long as the longest of them, and the operations to overlap
 * nothing. Those are sums of what may have run side by side, so the run's known length caps them.
 */
static void estimate_run_times(struct findings *findings, double wall_ms)
{
	const struct run *run = findings->run;
	const double limit_ms = wall_ms > 0 ? wall_ms : run->bounds.process_ms;
	double kernel_ms = at_most(findings->longest_ms, run->bounds.kernels_ms);
	double operation_ms = 0;

	vec_each(unit, &run->units)
		kernel_ms = fmax(kernel_ms, (*unit)->device_ms);
	vec_each(operation, &run->operations.list)
		operation_ms += ns_to_ms((*operation)->times.total_ns) / run_pass_count(run);
	findings->kernel_ms = at_most(kernel_ms, limit_ms);
	findings->active_ms = at_most(kernel_ms + operation_ms, limit_ms);
}

void measure_run(struct findings *findings)
{
	const struct host_time *host = &findings->run->host;
	const double wall_ms = wall_time_ms(findings);

	vec_each(kernel, &findings->survey->kernels)
		findings->longest_ms = fmax(findings->longest_ms, kernel_time_ms(kernel));
	findings->knows_overlaps = host->is_whole && wall_ms > 0;
	if (findings->knows_overlaps) {
		findings->kernel_ms = ns_to_ms(host->kernel_ns.value);
		findings->active_ms = ns_to_ms(host->active_ns.value);
	} else {
		estimate_run_times(findings, wall_ms);
	}
	findings->span_ms = fmax(wall_ms, findings->active_ms);
	find_busiest_kernels(findings);
}

struct worker busiest_other_than(const struct findings *findings, const char *kernel)
{
	const bool is_busiest = same_text(findings->busiest[0].kernel, or_empty(kernel));

	return findings->busiest[is_busiest ? 1 : 0];
}

double stake_of_all_ms(const struct findings *findings, double ms)
{
	if (!findings->knows_overlaps)
		return ms;

	const double without_operation_ms =
		findings->active_ms - ns_to_ms(findings->run->host.operation_ns.value);

	return fmax(0, fmin(ms, without_operation_ms));
}

double stake_ms(const struct findings *findings, const char *kernel, double ms)
{
	if (!findings->knows_overlaps)
		return ms > 0 ? ms : NAN;

	const double beyond_others_ms =
		findings->kernel_ms - busiest_other_than(findings, kernel).ms;

	return stake_of_all_ms(findings, fmin(ms, beyond_others_ms));
}

void weigh_in_kernel(const struct findings *findings, const struct kernel_survey *kernel,
		     double pct, struct finding *finding)
{
	const double ms = kernel_time_ms(kernel);

	finding->weight_pct = pct * fmin(1, ratio(ms, findings->active_ms));
	finding->at_stake_ms = stake_ms(findings, kernel->kernel->name,
					fmin(ms, findings->kernel_ms) * fmin(1, pct / 100));
}
