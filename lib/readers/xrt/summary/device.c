/* The summary's tables of the device's side: compute units, their ports and streams. */
#include <math.h>

#include "readers/xrt/summary/summary.h"

static bool selects(const struct summary *summary, const char *kernel)
{
	return options_select_kernel(&summary->profile->options, or_empty(kernel));
}

static struct span device_and_unit(const struct summary *summary, struct span unit)
{
	const struct span device = sheet_text(&summary->sheet, "Device");

	return span_of(pool_printf(summary->sheet.pool, "%.*s\n%.*s", (int)device.size, device.at,
				   (int)unit.size, unit.at));
}

/* The unit of that name on the device of the row in hand, or NULL. */
static const struct unit_totals *unit_on_device(const struct summary *summary, struct span name)
{
	return map_get(&summary->unit_clocks, device_and_unit(summary, name));
}

/*
 * On hardware, newer releases write a unit's one set of counters again for each work size. Rows
 * that differ are separate counts: of software emulation, of 2016.2, or of two xclbins.
 */
static bool repeats_an_earlier_row(struct summary *summary, const struct unit_totals *unit)
{
	struct pool *pool = summary->sheet.pool;
	const char *figures = pool_printf(
		pool, "%s %a %a %a %a", device_and_unit(summary, span_of(unit->name)).at,
		amount_real(unit->launches), unit->device_ms, unit->min_ms, unit->max_ms);

	return !map_mark(pool, &summary->unit_rows, span_of(figures));
}

/* For the unit's ports, whose latency is in its cycles. */
static void remember_clock(struct summary *summary, struct unit_totals *unit)
{
	void **slot = map_slot(summary->sheet.pool, &summary->unit_clocks,
			       device_and_unit(summary, span_of(unit->name)));
	struct unit_totals *earlier = *slot;

	if (!earlier)
		*slot = unit;
	else if (earlier->clock_mhz != unit->clock_mhz)
		earlier->clock_mhz = NAN;
}

void read_unit_row(struct summary *summary)
{
	struct sheet *sheet = &summary->sheet;
	struct unit_totals *unit = pool_make(sheet->pool, struct unit_totals);
	const double count = sheet_count(sheet, "Number Of Calls");
	const double mean_ms = sheet_number(sheet, "Average Time (ms)");

	*unit = (struct unit_totals){
		.name = summary_text(summary, "Compute Unit"),
		.kernel = summary_text(summary, "Kernel"),
		.launches = amount_of_real(count),
		.device_ms = sheet_number(sheet, "Total Time (ms)"),
		.min_ms = sheet_number(sheet, "Minimum Time (ms)"),
		.max_ms = sheet_number(sheet, "Maximum Time (ms)"),
		.clock_mhz = sheet_number(sheet, "Clock Frequency (MHz)"),
	};
	/* The mean is rounded in another way than the extremes, and can fall outside them. */
	unit->summed_ms =
		isnan(mean_ms) ? NAN : count * fmin(fmax(mean_ms, unit->min_ms), unit->max_ms);
	/* Executions that took no time at all never ended. */
	if (unit->device_ms == 0 && unit->launches.whole > 0)
		unit->device_ms = unit->summed_ms = unit->min_ms = unit->max_ms = NAN;
	/* Software emulation has no clock, and XRT prints a constant for it. */
	if (unit->clock_mhz == 0 || summary->process->flow == FLOW_SOFTWARE_EMULATION)
		unit->clock_mhz = NAN;
	if (summary->process->flow != FLOW_SOFTWARE_EMULATION &&
	    repeats_an_earlier_row(summary, unit))
		return;
	if (selects(summary, unit->kernel)) {
		run_add_unit(summary->profile->pool, summary->run, unit);
		identity_add(summary->profile, NULL, NULL, unit->clock_mhz);
	}
	remember_clock(summary, unit);
	*vec_push(sheet->pool, &summary->units) = (struct unit_row){
		.name = unit->name,
		.count = count,
		.summed_ms = count * mean_ms,
		.busy_ms = unit->device_ms,
	};
}

