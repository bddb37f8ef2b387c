/* The reading of one profile summary, for the files that read its tables. */
#pragma once

#include <math.h>

#include "readers/xrt/process/process.h"
#include "readers/xrt/summary/sheet.h"

/* What a row of the table of units has in common with that unit's row of stalls. */
struct unit_row {
	const char *name;
	double count, summed_ms, busy_ms;
};

struct stall_row {
	const char *name; /* which may be another unit's */
	double count, running_ms;
	double stall_ms[UNIT_STALL_COUNT];
};

struct summary {
	struct process *process;
	struct profile *profile;
	struct run *run;
	struct sheet sheet;

	struct map replaced;  /* the durations that a trace had counted, and the summary now does */
	struct map unit_rows; /* those seen so far, by what tells a repeat */
	struct map unit_clocks;     /* struct unit_totals, by device and unit */
	VEC(struct unit_row) units; /* whatever --kernel selects */
	VEC(struct stall_row) stalls;
	struct activities transfers;
	bool has_opencl_transfers;
	bool device_is_counted; /* by another summary of the process */
	bool is_whole;
};

/* Each of these reads the row in hand of one table. */
typedef void row_reader(struct summary *summary);

/* host.c */
row_reader read_kernel_row, read_call_row;
/* transfers.c */
row_reader read_opencl_transfer_row, read_native_transfer_row;
/* device.c */
row_reader read_unit_row, read_port_row, read_stream_row;
/* stalls.c */
row_reader read_stall_row;
/* labels.c */
row_reader read_mark_row, read_range_row;

/* These put rows into the run that can be understood only when all tables have been read. */
void settle_transfers(struct summary *summary);
void settle_stalls(struct summary *summary);

/* ---- What those share ---- */

/* A copy of a cell that outlives the file. */
const char *summary_text(const struct summary *summary, const char *column);
/* "read" or "write", from the column Transfer Type. */
const char *summary_direction(const struct summary *summary);
/* The whole bytes of so many transfers of this mean size. */
struct amount summary_bytes(double count, double mean_kilobytes);

/* A row's figures, in milliseconds. NAN: it has none. */
struct row_times {
	double count, total, min, max;
};

/* For launches and ranges. XRT writes zeros for one that never ended, and that is no time. */
static inline struct row_times without_zeros(struct row_times times)
{
	if (times.total == 0)
		times.total = NAN;
	return times;
}

/* Those without a time are only counted. An impossible figure is a fault of the row. */
struct durations summary_durations(struct summary *summary, struct row_times times);
/* The first row for these times replaces what a trace had counted, and later rows add to that. */
void summary_replace_times(struct summary *summary, struct durations *times, struct durations with);
/* Something to sort by for what has no time: after all that has one, in the order of the rows. */
uint64_t summary_row_order(const struct summary *summary);
