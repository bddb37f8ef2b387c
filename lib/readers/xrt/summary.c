/* The profile summary, 2017 to 2025. Tables are found by title, and columns by name. */
#include <math.h>

#include "base/csv.h"
#include "readers/xrt/sheet.h"

/* Releases as one number: 2021.1 is 20211. 0 is unknown. */
enum {
	RELEASE_RATE_OVER_BUSY_TIME = 20201,
	RELEASE_LATENCY_IN_CYCLES = 20211
};

struct summary {
	struct profile *profile;
	struct run *run;
	struct sheet sheet;
	unsigned release;
	struct map units_seen; /* by device and unit */
	struct map replaced;   /* what a trace had counted, and the summary now does */
	bool has_classic_transfers;
};

static unsigned parse_release(struct span text)
{
	uint64_t year, half;

	if (!span_to_u64(span_cut(&text, '.'), &year) || year < 2000 || year > 3000 ||
	    !span_to_u64((struct span){ text.at, MIN(text.size, 1) }, &half))
		return 0;
	return (unsigned)(10 * year + half);
}

/* "Tool version" lags behind in some releases. XRT 2.11 is 2021.1, and each later one half a year.
 */
static unsigned release_of(const struct sheet *sheet)
{
	struct span version = sheet_preamble(sheet, "XRT build version");
	const unsigned branch = parse_release(sheet_preamble(sheet, "Build version branch"));
	uint64_t minor;

	if (branch)
		return branch;
	if (span_skip(&version, "2.") && span_to_u64(span_cut(&version, '.'), &minor) &&
	    minor >= 11 && minor < 1000)
		return RELEASE_LATENCY_IN_CYCLES +
		       (unsigned)(10 * ((minor - 11) / 2) + (minor - 11) % 2);
	return parse_release(sheet_preamble(sheet, "Tool version"));
}

static const char *copy_of(struct summary *summary, const char *column)
{
	return span_copy(summary->profile->pool, sheet_text(&summary->sheet, column));
}

static uint64_t to_ns(double ms)
{
	return (uint64_t)(ms * 1e6 + 0.5);
}

static struct durations durations_of(struct sheet *sheet, double count, double total, double min,
				     double max)
{
	const double longest_ms = 1e12;

	if (isnan(count) || total > longest_ms) {
		sheet_reject(sheet, PROBLEM_MALFORMED,
			     "the row has no count, or an impossible time");
		return (struct durations){ 0 };
	}
	/* XRT leaves its minimum at the largest double where nothing ended. */
	if (sheet->failed || !(total >= 0 && min <= max && max <= longest_ms))
		return (struct durations){ .count = (uint64_t)count };
	return (struct durations){ (uint64_t)count, (uint64_t)count, to_ns(total), to_ns(min),
				   to_ns(max) };
}

/* The summary's totals are the vendor's own, and cover a trace that was cut or rolled over. */
static void replace_times(struct summary *summary, struct durations *times, struct durations with)
{
	/* Emulation leaves some times out of the summary that the trace has. */
	if (!with.finished && times->finished && !map_get(&summary->replaced, ADDRESS_KEY(times)))
		return;
	if (map_mark(summary->sheet.pool, &summary->replaced, ADDRESS_KEY(times)))
		*times = (struct durations){ 0 };
	if (!durations_add(times, &with))
		sheet_reject(&summary->sheet, PROBLEM_OVERFLOW, "the times overflow 64 bits");
}

static void read_kernel(struct summary *summary)
{
	struct sheet *sheet = &summary->sheet;
	const struct durations times = durations_of(sheet, sheet_count(sheet, "Number Of Enqueues"),
						    sheet_number(sheet, "Total Time (ms)"),
						    sheet_number(sheet, "Minimum Time (ms)"),
						    sheet_number(sheet, "Maximum Time (ms)"));
	const char *name = copy_of(summary, "Kernel");

	if (!*name || !sheet_text(sheet, "Total Time (ms)").size)
		sheet_reject(sheet, PROBLEM_MALFORMED,
			     "the column 'Kernel' or 'Total Time (ms)' is missing");
	if (!options_select_kernel(&summary->profile->options, name))
		return;

	struct kernel *kernel =
		run_kernel(summary->profile->pool, summary->run, span_of(name), NULL, 0);

	kernel->first_start = MIN(kernel->first_start, UINT64_MAX / 2 + sheet->row.line);
	replace_times(summary, &kernel->passes[PASS_PLAIN].launches, times);
}

static struct span device_and_unit(const struct summary *summary, struct span unit)
{
	const struct span device = sheet_text(&summary->sheet, "Device");

