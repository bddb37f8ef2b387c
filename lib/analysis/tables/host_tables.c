/* The tables of the host's transfers, ranges and marks, and of XRT's units and ports. */
#include "analysis/tables/tables.h"

static void add_activities(struct prof_table *table, const struct activities *activities)
{
	vec_each(item, &activities->list) {
		const struct activity *activity = *item;
		const struct row row = table_add(table);

		put_text(row, COL_OPERATION, activity->name);
		put_text(row, COL_LABEL, activity->name);
		put_text(row, COL_TOOLTIP, activity->tooltip);
		put_integer(row, COL_COUNT, activity->times.count);
		put_durations(row, &activity->times);
		if (activity->bytes.known)
			put_integer(row, COL_BYTES, activity->bytes.value);
		if (activity->self_ns.known)
			put_real(row, COL_SELF_MS, ns_to_ms(activity->self_ns.value));
		/* XRT's summary, which has no self time, does not say how many ranges ended either.
		 */
		if (activity->self_ns.known || activity->times.finished < activity->times.count)
			put_integer(row, COL_UNFINISHED,
				    activity->times.count - activity->times.finished);
		if (activity->launches.known) {
			put_integer(row, COL_LAUNCHES, activity->launches.value);
			put_real(row, COL_KERNEL_MS, ns_to_ms(activity->kernel_ns.value));
		}
	}
}

static void fill_transfers(struct run_analysis *analysis, struct prof_table *table)
{
	add_activities(table, &analysis->run->operations);

	/* Operations do not say which of the runs with shared counters they are from. */
	const unsigned passes = run_pass_count(analysis->run);

	rows_each(row, table) {
		put_amount(row, COL_COUNT, (long double)get_integer(row, COL_COUNT) / passes);
		put_real(row, COL_HOST_MS, get_number(row, COL_HOST_MS) / passes);
	}
}

const struct table_descriptor transfers_table = {
	.name = "transfers",
	.title = "Transfers",
	.help = "each kind of host operation",
	.columns = COLUMNS(COL_OPERATION, COL_COUNT, COL_HOST_MS, COL_BYTES),
	.key_count = 1,
	.fill = fill_transfers,
	.shown = SHOWN_AS_RESULT,
	.overview = { .position = 40,
		      .columns = COLUMNS(COL_OPERATION, COL_COUNT, COL_HOST_MS, COL_BYTES),
		      .rank = COL_HOST_MS },
	.diff = { .position = 80, .count = COL_COUNT },
};

static void fill_ranges(struct run_analysis *analysis, struct prof_table *table)
{
	add_activities(table, &analysis->run->ranges);
}

const struct table_descriptor ranges_table = {
	.name = "ranges",
	.title = "Ranges",
	.help = "each label of the host program's ranges",
	.columns = COLUMNS(COL_LABEL, COL_COUNT, DURATION_COLUMNS, COL_SELF_MS, COL_LAUNCHES,
			   COL_KERNEL_MS, COL_UNFINISHED, COL_TOOLTIP),
	.key_count = 1,
	.over_all_kernels = COLUMNS(COL_LAUNCHES, COL_KERNEL_MS),
	.fill = fill_ranges,
	.shown = SHOWN_AS_RESULT,
	.overview = { .position = 50,
		      .columns =
			      COLUMNS(COL_LABEL, COL_COUNT, COL_HOST_MS, COL_SELF_MS, COL_LAUNCHES,
				      COL_KERNEL_MS, COL_MEAN_MS, COL_MAX_MS, COL_TOOLTIP),
		      .optional_count = 3,
		      .rank = COL_HOST_MS },
	.diff = { .position = 20, .gate = GATE_TIME, .count = COL_COUNT, .counted = "range" },
};

static void fill_marks(struct run_analysis *analysis, struct prof_table *table)
{
	add_activities(table, &analysis->run->marks);
}

const struct table_descriptor marks_table = {
	.name = "marks",
	.title = "Marks",
	.help = "each label of the host program's marks",
	.columns = COLUMNS(COL_LABEL, COL_COUNT),
	.key_count = 1,
	.fill = fill_marks,
	.shown = SHOWN_AS_RESULT,
	.overview = { .position = 60, .columns = COLUMNS(COL_LABEL, COL_COUNT), .rank = COL_COUNT },
};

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
	.overview = { .position = 20,
		      .columns =
			      COLUMNS(COL_UNIT, COL_LAUNCHES, COL_DEVICE_MS, COL_DATAFLOW_STALL_PCT,
				      COL_MEMORY_STALL_PCT, COL_PIPE_STALL_PCT, COL_CLOCK_MHZ),
		      .optional_count = 1,
		      .rank = COL_DEVICE_MS },
	.diff = { .position = 30,
		  .gate = GATE_TIME_WITHOUT_KERNELS,
		  .count = COL_LAUNCHES,
		  .counted = "launch" },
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
	.overview = { .position = 30,
		      .columns = COLUMNS(COL_UNIT, COL_PORT, COL_OP, COL_BYTES, COL_RATE_MB_S,
					 COL_PEAK_PCT, COL_LATENCY_NS, COL_BANK),
		      .optional_count = 1,
		      .rank = COL_BYTES },
	.diff = { .position = 70, .count = COL_LAUNCHES, .owner = &units_table },
};
