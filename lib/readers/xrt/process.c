/*
 * Reading the files of one process. They overlap, so each figure is taken from one of them:
 *
 *   launches and transfers  the first trace in traces[] that the process has
 *   calls                   for each interface, the first trace that has it
 *   the device's events     its own traces, or else the old timeline
 *   totals                  the summary, which also covers a trace that was cut or overflowed
 *   stalls                  hardware emulation's own file, else the summary, else the trace
 */
#include "readers/xrt/process.h"

#include <math.h>

#include "readers/xrt/calls.h"
#include "readers/xrt/vtf_header.h"

static const struct trace {
	const struct format *format;
	bool (*read)(struct process *process, const struct profile_file *file, unsigned wanted);
	unsigned offers; /* enum wanted */
	const char *api; /* of its calls */
} traces[] = {
	{ &xrt_opencl_trace_format, read_host_trace, WANT_HOST_EVENTS | WANT_CALLS, API_OPENCL },
	{ &xrt_device_trace_format, read_device_trace, WANT_DEVICE_EVENTS, NULL },
	{ &xrt_timeline_format, read_timeline, WANT_HOST_EVENTS | WANT_CALLS | WANT_DEVICE_EVENTS,
	  API_OPENCL },
	{ &xrt_lop_trace_format, read_host_trace, WANT_HOST_EVENTS | WANT_CALLS, API_OPENCL },
	{ &xrt_native_trace_format, read_host_trace, WANT_HOST_EVENTS | WANT_CALLS, API_NATIVE },
	{ &xrt_hal_trace_format, read_host_trace, WANT_HOST_EVENTS | WANT_CALLS, API_HAL },
};

enum flow flow_named(struct span words)
{
	if (span_find(words, "Hardware Emulation"))
		return FLOW_HARDWARE_EMULATION;
	if (span_find(words, "Emulation"))
		return FLOW_SOFTWARE_EMULATION;
	return words.size ? FLOW_HARDWARE : FLOW_UNKNOWN;
}

static const struct profile_file *file_of(const struct process *process,
					  const struct format *format)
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
	array_each(trace, traces)
		if (!*sdk)
			sdk = sdk_of_trace(pool, head_of(process, trace->format));
	identity_add(process->profile, span_copy(pool, board), sdk, NAN);
}

/* ---- Traces ---- */

/*
 * In hardware emulation the host's traces and the old timeline have the time that the simulator
 * took, and all else has simulated time. Those differ a millionfold, so only one of them is shown.
 */
static bool has_simulated_time(const struct process *process)
{
	const bool has_its_files = file_of(process, &xrt_summary_format) ||
				   file_of(process, &xrt_emulated_stalls_format) ||
				   file_of(process, &xrt_device_trace_format);

	return process->flow == FLOW_HARDWARE_EMULATION && has_its_files;
}

/* What the trace has that no better one has given. */
static unsigned wanted_from(const struct process *process, const struct trace *trace)
{
	unsigned wanted = trace->offers;

	if (has_simulated_time(process) && trace->format != &xrt_device_trace_format)
		return 0;
	for (const struct trace *better = traces; better < trace; better++) {
		unsigned covered = better->offers;

		if (!same_text(better->api, trace->api))
			covered &= ~(unsigned)WANT_CALLS;
		/* The device's trace may be there and have no event, while the timeline has them.
		 */
		if (!process->tracker || !process->tracker->executions.end)
			covered &= ~(unsigned)WANT_DEVICE_EVENTS;
		if (file_of(process, better->format))
			wanted &= ~covered;
	}
	return wanted;
}

static bool read_trace(struct process *process, const struct trace *trace)
{
	const file_vec parts = xrt_files_of(process->pool, process->run, trace->format);
	const unsigned wanted = wanted_from(process, trace);

	if (!parts.count || !wanted)
		return true;
	if (!process->tracker)
		process->tracker = tracker_new(process->pool, process->profile, process->run,
					       parts.items[0]->input->name);
	if (!process->tracker)
		return false;
	vec_each(part, &parts) {
		if (!trace->read(process, *part, wanted))
			return false;
		/* A run may have more parts than a process may have files open. */
		input_close((*part)->input);
	}
	return tracker_end_trace(process->tracker);
}

static bool read_traces(struct process *process)
{
	const struct options *options = &process->profile->options;

	if (options_pick_launches(options) && has_simulated_time(process))
		return refuse(&process->profile->log, PROBLEM_CANNOT_FILTER, process_place(process),
			      "is from hardware emulation, which has simulated time only for whole "
			      "runs, so '%s' cannot be applied to it",
			      options_describe_selection(process->pool, options));
	array_each(trace, traces)
		if (!read_trace(process, trace))
			return false;
	return !process->tracker || tracker_finish(process->tracker);
}

/* ---- Putting traces and totals together ---- */

static double ms_of(uint64_t ns)
{
	return (double)ns / 1e6;
}

static struct unit_totals totals_of(struct traced_unit *traced)
{
	const struct durations *times = &traced->executions;
	struct unit_totals unit = {
		.name = traced->name,
		.kernel = traced->kernel,
		.launches = (double)times->count,
		.device_ms = traced->busy.inexact ? NAN : ms_of(cover_ns(&traced->busy)),
		.summed_ms = ms_of(times->total_ns),
		.min_ms = ms_of(times->min_ns),
		.max_ms = ms_of(times->max_ns),
		.clock_mhz = NAN,
	};

