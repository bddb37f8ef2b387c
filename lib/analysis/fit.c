/*
 * A sibling build can have just as many counters, and a clock can be anyone's. Only what they lead
 * to gives them away. Each run is judged by itself, so that a good one cannot hide a bad one:
 *
 *   counts that no hardware gives    the build is another's, for all of its kernels
 *   a time or a rate that cannot be  the clock is another's, and so is a build that it came in
 *   a channel whose ends disagree    the end that counted less is wrong, as in some real builds
 */
#include "analysis/fit.h"

#include <math.h>

#include "analysis/survey.h"
#include "model/work.h"

/* Device time may be this many times the host time before the clock is in doubt. */
#define CLOCK_TOLERANCE 1.1
/* No FPGA's fabric comes near this. */
#define FASTEST_CLOCK_MHZ 1500.0
/* A board's peak is a round figure, and profile.json rounds rates and means. */
#define ROUNDING_TOLERANCE 1.05

struct fit_check {
	struct profile *profile;
	struct pool *pool; /* freed when the run is done */
	struct run *run;
	const struct survey *survey; /* of its counters as they stand, kernel for kernel */
};

static struct misfit *misfit_of(const struct fit_check *check, const struct kernel_survey *kernel)
{
	return &check->run->kernels.items[kernel - check->survey->kernels.items]->misfit;
}

/* ---- Counts ---- */

static bool is_over_100(double pct)
{
	return printed_value(pct) > 100;
}

static bool is_under_one_beat(double burst)
{
	return burst * ROUNDING_TOLERANCE < 1;
}

const char *impossible_share(const struct metrics *metrics)
{
	const struct maybe cycles = metrics->period.cycles;
	const bool works_in_no_time =
		cycles.known && !cycles.value && amount_real(metrics->requests) > 0;

	if (is_over_100(metrics->max_stall_pct))
		return "more stall than cycles";
	if (works_in_no_time || is_over_100(metrics->max_occupancy_pct) ||
	    is_over_100(metrics->activity_pct) || is_over_100(metrics->idle_pct))
		return "more events than cycles";
	if (is_over_100(metrics->cache_hit_pct))
		return "more cache hits than requests";
	if (is_under_one_beat(metrics_burst(metrics)))
		return "more bursts than beats";
	return NULL;
}

static const char *impossible_access(const struct counts *counts, const struct access *access)
{
	const struct metrics metrics = access_metrics(counts, access);
	const char *share = impossible_share(&metrics);
	const bool fits_its_port =
		access->port_width_bits && access->width_bits <= access->port_width_bits;
	const double bits_per_cycle =
		8 * ratio(amount_real(metrics.bytes), metrics.period.cycles.value);

	/* A wider access is split up, and the counters then have no such limits. */
	if (share || !fits_its_port)
		return share;
	if (bits_per_cycle > (double)access->port_width_bits)
		return "more bytes than its port can carry";
	if (is_over_100(metrics.unaligned_pct))
		return "more unaligned requests than requests";
	return NULL;
}

/* NAN if the peak of any memory is unknown. */
static double board_peak_mb_s(const struct build *build)
{
	double peak_mb_s = build->memories.count ? 0 : NAN;

	vec_each(memory, &build->memories)
		peak_mb_s += memory->peak_mb_s;
	return peak_mb_s;
}

/* Whether the kernel moved more than the board can, or a port more than its bank. */
static bool exceeds_peak(const struct counts *counts)
{
	const struct metrics metrics = kernel_metrics(counts);

	vec_each(port, &counts->layout->ports)
		if (port_metrics(counts, *port).peak_pct > 100 * ROUNDING_TOLERANCE)
			return true;
	return metrics_bandwidth_mb_s(&metrics) >
	       ROUNDING_TOLERANCE * board_peak_mb_s(counts->layout->build);
}

