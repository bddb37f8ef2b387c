/* The rule for a run that waits for its compute units, where no counter looks inside them. */
#include <math.h>

#include "analysis/findings/findings.h"
#include "base/units.h"

static const struct unit_totals *busiest_unit(const struct run *run)
{
	const struct unit_totals *busiest = NULL;

	vec_each(unit, &run->units)
		if ((*unit)->device_ms > (busiest ? busiest->device_ms : 0))
			busiest = *unit;
	return busiest;
}

/* The time of all units, or of those of one kernel. They may have run at the same time. */
static double time_of_units(const struct run *run, const char *kernel)
{
	double ms = 0;

	vec_each(unit, &run->units)
		if (!kernel || same_text((*unit)->kernel, kernel))
			ms += fmax(0, (*unit)->device_ms);
	return ms;
}

/* The port that moves most for the unit, of those whose share of the peak is known; or NULL. */
static const struct port_totals *main_port(const struct run *run, const struct unit_totals *unit)
{
	const struct port_totals *main = NULL;

	vec_each(port, &run->ports)
		if (same_text((*port)->unit, unit->name) && !isnan((*port)->peak_pct) &&
		    amount_exceeds((*port)->bytes, main ? main->bytes : amount_of_count(0)))
			main = *port;
	return main;
}

static const char *evidence_for(const struct findings *findings, const struct unit_totals *unit,
				const struct port_totals *port)
{
	struct pool *pool = findings->pool;
	const struct host_time *host = &findings->run->host;
	const double transfer_ms = ns_to_ms(host->operation_ns.value);
	const char *pct = show_pct(pool, fmin(100, 100 * unit->device_ms / findings->span_ms));
	struct text evidence = { .pool = pool };

	if (findings->knows_overlaps)
		text_printf(&evidence, "The run waits for unit %s, which is busy %s of the time.",
			    unit->name, pct);
	else
		text_printf(&evidence,
			    "Unit %s is busy for %s, which is %s of the run, going by its totals.",
			    unit->name, show_ms(pool, unit->device_ms), pct);
	if (port)
		text_printf(&evidence, " Its busiest port, %s, %ss at %s of its peak.", port->name,
			    port->op, show_pct(pool, port->peak_pct));
	if (findings->knows_overlaps &&
	    100 * transfer_ms >= TRANSFERS_CLOSE_PCT * findings->kernel_ms)
		text_printf(&evidence, " Transfers run for %s, and are about to become the limit.",
			    show_ms(pool, transfer_ms));
	return evidence.at;
}

static const char *advice_for(const struct findings *findings, const struct unit_totals *unit,
			      const struct port_totals *port)
{
	const char *on_loops = advice_on_loops(findings, unit->kernel);

	if (port && port->peak_pct >= SATURATED_PCT)
		return "That port can give little more. Widen it, or spread the data over more ports and banks.";
	return with_room_to_unroll(
		findings,
		pool_printf(
			findings->pool,
			"Have it do more in each cycle: widen its data path, or add compute units. %s",
			on_loops ? on_loops : "Check its loops in the HLS report too."));
}

/* A finding about one of its stalls says the same, and why too. */
static bool is_explained(const struct findings *findings, const struct unit_totals *unit)
{
	vec_each(other, &findings->list)
		if (same_text(or_empty((*other)->kernel), or_empty(unit->kernel)))
			return true;
	return false;
}

void find_device_bound(struct findings *findings)
{
	const struct run *run = findings->run;
	const struct unit_totals *unit = busiest_unit(run);

	/* What was filtered out, or is unknown, may be what the run waits for. */
	if (!unit || is_explained(findings, unit) || options_narrow(&findings->profile->options) ||
	    run->transfers_are_unknown)
		return;

	const double busy_ms = fmin(findings->kernel_ms, time_of_units(run, NULL));
	/* Without the time that kernels ran, their units are taken to work side by side. */
	const bool knows_kernel_time = findings->knows_overlaps || run->bounds.kernels_ms > 0;
	const double own_ms =
		fmin(findings->kernel_ms,
		     knows_kernel_time ? time_of_units(run, unit->kernel) : unit->device_ms);
	const struct port_totals *port = main_port(run, unit);

	if (100 * busy_ms < DEVICE_BOUND_PCT * findings->span_ms)
		return;

	const struct finding finding = {
		.kind = "device_bound",
		.kernel = unit->kernel,
		.evidence = evidence_for(findings, unit, port),
		.advice = advice_for(findings, unit, port),
		.weight_pct = 100 * fmin(1, ratio(own_ms, findings->active_ms)),
		.at_stake_ms = stake_ms(findings, unit->kernel, own_ms),
	};

	add_finding(findings, &finding);
}
