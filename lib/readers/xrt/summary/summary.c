/* The profile summary, 2016 to 2025. Tables are found by their title, and columns by their name. */
#include "readers/xrt/summary/summary.h"

#include <math.h>

#include "base/csv.h"
#include "base/units.h"

const char *summary_text(const struct summary *summary, const char *column)
{
	return span_copy(summary->profile->pool, sheet_text(&summary->sheet, column));
}

const char *summary_direction(const struct summary *summary)
{
	const struct span type = sheet_text(&summary->sheet, "Transfer Type");

	if (span_is(type, "READ"))
		return "read";
	return span_is(type, "WRITE") ? "write" : summary_text(summary, "Transfer Type");
}

struct amount summary_bytes(double count, double mean_kilobytes)
{
	const double bytes_per_kilobyte = 1000;
	const double each = round(mean_kilobytes * bytes_per_kilobyte);
	const bool is_whole_bytes = each / bytes_per_kilobyte == mean_kilobytes;

	if (is_whole_bytes)
		return amount_scale(amount_of_real(count), each, 1);
	/* XRT has rounded such a mean by far more than a double will. */
	return amount_of_real(round(count * mean_kilobytes * bytes_per_kilobyte));
}

struct durations summary_durations(struct summary *summary, struct row_times times)
{
	const double longest_ms = 1e12;
	/* XRT leaves its minimum at the largest double where nothing ended. NAN fails this too. */
	const bool has_times =
		times.total >= 0 && times.min <= times.max && times.max <= longest_ms;

	if (isnan(times.count) || times.total > longest_ms) {
		sheet_reject(&summary->sheet, PROBLEM_MALFORMED,
			     "the row has no count, or an impossible time");
		return (struct durations){ 0 };
	}
	if (summary->sheet.failed || !has_times)
		return (struct durations){ .count = (uint64_t)times.count };
	return (struct durations){
		.count = (uint64_t)times.count,
		.finished = (uint64_t)times.count,
		.total_ns = ms_to_ns(times.total),
		.min_ns = ms_to_ns(times.min),
		.max_ns = ms_to_ns(times.max),
	};
}

void summary_replace_times(struct summary *summary, struct durations *times, struct durations with)
{
	const bool is_first_row = !map_get(&summary->replaced, ADDRESS_KEY(times));

	/* Software emulation leaves some times out of the summary that the trace has. */
	if (is_first_row && times->finished && !with.finished)
		return;
	if (is_first_row)
		*times = (struct durations){ 0 };
	map_mark(summary->sheet.pool, &summary->replaced, ADDRESS_KEY(times));
	if (!durations_add(times, &with))
		sheet_reject(&summary->sheet, PROBLEM_OVERFLOW, "the times overflow 64 bits");
}

uint64_t summary_row_order(const struct summary *summary)
{
	const uint64_t after_any_time = UINT64_MAX / 2;

	return after_any_time + summary->sheet.row.line;
}

/* ---- The tables ---- */

/* Units come before their ports and streams, and OpenCL's transfers before the native ones. */
static const struct table_reader {
	const char *title; /* how it starts: emulation adds to some */
	row_reader *read_row;
	size_t label_columns; /* the first, which hold the user's own text */
	bool is_of_device;
} table_readers[] = {
	{ "Kernel Execution", read_kernel_row },
	{ "Compute Unit Utilization", read_unit_row, .is_of_device = true },
	{ "Compute Units: Stall Information", read_stall_row, .is_of_device = true },
	{ "Data Transfer: Kernels to Global Memory", read_port_row, .is_of_device = true },
	{ "Data Transfer: Kernels and Global Memory", read_port_row, .is_of_device = true },
	{ "Data Transfer: Streams", read_stream_row, .is_of_device = true },
	{ "Data Transfer: Host to Global Memory", read_opencl_transfer_row },
	{ "Data Transfer: Host and Global Memory", read_opencl_transfer_row },
	{ "Host Reads from Global Memory", read_native_transfer_row },
	{ "Host Writes to Global Memory", read_native_transfer_row },
	{ "OpenCL API Calls", read_call_row },
	{ "Native API Calls", read_call_row },
	{ "HAL API Calls", read_call_row },
	{ "User Level Events", read_mark_row, .label_columns = 1 },
	{ "User Level Ranges", read_range_row, .label_columns = 2 },
};

