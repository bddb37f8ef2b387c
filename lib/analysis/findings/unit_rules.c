/* The rule for compute units, whose stalls are known by their cause and not by source line. */
#include <math.h>

#include "analysis/findings/findings.h"
#include "base/units.h"

struct stall_wording {
	const char *kind;
	const char *waits_for;
	const char *advice;
};

static const struct stall_wording wordings[UNIT_STALL_COUNT] = {
	[STALL_DATAFLOW] = {
		.kind = "dataflow_stall",
		.waits_for = "its own dataflow stages",
		.advice = "Balance the stages, or deepen the FIFOs between them.",
	},
	[STALL_MEMORY] = {
		.kind = "memory_stall",
		.waits_for = "external memory",
		.advice = "Look at its ports: use longer bursts, wider ports or separate banks.",
	},
	[STALL_PIPE] = {
		.kind = "channel_stall",
		.waits_for = "pipes to other kernels",
		.advice = "Look at the kernel at the other end: it is the slower side.",
	},
};

static void add_unit_stall(struct findings *findings, const struct unit_totals *unit,
			   enum unit_stall stall)
{
	struct pool *pool = findings->pool;
	const struct stall_wording *wording = &wordings[stall];
	const double pct = unit_stall_pct(unit, stall);
	const double share_of_run = fmin(1, ratio(unit->running_ms, findings->active_ms));
	const struct finding finding = {
		.kind = wording->kind,
		.kernel = unit->kernel,
		.evidence = pool_printf(pool, "Unit %s waits for %s %s of its running time.",
					unit->name, wording->waits_for, show_pct(pool, pct)),
		.advice = wording->advice,
		.weight_pct = pct * share_of_run,
	};

	add_finding(findings, &finding);
}

void find_unit_stalls(struct findings *findings)
{
	vec_each(item, &findings->run->units) {
		const struct unit_totals *unit = *item;
		const bool unit_is_hot =
			100 * unit->running_ms >= HOT_KERNEL_PCT * findings->kernel_ms;

		if (!unit_is_hot)
			continue;
		for (enum unit_stall stall = 0; stall < UNIT_STALL_COUNT; stall++)
			if (unit_stall_pct(unit, stall) >= HIGH_STALL_PCT)
				add_unit_stall(findings, unit, stall);
	}
}
