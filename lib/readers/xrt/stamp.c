/*
 * What XRT's files say of the process that wrote them. A trace has its PID, and is dated when it is
 * opened. A summary has no PID, but says how long the process ran, and is dated when that ends (up
 * to 2020.2: when it starts).
 */
#include <inttypes.h>
#include <math.h>
#include <time.h>

#include "base/bounds.h"
#include "base/csv.h"
#include "readers/xrt/process/process.h"
#include "readers/xrt/trace/vtf.h"

/* For a file that does not say how long its process ran. */
#define ASSUMED_LIFE_SECONDS 3600.0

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

/* The figure is in a summary's last table. */
static double life_seconds(struct span summary)
{
	const char *rule = span_find(summary, "APPLICATION_RUN_TIME_MS");
	struct span row;
	double ms;

	if (!rule)
		return ASSUMED_LIFE_SECONDS;
	summary = span_between(rule, span_end(summary));
	span_next_line(&summary, &row);

	const char separator = csv_separator(row);

	csv_cut(&row, separator);
	csv_cut(&row, separator);
	return span_to_real(csv_cut(&row, separator), &ms) && ms > 0 ? ms / 1000
								     : ASSUMED_LIFE_SECONDS;
}

static void stamp_by_preamble(struct stamp *stamp, struct span head, double life)
{
	const bool is_dated_at_end = preamble_release(head) >= RELEASE_2021_1;

	stamp->date = parse_date(preamble_value(head, "Generated on"));
	stamp->began = is_dated_at_end ? stamp->date - life : stamp->date;
	stamp->ended = stamp->began + life;
	stamp->is_simulated =
		flow_named(preamble_value(head, "Flow mode")) == FLOW_HARDWARE_EMULATION;
	span_to_real(preamble_value(head, "Msec since Epoch"), &stamp->epoch_ms);
}

static bool stamp_summary(struct pool *pool, struct profile_file *file)
{
	struct input *input = file->input;
	struct span text = input->head;

	if (text.size == INPUT_HEAD_BYTES && !input_read_all(input, MAX_SUMMARY_BYTES, &text))
		return false;
	stamp_by_preamble(&file->stamp, input->head, life_seconds(text));
	if (input_can_reopen(input))
		input_close(input);
	/* In 2021 a process may write two summaries, each under a name of its own. */
	if (has_own_name(file) && !isnan(file->stamp.date))
		file->stamp.part = span_copy(pool, input_plain_name(input));
	return true;
}

static void stamp_vtf(struct pool *pool, struct profile_file *file)
{
	const struct span head = file->input->head, name = input_plain_name(file->input);
	struct stamp *stamp = &file->stamp;

	stamp->pid.known = span_to_u64(vtf_header(head, "PID"), &stamp->pid.value);
	stamp->date = parse_date(vtf_header(head, "Generated on"));
	stamp->is_simulated = flow_named(vtf_header(head, "Target")) == FLOW_HARDWARE_EMULATION;
	stamp->part = pool_printf(pool, "part %" PRIu64 " of device %" PRIu64,
				  xrt_part_number(name), xrt_device_number(name).value);
}

bool xrt_read_stamp(struct profile *profile, const struct probe_input *probed)
{
	struct profile_file *file = probed->file;

	if (file->format == &xrt_summary_format)
		return stamp_summary(profile->pool, file);
	if (file->format == &xrt_timeline_format)
		stamp_by_preamble(&file->stamp, file->input->head, ASSUMED_LIFE_SECONDS);
	else if (file->format == &xrt_emulated_stalls_format)
		file->stamp.needs_simulation = true;
	else
		stamp_vtf(profile->pool, file);
	return true;
}
