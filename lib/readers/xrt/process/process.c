/*
 * Reading the files of one process. They overlap, so each figure is taken from one of them:
 *
 *   launches and transfers  the first trace that has any, by the order in traces.c
 *   calls                   for each interface, the first trace that has it
 *   the device's events     its own traces, or else the old timeline
 *   totals                  the summary, which also covers a trace that was cut or overflowed
 *   stalls                  hardware emulation's own file, else the summary, else the trace
 */
#include "readers/xrt/process/process.h"

#include <math.h>

#include "readers/xrt/trace/vtf.h"

enum flow flow_named(struct span words)
{
	if (span_find(words, "Hardware Emulation"))
		return FLOW_HARDWARE_EMULATION;
	if (span_find(words, "Emulation"))
		return FLOW_SOFTWARE_EMULATION;
	return words.size ? FLOW_HARDWARE : FLOW_UNKNOWN;
}

const struct profile_file *file_of(const struct process *process, const struct format *format)
{
	return file_in_use(&process->run->files, format);
}

struct place process_place(const struct process *process)
{
	const struct profile_file *summary = file_of(process, &xrt_summary_format);

	return summary ? at_file(summary->input->name) : run_place(process->run);
}

/* The first bytes of the process's file of that format; empty if it has none. */
static struct span head_of(const struct process *process, const struct format *format)
{
	const struct profile_file *file = file_of(process, format);

	return file ? file->input->head : span_of("");
}

/* ---- What the files say of the run ---- */

static enum flow find_flow(const struct process *process)
{
	const struct span words =
		preamble_value(head_of(process, &xrt_summary_format), "Flow mode");

	if (file_of(process, &xrt_emulated_stalls_format))
		return FLOW_HARDWARE_EMULATION;
	if (words.size)
		return flow_named(words);
	return flow_named(vtf_header(head_of(process, &xrt_device_trace_format), "Target"));
}

/* "XRT Version" in a host trace is the tools' release, but in the oldest the build of XRT. */
static const char *sdk_of_trace(struct pool *pool, struct span head)
{
	struct span version = vtf_header(head, "XRT  Version");

	if (!version.size)
		version = vtf_header(head, "XRT Version");
	if (!version.size || parse_release(version) != RELEASE_UNKNOWN)
		return span_copy(pool, version);
	return pool_printf(pool, "XRT %.*s", SPAN_QUOTE(version));
}

/* One process has one board and one XRT, however its files spell them. */
static void identify_build(const struct process *process)
{
	struct pool *pool = process->pool;
	const struct span summary = head_of(process, &xrt_summary_format);
	const struct span device = head_of(process, &xrt_device_trace_format);
	struct span board = preamble_value(summary, "Target devices");
	const char *sdk = preamble_sdk(pool, summary);

	if (!board.size)
		board = vtf_header(device, "Platform");
	if (!*sdk)
		sdk = preamble_sdk(pool, head_of(process, &xrt_timeline_format));
	if (!*sdk)
		sdk = sdk_of_trace(pool, device);
	vec_each(file, &process->run->files)
		if (!*sdk && (*file)->format != &xrt_user_events_format)
			sdk = sdk_of_trace(pool, (*file)->input->head);
	identity_add(process->profile, span_copy(pool, board), sdk, NAN);
}

bool has_simulated_time(const struct process *process)
{
	/* A killed run's summary has no table. */
	const bool has_totals = span_find(head_of(process, &xrt_summary_format), "Number Of");
	const bool has_its_files = has_totals || file_of(process, &xrt_emulated_stalls_format) ||
				   file_of(process, &xrt_device_trace_format);

	return process->flow == FLOW_HARDWARE_EMULATION && has_its_files;
}

static void note_emulation(const struct process *process)
{
	const struct place place = process_place(process);
	struct log *log = &process->profile->log;

	if (process->flow == FLOW_SOFTWARE_EMULATION)
		log_note(log, PROBLEM_EMULATED_TIMES, place,
			 "is from Software Emulation, so its times are not the hardware's");
	else if (has_simulated_time(process))
		log_note(log, PROBLEM_EMULATED_TIMES, place,
			 "is from Hardware Emulation, so its times are simulated. How long the "
			 "simulator took, as in the host's traces and calls, is left out");
	else if (process->run->has_simulator_time)
		log_warning(log, PROBLEM_SIMULATOR_TIME, place,
			    "is from Hardware Emulation, and has only how long the simulator took");
}

bool xrt_read_process(struct profile *profile, struct run *run, struct input *first)
{
	SCRATCH_POOL(scratch, profile->pool);
	struct process process = { .pool = scratch, .profile = profile, .run = run };

	(void)first;
	process.flow = find_flow(&process);
	identify_build(&process);
	if (!read_traces(&process))
		return false;
	/* An old timeline tells its flow only in its footer. */
	run->has_simulator_time =
		process.flow == FLOW_HARDWARE_EMULATION && !has_simulated_time(&process);
	if (!read_totals(&process))
		return false;
	note_emulation(&process);
	explain_what_is_missing(&process);
	/* Someone who names the files expects only those. */
	if (run->list && !run->list->named)
		xrt_check_listed_files(profile, run->list);
	return true;
}
