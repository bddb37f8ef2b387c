/*
 * What the compiler's report says. By itself it gives findings of its own. Beside a profile, which
 * knows what matters, it only sharpens the advice of the profile's findings.
 */
#include <inttypes.h>
#include <math.h>

#include "analysis/findings/findings.h"
#include "base/units.h"

enum {
	MOST_LOOPS_NAMED = 3
};

/* "has II 5 (memory dependency, at k.cl:155)" */
static const char *impairment_of(struct pool *pool, const struct loop *loop)
{
	const char *culprits = culprits_string(pool, loop);
	struct span cause = span_of(loop->cause);
	struct text words = { .pool = pool };

	if (loop->is_serial)
		text_printf(&words, "runs its iterations one at a time through some inner loops");
	else if (loop->pipelining == NOT_PIPELINED)
		text_printf(&words, "is not pipelined");
	else
		text_printf(&words, "has II %" PRIu64, loop->ii);
	span_skip(&cause, "Serial exe: ");
	if (cause.size)
		text_printf(&words, " (%s%s%s)", path_fold_case(pool, cause.at),
			    culprits ? ", at " : "", or_empty(culprits));
	return words.at;
}

static void add_loop_finding(struct findings *findings, const struct compiled_kernel *kernel,
			     const struct loop *loop)
{
	struct finding finding = {
		.kind = "loop_ii",
		.kernel = kernel->name,
		.location = loop->location,
		.evidence = pool_printf(findings->pool, "Loop %s %s.", loop->name,
					impairment_of(findings->pool, loop)),
		.advice =
			"Break the dependency between its iterations, or give the memory that it uses more ports.",
		.weight_pct = NAN,
		.at_stake_ms = NAN,
		.badness = (double)loop->ii,
	};

	if (loop->is_serial) {
		finding.kind = "serial_region";
		finding.advice =
			"Keep the data that the inner loops share apart for each iteration, by declaring it inside the loop or by double buffering.";
	} else if (loop->pipelining == NOT_PIPELINED) {
		finding.kind = "not_pipelined";
		finding.advice =
			"If it is on the hot path, pipeline it: simplify its exit condition, or ask for it with a pragma.";
		finding.badness = INFINITY;
	}
	add_finding(findings, &finding);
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
		.advice =
			"So full a device may fail to fit, or reach a lower clock. Unroll less, narrow the data, or move some of it to another kind of resource.",
		.weight_pct = NAN,
		.at_stake_ms = NAN,
		.rank = RANK_FIRST,
	};

	add_finding(findings, &finding);
}

void find_compiled_limits(struct findings *findings)
{
	const struct profile *profile = findings->profile;
	const struct compiled *compiled = profile->compiled;

	vec_each(area, &compiled->area)
		if (tells_how_full(compiled, area) && used_pct(area) > FULL_RESOURCE_PCT)
			add_full_resource(findings, area);
	vec_each(kernel, &compiled->kernels)
		vec_each(loop, &(*kernel)->loops)
			if (loop_is_impaired(loop) &&
			    options_select_recorded_kernel(findings->pool, &profile->options,
							   (*kernel)->name))
				add_loop_finding(findings, *kernel, loop);
}

const char *advice_on_loops(const struct findings *findings, const char *kernel_name)
{
	struct pool *pool = findings->pool;
	const struct compiled *compiled = findings->profile->compiled;
	const struct compiled_kernel *kernel =
		compiled && compiled->is_joined && kernel_name
			? compiled_kernel_for(pool, compiled, kernel_name)
			: NULL;
	struct text advice = { .pool = pool };
	uint64_t worst_ii = 0;
	size_t impaired = 0;
	bool is_any_unknown = false;

	if (!kernel)
		return NULL;
	vec_each(loop, &kernel->loops) {
		worst_ii = MAX(worst_ii, loop->ii);
		is_any_unknown |= loop_lacks_ii(loop);
		if (loop_is_impaired(loop) && impaired++ < MOST_LOOPS_NAMED)
			text_printf(&advice, "%s the loop at %s %s",
				    impaired == 1 ? "By the compiler's report," : ";",
				    loop->location.path ? location_string(pool, loop->location)
							: loop->name,
				    impairment_of(pool, loop));
	}
	if (impaired > MOST_LOOPS_NAMED)
		text_printf(&advice, "; --table=loops has %zu more", impaired - MOST_LOOPS_NAMED);
	if (impaired)
		return pool_printf(pool, "%s. Start with whichever is on the hot path.", advice.at);
	if (worst_ii != 1 || is_any_unknown)
		return NULL;
	return "The compiler's report gives all its pipelined loops II 1, which rules that cause out. Look for short or uneven trip counts, or phases that could overlap.";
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
