/* The reading of one process's files, for the readers that take part in it. */
#pragma once

#include "readers/xrt/preamble.h"
#include "readers/xrt/trace/tracker.h"
#include "readers/xrt/xrt.h"

/* What a launch in the low-overhead trace is of, since that trace names no kernel. */
#define UNNAMED_KERNEL "(unnamed)"

enum flow {
	FLOW_UNKNOWN,
	FLOW_HARDWARE,
	FLOW_SOFTWARE_EMULATION,
	FLOW_HARDWARE_EMULATION
};

/* What is to be taken from a trace, where another file has the rest. */
enum wanted {
	WANT_CALLS = 1 << 0,
	WANT_HOST_EVENTS = 1 << 1, /* launches and transfers */
	WANT_DEVICE_EVENTS = 1 << 2
};

/* How the design was linked and the run was set up, as far as the files say. */
struct recorded_setup {
	unsigned release;
	struct maybe unit_monitors, port_monitors; /* how many, on all devices */
	bool trace_buffer_was_full;
	string_vec untraced_units; /* by the device trace */
	struct map settings;       /* the values in force, by xrt.ini's keys */
};

/* False if the release is not known. */
static inline bool is_before(const struct recorded_setup *setup, unsigned release)
{
	return setup->release != RELEASE_UNKNOWN && setup->release < release;
}

struct process {
	struct pool *pool; /* for as long as it is read */
	struct profile *profile;
	struct run *run;
	struct tracker *tracker; /* NULL if it has no trace */
	enum flow flow;
	struct recorded_setup setup;
	bool has_cut_trace; /* of the host */
	bool stalls_are_withheld;

	/* Of the trace that is being read. */
	unsigned wanted; /* enum wanted */
	const char *api; /* of its calls */
};

/* Events of other kinds are not even paired. */
static inline bool is_wanted(const struct process *process, enum subject_kind kind)
{
	if (kind == SUBJECT_CALL)
		return process->wanted & WANT_CALLS;
	return process->wanted & (is_on_device(kind) ? WANT_DEVICE_EVENTS : WANT_HOST_EVENTS);
}

/* The process's first file of that format, or NULL. */
const struct profile_file *file_of(const struct process *process, const struct format *format);
/* Where messages about the process point: at its summary, or else at its first file. */
struct place process_place(const struct process *process);

/* From the words of a summary's "Flow mode" or a trace's "Target". */
enum flow flow_named(struct span words);

/*
 * In hardware emulation the host's traces and the old timeline have the time that the simulator
 * took, and all else has simulated time. Those differ a millionfold, so only one of them is shown.
 */
bool has_simulated_time(const struct process *process);

/* The two halves of reading a process, in their order. Each logs why it returns false. */
bool read_traces(struct process *process);
bool read_totals(struct process *process);

/* The readers. Each logs why it returns false. A trace's is called for each of its parts. */
bool read_host_trace(struct process *process, const struct profile_file *file);
bool read_device_trace(struct process *process, const struct profile_file *file);
bool read_timeline(struct process *process, const struct profile_file *file);
/* It comes after the traces, and its totals replace theirs. */
bool read_summary(struct process *process, struct input *input);
bool read_emulated_stalls(struct process *process, struct input *input);

/*
 * The run's unit of that name, for a table of stalls, which does not say whose kernel it is. If it
 * is new it is added with that count of launches; but then NULL if --kernel may have left it out.
 */
struct unit_totals *unit_for_stalls(struct process *process, struct span name, double launches);

/* After all of those: names the switch or link option for want of which a table is empty. */
void explain_what_is_missing(const struct process *process);