static bool read_tables(struct summary *summary, const struct table_reader *reader)
{
	/* user_events.csv copies each label when it is given; the summary reads it back at exit. */
	if (reader->label_columns && summary->run->labels_are_complete)
		return true;
	if (reader->is_of_device && summary->device_is_counted)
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

static const struct table_reader *reader_of(const struct sheet_table *table)
{
	array_each(reader, table_readers)
		if (span_starts(table->title, reader->title))
			return reader;
	return NULL;
}

/* Whether the table has no figure that the report lacks, though it has no reader. */
static bool adds_nothing(const struct summary *summary, const struct sheet_table *table)
{
	const struct span title = table->title;
	const bool repeats_totals = span_starts(title, "Top ") ||
				    span_is(title, "Data Transfer: DMA") ||
				    span_is(title, "Data Transfer: Memory Resource");
	const bool is_in_opencl_trace =
		span_is(title, "Data Transfer: Global Memory to Global Memory") ||
		span_is(title, "Data Transfer: DMA Bypass");

	if (!table->rows.count || !sheet_table_is_real(table) || sheet_table_is_guidance(table))
		return true;
	return repeats_totals ||
	       (is_in_opencl_trace && run_measures(summary->run, MEASURES_LAUNCHES));
}

/* Names the tables that are not read. False, with an error, if one that is read comes twice. */
static bool account_for_tables(const struct summary *summary)
{
	const struct sheet *sheet = &summary->sheet;
	struct log *log = &summary->profile->log;
	string_vec unread = { 0 };
	bool any_is_read = false;

	vec_each(table, &sheet->tables) {
		if (reader_of(table)) {
			any_is_read |= table->rows.count > 0;
			if (!sheet_check_only_one(sheet, table))
				return false;
		} else if (!adds_nothing(summary, table)) {
			*vec_push(sheet->pool, &unread) =
				pool_printf(sheet->pool, "'%.*s'", SPAN_QUOTE(table->title));
		}
	}
	if (unread.count && !any_is_read)
		log_warning(log, PROBLEM_NO_KNOWN_TABLE, at_file(sheet->input->name),
			    "has only tables that are not read: %s",
			    join_names(sheet->pool, &unread));
	else
		vec_each(title, &unread)
			log_note(log, PROBLEM_TABLE_NOT_READ, at_file(sheet->input->name),
				 "has a table %s, which is not read", *title);
	return true;
}

/* ---- The guidance: rows of a rule, what it is about, and a value ---- */

static void count_monitors(struct maybe *monitors, struct span value)
{
	uint64_t count;

	if (span_to_u64(value, &count))
		*monitors = (struct maybe){ true, monitors->value + MIN(count, UINT32_MAX) };
}

/* 0 if it is no such thing. */
static double milliseconds(struct span value)
{
	double ms;

	return span_to_real(value, &ms) ? fmax(0, ms) : 0;
}

static void read_guidance_row(struct summary *summary, struct span row, struct time_bounds *bounds)
{
	struct process *process = summary->process;
	const char separator = summary->sheet.separator;
	const struct span rule = csv_cut(&row, separator);
	const struct span element = csv_cut(&row, separator);
	const struct span value = csv_cut(&row, separator);

	if (span_is(rule, "XRT_INI_SETTING"))
		*map_slot(process->pool, &process->setup.settings, element) =
			span_copy(process->pool, value);
	else if (span_is(rule, "APPLICATION_RUN_TIME_MS"))
		bounds->process_ms = milliseconds(value);
	else if (span_is(rule, "DEVICE_EXEC_TIME"))
		bounds->kernels_ms += milliseconds(value);
	else if (span_is(rule, "TRACE_BUFFER_FULL"))
		process->setup.trace_buffer_was_full |=
			span_is(value, "true") || span_is(value, "1");
	else if (span_is(rule, "NUM_MONITORS") && span_find(element, "XCL_PERF_MON_ACCEL"))
		count_monitors(&process->setup.unit_monitors, value);
	else if (span_is(rule, "NUM_MONITORS") && span_find(element, "XCL_PERF_MON_MEMORY"))
		count_monitors(&process->setup.port_monitors, value);
}

static void read_guidance(struct summary *summary)
{
	struct time_bounds bounds = { 0 };

	vec_each(table, &summary->sheet.tables)
		if (sheet_table_is_guidance(table))
			vec_each(row, &table->rows)
				read_guidance_row(summary, row->text, &bounds);
	/* Of a process's two summaries, only OpenCL's knows of its kernels. */
	if (summary->run->bounds.kernels_ms == 0)
		summary->run->bounds = bounds;
}

/* ---- The file ---- */

/* A killed run leaves only the summary's preamble, and its timeline is then all there is. */
static bool check_has_tables(const struct summary *summary)
{
	const bool has_trace = summary->process->tracker != NULL;

	if (sheet_has_tables(&summary->sheet))
		return true;
	log_add(&summary->profile->log, has_trace ? PROF_WARNING : PROF_ERROR, PROBLEM_CUT_FILE,
		at_file(summary->sheet.input->name),
		"the summary is cut off before its first table");
	return has_trace;
}

static bool has_guidance(const struct sheet *sheet)
{
	vec_each(table, &sheet->tables)
		if (sheet_table_is_guidance(table) && sheet_table_is_real(table))
			return true;
	return false;
}

/* False if the summary was cut, and then there is a warning. Every release ends it with guidance.
 */
static bool check_whole(const struct sheet *sheet)
{
	if (sheet->has_cut_line || !sheet_has_tables(sheet))
		return false;
	if (has_guidance(sheet) && !sheet->ends_inside_table)
		return true;
	log_warning(sheet->input->log, PROBLEM_SUMMARY_ENDS_EARLY, at_file(sheet->input->name),
		    "the summary ends %s the table '%.*s', so it was cut",
		    sheet->ends_inside_table ? "inside" : "without its guidance, at",
		    SPAN_QUOTE(vec_last(&sheet->tables)->title));
	return false;
}

bool read_summary(struct process *process, struct input *input)
{
	SCRATCH_POOL(scratch, process->pool);
	struct summary summary = {
		.process = process,
		.profile = process->profile,
		.run = process->run,
		.device_is_counted = process->run->units.count || process->run->ports.count,
	};
	const struct sheet *sheet = &summary.sheet;

	if (!sheet_read(scratch, input, &summary.sheet) || !check_has_tables(&summary))
		return false;
	summary.is_whole = check_whole(sheet);
	process->setup.release = preamble_release(input->head);
	read_guidance(&summary);
	if (!account_for_tables(&summary))
		return false;
	/* Its totals are of the whole run. Only a trace can give those of some launches. */
	if (options_pick_launches(&process->profile->options))
		return true;
	array_each(reader, table_readers)
		if (!read_tables(&summary, reader))
			return false;
	settle_transfers(&summary);
	settle_stalls(&summary);
	return !sheet->failed;
}

static bool has_known_title(struct span head)
{
	array_each(reader, table_readers)
		if (span_find(head, reader->title))
			return true;
	return false;
}

static struct probe_result probe(const struct probe_input *probed)
{
	static const struct complaint vitis_ai = { PROBLEM_NOT_READ,
						   "is Vitis AI's DPU Summary, which is not read" };
	const struct span text = probed->text;
	/* The oldest files have no title and no preamble, and start with their first table. */
	const bool starts_with_its_calls =
		span_starts(text, "OpenCL API Calls") && span_find(text, "Number Of Calls");

	if (preamble_has_title(text, "Profile Summary") && span_find(text, "DPU Summary") &&
	    !has_known_title(text))
		return known_but_not_read(BY_SIGNATURE, "Vitis AI summary", vitis_ai);
	if (preamble_has_title(text, "Profile Summary"))
		return mine_if(true, BY_SIGNATURE);
	if (preamble_has_title(text, "DPU Summary"))
		return known_but_not_read(BY_SHAPE, "Vitis AI summary", vitis_ai);
	return mine_if(starts_with_its_calls, BY_SHAPE);
}

const struct format xrt_summary_format = {
	.name = "XRT profile summary",
	XRT_MEASUREMENT,
	.probe = probe,
	.telltale = "Profiled application:",
	.measures = MEASURES_TRANSFERS | MEASURES_ENQUEUES,
};