	return span_of(pool_printf(summary->sheet.pool, "%.*s\n%.*s", (int)device.size, device.at,
				   (int)unit.size, unit.at));
}

static void read_unit(struct summary *summary)
{
	struct sheet *sheet = &summary->sheet;
	struct unit_totals *unit = pool_make(sheet->pool, struct unit_totals);

	*unit = (struct unit_totals){
		.name = copy_of(summary, "Compute Unit"),
		.kernel = copy_of(summary, "Kernel"),
		.launches = sheet_count(sheet, "Number Of Calls"),
		.device_ms = sheet_number(sheet, "Total Time (ms)"),
		.clock_mhz = sheet_number(sheet, "Clock Frequency (MHz)"),
	};
	if (!(unit->clock_mhz > 0))
		unit->clock_mhz = NAN;

	/* The same counters are repeated for each global work size. */
	void **seen = map_slot(sheet->pool, &summary->units_seen,
			       device_and_unit(summary, span_of(unit->name)));

	if (*seen)
		return;
	*seen = unit;
	if (!options_select_kernel(&summary->profile->options, unit->kernel))
		return;
	run_add_unit(summary->profile->pool, summary->run, unit);
	identity_add(summary->profile, NULL, NULL, unit->clock_mhz);
}

static void read_stalls(struct summary *summary)
{
	static const char *const stall_columns[UNIT_STALL_COUNT] = {
		[STALL_DATAFLOW] = "Intra-Kernel Dataflow Stalls (ms)",
		[STALL_MEMORY] = "External Memory Stalls (ms)",
		[STALL_PIPE] = "Inter-Kernel Pipe Stalls (ms)",
	};
	struct sheet *sheet = &summary->sheet;
	const char *name = copy_of(summary, "Compute Unit");

	if (!map_get(&summary->run->units_by_name, span_of(name)) &&
	    !summary->profile->options.kernel_globs.count)
		run_add_unit(
			summary->profile->pool, summary->run,
			&(struct unit_totals){ .name = name,
					       .launches = sheet_count(sheet, "Execution Count"),
					       .device_ms = NAN,
					       .clock_mhz = NAN });

	struct unit_totals *unit = map_get(&summary->run->units_by_name, span_of(name));

	if (!unit)
		return;
	unit->running_ms += sheet_number(sheet, "Running Time (ms)");
	for (enum unit_stall stall = 0; stall < UNIT_STALL_COUNT; stall++)
		unit->stall_ms[stall] += sheet_number(sheet, stall_columns[stall]);
}

/* From 2021.1 on, the column headed "(ns)" holds clock cycles. */
static double latency_ns(struct summary *summary, const struct unit_totals *unit)
{
	const double latency = sheet_number(&summary->sheet, "Average Latency (ns)");

	if (summary->release >= RELEASE_LATENCY_IN_CYCLES)
		return unit ? latency * 1000 / unit->clock_mhz : NAN;
	return summary->release ? latency : NAN;
}

static const char *direction(struct summary *summary)
{
	const struct span type = sheet_text(&summary->sheet, "Transfer Type");

	return span_is(type, "READ")    ? "read"
	       : span_is(type, "WRITE") ? "write"
					: copy_of(summary, "Transfer Type");
}

static void read_port(struct summary *summary)
{
	struct sheet *sheet = &summary->sheet;
	struct pool *pool = summary->profile->pool;
	/* 2017.1 has one row for a whole device. */
	struct span name = sheet_text(sheet, "Compute Unit/Port Name|Device");
	const struct span unit_name = span_cut(&name, '/');
	const struct unit_totals *unit =
		map_get(&summary->units_seen, device_and_unit(summary, unit_name));
	const double count = sheet_count(sheet, "Number Of Transfers");
	const struct port_totals port = {
		.unit = span_copy(pool, unit_name),
		.kernel = unit ? unit->kernel : NULL,
		.name = span_copy(pool, name),
		.op = direction(summary),
		.arguments = copy_of(summary, "Kernel Arguments"),
		.bank = copy_of(summary, "Memory Resources|DDR Bank"),
		.time_base = !summary->release                                 ? NULL
			     : summary->release >= RELEASE_RATE_OVER_BUSY_TIME ? "port"
									       : "unit",
		.count = count,
		.bytes = round(count * sheet_number(sheet, "Average Size (KB)") * 1000),
		.rate_mb_s = sheet_number(sheet, "Transfer Rate (MB/s)"),
		.peak_pct = sheet_number(
			sheet,
			"Average Bandwidth Utilization (%)|"
			"Bandwidth Utilization With Respect To Current Port Configuration (%)"),
		.latency_ns = latency_ns(summary, unit),
	};

	if (options_select_kernel(&summary->profile->options, port.kernel ? port.kernel : ""))
		run_add_port(pool, summary->run, &port);
}