/* From 2021.1 on, the column headed "(ns)" holds clock cycles. */
static double latency_ns(struct summary *summary, const struct unit_totals *unit)
{
	const unsigned release = summary->process->setup.release;
	const double latency = sheet_number(&summary->sheet, "Average Latency (ns)");

	if (release >= RELEASE_2021_1)
		return unit ? latency * 1000 / unit->clock_mhz : NAN;
	return release == RELEASE_UNKNOWN ? NAN : latency;
}

#define OLDEST_RATE_COLUMN "Transfer / Execution Rate (MB/s)"

/* From 2020.1 on a port's rate is over the time that it was busy, and before over its unit's. */
static const char *time_base_of_rate(const struct summary *summary)
{
	const unsigned release = summary->process->setup.release;

	if (sheet_text(&summary->sheet, OLDEST_RATE_COLUMN).size)
		return "unit";
	if (release == RELEASE_UNKNOWN)
		return NULL;
	return release >= RELEASE_2020_1 ? "port" : "unit";
}

static struct amount bytes_of_row(struct sheet *sheet, double count)
{
	return summary_bytes(count, sheet_number(sheet, "Average Size (KB)"));
}

void read_port_row(struct summary *summary)
{
	struct sheet *sheet = &summary->sheet;
	struct pool *pool = summary->profile->pool;
	/* 2017.1 has one row for a whole device. */
	struct span name = sheet_text(sheet, "Compute Unit/Port Name|Device");
	const struct span unit_name = span_cut(&name, '/');
	const struct unit_totals *unit = unit_on_device(summary, unit_name);
	const double count = sheet_count(sheet, "Number Of Transfers");
	const struct port_totals port = {
		.unit = span_copy(pool, unit_name),
		.kernel = unit ? unit->kernel : NULL,
		.name = span_copy(pool, name),
		.op = summary_direction(summary),
		.arguments = summary_text(summary, "Kernel Arguments"),
		.bank = summary_text(summary, "Memory Resources|DDR Bank"),
		.time_base = time_base_of_rate(summary),
		.count = amount_of_real(count),
		.bytes = bytes_of_row(sheet, count),
		.rate_mb_s = sheet_number(sheet, "Transfer Rate (MB/s)|" OLDEST_RATE_COLUMN),
		.peak_pct = sheet_number(
			sheet,
			"Average Bandwidth Utilization (%)|"
			"Bandwidth Utilization With Respect To Current Port Configuration (%)"),
		.latency_ns = latency_ns(summary, unit),
	};

	if (selects(summary, port.kernel))
		run_add_port(pool, summary->run, &port);
}

/*
 * A row is one monitor. It names its own end as "unit/port", and the far one only as PIPE or such.
 */
void read_stream_row(struct summary *summary)
{
	struct sheet *sheet = &summary->sheet;
	struct pool *pool = summary->profile->pool;
	const struct span master = sheet_text(sheet, "Master Port");
	const struct span slave = sheet_text(sheet, "Slave Port");
	const bool writes = span_find(master, "/") || !span_find(slave, "/");
	struct span name = writes ? master : slave;
	const struct span unit_name = span_cut(&name, '/');
	const struct unit_totals *unit = unit_on_device(summary, unit_name);
	const double count = sheet_count(sheet, "Number Of Transfers");
	const struct stream_totals stream = {
		.unit = span_copy(pool, unit_name),
		.kernel = unit ? unit->kernel : NULL,
		.name = span_copy(pool, name),
		.op = writes ? "write" : "read",
		.count = amount_of_real(count),
		.bytes = bytes_of_row(sheet, count),
		.rate_mb_s = sheet_number(sheet, "Transfer Rate (MB/s)"),
		.utilization_pct = sheet_number(sheet, "Link Utilization (%)"),
		.starve_pct = sheet_number(sheet, "Link Starve (%)"),
		.stall_pct = sheet_number(sheet, "Link Stall (%)"),
	};

	if (selects(summary, stream.kernel))
		run_add_stream(pool, summary->run, &stream);
}
