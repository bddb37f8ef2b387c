/*
 * Compute units and their ports, where a runtime reports finished figures and not its counters.
 * NAN is a figure that it left out.
 */
#pragma once

/* What a compute unit waited for. */
enum unit_stall {
	STALL_DATAFLOW, /* another part of the same kernel */
	STALL_MEMORY,   /* external memory */
	STALL_PIPE,     /* another kernel */
	UNIT_STALL_COUNT
};

struct unit_totals {
	const char *name, *kernel;
	double launches, device_ms, clock_mhz;
	double running_ms; /* what the stalls are shares of */
	double stall_ms[UNIT_STALL_COUNT];
};

/* One direction of one port. */
struct port_totals {
	const char *unit, *kernel, *name, *op, *arguments, *bank;
	const char *time_base; /* whose time the rate is over: "port" or "unit"; NULL if unknown */
	double count, bytes, rate_mb_s, peak_pct, latency_ns;
};
