/*
 * The summary's tables of the host's transfers: one for OpenCL, and two for the native interface.
 *
 * OpenCL is built on that interface, and moves its buffers with xrt::bo::sync. From 2021.2 on, if
 * both are traced, all three tables have the transfers of both, so each of OpenCL's counts twice.
 */
#include "readers/xrt/summary/summary.h"

static void add_bytes(struct maybe *sum, struct amount bytes)
{
	const bool is_a_size = bytes.rest == 0; /* neither NAN nor beyond 64 bits */

	if (!is_a_size || !checked_add(&sum->value, bytes.whole))
		sum->known = false;
}

static void add_row(struct summary *summary, const char *direction)
{
	struct sheet *sheet = &summary->sheet;
	const double count = sheet_count(
		sheet,
		"Number Of Buffer Transfers|Number Of Transfers|Number of Reads|Number of Writes");
	const double kilobytes = sheet_number(sheet, "Average Buffer Size (KB)|Average Size (KB)");
	const struct durations times = summary_durations(
		summary, (struct row_times){ .count = count,
					     .total = sheet_number(sheet, "Total Time (ms)") });

	if (!times.count)
		return;

	struct activity *sum = activity_named(sheet->pool, &summary->transfers, span_of(direction));

	if (!sum->times.count) {
		sum->bytes.known = true;
		sum->first_start = summary_row_order(summary);
	}
	add_bytes(&sum->bytes, summary_bytes(count, kilobytes));
	summary_replace_times(summary, &sum->times, times);
}

void read_opencl_transfer_row(struct summary *summary)
{
	summary->has_opencl_transfers = true;
	add_row(summary, summary_direction(summary));
}

void read_native_transfer_row(struct summary *summary)
{
	const bool reads = span_starts(summary->sheet.table->title, "Host Reads");

	if (!summary->has_opencl_transfers)
		add_row(summary, reads ? "read" : "write");
}

/* How many transfers the native interface has added to OpenCL's table. */
static uint64_t count_native_additions(const struct summary *summary)
{
	const struct activity *sync =
		map_get(&summary->run->calls.by_name, span_of("xrt::bo::sync"));

	if (!sync || !summary->has_opencl_transfers ||
	    is_before(&summary->process->setup, RELEASE_2021_2))
		return 0;

	/* If the summary was cut, the native trace may be all that is left to tell. */
	const bool is_in_summary = map_get(&summary->replaced, ADDRESS_KEY(&sync->times));

	return is_in_summary || !summary->is_whole ? sync->times.count : 0;
}

/* Reads and writes, for a trace has copies too. */
static struct durations sum_of(const struct activities *transfers)
{
	struct durations sum = { 0 };

	vec_each(transfer, &transfers->list)
		if (!same_text((*transfer)->name, "copy"))
			durations_add(&sum, &(*transfer)->times);
	return sum;
}

/* Nothing says which of the summary's transfers are whose, but a whole trace has each once. */
static void leave_to_the_trace(const struct summary *summary, uint64_t opencl_count,
			       uint64_t native_count)
{
	struct run *run = summary->run;
	struct log *log = &summary->profile->log;
	const uint64_t traced = sum_of(&run->operations).finished;
	const bool has_all = traced >= opencl_count ||
			     (traced >= native_count && !summary->process->has_cut_trace);

	run->transfers_are_unknown = !has_all;
	log_note(log, PROBLEM_DOUBLED_TRANSFERS, at_file(summary->sheet.input->name),
		 "counts OpenCL's transfers twice, since the native interface was traced too. %s",
		 has_all ? "They are taken from the trace"
			 : "Without a whole trace, their figures are left out");
}

void settle_transfers(struct summary *summary)
{
	const uint64_t count = sum_of(&summary->transfers).count;
	const uint64_t native_count = count_native_additions(summary);
	const bool is_doubled = native_count && count > native_count;

	if (is_doubled)
		leave_to_the_trace(summary, count - native_count, native_count);
	if (is_doubled && !summary->run->transfers_are_unknown)
		return;
	vec_each(item, &summary->transfers.list) {
		const struct activity *sum = *item;
		struct activity *transfer = activity_named(
			summary->profile->pool, &summary->run->operations, span_of(sum->name));

		transfer->first_start = MIN(transfer->first_start, sum->first_start);
		transfer->bytes = sum->bytes;
		transfer->bytes_may_be_more = false;
		summary_replace_times(summary, &transfer->times, sum->times);
	}
}
