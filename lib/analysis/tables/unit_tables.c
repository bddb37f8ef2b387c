/* The tables of compute units, their ports and streams, whose figures come ready-made. */
#include "analysis/tables/tables.h"
#include "base/units.h"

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
		put_real(row, COL_MIN_MS, unit->min_ms);
		put_real(row, COL_MEAN_MS, ratio(unit->summed_ms, amount_real(unit->launches)));
		put_real(row, COL_MAX_MS, unit->max_ms);
	}
}

const struct table_descriptor units_table = {
	.name = "units",
	.title = "Compute units",
	.help = "each XRT compute unit",
	.columns = COLUMNS(COL_UNIT, COL_KERNEL, COL_LAUNCHES, COL_DEVICE_MS, COL_CLOCK_MHZ,
			   COL_DATAFLOW_STALL_PCT, COL_MEMORY_STALL_PCT, COL_PIPE_STALL_PCT,
			   COL_MIN_MS, COL_MEAN_MS, COL_MAX_MS),
	.key_count = 1,
	.fill = fill_units,
	.shown = SHOWN_AS_RESULT,
	.overview.position = 20,
	.overview.columns = COLUMNS(COL_UNIT, COL_LAUNCHES, COL_DEVICE_MS, COL_DATAFLOW_STALL_PCT,
				    COL_MEMORY_STALL_PCT, COL_PIPE_STALL_PCT, COL_CLOCK_MHZ,
				    COL_MEAN_MS, COL_MAX_MS),
	.overview.optional_count = 3,
	.overview.rank = COL_DEVICE_MS,
	.diff.position = 30,
	.diff.gate = GATE_TIME_WITHOUT_KERNELS,
	.diff.count = COL_LAUNCHES,
	.diff.counted = "launch",
	.wording.reasons =
		COLUMNS(COL_DATAFLOW_STALL_PCT, COL_MEMORY_STALL_PCT, COL_PIPE_STALL_PCT),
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
	.wording.reasons = COLUMNS(COL_RATE_MB_S, COL_PEAK_PCT, COL_LATENCY_NS),
};

static void fill_streams(struct run_analysis *analysis, struct prof_table *table)
{
	vec_each(item, &analysis->run->streams) {
		const struct stream_totals *stream = *item;
		const struct row row = table_add(table);

		put_text(row, COL_UNIT, stream->unit);
		put_text(row, COL_KERNEL, stream->kernel);
		put_text(row, COL_PORT, stream->name);
		put_text(row, COL_OP, stream->op);
		put_amount(row, COL_COUNT, stream->count);
		put_amount(row, COL_BYTES, stream->bytes);
		put_real(row, COL_RATE_MB_S, stream->rate_mb_s);
		put_real(row, COL_UTILIZATION_PCT, stream->utilization_pct);
		put_real(row, COL_STARVE_PCT, stream->starve_pct);
		put_real(row, COL_STALL_PCT, stream->stall_pct);
	}
}

const struct table_descriptor streams_table = {
	.name = "streams",
	.title = "Streams",
	.help = "each end of an AXI stream",
	.columns = COLUMNS(COL_UNIT, COL_PORT, COL_OP, COL_COUNT, COL_BYTES, COL_RATE_MB_S,
			   COL_UTILIZATION_PCT, COL_STARVE_PCT, COL_STALL_PCT, COL_KERNEL),
	.key_count = 3,
	.fill = fill_streams,
	.shown = SHOWN_AS_DETAIL | SHOWN_IN_TEXT,
	.overview.position = 35,
	.overview.columns = COLUMNS(COL_UNIT, COL_PORT, COL_OP, COL_BYTES, COL_STALL_PCT,
				    COL_STARVE_PCT, COL_RATE_MB_S),
	.overview.optional_count = 2,
	.overview.rank = COL_BYTES,
	.diff.position = 75,
	.diff.count = COL_LAUNCHES,
	.diff.owner = &units_table,
	.wording.reasons = COLUMNS(COL_RATE_MB_S, COL_STALL_PCT),
};
