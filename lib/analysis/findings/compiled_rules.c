/*
 * Whether the design can be used, by the compiler's report: its clock, its simulation and its area.
 * Beside a profile, which knows what matters, the report only sharpens the profile's advice.
 */
#include <math.h>

#include "analysis/findings/findings.h"
#include "base/units.h"

bool is_compiled_kernel_selected(const struct findings *findings, const char *kernel)
{
	return options_select_recorded_kernel(findings->pool, &findings->profile->options, kernel);
}

/* While it lasts, the design cannot be used. */
static void add_blocker(struct findings *findings, struct finding finding)
{
	finding.weight_pct = finding.at_stake_ms = NAN;
	finding.rank = RANK_FIRST;
	add_finding(findings, &finding);
}

static void add_missed_clock(struct findings *findings, const struct compiled_kernel *kernel)
{
	const struct timing *timing = &kernel->timing;
	const bool is_routed = !isnan(timing->achieved_ns);
	const double period_ns = timing_period_ns(timing);
	/* Where the estimate is within the target, its worst path explains nothing. */
	const bool is_located = timing->critical_module && timing->estimated_ns > timing->target_ns;
	struct text evidence = { .pool = findings->pool };

	text_printf(&evidence, "It %s %g ns against a target of %g ns: %.4g MHz in place of %.4g.",
		    is_routed ? "was routed at" : "is estimated to need", period_ns,
		    timing->target_ns, 1000 / period_ns, 1000 / timing->target_ns);
	if (is_located && !same_text(timing->critical_module, kernel->name))
		text_printf(&evidence, " The estimate is worst in module %s.",
			    timing->critical_module);

	const struct finding finding = {
		.kind = "timing",
		.kernel = kernel->name,
		.location = is_located ? timing->critical_line : (struct location){ 0 },
		.evidence = evidence.at,
		.advice =
			is_routed && !is_located
				? "Vivado's timing report has the paths that fail. Raise the clock uncertainty, so that the compiler leaves more room for routing, or relax the target."
				: "Too much happens in one cycle. Allow a higher II or latency there, shorten what one iteration hands to the next, or relax the target.",
	};

	add_blocker(findings, finding);
}

static void add_failed_simulation(struct findings *findings, const struct compiled_kernel *kernel)
{
	const struct finding finding = {
		.kind = "failed_simulation",
		.kernel = kernel->name,
		.evidence =
			"Its co-simulation failed: the test bench saw an error, or the design hung.",
		.advice =
			"Read the simulation's log. If the C simulation passes, look for a FIFO or an interface that is too shallow, or a dependence that a pragma wrongly denies.",
	};

	add_blocker(findings, finding);
}

static double used_pct(const struct area *area)
{
	return area_used_pct(area);
}

/* An estimate says nothing more once the fitter has given that figure. */
static bool is_outdated_estimate(const struct compiled *compiled, const struct area *estimate)
{
	vec_each(area, &compiled->area)
		if (estimate->basis == BASIS_ESTIMATED && area->basis == BASIS_FITTED &&
		    !area->kernel &&
		    (same_text(area->resource, estimate->resource) ||
		     (same_text(area->resource, "alm") && same_text(estimate->resource, "alut"))))
			return true;
	return false;
}

/* Of the whole design or, where the report is of one kernel, of that. */
static bool tells_how_full(const struct compiled *compiled, const struct area *area)
{
	return (!area->kernel || !compiled->has_every_kernel) && !isnan(used_pct(area)) &&
	       !is_outdated_estimate(compiled, area);
}

static const char *fullness_of(struct pool *pool, const struct area *area)
{
	return pool_printf(pool, "%s, %s %s used%s", area->resource,
			   area->basis == BASIS_FITTED ? "is" : "is estimated to be",
			   show_pct(pool, used_pct(area)), area->kernel ? " by this kernel" : "");
}

static void add_full_resource(struct findings *findings, const struct area *area)
{
	const struct finding finding = {
		.kind = "full_resource",
		.kernel = area->kernel,
		.evidence = pool_printf(findings->pool, "A scarce resource, %s.",
					fullness_of(findings->pool, area)),
		.advice = pool_printf(
			findings->pool,
			"%s Unroll less, narrow the data, or move some of it to another kind of resource.",
			used_pct(area) > 100
				? "The design does not fit."
				: "So full a device may fail to fit, or reach a lower clock."),
	};

	add_blocker(findings, finding);
}

void find_compiled_limits(struct findings *findings)
{
	const struct compiled *compiled = findings->profile->compiled;

	vec_each(kernel, &compiled->kernels) {
		if (!is_compiled_kernel_selected(findings, (*kernel)->name))
			continue;
		if (!compiled->clock_follows_fit && timing_is_missed(&(*kernel)->timing))
			add_missed_clock(findings, *kernel);
		if ((*kernel)->timing.simulation == SIMULATION_FAILED)
			add_failed_simulation(findings, *kernel);
	}
	vec_each(area, &compiled->area)
		if (tells_how_full(compiled, area) && used_pct(area) > FULL_RESOURCE_PCT &&
		    (!area->kernel || is_compiled_kernel_selected(findings, area->kernel)))
			add_full_resource(findings, area);
	find_schedule_limits(findings);
}

const char *with_room_to_unroll(const struct findings *findings, const char *advice)
{
	const struct compiled *compiled = findings->profile->compiled;
	const struct area *scarcest = NULL;

	if (!compiled || (compiled->kernels.count && !compiled->is_joined))
		return advice;
	vec_each(area, &compiled->area)
		if (tells_how_full(compiled, area) &&
		    (!scarcest || used_pct(area) > used_pct(scarcest)))
			scarcest = area;
	if (!scarcest)
		return advice;
	return pool_printf(findings->pool, "%s The scarcest resource, %s.", advice,
			   fullness_of(findings->pool, scarcest));
}
