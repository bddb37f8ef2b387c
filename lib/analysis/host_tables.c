/* The tables of the host's transfers, ranges and marks, and of XRT's units and ports. */
#include "analysis/tables.h"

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

void fill_transfers(struct prof_profile *profile, struct run *run, struct prof_table *table)
{
	(void)profile;
	add_activities(table, &run->operations);

	/* Operations do not say which of the runs with shared counters they are from. */
	const unsigned passes = run_pass_count(run);

	rows_each(row, table) {
		put_amount(row, COL_COUNT, (long double)get_integer(row, COL_COUNT) / passes);
		put_real(row, COL_HOST_MS, get_number(row, COL_HOST_MS) / passes);
	}
}

void fill_ranges(struct prof_profile *profile, struct run *run, struct prof_table *table)
{
	(void)profile;
	add_activities(table, &run->ranges);
}

void fill_marks(struct prof_profile *profile, struct run *run, struct prof_table *table)
{
	(void)profile;
	add_activities(table, &run->marks);
}

void fill_units(struct prof_profile *profile, struct run *run, struct prof_table *table)
{
	(void)profile;
	vec_each(item, &run->units) {
		const struct xrt_unit *unit = *item;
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

void fill_ports(struct prof_profile *profile, struct run *run, struct prof_table *table)
{
	(void)profile;
	vec_each(item, &run->ports) {
		const struct xrt_port *port = *item;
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
