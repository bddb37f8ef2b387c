#include "table/catalog.h"

#define TIMES COL_HOST_MS, COL_MIN_MS, COL_MEAN_MS, COL_MAX_MS
#define TRAFFIC                                                                                    \
	COL_BYTES, COL_BYTES_PER_CYCLE, COL_BANDWIDTH_MB_S, COL_TIME_BASE, COL_EFFICIENCY_PCT,     \
		COL_BURST
#define METRICS COL_STALL_PCT, COL_OCCUPANCY_PCT, COL_ACTIVITY_PCT, COL_IDLE_PCT, TRAFFIC
#define GROUP_METRICS                                                                              \
	COL_STALL_PCT, COL_MAX_STALL_PCT, COL_OCCUPANCY_PCT, COL_MAX_OCCUPANCY_PCT,                \
		COL_ACTIVITY_PCT, COL_IDLE_PCT, TRAFFIC

/* clang-format off */
const struct table_shape table_shapes[TABLE_COUNT] = {
	[TABLE_FINDINGS] = { "findings", "Findings", "what limits the design, the weightiest first",
		COLUMNS(COL_KIND, COL_KERNEL, COL_FILE, COL_LINE, COL_EVIDENCE, COL_ADVICE,
			COL_WEIGHT_PCT), 4, DETAIL_SUMS },
	[TABLE_KERNELS] = { "kernels", "Kernels", "each kernel that ran",
		COLUMNS(COL_KERNEL, COL_LAUNCHES, TIMES, COL_CYCLES, COL_DEVICE_MS, GROUP_METRICS,
			COL_UNFINISHED), 1, DETAIL_SUMS },
	[TABLE_LINES] = { "lines", "Lines", "each source line, by memory and operation",
		COLUMNS(COL_KERNEL, COL_FILE, COL_LINE, COL_MEMORY, COL_OP, COL_ACCESSES,
			GROUP_METRICS, COL_SOURCE), 5, DETAIL_SUMS },
	[TABLE_ACCESSES] = { "accesses", "Accesses", "each hardware load, store or channel end",
		COLUMNS(COL_KERNEL, COL_COMPUTE_UNIT, COL_INSTANCE, COL_FILE, COL_LINE, COL_COLUMN,
			COL_OTHER_LINES, COL_MEMORY, COL_OP, COL_STYLE, COL_WIDTH_BITS, COL_CHANNEL,
			METRICS, COL_CACHE_HIT_PCT, COL_UNALIGNED_PCT, COL_DEPTH), 3, DETAIL_SUMS },
	[TABLE_CHANNELS] = { "channels", "Channels", "each channel, with the kernels at its ends",
		COLUMNS(COL_CHANNEL, COL_WRITER, COL_READER, COL_WRITE_STALL_PCT,
			COL_READ_STALL_PCT, COL_BYTES), 3, DETAIL_SUMS },
	[TABLE_MEMORY] = { "memory", "Memory ports", "the board's traffic while each kernel ran",
		COLUMNS(COL_KERNEL, COL_PORT, COL_BANDWIDTH_MB_S, COL_PEAK_PCT, COL_READ_BURST,
			COL_WRITE_BURST, COL_TIME_BASE), 2, DETAIL_SUMS },
	[TABLE_TRANSFERS] = { "transfers", "Transfers", "each kind of host operation",
		COLUMNS(COL_OPERATION, COL_COUNT, COL_HOST_MS, COL_BYTES), 1, DETAIL_SUMS },
	[TABLE_RANGES] = { "ranges", "Ranges", "each label of the host program's ranges",
		COLUMNS(COL_LABEL, COL_COUNT, TIMES, COL_SELF_MS, COL_LAUNCHES, COL_KERNEL_MS,
			COL_UNFINISHED, COL_TOOLTIP), 1, DETAIL_SUMS },
	[TABLE_MARKS] = { "marks", "Marks", "each label of the host program's marks",
		COLUMNS(COL_LABEL, COL_COUNT), 1, DETAIL_SUMS },
	[TABLE_UNITS] = { "units", "Compute units", "each XRT compute unit",
		COLUMNS(COL_UNIT, COL_KERNEL, COL_LAUNCHES, COL_DEVICE_MS, COL_CLOCK_MHZ,
			COL_DATAFLOW_STALL_PCT, COL_MEMORY_STALL_PCT, COL_PIPE_STALL_PCT), 1, DETAIL_SUMS },
	[TABLE_PORTS] = { "ports", "Ports", "each XRT unit, port and operation",
		COLUMNS(COL_UNIT, COL_PORT, COL_OP, COL_ARGUMENTS, COL_BANK, COL_COUNT, COL_BYTES,
			COL_RATE_MB_S, COL_PEAK_PCT, COL_LATENCY_NS, COL_TIME_BASE, COL_KERNEL),
		3, DETAIL_SUMS },
	[TABLE_FUNCTIONS] = { "functions", "Functions", "each TI function, the most called first",
		COLUMNS(COL_FUNCTION, COL_FILE, COL_CALLS, COL_COUNTERS, COL_NONZERO), 2, DETAIL_SUMS },
	[TABLE_COVERAGE] = { "coverage", "Line counts", "each line in TI's code-coverage CSV",
		COLUMNS(COL_FILE, COL_LINE, COL_FUNCTION, COL_COUNT, COL_SOURCE), 3, DETAIL_SUMS },
	[TABLE_DATASETS] = { "datasets", "Data sets", "each dump in a .pdat",
		COLUMNS(COL_FILE, COL_SET, COL_OFFSET, COL_BYTE_ORDER, COL_COUNTERS, COL_NONZERO),
		2, DETAIL_SUMS },
	[TABLE_SOURCES] = { "sources", "Sources", "each source path, and where its text was found",
		COLUMNS(COL_RECORDED, COL_RESOLVED, COL_ORIGIN, COL_MATCH, COL_FILE), 1, DETAIL_SUMS },
	[TABLE_COUNTERS] = { "counters", "Counters", "each raw counter",
		COLUMNS(COL_KERNEL, COL_INDEX, COL_INSTANCE, COL_TAG, COL_VALUE, COL_SHARED),
		2, DETAIL_SUMS },
	[TABLE_SUMMARY] = { "summary", "Run", "where the time of each run went",
		COLUMNS(COL_RUN, COL_SPAN_MS, COL_BUSY_MS, COL_OVERLAP_MS, COL_IDLE_MS,
			COL_TRANSFER_MS), 1, DETAIL_TIMES },
	[TABLE_TIMELINE] = { "timeline", "Timeline", "each launch, transfer, range and mark",
		COLUMNS(COL_KIND, COL_NAME, COL_DEVICE, COL_QUEUE, COL_START_MS, COL_HOST_MS,
			COL_TOOLTIP, COL_RUN), 2, DETAIL_TIMES },
	[TABLE_LAUNCHES] = { "launches", "Launches", "each launch",
		COLUMNS(COL_KERNEL, COL_LAUNCH, COL_DEVICE, COL_QUEUE, COL_START_MS, COL_HOST_MS,
			COL_CYCLES, COL_DEVICE_MS, GROUP_METRICS, COL_RUN), 2, DETAIL_COUNTERS },
	[TABLE_SAMPLES] = { "samples", "Samples", "each reading of the counters",
		COLUMNS(COL_KERNEL, COL_LAUNCH, COL_SAMPLE, COL_CYCLES, COL_DEVICE_MS, GROUP_METRICS,
			COL_DEVICE, COL_START_MS, COL_END_MS, COL_RUN), 3, DETAIL_COUNTERS },
};

