/* The tables of compute units and their ports, whose figures the runtime reports ready-made. */
#include "analysis/tables/tables.h"

static void fill_units(struct run_analysis *analysis, struct prof_table *table)
{
	vec_each(item, &analysis->run->units) {
		const struct unit_totals *unit = *item;
		const struct row row = table_add(table);

		put_text(row, COL_UNIT, unit->name);
		put_text(row, COL_KERNEL, unit->kernel);
		put_amount(row, COL_LAUNCHES, unit->launches);
		put_real(row, COL_DEVICE_MS, unit->device_ms);
		put_real(row, COL_CLOCK_MHZ, unit->clock_mhz);
		put_real(row, COL_DATAFLOW_STALL_PCT, unit_stall_pct(unit, STALL_DATAFLOW));
		put_real(row, COL_MEMORY_STALL_PCT, unit_stall_pct(unit, STALL_MEMORY));
		put_real(row, COL_PIPE_STALL_PCT, unit_stall_pct(unit, STALL_PIPE));
	}
}

const struct table_descriptor units_table = {
	.name = "units",
	.title = "Compute units",
	.help = "each XRT compute unit",
	.columns = COLUMNS(COL_UNIT, COL_KERNEL, COL_LAUNCHES, COL_DEVICE_MS, COL_CLOCK_MHZ,
			   COL_DATAFLOW_STALL_PCT, COL_MEMORY_STALL_PCT, COL_PIPE_STALL_PCT),
	.key_count = 1,
	.fill = fill_units,
	.shown = SHOWN_AS_RESULT,
	.overview.position = 20,
	.overview.columns = COLUMNS(COL_UNIT, COL_LAUNCHES, COL_DEVICE_MS, COL_DATAFLOW_STALL_PCT,
				    COL_MEMORY_STALL_PCT, COL_PIPE_STALL_PCT, COL_CLOCK_MHZ),
	.overview.optional_count = 1,
	.overview.rank = COL_DEVICE_MS,
	.diff.position = 30,
	.diff.gate = GATE_TIME_WITHOUT_KERNELS,
	.diff.count = COL_LAUNCHES,
	.diff.counted = "launch",
};

static void fill_ports(struct run_analysis *analysis, struct prof_table *table)
{
	vec_each(item, &analysis->run->ports) {
		const struct port_totals *port = *item;
		const struct row row = table_add(table);

		put_text(row, COL_UNIT, port->unit);
		put_text(row, COL_KERNEL, port->kernel);
		put_text(row, COL_PORT, port->name);
		put_text(row, COL_OP, port->op);
		put_text(row, COL_ARGUMENTS, port->arguments);
		put_text(row, COL_BANK, port->bank);
		put_amount(row, COL_COUNT, port->count);
		put_amount(row, COL_BYTES, port->bytes);
		put_real(row, COL_RATE_MB_S, port->rate_mb_s);
		put_real(row, COL_PEAK_PCT, port->peak_pct);
		put_real(row, COL_LATENCY_NS, port->latency_ns);
		put_text(row, COL_TIME_BASE, port->time_base);
	}
}

const struct table_descriptor ports_table = {
	.name = "ports",
	.title = "Ports",
	.help = "each XRT unit, port and operation",
	.columns =
		COLUMNS(COL_UNIT, COL_PORT, COL_OP, COL_ARGUMENTS, COL_BANK, COL_COUNT, COL_BYTES,
			COL_RATE_MB_S, COL_PEAK_PCT, COL_LATENCY_NS, COL_TIME_BASE, COL_KERNEL),
	.key_count = 3,
	.fill = fill_ports,
	.shown = SHOWN_AS_RESULT,
	.overview.position = 30,
	.overview.columns = COLUMNS(COL_UNIT, COL_PORT, COL_OP, COL_BYTES, COL_RATE_MB_S,
				    COL_PEAK_PCT, COL_LATENCY_NS, COL_BANK),
	.overview.optional_count = 1,
	.overview.rank = COL_BYTES,
	.diff.position = 70,
	.diff.count = COL_LAUNCHES,
	.diff.owner = &units_table,
};
