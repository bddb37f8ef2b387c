/* The summary's tables of the host's side: launches and calls. */
#include <math.h>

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

static const char *api_of_table(struct span title)
{
	if (span_starts(title, "Native"))
		return API_NATIVE;
	return span_starts(title, "HAL") ? API_HAL : API_OPENCL;
}

/* XRT lists only some native calls here. The others keep what a trace has counted. */
void read_call_row(struct summary *summary)
{
	struct sheet *sheet = &summary->sheet;
	struct row_times times = times_of_row(sheet, "Number Of Calls");
	struct activity *call =
		xrt_call_named(summary->profile->pool, summary->run, sheet_text(sheet, "API Name"),
			       api_of_table(sheet->table->title));

	/* There a call takes as long as the simulator does, and all other times are simulated. */
	if (summary->process->flow == FLOW_HARDWARE_EMULATION)
		times.total = NAN;
	summary_replace_times(summary, &call->times, summary_durations(summary, times));
}