const struct table_shape diff_shape = { "diff", "Comparisons", "each comparison",
	COLUMNS(COL_TABLE, COL_KERNEL, COL_ITEM, COL_METRIC, COL_BASE, COL_NEW, COL_CHANGE,
		COL_CHANGE_PCT, COL_P_VALUE, COL_VERDICT, COL_FAILED, COL_RULE, COL_BASE_SPREAD_PCT,
		COL_NEW_SPREAD_PCT, COL_BASE_EACH, COL_NEW_EACH, COL_BASE_TOTAL, COL_NEW_TOTAL,
		COL_SOURCE),
	4, DETAIL_SUMS };
/* clang-format on */

enum table_id table_named(struct span name)
{
	enum table_id id = 0;

	while (id < TABLE_COUNT && !span_is(name, table_shapes[id].name))
		id++;
	return id;
}

bool column_listed(const enum column_id *list, enum column_id column)
{
	for (; *list; list++)
		if (*list == column)
			return true;
	return false;
}

bool shape_has(const struct table_shape *shape, enum column_id column)
{
	return column_listed(shape->columns, column);
}

bool measure_parse(struct span text, struct measure *measure)
{
	measure->table = table_named(span_cut(&text, '.'));
	measure->column = column_named(text);
	return measure->table < TABLE_COUNT && column_is(measure->column, TRAIT_MEASURED) &&
	       shape_has(&table_shapes[measure->table], measure->column);
}
