/*
 * Saying why a table is empty. To measure the device takes two things, and users miss either: a
 * switch in xrt.ini when the program runs, and monitors in the design when it is linked. The
 * summary records the switches in force and counts the monitors. Both changed names over the years.
 */
#include "readers/xrt/process/process.h"

enum switch_state {
	SWITCH_UNKNOWN,
	SWITCH_OFF,
	SWITCH_ON
};

static enum switch_state state_of(const struct recorded_setup *setup, const char *key)
{
	const char *value = map_get(&setup->settings, span_of(key));

	if (!value)
		return SWITCH_UNKNOWN;
	return same_text(value, "0") || same_text(value, "off") || same_text(value, "false")
		       ? SWITCH_OFF
		       : SWITCH_ON;
}

/* Any of these makes XRT read the device's monitors, in the releases that have it. */
static enum switch_state state_of_device_switches(const struct recorded_setup *setup)
{
	static const char *const keys[] = { "device_trace", "data_transfer_trace",
					    "device_counters", "opencl_device_counter" };
	enum switch_state state = SWITCH_UNKNOWN;

	/* Up to 2020.2 they were read whenever there was a summary. */
	if (is_before(setup, RELEASE_2021_1))
		return SWITCH_ON;
	array_each(key, keys)
		state = MAX(state, state_of(setup, *key));
	return state;
}

static const char *device_switch(const struct recorded_setup *setup)
{
	return is_before(setup, RELEASE_2022_1) ? "data_transfer_trace=coarse"
						: "device_trace=coarse";
}

static const char *host_switch(const struct recorded_setup *setup)
{
	if (is_before(setup, RELEASE_2021_1))
		return "profile=true";
	if (is_before(setup, RELEASE_2022_1))
		return "opencl_summary=true (for the native interface, native_xrt_trace=true)";
	return "host_trace=true";
}

/* kind is "exec", "data" or "stall". */
static const char *link_option(const struct process *process, const char *kind)
{
	const char *targets = same_text(kind, "data") ? "all:all:all" : "all:all";

	if (is_before(&process->setup, RELEASE_2020_2))
		return pool_printf(process->pool, "--profile_kernel %s:%s", kind, targets);
	return pool_printf(process->pool, "--profile.%s %s", kind, targets);
}

static bool has_anything(const struct run *run)
{
	return run->kernels.count || run->units.count || run->ports.count || run->streams.count ||
	       run->operations.list.count || run->calls.list.count || run->ranges.list.count ||
	       run->marks.list.count;
}

#define explain(process, problem, ...)                                                             \
	log_add(&(process)->profile->log, has_anything((process)->run) ? PROF_NOTE : PROF_WARNING, \
		problem, process_place(process), __VA_ARGS__)

static bool is_none(struct maybe monitors)
{
	return monitors.known && monitors.value == 0;
}

static bool has_calls_of(const struct run *run, const char *api)
{
	vec_each(call, &run->calls.list)
		if (same_text((*call)->api, api))
			return true;
	return false;
}

static void explain_no_kernels(const struct process *process)
{
	const struct recorded_setup *setup = &process->setup;
	const bool traces_opencl = has_calls_of(process->run, API_OPENCL) ||
				   run_measures(process->run, MEASURES_LAUNCHES);

	/* A native program's launches are its calls, which are shown. */
	if (has_calls_of(process->run, API_NATIVE) && !has_calls_of(process->run, API_OPENCL))
		return;
	if (traces_opencl)
		explain(process, PROBLEM_NO_LAUNCHES,
			"has no launch, though OpenCL was traced: the program enqueued no kernel");
	else
		explain(process, PROBLEM_SWITCHED_OFF,
			"has nothing of the host's launches. They need %s in xrt.ini",
			host_switch(setup));
}

static void explain_no_units(const struct process *process)
{
	const struct recorded_setup *setup = &process->setup;
	const enum switch_state switches = state_of_device_switches(setup);
	const char *exec = link_option(process, "exec"), *data = link_option(process, "data");

	if (switches == SWITCH_OFF)
		explain(process, PROBLEM_SWITCHED_OFF,
			"has no compute units, since the device was not profiled. That needs %s in "
			"xrt.ini, and a design that was linked with %s and %s",
			device_switch(setup), exec, data);
	else if (is_none(setup->unit_monitors) && !process->run->ports.count)
		explain(process, PROBLEM_NO_MONITORS,
			"has no compute units or ports, since the design has no monitors. Link it "
			"with %s and %s",
			exec, data);
	else if (is_none(setup->unit_monitors) || setup->untraced_units.count)
		explain(process, PROBLEM_NO_MONITORS,
			"has no compute units, since they have no monitors that trace. Link the "
			"design with %s",
			exec);
}

static bool has_stalls(const struct run *run)
{
	vec_each(unit, &run->units)
		if ((*unit)->running_ms > 0)
			return true;
	return false;
}

static void explain_gaps_in_units(const struct process *process)
{
	const struct recorded_setup *setup = &process->setup;

	vec_each(unit, &setup->untraced_units)
		if (!map_get(&process->run->units_by_name, span_of(*unit)))
			explain(process, PROBLEM_NO_MONITORS,
				"has nothing of the unit %s, which has no monitor that traces. "
				"Link the design with %s",
				*unit, link_option(process, "exec"));
	if (!process->run->ports.count && is_none(setup->port_monitors))
		explain(process, PROBLEM_NO_MONITORS,
			"has no ports, since the design has no monitors on them. Link it with %s",
			link_option(process, "data"));
	/* Only someone who has asked for stalls misses them. */
	if (!has_stalls(process->run) && !process->stalls_are_withheld &&
	    state_of(setup, "stall_trace") == SWITCH_ON)
		explain(process, PROBLEM_NO_MONITORS,
			"has no stalls, though xrt.ini has stall_trace. The kernels must also be "
			"compiled and linked with %s",
			link_option(process, "stall"));
}

void explain_what_is_missing(const struct process *process)
{
	struct run *run = process->run;
	const struct log *log = &process->profile->log;
	const size_t earlier_warnings = log_count(log, PROF_WARNING);
	/* Someone who names one trace expects only what is in that. */
	const bool expects_launches = file_of(process, &xrt_summary_format) ||
				      (run_measures(run, MEASURES_LAUNCHES) && !has_anything(run));

	/* What the user's options left out, or what could not be read, needs no other explanation.
	 */
	if (options_narrow(&process->profile->options) || log_has(log, PROBLEM_CUT_FILE) ||
	    log_has(log, PROBLEM_MISSING_PART) || log_has(log, PROBLEM_SUMMARY_ENDS_EARLY) ||
	    log_has(log, PROBLEM_NO_KNOWN_TABLE))
		return;
	if (expects_launches && !run->kernels.count && !run->units.count)
		explain_no_kernels(process);
	if (process->flow == FLOW_SOFTWARE_EMULATION)
		return;
	if (run->units.count)
		explain_gaps_in_units(process);
	else
		explain_no_units(process);
	if (!has_anything(run) && log_count(log, PROF_WARNING) == earlier_warnings)
		explain(process, PROBLEM_NO_LAUNCHES, "has no event at all");
}
