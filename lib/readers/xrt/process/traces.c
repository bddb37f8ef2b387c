/* Reading a process's traces, each for what no better one has given. */
#include "readers/xrt/process/process.h"

/* The best come first. */
static const struct trace {
	const struct format *format;
	bool (*read)(struct process *process, const struct profile_file *file);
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

/* What the traces so far have given. One may be there and have no event of a kind. */
static unsigned events_so_far(const struct tracker *tracker)
{
	unsigned given = 0;

	if (tracker && tracker->host_events.end)
		given |= WANT_HOST_EVENTS;
	if (tracker && tracker->executions.end)
		given |= WANT_DEVICE_EVENTS;
	return given;
}

/* What the trace has that no better one has given. */
static unsigned wanted_from(const struct process *process, const struct trace *trace)
{
	unsigned given = events_so_far(process->tracker);

	if (has_simulated_time(process) && trace->format != &xrt_device_trace_format)
		return 0;
	for (const struct trace *better = traces; better < trace; better++)
		if (same_text(better->api, trace->api) && file_of(process, better->format))
			given |= WANT_CALLS;
	return trace->offers & ~given;
}

static bool read_trace(struct process *process, const struct trace *trace)
{
	const file_vec parts = xrt_files_of(process->pool, process->run, trace->format);

	process->api = trace->api;
	process->wanted = wanted_from(process, trace);
	if (!parts.count || !process->wanted) {
		vec_each(part, &parts)
			*vec_push(process->profile->pool, &process->run->unneeded_files) = *part;
		return true;
	}
	if (!process->tracker)
		process->tracker = tracker_new(process->pool, process->profile, process->run,
					       parts.items[0]->input->name);
	if (!process->tracker)
		return false;
	xrt_check_no_part_is_missing(process->profile, &parts);
	vec_each(part, &parts) {
		if (!trace->read(process, *part))
			return false;
		/* A run may have more parts than a process may have files open. */
		input_close((*part)->input);
	}
	return tracker_end_trace(process->tracker);
}

bool read_traces(struct process *process)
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
