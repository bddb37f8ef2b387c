/*
 * Compute units, their ports and streams, where a runtime reports finished figures and not its
 * counters. NAN is a figure that it left out.
 */
#pragma once

#include "base/amount.h"

/* What a compute unit waited for. */
enum unit_stall {
	STALL_DATAFLOW, /* another part of the same kernel */
	STALL_MEMORY,   /* external memory */
	STALL_PIPE,     /* another kernel */
	UNIT_STALL_COUNT
};

struct unit_totals {
	const char *name, *kernel;
	struct amount launches;
	double clock_mhz;
	double device_ms;                 /* with any execution under way */
	double summed_ms, min_ms, max_ms; /* of single executions, which may overlap */
	double running_ms;                /* what the stalls are shares of */
	double stall_ms[UNIT_STALL_COUNT];
};

/* The compute units of one kernel, added up. It starts zeroed. */
struct unit_sums {
	double executions, total_ms, longest_ms;
};

void unit_sums_add(struct unit_sums *sums, double executions, double device_ms);
/*
 * The device time of the kernel's launches, which unlike their host time has no wait in the queue.
 * NAN if the units cannot tell it. host_ms is NAN unless all launches finished.
 */
double kernel_ms_on_units(const struct unit_sums *sums, double launches, double host_ms);

/* One direction of one port. */
struct port_totals {
	const char *unit, *kernel, *name, *op, *arguments, *bank;
	const char *time_base; /* whose time the rate is over: "port" or "unit"; NULL if unknown */
	struct amount count, bytes;
	double rate_mb_s, peak_pct, latency_ns;
};

/* One end of a stream. The shares are of the time that its monitor was busy. */
struct stream_totals {
	const char *unit, *kernel, *name, *op;
	struct amount count, bytes;
	double rate_mb_s;
	double utilization_pct, starve_pct, stall_pct;
};

static inline double stream_busy_ms(const struct stream_totals *stream)
{
	return amount_real(stream->bytes) / stream->rate_mb_s / 1000;
}
