/*
 * The rules for compute units, whose stalls are known by cause or stream, and not by source line.
 */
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
		.at_stake_ms = stake_ms(findings, unit->kernel,
					fmin(unit->running_ms, unit->device_ms) * pct / 100),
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

/*
 * A stream's shares are of the time that its monitor was busy, which can be many times its unit's.
 * So starve says little, and a stall counts only as a share of the unit's own time. NAN if that
 * cannot be told.
 */
static double stalled_pct_of_unit(const struct stream_totals *stream,
				  const struct unit_totals *unit)
{
	const double busy_pct = 100 * ratio(stream_busy_ms(stream), unit->device_ms);

	if (isnan(busy_pct) || busy_pct > MOST_STREAM_BUSY_PCT)
		return NAN;
	return stream->stall_pct * fmin(1, busy_pct / 100);
}

static void add_stream_stall(struct findings *findings, const struct stream_totals *stream,
			     const struct unit_totals *unit, double pct)
{
	struct pool *pool = findings->pool;
	const struct finding finding = {
		.kind = "stream_stall",
		.kernel = unit->kernel,
		.evidence =
			pool_printf(pool, "Unit %s waits to write to its stream %s %s of its time.",
				    unit->name, stream->name, show_pct(pool, pct)),
		.advice = "Look at the kernel that reads this stream: it is the slower side.",
		.weight_pct = pct * fmin(1, ratio(unit->device_ms, findings->active_ms)),
		.at_stake_ms = stake_ms(findings, unit->kernel, unit->device_ms * pct / 100),
	};

	add_finding(findings, &finding);
}

/* A stall at the reading end is the reader's own doing, and holds up nothing of the reader's. */
void find_stream_stalls(struct findings *findings)
{
	vec_each(item, &findings->run->streams) {
		const struct stream_totals *stream = *item;
		const struct unit_totals *unit =
			map_get(&findings->run->units_by_name, span_of(stream->unit));

		if (!unit || !same_text(stream->op, "write"))
			continue;

		const bool unit_is_hot =
			100 * unit->device_ms >= HOT_KERNEL_PCT * findings->kernel_ms;
		const double pct = stalled_pct_of_unit(stream, unit);

		if (unit_is_hot && pct >= HIGH_STALL_PCT)
			add_stream_stall(findings, stream, unit, pct);
	}
}
