/*
 * Reading a file's PID and date. A trace is dated when its process starts. A summary is dated when
 * it ends (up to 2020.2: when it starts), and says how long the process ran.
 */
#include "readers/xrt/stamp.h"

#include <math.h>
#include <time.h>

#include "base/bounds.h"
#include "base/csv.h"
#include "readers/xrt/process/process.h"
#include "readers/xrt/trace/vtf_header.h"

/* Dates have whole seconds, and a process does not write all its files at one instant. */
#define SLACK_SECONDS 5.0
/* For a file that does not say how long its process ran. */
#define UNKNOWN_REACH_SECONDS 3600.0

/* NAN unless the text is as XRT writes a date. */
static double parse_date(struct span text)
{
	char date[32] = { 0 };
	struct tm parts = { 0 };

	if (text.size >= sizeof date)
		return NAN;
	memcpy(date, text.at, text.size);
	/* The zone is unknown, but the same for all files of a machine. */
	return strptime(date, "%Y-%m-%d %H:%M:%S", &parts) ? (double)timegm(&parts) : NAN;
}

/* The figure is in the last table. NAN if the summary has none. */
static double run_time_seconds(struct span summary)
{
	const char *rule = span_find(summary, "APPLICATION_RUN_TIME_MS");
	struct span row;
	double ms = NAN;

	if (!rule)
		return NAN;
	summary = span_between(rule, span_end(summary));
	span_next_line(&summary, &row);

	const char separator = csv_separator(row);

	csv_cut(&row, separator);
	csv_cut(&row, separator);
	span_to_real(csv_cut(&row, separator), &ms);
	return ms / 1000;
}

static void read_preamble(const struct input *input, struct stamp *stamp)
{
	const enum flow flow = flow_named(preamble_value(input->head, "Flow mode"));

	stamp->time = parse_date(preamble_value(input->head, "Generated on"));
	stamp->reach = UNKNOWN_REACH_SECONDS;
	stamp->is_from_hardware_emulation = flow == FLOW_HARDWARE_EMULATION;
	span_to_real(preamble_value(input->head, "Msec since Epoch"), &stamp->epoch_ms);
}

static bool read_summary_stamp(struct input *input, struct stamp *stamp)
{
	struct span text = input->head;

	read_preamble(input, stamp);
	if (text.size == INPUT_HEAD_BYTES && !input_read_all(input, MAX_TEXT_BYTES, &text))
		return false;

	const double seconds = run_time_seconds(text);

	stamp->is_dated_at_end = preamble_release(input->head) >= RELEASE_2021_1;
	stamp->reach_is_known = seconds > 0;
	if (stamp->reach_is_known)
		stamp->reach = seconds + SLACK_SECONDS;
	return true;
}

static double vtf_date(const struct input *input)
{
	return parse_date(vtf_header(input->head, "Generated on"));
}

static void read_vtf_stamp(const struct input *input, struct stamp *stamp)
{
	const enum flow flow = flow_named(vtf_header(input->head, "Target"));

	stamp->pid.known = span_to_u64(vtf_header(input->head, "PID"), &stamp->pid.value);
	stamp->time = vtf_date(input);
	stamp->is_from_hardware_emulation = flow == FLOW_HARDWARE_EMULATION;
}

bool stamp_read(struct profile_file *file, struct stamp *stamp)
{
	*stamp = (struct stamp){ .file = file, .time = NAN, .epoch_ms = NAN };
	if (file->format == &xrt_summary_format)
		return read_summary_stamp(file->input, stamp);
	if (file->format == &xrt_timeline_format)
		read_preamble(file->input, stamp);
	else if (file->format != &xrt_emulated_stalls_format)
		read_vtf_stamp(file->input, stamp);
	return true;
}