static void add_transfers(struct summary *summary, const char *name)
{
	struct sheet *sheet = &summary->sheet;
	const double count = sheet_count(
		sheet,
		"Number Of Buffer Transfers|Number Of Transfers|Number of Reads|Number of Writes");
	const double bytes = round(
		count * sheet_number(sheet, "Average Buffer Size (KB)|Average Size (KB)") * 1000);
	const struct durations times =
		durations_of(sheet, count, sheet_number(sheet, "Total Time (ms)"), 0, 0);

	if (!times.count)
		return;

	struct activity *transfer =
		activity_named(summary->profile->pool, &summary->run->operations, span_of(name));

	if (!map_get(&summary->replaced, ADDRESS_KEY(&transfer->times)))
		transfer->bytes = (struct maybe){ true, 0 };
	transfer->first_start = MIN(transfer->first_start, UINT64_MAX / 2 + sheet->row.line);
	transfer->bytes.known = transfer->bytes.known && bytes < 0x1p63 &&
				!__builtin_add_overflow(transfer->bytes.value, (uint64_t)bytes,
							&transfer->bytes.value);
	replace_times(summary, &transfer->times, times);
}

static void read_classic_transfer(struct summary *summary)
{
	summary->has_classic_transfers = true;
	add_transfers(summary, direction(summary));
}

static void read_tagged_transfer(struct summary *summary)
{
	if (!summary->has_classic_transfers)
		add_transfers(summary, span_starts(summary->sheet.table->title, "Host Reads")
					       ? "read"
					       : "write");
}

static struct activity *label_of(struct summary *summary, struct activities *labels,
				 struct span text)
{
	struct activity *label = activity_named(summary->profile->pool, labels, text);

	label->first_start = MIN(label->first_start, summary->sheet.row.line);
	return label;
}

static void read_mark(struct summary *summary)
{
	struct sheet *sheet = &summary->sheet;
	struct activity *mark =
		label_of(summary, &summary->run->marks, sheet_leading_text(sheet, 1));

	replace_times(summary, &mark->times,
		      durations_of(sheet, sheet_count(sheet, "Count"), NAN, NAN, NAN));
	xrt_check_mark(&summary->profile->log, sheet->input->name, mark);
}

/* The count is of starts. A total below count x minimum shows that some never ended. */
static struct durations discount_unended(struct summary *summary, struct durations times,
					 const char *label)
{
	const double rounding = 1.001, total = (double)times.total_ns;
	const double most = floor(rounding * total / (double)MAX(1, times.min_ns));

	if (!times.finished || !times.min_ns || most >= (double)times.count)
		return times;
	log_warning(&summary->profile->log, PROBLEM_UNMATCHED_RANGE,
		    at_line(summary->sheet.input->name, summary->sheet.row.line),
		    "some ranges labelled '%.60s' never ended", label);
	/* Where it cannot be told how many did, there is no mean, and so no time to compare. */
	times.finished = ceil(total / (double)times.max_ns / rounding) == most ? (uint64_t)most : 0;
	times.total_ns = times.finished ? times.total_ns : 0;
	return times;
}

static void read_range(struct summary *summary)
{
	struct sheet *sheet = &summary->sheet;
	const struct span tooltip = sheet_text(sheet, "Tooltip");
	/* With commas in them there is no telling where the label ends, so both stand as the label.
	 */
	const bool ambiguous = sheet->cells.count > sheet->table->header.count && tooltip.size;
	struct activity *range = label_of(summary, &summary->run->ranges,
					  sheet_leading_text(sheet, ambiguous ? 2 : 1));

	if (ambiguous && !log_has(&summary->profile->log, PROBLEM_AMBIGUOUS_LABEL))
		log_warning(
			&summary->profile->log, PROBLEM_AMBIGUOUS_LABEL,
			at_line(sheet->input->name, sheet->row.line),
			"a comma makes it ambiguous where label '%.60s' ends and its tooltip begins",
			range->name);
	if (!ambiguous && !range->tooltip)
		range->tooltip = span_copy(summary->profile->pool, tooltip);

	const struct durations times = durations_of(
		sheet, sheet_count(sheet, "Count"), sheet_number(sheet, "Total Time Duration (ms)"),
		sheet_number(sheet, "Min Duration (ms)"), sheet_number(sheet, "Max Duration (ms)"));

	replace_times(summary, &range->times, discount_unended(summary, times, range->name));
	range->self_ns.known = false;
}

