/* The summary's tables of the host's side: launches, transfers and calls. */
#include <math.h>

#include "readers/xrt/calls.h"
#include "readers/xrt/summary/summary.h"

static struct row_times times_of_row(struct sheet *sheet, const char *count_column)
{
	return (struct row_times){
		.count = sheet_count(sheet, count_column),
		.total = sheet_number(sheet, "Total Time (ms)"),
		.min = sheet_number(sheet, "Minimum Time (ms)"),
		.max = sheet_number(sheet, "Maximum Time (ms)"),
	};
}

/* 2020.1 has a row for each kernel object, so a name may come several times. */
void read_kernel_row(struct summary *summary)
{
	struct sheet *sheet = &summary->sheet;
	const struct durations times = summary_durations(
		summary, without_zeros(times_of_row(sheet, "Number Of Enqueues")));
	const char *name = summary_text(summary, "Kernel");

	if (!*name || !sheet_text(sheet, "Total Time (ms)").size)
		sheet_reject(sheet, PROBLEM_MALFORMED,
			     "the column 'Kernel' or 'Total Time (ms)' is missing");
	if (!options_select_kernel(&summary->profile->options, name))
		return;

	struct kernel *kernel =
		run_kernel(summary->profile->pool, summary->run, span_of(name), NULL, 0);

	kernel->first_start = MIN(kernel->first_start, summary_row_order(summary));
	summary_replace_times(summary, &kernel->passes[PASS_PLAIN].launches, times);
}

static void add_bytes(struct maybe *sum, struct amount bytes)
{
	const bool is_a_size = bytes.rest == 0; /* neither NAN nor beyond 64 bits */

	if (!is_a_size || !checked_add(&sum->value, bytes.whole))
		sum->known = false;
}

static void add_transfers(struct summary *summary, const char *name)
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

	struct activity *transfer =
		activity_named(summary->profile->pool, &summary->run->operations, span_of(name));
	const bool is_its_first_row =
		map_mark(sheet->pool, &summary->replaced, ADDRESS_KEY(&transfer->bytes));

	if (is_its_first_row) {
		transfer->bytes = (struct maybe){ .known = true };
		transfer->bytes_may_be_more = false;
	}
	add_bytes(&transfer->bytes, summary_bytes(count, kilobytes));
	transfer->first_start = MIN(transfer->first_start, summary_row_order(summary));
	summary_replace_times(summary, &transfer->times, times);
}

void read_classic_transfer_row(struct summary *summary)
{
	summary->has_classic_transfers = true;
	add_transfers(summary, summary_direction(summary));
}

/* These are the native interface's view of the transfers that the classic table has too. */
void read_tagged_transfer_row(struct summary *summary)
{
	const bool reads = span_starts(summary->sheet.table->title, "Host Reads");

	if (!summary->has_classic_transfers)
		add_transfers(summary, reads ? "read" : "write");
}

static const char *api_of_table(struct span title)
{
	if (span_starts(title, "Native"))
		return API_NATIVE;
	return span_starts(title, "HAL") ? API_HAL : API_OPENCL;
}

void read_call_row(struct summary *summary)
{
	struct sheet *sheet = &summary->sheet;
	struct row_times times = times_of_row(sheet, "Number Of Calls");
	struct activity *call =
		xrt_call_named(summary->profile->pool, summary->run, sheet_text(sheet, "API Name"),
			       api_of_table(sheet->table->title));

	map_mark(sheet->pool, &summary->listed_calls, span_of(call->name));
	map_mark(sheet->pool, &summary->listed_apis, span_of(call->api));
	/* There a call takes as long as the simulator does, and all other times are simulated. */
	if (summary->process->flow == FLOW_HARDWARE_EMULATION)
		times.total = NAN;
	summary_replace_times(summary, &call->times, summary_durations(summary, times));
}

void drop_unlisted_calls(struct summary *summary)
{
	struct activities *calls = &summary->run->calls;
	size_t kept = 0;

	vec_each(call, &calls->list)
		if (map_get(&summary->listed_calls, span_of((*call)->name)) ||
		    !map_get(&summary->listed_apis, span_of((*call)->api)))
			calls->list.items[kept++] = *call;
	calls->list.count = kept;
}
