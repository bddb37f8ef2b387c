/* The rules about time that is lost on the host: between kernels, and in starting them. */
#include <math.h>

#include "analysis/findings/findings.h"
#include "base/units.h"

static const char transfer_advice[] =
	"Overlap them with kernels, by double buffering on separate queues, or keep the data "
	"on the device.";

struct finding host_loss(const struct findings *findings, const char *kind, double ms,
			 const char *what)
{
	struct pool *pool = findings->pool;
	const double pct = fmin(100, 100 * ms / findings->span_ms);

	return (struct finding){
		.kind = kind,
		.evidence = pool_printf(pool, "%s for %s of the run's %s (%s).", what,
					show_ms(pool, ms), show_ms(pool, findings->span_ms),
					show_pct(pool, pct)),
		.weight_pct = pct,
		.at_stake_ms = ms,
	};
}

/* Programming the board once is part of starting any run. */
static void find_reprogramming(struct findings *findings)
{
	const struct run *run = findings->run;
	const struct activity *reprogram = map_get(&run->operations.by_name, span_of(REPROGRAM));

	if (!reprogram)
		return;

	const size_t run_count =
		run == findings->profile->total ? findings->profile->runs.count : 1;
	const uint64_t count = reprogram->times.count;
	const bool is_once = count <= run_count;
	const char *what =
		is_once ? "The FPGA is being programmed"
			: pool_printf(findings->pool, "The FPGA is reprogrammed %s times,",
				      show_count(findings->pool, count));
	struct finding finding =
		host_loss(findings, "reprogram",
			  ns_to_ms(run->host.active_ns.value - run->host.working_ns.value), what);

	finding.advice =
		"Program the board before the run, and keep kernels that take turns in one .aocx.";
	finding.rank = is_once ? RANK_ONE_OFF : RANK_USUAL;
	if (finding.weight_pct >= HOST_LOSS_PCT)
		add_finding(findings, &finding);
}

/* What overlapping cannot hide, since the kernels are too short. */
static void add_transfer_bound(struct findings *findings, double ms)
{
	struct finding finding =
		host_loss(findings, "transfer_bound", ms,
			  "Even if kernels ran only during transfers, those would go on alone");

	finding.advice =
		"Move less: keep the data on the device, pack it, or send it in fewer and larger buffers.";
	if (finding.weight_pct >= HOST_LOSS_PCT)
		add_finding(findings, &finding);
}

/* Overlapping can hide a transfer only behind a kernel that now runs without one. */
static void find_exposed_transfers(struct findings *findings)
{
	const struct run *run = findings->run;
	const double transfers_alone_ms =
		ns_to_ms(run->host.working_ns.value) - findings->kernel_ms;
	const double kernels_alone_ms =
		findings->active_ms - ns_to_ms(run->host.operation_ns.value);
	const double least_pct =
		run_measures(run, MEASURES_ENQUEUES) ? TAKING_TURNS_PCT : HOST_LOSS_PCT;
	struct finding finding = host_loss(findings, "transfers", transfers_alone_ms,
					   "Transfers go on with no kernel running");

	finding.advice = transfer_advice;
	finding.at_stake_ms = fmin(transfers_alone_ms, kernels_alone_ms);
	if (finding.weight_pct >= least_pct)
		add_finding(findings, &finding);
	add_transfer_bound(findings, transfers_alone_ms - finding.at_stake_ms);
}

/*
 * Totals do not say what overlapped. But a lone launch needs its input before it starts, and makes
 * its output after. And if one kind of transfer takes longer than all kernels together, no kernel
 * can have run during the excess.
 */
