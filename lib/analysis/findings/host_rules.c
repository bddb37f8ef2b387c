#include "analysis/findings/findings.h"

static const char transfer_advice[] =
	"Overlap them with kernels, by double buffering on separate queues, or keep the data "
	"on the device.";

static void add_loss(struct findings *findings, const char *kind, double ms, const char *what,
		     const char *advice)
{
	struct pool *pool = findings->pool;
	const double span_ms = ns_to_ms(findings->run->host.span_ns),
		     pct = fmin(100, 100 * ms / span_ms);

	if (pct >= HOST_LOSS_PCT)
		add_finding(findings, (struct finding){
					      .kind = kind,
					      .evidence = pool_printf(
						      pool, "%s for %s of the run's %s (%s).", what,
						      show_ms(pool, ms), show_ms(pool, span_ms),
						      show_pct(pool, pct)),
					      .advice = advice,
					      .weight_pct = pct,
				      });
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

static void find_time_without_kernels(struct findings *findings)
{
	const struct run *run = findings->run;
	const struct activity *reprogram = map_get(&run->operations.by_name, span_of("reprogram"));
	const double exposed_ms = findings->active_ms - findings->kernel_ms;
	const double reprogram_ms =
		reprogram ? fmin(exposed_ms, ns_to_ms(reprogram->times.total_ns)) : 0;

	if (reprogram)
		add_loss(findings, "reprogram", reprogram_ms,
			 reprogram->times.count == 1
				 ? "The FPGA is being programmed"
				 : pool_printf(findings->pool, "The FPGA is reprogrammed %s times,",
					       show_count(findings->pool, reprogram->times.count)),
			 "Program the board before the run, and keep kernels that take turns in "
			 "one .aocx.");
	add_loss(findings, "transfers", exposed_ms - reprogram_ms,
		 "Transfers go on with no kernel running", transfer_advice);
	add_loss(findings, "gaps", ns_to_ms(run->host.span_ns - run->host.active_ns),
		 run->operations.list.count ? "No kernel or transfer runs" : "No kernel runs",
		 gap_advice(findings->pool, run));
}

/* With only totals, as in XRT's summary: what exceeds the time of all kernels cannot overlap them.
 */
static void find_unhidden_transfers(struct findings *findings)
{
	double kernels_ms = 0, longest_ms = 0, all_ms = 0;

	vec_each(kernel, &findings->survey->kernels)
		kernels_ms += kernel->counts.host_ms;
	vec_each(operation, &findings->run->operations.list) {
		longest_ms = fmax(longest_ms, ns_to_ms((*operation)->times.total_ns));
		all_ms += ns_to_ms((*operation)->times.total_ns);
	}

	const double pct = 100 * ratio(longest_ms - kernels_ms, all_ms + kernels_ms);

	if (kernels_ms > 0 && pct >= HOST_LOSS_PCT)
		add_finding(findings,
			    (struct finding){
				    .kind = "transfers",
				    .evidence = pool_printf(
					    findings->pool,
					    "Transfers take %s, and all kernels together only %s.",
					    show_ms(findings->pool, all_ms),
					    show_ms(findings->pool, kernels_ms)),
				    .advice = transfer_advice,
				    .weight_pct = pct,
			    });
}

static void find_tiny_launches(struct findings *findings, const struct kernel_survey *kernel)
{
	struct pool *pool = findings->pool;
	const double mean_ms = ratio(kernel->counts.host_ms, kernel->launches->count);
	const double device_pct =
		100 * ratio(kernel->metrics.period.device_ms, kernel->counts.host_ms);

	if (kernel->launches->count < MANY_LAUNCHES || !(mean_ms < TINY_LAUNCH_MS) ||
	    device_pct >= TINY_LAUNCH_DEVICE_PCT || !is_hot(findings, kernel))
		return;
	add_finding(
		findings,
		(struct finding){
			.kind = "tiny_launches",
			.kernel = kernel->kernel->name,
			.evidence = pool_printf(
				pool, "Its %s launches take %s each%s.",
				show_count(pool, kernel->launches->count), show_ms(pool, mean_ms),
				isnan(device_pct)
					? ""
					: pool_printf(pool,
						      ", and the device works for only %s of that",
						      show_pct(pool, device_pct))),
			.advice = "Give each launch more to do, so that the cost of starting it "
				  "counts for less.",
			.weight_pct = stake_pct(
				findings, kernel,
				100 - (isnan(device_pct) ? TINY_LAUNCH_DEVICE_PCT : device_pct)),
		});
}

void find_host_losses(struct findings *findings)
{
	const struct options *options = &findings->profile->options;
	const bool operations_are_transfers = run_measures(findings->run, MEASURES_TRANSFERS) &&
					      !run_measures(findings->run, MEASURES_OPERATIONS);

	/* What was filtered out would look like a gap. */
	if (findings->run->host.known && findings->kernel_ms > 0 && !options_narrow(options))
		find_time_without_kernels(findings);
	else if (operations_are_transfers && !options_narrow(options))
		find_unhidden_transfers(findings);
	vec_each(kernel, &findings->survey->kernels)
		find_tiny_launches(findings, kernel);
}