/* What cannot be true at any clock; NULL if nothing. */
static const char *impossible_counts(struct pool *pool, struct counts counts)
{
	counts.clock_mhz = NAN;
	vec_each(access, &counts.layout->accesses) {
		const char *excess = impossible_access(&counts, *access);

		if (excess)
			return pool_printf(pool, "%s at %s", excess,
					   location_string(pool, access_location(*access)));
	}
	vec_each(port, &counts.layout->ports) {
		const struct port_metrics metrics = port_metrics(&counts, *port);

		if (is_under_one_beat(fmin(metrics.read_burst, metrics.write_burst)))
			return pool_printf(pool, "more bursts than beats at %s", (*port)->name);
	}
	return exceeds_peak(&counts) ? "more traffic than the board's memory can carry" : NULL;
}

/* Long launches can hide a short one in the kernel's sums, but not in those of its groups. */
static const char *impossible_in_kernel(struct pool *pool, const struct kernel_survey *kernel)
{
	const struct work *work = kernel->kernel->work;
	const char *excess = impossible_counts(pool, kernel->counts);

	if (excess || !work || work->state != WORK_GROUPED)
		return excess;
	vec_each(group, &work->groups) {
		struct counts counts = kernel->counts;

		counts.sums[PASS_PLAIN] = (*group)->sums;
		excess = impossible_counts(pool, counts);
		if (excess)
			return excess;
	}
	return NULL;
}

static void withhold_counts_of_build(struct run *run, const struct build *build)
{
	vec_each(kernel, &run->kernels)
		if (kernel_build(*kernel) == build)
			(*kernel)->misfit.counts = true;
}

static void check_counts(const struct fit_check *check, const struct kernel_survey *kernel)
{
	const struct build *build = kernel_build(kernel->kernel);
	const char *excess = impossible_in_kernel(check->pool, kernel);

	if (!excess)
		return;
	misfit_of(check, kernel)->counts = true;
	/* A profile.json brings its own build, so there the fault is this kernel's alone. */
	if (!build->derived_counters)
		withhold_counts_of_build(check->run, build);
	log_warning(&check->profile->log, PROBLEM_IMPOSSIBLE_COUNTS, run_place(check->run),
		    "impossible counts: %s has %s, so only the host's times are shown for %s",
		    kernel->kernel->name, excess,
		    build->derived_counters
			    ? "it"
			    : pool_printf(check->pool, "the kernels of %s", build->input->name));
}

/* ---- The clock ---- */

/* Its cause is NULL if the clock can be this kernel's. */
static struct complaint clock_complaint(struct pool *pool, const struct kernel_survey *kernel)
{
	const char *name = kernel->kernel->name;
	const double mhz = kernel->counts.clock_mhz;
	const double device_ms = kernel->metrics.period.device_ms;
	const double host_ms = kernel->counts.host_ms;
	struct complaint slow = { PROBLEM_CLOCK_TOO_SLOW }, fast = { PROBLEM_CLOCK_TOO_FAST };

	if (device_ms > CLOCK_TOLERANCE * host_ms)
		slow.cause = pool_printf(
			pool, "the cycles of %s take longer than the host measured, %s against %s",
			name, show_ms(pool, device_ms), show_ms(pool, host_ms));
	else if (kernel->kernel->least_clock_mhz > CLOCK_TOLERANCE * mhz)
		slow.cause = pool_printf(
			pool, "the cycles of a launch of %s take longer than the host measured",
			name);
	else if (mhz > FASTEST_CLOCK_MHZ)
		fast.cause = pool_printf(pool, "%s runs faster than any FPGA can", name);
	else if (exceeds_peak(&kernel->counts))
		fast.cause = pool_printf(pool, "%s moves more than the board's memory can", name);
	return slow.cause ? slow : fast;
}