struct table_reader {
	const char *title; /* a prefix: emulation adds to some */
	void (*read_row)(struct summary *summary);
	size_t label_columns;
};

/* Units come before their stalls and ports, and the classic transfers before the tagged. */
static const struct table_reader table_readers[] = {
	{ "Kernel Execution", read_kernel, 0 },
	{ "Compute Unit Utilization", read_unit, 0 },
	{ "Compute Units: Stall Information", read_stalls, 0 },
	{ "Data Transfer: Kernels to Global Memory", read_port, 0 },
	{ "Data Transfer: Kernels and Global Memory", read_port, 0 },
	{ "Data Transfer: Host to Global Memory", read_classic_transfer, 0 },
	{ "Data Transfer: Host and Global Memory", read_classic_transfer, 0 },
	{ "Host Reads from Global Memory", read_tagged_transfer, 0 },
	{ "Host Writes to Global Memory", read_tagged_transfer, 0 },
	{ "User Level Events", read_mark, 1 },
	{ "User Level Ranges", read_range, 2 },
};

static bool read_tables(struct summary *summary, const struct table_reader *reader)
{
	/* user_events.csv copies each label when it is given; the summary reads it back at exit. */
	if (reader->label_columns && summary->run->labels_are_complete)
		return true;
	vec_each(table, &summary->sheet.tables) {
		if (!span_starts(table->title, reader->title))
			continue;
		vec_each(row, &table->rows)
			if (sheet_take_row(&summary->sheet, table, row, reader->label_columns))
				reader->read_row(summary);
	}
	return !summary->sheet.failed;
}

static void read_preamble(struct summary *summary)
{
	const struct sheet *sheet = &summary->sheet;
	const struct span flow = sheet_preamble(sheet, "Flow mode");
	const struct span version = sheet_preamble(sheet, "XRT build version");
	const struct span tool = sheet_preamble(sheet, "Tool version");

	summary->release = release_of(sheet);
	identity_add(summary->profile,
		     span_copy(sheet->pool, sheet_preamble(sheet, "Target devices")),
		     version.size ? pool_printf(sheet->pool, "XRT %.*s", SPAN_QUOTE(version))
				  : span_copy(sheet->pool, tool),
		     NAN);
	vec_each(table, &sheet->tables)
		if (span_starts(table->title, "Data Transfer: Streams") && table->rows.count)
			log_note(&summary->profile->log, PROBLEM_TABLE_NOT_READ,
				 at_file(sheet->input->name),
				 "has a table 'Data Transfer: Streams', which is not read");
	if (span_find(flow, "Emulation"))
		log_note(&summary->profile->log, PROBLEM_EMULATED_TIMES,
			 at_file(sheet->input->name),
			 "is from %.*s, so its times and clock are not the hardware's",
			 SPAN_QUOTE(flow));
}

/* Comes after the run's traces, and counts nothing a second time. */
static bool read_summary(struct profile *profile, struct run *run, struct input *input)
{
	SCRATCH_POOL(scratch, profile->pool);
	struct summary summary = { .profile = profile, .run = run };

	if (!sheet_read(scratch, input, &summary.sheet))
		return false;
	if (!sheet_has_tables(&summary.sheet))
		return refuse(&profile->log, PROBLEM_CUT_FILE, at_file(input->name),
			      "the summary is cut off before its first table");
	read_preamble(&summary);
	/* Its totals are of the whole run. Only the trace can give those of some launches. */
	if (options_pick_launches(&profile->options))
		return true;
	array_each(reader, table_readers)
		if (!read_tables(&summary, reader))
			return false;
	return true;
}

static bool has_summary_title(struct span head)
{
	const unsigned lines_to_try = 10;
	struct span line;

	for (unsigned i = 0; i < lines_to_try && span_next_line(&head, &line); i++) {
		const struct span title = csv_cut(&line, csv_separator(line));

		if (span_is(title, "Profile Summary") || span_is(title, "SDAccel Profile Summary"))
			return true;
	}
	return false;
}

static struct claim probe(const struct specimen *specimen)
{
	return mine_if(has_summary_title(specimen->text), BY_SIGNATURE);
}

const struct format xrt_summary_format = {
	.name = "XRT profile summary",
	.role = FORMAT_MEASUREMENT,
	.probe = probe,
	.read_run = read_summary,
	.endings = ENDINGS("summary.csv"),
	.measures = MEASURES_TOTALS | MEASURES_TRANSFERS,
};