static void find_unhidden_transfers(struct findings *findings)
{
	struct pool *pool = findings->pool;
	double kernels_ms = 0;
	double transfers_ms = 0;
	double longest_kind_ms = 0;
	uint64_t launches = 0;

	vec_each(kernel, &findings->survey->kernels) {
		kernels_ms += kernel->counts.host_ms;
		launches += kernel->launches->count;
	}
	vec_each(operation, &findings->run->operations.list) {
		const double ms = ns_to_ms((*operation)->times.total_ns);

		longest_kind_ms = fmax(longest_kind_ms, ms);
		transfers_ms += ms;
	}
	/* Launches that wait in the queue, or run side by side, add up to more than passed. */
	if (findings->run->bounds.kernels_ms > 0 && kernels_ms > findings->run->bounds.kernels_ms)
		kernels_ms = findings->run->bounds.kernels_ms;
	longest_kind_ms = fmin(longest_kind_ms, findings->span_ms);

	const double excess_pct =
		100 * ratio(longest_kind_ms - kernels_ms, transfers_ms + kernels_ms);
	const double hideable_ms = fmin(transfers_ms, kernels_ms);
	const double hideable_pct = 100 * ratio(hideable_ms, transfers_ms + kernels_ms);
	struct finding finding = {
		.kind = "transfers",
		.evidence =
			pool_printf(pool, "Transfers take %s, and all kernels together only %s.",
				    show_ms(pool, transfers_ms), show_ms(pool, kernels_ms)),
		.advice = transfer_advice,
		.weight_pct = excess_pct,
		.at_stake_ms = hideable_ms,
	};

	if (kernels_ms > 0 && excess_pct >= HOST_LOSS_PCT) {
		add_finding(findings, &finding);
		add_transfer_bound(findings, longest_kind_ms - kernels_ms);
	} else if (kernels_ms > 0 && launches == 1 && hideable_pct >= TAKING_TURNS_PCT) {
		finding.evidence = pool_printf(
			pool,
			"Transfers take %s, and the only launch %s, so they probably take turns.",
			show_ms(pool, transfers_ms), show_ms(pool, kernels_ms));
		finding.weight_pct = hideable_pct;
		add_finding(findings, &finding);
	}
}

static void find_time_without_kernels(struct findings *findings)
{
	const struct run *run = findings->run;
	const bool overlaps_are_known = findings->knows_overlaps && findings->kernel_ms > 0;
	const bool operations_are_transfers =
		run_measures(run, MEASURES_TRANSFERS) && !run_measures(run, MEASURES_OPERATIONS);

	/* What was filtered out would look like a gap. */
	if (options_narrow(&findings->profile->options) || run->transfers_are_unknown)
		return;
	if (overlaps_are_known) {
		find_reprogramming(findings);
		find_exposed_transfers(findings);
		find_gaps(findings);
	} else if (operations_are_transfers) {
		find_unhidden_transfers(findings);
	}
}

static void find_tiny_launches(struct findings *findings, const struct kernel_survey *kernel)
{
	struct pool *pool = findings->pool;
	const uint64_t launches = kernel->launches->count;
	const double mean_ms = ratio(kernel->counts.host_ms, launches);
	const double device_pct = 100 * ratio(kernel->device_ms, kernel->counts.host_ms);
	const bool are_many_and_short = launches >= MANY_LAUNCHES && mean_ms < TINY_LAUNCH_MS;
	const bool keep_device_busy = device_pct >= TINY_LAUNCH_DEVICE_PCT;

	if (!are_many_and_short || keep_device_busy || !is_hot(findings, kernel))
		return;

	/* Without a device time, the overhead is taken to be the least that draws this finding. */
	double overhead_pct = 100 - TINY_LAUNCH_DEVICE_PCT;
	const char *about_device = "";

	if (!isnan(device_pct)) {
		overhead_pct = 100 - device_pct;
		about_device = pool_printf(pool, ", and the device works for only %s of that",
					   show_pct(pool, device_pct));
	}

	struct finding finding = {
		.kind = "tiny_launches",
		.kernel = kernel->kernel->name,
		.evidence = pool_printf(pool, "Its %s launches take %s each%s.",
					show_count(pool, launches), show_ms(pool, mean_ms),
					about_device),
		.advice = "Give each launch more to do, so that the cost of starting it "
			  "counts for less.",
	};

	weigh_in_kernel(findings, kernel, overhead_pct, &finding);
	add_finding(findings, &finding);
}

void find_host_losses(struct findings *findings)
{
	find_time_without_kernels(findings);
	vec_each(kernel, &findings->survey->kernels)
		find_tiny_launches(findings, kernel);
}