static void check_clock(const struct fit_check *check, const struct kernel_survey *kernel)
{
	const struct build *build = kernel_build(kernel->kernel);
	const struct complaint complaint = clock_complaint(check->pool, kernel);
	const double mhz = kernel->counts.clock_mhz;
	const bool takes_counts_along = build->stands_with_its_clock && mhz == build->clock_mhz;

	if (!complaint.cause)
		return;
	vec_each(other, &check->run->kernels)
		if (kernel_build(*other) == build)
			(*other)->misfit.clock = true;
	if (takes_counts_along)
		withhold_counts_of_build(check->run, build);
	check->profile->identity.clock_mhz = NAN;
	log_warning(&check->profile->log, complaint.problem, run_place(check->run),
		    "at %g MHz, %s, so %s", mhz, complaint.cause,
		    takes_counts_along
			    ? "the build is not this run's, and only the host's times are shown"
			    : "the clock is not this run's, and no device time or rate is shown");
}

/* ---- Channels ---- */

static void withhold_end(const struct fit_check *check, const struct channel *channel,
			 const struct channel_end *end)
{
	const char *op = end == &channel->writer ? "write" : "read";
	struct misfit *misfit = misfit_of(check, end->kernel);

	vec_each(access, &end->kernel->counts.layout->accesses)
		if (same_text((*access)->channel, channel->name) && same_text((*access)->op, op))
			*vec_push(check->profile->pool, &misfit->channel_ends) = *access;
}

static void check_channels(const struct fit_check *check)
{
	struct pool *pool = check->pool;
	const struct channel *first = NULL;
	string_vec names = { 0 };

	vec_each(channel, &check->survey->channels) {
		const struct channel_end *end = miscounted_end(channel);

		if (!end || misfit_of(check, channel->writer.kernel)->counts ||
		    misfit_of(check, channel->reader.kernel)->counts)
			continue;
		withhold_end(check, channel, end);
		*vec_push(pool, &names) = channel->name;
		if (!first)
			first = channel;
	}
	if (first)
		log_warning(&check->profile->log, PROBLEM_CHANNEL_ENDS, run_place(check->run),
			    "the two ends of %s %s disagree on what passed: %s wrote %s items to "
			    "%s, and %s read %s. The end that counted less is left empty",
			    plural(names.count, "channel", "channels"), join_names(pool, &names),
			    first->writer.kernel->kernel->name,
			    show_count(pool, first->writer.items.whole), first->name,
			    first->reader.kernel->kernel->name,
			    show_count(pool, first->reader.items.whole));
}

/* ---- Runs ---- */

static void check_run(struct profile *profile, struct run *run)
{
	SCRATCH_POOL(scratch, profile->pool);
	struct run_analysis as_counted = { .profile = profile, .run = run, .pool = scratch };
	const struct fit_check check = { profile, scratch, run, survey_of(&as_counted) };

	vec_each(kernel, &check.survey->kernels)
		if (kernel->counts.layout && !misfit_of(&check, kernel)->counts)
			check_counts(&check, kernel);
	vec_each(kernel, &check.survey->kernels) {
		const struct misfit *misfit = misfit_of(&check, kernel);

		if (kernel->counts.layout && !misfit->counts && !misfit->clock)
			check_clock(&check, kernel);
	}
	check_channels(&check);
	/* Launches were grouped by their counters. */
	vec_each(kernel, &run->kernels)
		if ((*kernel)->misfit.counts || (*kernel)->blank_launches)
			(*kernel)->work = NULL;
}

/* A sum is wrong wherever one of its parts is. */
static void pass_on_to_total(struct profile *profile, const struct kernel *part)
{
	struct kernel *sum = run_kernel(profile->pool, profile->total, span_of(part->recorded_name),
					part->layout, part->counter_count);

	sum->misfit.counts |= part->misfit.counts;
	sum->misfit.clock |= part->misfit.clock;
	vec_each(end, &part->misfit.channel_ends)
		if (!misfit_has_end(&sum->misfit, *end))
			*vec_push(profile->pool, &sum->misfit.channel_ends) = *end;
}

void check_fit(struct profile *profile)
{
	vec_each(run, &profile->runs) {
		check_run(profile, *run);
		if (profile->total && profile->total != *run)
			vec_each(kernel, &(*run)->kernels)
				pass_on_to_total(profile, *kernel);
	}
}