	/* A stall without events may not have been switched on, so it is unknown and not 0. */
	for (enum unit_stall stall = 0; stall < UNIT_STALL_COUNT; stall++) {
		const struct maybe ns = traced->stall_ns[stall];

		unit.stall_ms[stall] = ns.known ? ms_of(ns.value) : NAN;
		if (ns.known)
			unit.running_ms = unit.summed_ms;
	}
	return unit;
}

static void add_traced_units(const struct process *process)
{
	struct run *traced = run_new(process->pool);
	/* The old timeline of an emulation has how long the simulator took, even for a unit. */
	const bool has_wall_time =
		process->flow == FLOW_HARDWARE_EMULATION && !has_simulated_time(process);

	/* Units of one name on several devices are added up first, as the summary's are. */
	vec_each(item, &process->tracker->units) {
		struct unit_totals unit = totals_of(*item);

		if (has_wall_time)
			unit.device_ms = unit.summed_ms = unit.min_ms = unit.max_ms = NAN;
		if (unit.launches > 0)
			run_add_unit(process->pool, traced, &unit);
	}
	vec_each(item, &traced->units) {
		const struct unit_totals *unit = *item;
		struct unit_totals *counted =
			map_get(&process->run->units_by_name, span_of(unit->name));

		if (!counted) {
			run_add_unit(process->profile->pool, process->run, unit);
		} else if (counted->running_ms == 0) {
			counted->running_ms = unit->running_ms;
			memcpy(counted->stall_ms, unit->stall_ms, sizeof unit->stall_ms);
		}
	}
}

struct unit_totals *unit_for_stalls(struct process *process, struct span name, double launches)
{
	struct profile *profile = process->profile;
	const bool is_new = !map_get(&process->run->units_by_name, name);

	if (is_new && !profile->options.kernel_globs.count) {
		const struct unit_totals unit = {
			.name = span_copy(profile->pool, name),
			.launches = launches,
			.device_ms = NAN,
			.summed_ms = NAN,
			.min_ms = NAN,
			.max_ms = NAN,
			.clock_mhz = NAN,
		};

		run_add_unit(profile->pool, process->run, &unit);
	}
	return map_get(&process->run->units_by_name, name);
}

/* The summary has those launches under their names. They stay on the timeline. */
static void forget_unnamed_launches(struct run *run)
{
	bool has_named = false;

	vec_each(kernel, &run->kernels)
		has_named |= !same_text((*kernel)->name, UNNAMED_KERNEL);
	vec_each(kernel, &run->kernels)
		if (has_named && same_text((*kernel)->name, UNNAMED_KERNEL))
			(*kernel)->passes[PASS_PLAIN].launches = (struct durations){ 0 };
}

static uint64_t count_host_events(const struct run *run)
{
	uint64_t count = 0;

	vec_each(kernel, &run->kernels)
		count += (*kernel)->passes[PASS_PLAIN].launches.count;
	vec_each(operation, &run->operations.list)
		count += (*operation)->times.count;
	return count;
}

static bool read_totals(struct process *process)
{
	const file_vec summaries = xrt_files_of(process->pool, process->run, &xrt_summary_format);
	const struct profile_file *stalls = file_of(process, &xrt_emulated_stalls_format);
	const uint64_t traced_count = count_host_events(process->run);

	vec_each(summary, &summaries)
		if (!read_summary(process, (*summary)->input))
			return false;
	if (process->tracker)
		add_traced_units(process);
	forget_unnamed_launches(process->run);
	/* What the trace has missed would pass for time in which nothing ran. */
	if (count_host_events(process->run) > traced_count)
		process->run->host.known = false;
	return !stalls || read_emulated_stalls(process, stalls->input);
}

static void note_emulation(const struct process *process)
{
	const struct place place = process_place(process);
	struct log *log = &process->profile->log;

	if (process->flow == FLOW_SOFTWARE_EMULATION)
		log_note(
			log, PROBLEM_EMULATED_TIMES, place,
			"is from Software Emulation, so its times and clock are not the hardware's");
	else if (has_simulated_time(process))
		log_note(log, PROBLEM_EMULATED_TIMES, place,
			 "is from Hardware Emulation, so its times are simulated. How long the "
			 "simulator took, as in the host's traces and calls, is left out");
	else if (process->flow == FLOW_HARDWARE_EMULATION)
		log_note(log, PROBLEM_EMULATED_TIMES, place,
			 "is from Hardware Emulation, and has only how long the simulator took. "
			 "The summary has the simulated times");
}

bool xrt_read_process(struct profile *profile, struct run *run, struct input *first)
{
	SCRATCH_POOL(scratch, profile->pool);
	struct process process = { .pool = scratch, .profile = profile, .run = run };

	(void)first;
	process.flow = find_flow(&process);
	identify_build(&process);
	if (!read_traces(&process) || !read_totals(&process))
		return false;
	note_emulation(&process);
	explain_what_is_missing(&process);
	return true;
}
