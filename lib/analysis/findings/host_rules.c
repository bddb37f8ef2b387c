/* The rules about time that is lost on the host: between kernels, and in starting them. */
#include <math.h>

#include "analysis/findings/findings.h"
#include "base/units.h"

static const char transfer_advice[] =
	"Overlap them with kernels, by double buffering on separate queues, or keep the data "
	"on the device.";

/* One reason why no kernel runs. */
struct loss {
	const char *kind;
	double ms;
	const char *what; /* the evidence goes on from this with "for 2 s of the run's ..." */
	const char *advice;
};

static void report_if_large(struct findings *findings, const struct loss *loss)
{
	struct pool *pool = findings->pool;
	const double span_ms = ns_to_ms(findings->run->host.span_ns);
	const double pct = fmin(100, 100 * loss->ms / span_ms);

	if (pct < HOST_LOSS_PCT)
		return;

	const struct finding finding = {
		.kind = loss->kind,
		.evidence = pool_printf(pool, "%s for %s of the run's %s (%s).", loss->what,
					show_ms(pool, loss->ms), show_ms(pool, span_ms),
					show_pct(pool, pct)),
		.advice = loss->advice,
		.weight_pct = pct,
	};

	add_finding(findings, &finding);
}

static struct loss reprogram_loss(struct pool *pool, const struct durations *times,
				  double exposed_ms)
{
	struct loss loss = {
		.kind = "reprogram",
		.ms = fmin(exposed_ms, ns_to_ms(times->total_ns)),
		.what = "The FPGA is being programmed",
		.advice = "Program the board before the run, and keep kernels that take turns in "
			  "one .aocx.",
	};

	if (times->count != 1)
		loss.what = pool_printf(pool, "The FPGA is reprogrammed %s times,",
					show_count(pool, times->count));
	return loss;
}

/* Time with a host operation and no kernel goes to reprogramming first, and then to transfers. */
static void find_exposed_operations(struct findings *findings)
{
	const struct activity *reprogram =
		map_get(&findings->run->operations.by_name, span_of("reprogram"));
	double exposed_ms = findings->active_ms - findings->kernel_ms;

	if (reprogram) {
		const struct loss loss =
			reprogram_loss(findings->pool, &reprogram->times, exposed_ms);

		report_if_large(findings, &loss);
		exposed_ms -= loss.ms;
	}

	const struct loss transfers = {
		.kind = "transfers",
		.ms = exposed_ms,
		.what = "Transfers go on with no kernel running",
		.advice = transfer_advice,
	};

	report_if_large(findings, &transfers);
}

static const char *gap_advice(struct pool *pool, const struct run *run)
{
	static const char advice[] = "Enqueue the next work before waiting for the last.";
	const bool transfers_were_left_out = run->operations_switch && !run->operations.list.count;

	if (transfers_were_left_out)
		return pool_printf(pool, "%s %s shows whether transfers fill the gaps.", advice,
				   run->operations_switch);
	return pool_printf(pool, "%s Ranges in the host program show what the host does meanwhile.",
			   advice);
}

static void find_gaps(struct findings *findings)
{
	const struct run *run = findings->run;
	const struct loss gaps = {
		.kind = "gaps",
		.ms = ns_to_ms(run->host.span_ns - run->host.active_ns.value),
		.what = run->operations.list.count ? "No kernel or transfer runs"
						   : "No kernel runs",
		.advice = gap_advice(findings->pool, run),
	};

	report_if_large(findings, &gaps);
}

/*
 * Totals do not say what overlapped. But if one kind of transfer takes longer than all kernels
 * together, no kernel can have run during the excess.
 */
static void find_unhidden_transfers(struct findings *findings)
{
	struct pool *pool = findings->pool;
	double kernels_ms = 0;
	double transfers_ms = 0;
	double longest_kind_ms = 0;

	vec_each(kernel, &findings->survey->kernels)
		kernels_ms += kernel->counts.host_ms;
	vec_each(operation, &findings->run->operations.list) {
		const double ms = ns_to_ms((*operation)->times.total_ns);

		longest_kind_ms = fmax(longest_kind_ms, ms);
		transfers_ms += ms;
	}

	const double pct = 100 * ratio(longest_kind_ms - kernels_ms, transfers_ms + kernels_ms);
	const bool is_large = kernels_ms > 0 && pct >= HOST_LOSS_PCT;

	if (!is_large)
		return;

	const struct finding finding = {
		.kind = "transfers",
		.evidence =
			pool_printf(pool, "Transfers take %s, and all kernels together only %s.",
				    show_ms(pool, transfers_ms), show_ms(pool, kernels_ms)),
		.advice = transfer_advice,
		.weight_pct = pct,
	};

	add_finding(findings, &finding);
}

static void find_time_without_kernels(struct findings *findings)
{
	const struct run *run = findings->run;
	const bool overlaps_are_known = run->host.is_whole && findings->kernel_ms > 0;
	const bool operations_are_transfers =
		run_measures(run, MEASURES_TRANSFERS) && !run_measures(run, MEASURES_OPERATIONS);

	/* What was filtered out would look like a gap. */
	if (options_narrow(&findings->profile->options))
		return;
	if (overlaps_are_known) {
		find_exposed_operations(findings);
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
	const double device_pct =
		100 * ratio(kernel->metrics.period.device_ms, kernel->counts.host_ms);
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

	const struct finding finding = {
		.kind = "tiny_launches",
		.kernel = kernel->kernel->name,
		.evidence = pool_printf(pool, "Its %s launches take %s each%s.",
					show_count(pool, launches), show_ms(pool, mean_ms),
					about_device),
		.advice = "Give each launch more to do, so that the cost of starting it "
			  "counts for less.",
		.weight_pct = stake_pct(findings, kernel, overhead_pct),
	};

	add_finding(findings, &finding);
}

void find_host_losses(struct findings *findings)
{
	find_time_without_kernels(findings);
	vec_each(kernel, &findings->survey->kernels)
		find_tiny_launches(findings, kernel);
}
