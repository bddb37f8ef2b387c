/*
 * An Intel design runs at whatever clock the fitter reaches, so nothing fails if that is a poor
 * one. No counter shows it either, since they all count cycles.
 */
#include <math.h>
#include <strings.h>

#include "analysis/findings/findings.h"
#include "base/units.h"

static const struct family {
	const char *part_prefix, *name;
	double default_mhz; /* that the compiler aims at, unless it is told otherwise */
	double good_mhz;    /* about what a well pipelined design reaches */
} families[] = {
	{ "5C", "Cyclone V", 240, 150 }, { "5SG", "Stratix V", 240, 240 },
	{ "10A", "Arria 10", 240, 240 }, { "1S", "Stratix 10", 480, 400 },
	{ "AG", "Agilex", 480, 480 },
};

struct clock {
	double mhz, target_mhz;
	bool is_target_stated;
	double goal_mhz;             /* the target, or less if the family does not get so far */
	const struct family *family; /* NULL: unknown */
	const struct compiled_kernel *critical; /* has a loop that was scheduled below the target */
};

static const struct family *family_of(const char *part)
{
	array_each(family, families)
		if (!strncasecmp(or_empty(part), family->part_prefix, strlen(family->part_prefix)))
			return family;
	return NULL;
}

/* All kernels share the clock, so the lowest of their targets is what was asked of it. */
static void read_report(const struct compiled *compiled, struct clock *clock)
{
	if (isnan(clock->mhz))
		clock->mhz = compiled->build->clock_mhz;
	if (!clock->family)
		clock->family = family_of(compiled->part);
	vec_each(kernel, &compiled->kernels) {
		clock->target_mhz = fmin(clock->target_mhz, 1000 / (*kernel)->timing.target_ns);
		if (!clock->critical && (*kernel)->timing.critical_module)
			clock->critical = *kernel;
	}
}

static struct clock clock_of(const struct profile *profile)
{
	const struct compiled *compiled = profile->compiled;
	struct clock clock = { .mhz = profile->identity.clock_mhz, .target_mhz = NAN };

	vec_each(build, &profile->builds)
		if ((*build)->used && !clock.family)
			clock.family = family_of((*build)->part);
	if (compiled && compiled->clock_follows_fit && compiled->is_joined)
		read_report(compiled, &clock);
	clock.is_target_stated = !isnan(clock.target_mhz);
	if (!clock.is_target_stated && clock.family)
		clock.target_mhz = clock.family->default_mhz;
	clock.goal_mhz = fmin(clock.target_mhz, clock.family ? clock.family->good_mhz : NAN);
	return clock;
}

/* Neither starting a launch nor waiting for memory gets quicker with the clock. */
static double unclocked_ms(const struct kernel_survey *kernel)
{
	const struct line_survey *memory = most_stalled_memory_line(kernel);
	const double stall_share = memory ? memory->metrics.max_stall_pct / 100 : 0;
	const double ms = kernel_time_ms(kernel);

	return ms - fmin(ms, kernel->device_ms) * (1 - stall_share);
}

/* The time that shrinks as the clock rises, at most; NAN if the counters dispute the clock. */
static double clocked_ms(const struct findings *findings)
{
	double fixed_ms = 0;

	vec_each(kernel, &findings->survey->kernels) {
		if (kernel->kernel->misfit.clock)
			return NAN;
		if (!kernel->kernel->is_autorun && !kernel->kernel->launches_overlap)
			fixed_ms = fmax(fixed_ms, unclocked_ms(kernel));
	}
	return findings->kernel_ms - fixed_ms;
}

static const char *evidence_of(struct pool *pool, const struct clock *clock, double ms)
{
	struct text text = { .pool = pool };

	text_printf(&text, "The kernels run at %.4g MHz, and the compiler %s %.4g MHz%s.",
		    clock->mhz, clock->is_target_stated ? "aimed at" : "aims at", clock->target_mhz,
		    clock->is_target_stated ? "" : " by default");
	if (clock->family && clock->goal_mhz < clock->target_mhz)
		text_printf(&text, " A good design reaches about %.4g MHz on a %s.",
			    clock->goal_mhz, clock->family->name);
	text_printf(&text,
		    " Up to %s of their time follows the clock. The stake assumes %.4g MHz, "
		    "and that memory keeps up.",
		    show_ms(pool, ms), clock->goal_mhz);
	return text.at;
}

static const char *advice_of(struct pool *pool, const struct clock *clock)
{
	static const char remedies[] =
		"Shorten the arithmetic that one iteration hands to the next, simplify loop "
		"conditions and indices, and give local memories fewer ports. A fuller device is slower too.";

	if (clock->critical)
		return pool_printf(
			pool,
			"Start with the loop %s, which the compiler scheduled for a lower clock. %s",
			clock->critical->timing.critical_module, remedies);
	return pool_printf(pool, "Look for fmax bottlenecks in the compiler's report. %s",
			   remedies);
}

void find_slow_clock(struct findings *findings)
{
	const struct clock clock = clock_of(findings->profile);

	if (findings->profile->identity.clocks_differ ||
	    !(100 * clock.mhz < SLOW_CLOCK_PCT * clock.goal_mhz))
		return;

	const double ms = clocked_ms(findings);

	if (isnan(ms))
		return;

	const double at_stake_ms = stake_of_all_ms(findings, ms * (1 - clock.mhz / clock.goal_mhz));
	struct finding finding = {
		.kind = "timing",
		.evidence = evidence_of(findings->pool, &clock, ms),
		.advice = advice_of(findings->pool, &clock),
		.weight_pct = 100 * ratio(at_stake_ms, findings->active_ms),
		.at_stake_ms = at_stake_ms,
	};

	if (clock.critical)
		finding.location = clock.critical->timing.critical_line;
	if (100 * at_stake_ms >= CLOCK_STAKE_PCT * findings->span_ms)
		add_finding(findings, &finding);
}
