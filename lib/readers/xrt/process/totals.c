/* Putting a process's totals together with what was added up from its traces. */
#include <inttypes.h>
#include <math.h>

#include "base/units.h"
#include "readers/xrt/process/process.h"

static struct unit_totals totals_of(struct pool *pool, struct traced_unit *traced,
				    bool has_overflowed)
{
	const struct durations *times = &traced->executions;
	struct unit_totals unit = {
		.name = traced->name,
		.kernel = traced->kernel,
		.launches = amount_of_count(times->count),
		.device_ms = traced->busy.inexact ? NAN : ns_to_ms(union_ns(pool, &traced->busy)),
		.summed_ms = ns_to_ms(times->total_ns),
		.min_ms = ns_to_ms(times->min_ns),
		.max_ms = ns_to_ms(times->max_ns),
		.clock_mhz = NAN,
	};

	/* A stall without events may not have been switched on, so it is unknown and not 0. */
	for (enum unit_stall stall = 0; stall < UNIT_STALL_COUNT; stall++) {
		const struct maybe ns = traced->stall_ns[stall];
		const bool is_known = ns.known && !traced->has_unfinished && !has_overflowed;

		unit.stall_ms[stall] = is_known ? ns_to_ms(ns.value) : NAN;
		if (is_known)
			unit.running_ms = unit.summed_ms;
	}
	return unit;
}

/* The summary's counters make up for whatever the trace lacks. */
static void check_unit_is_whole(const struct process *process, const struct traced_unit *unit,
				bool has_overflowed)
{
	struct log *log = &process->profile->log;

	if (map_get(&process->run->units_by_name, span_of(unit->name)))
		return;
	if (has_overflowed)
		log_warning(log, PROBLEM_PARTIAL_UNIT, process_place(process),
			    "has only those executions of %s that the trace buffer could hold",
			    unit->name);
	else if (unit->has_unfinished)
		log_warning(log, PROBLEM_CUT_FILE, process_place(process),
			    "an execution of %s has no end in the trace, so it is left out, and so "
			    "are that unit's stalls",
			    unit->name);
}

static void add_traced_units(struct process *process)
{
	const bool has_overflowed = log_has(&process->profile->log, PROBLEM_TRACE_OVERFLOW);
	struct run *traced = run_new(process->pool);

	process->stalls_are_withheld |= has_overflowed;
	/* Units of one name on several devices are added up first, as the summary's are. */
	vec_each(item, &process->tracker->units) {
		struct unit_totals unit = totals_of(process->pool, *item, has_overflowed);

		if (process->run->has_simulator_time)
			unit.device_ms = unit.summed_ms = unit.min_ms = unit.max_ms = NAN;
		check_unit_is_whole(process, *item, has_overflowed);
		if (unit.launches.whole > 0)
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
			.launches = amount_of_real(launches),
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
static void drop_unnamed_kernel(struct run *run)
{
	/* The traces are read first, so it is the first if it is there. */
	if (run->kernels.count < 2 || !same_text(run->kernels.items[0]->name, UNNAMED_KERNEL))
		return;
	run->kernels.items[0] = *vec_last(&run->kernels);
	run->kernels.count--;
}

/* A kernel or a kind of transfer, of which the trace has some that never ended. */
struct hang {
	struct durations *times;
	struct durations traced;
};

typedef VEC(struct hang) hang_vec;

static void note_if_hung(struct pool *pool, struct durations *times, hang_vec *hangs)
{
	if (times->finished < times->count)
		*vec_push(pool, hangs) = (struct hang){ times, *times };
}

/* In a trace that was cut, a start without an end says nothing against the summary. */
static hang_vec find_hangs(const struct process *process)
{
	hang_vec hangs = { 0 };

	if (log_find_data_loss(&process->profile->log))
		return hangs;
	vec_each(kernel, &process->run->kernels)
		note_if_hung(process->pool, &(*kernel)->passes[PASS_PLAIN].launches, &hangs);
	vec_each(operation, &process->run->operations.list)
		note_if_hung(process->pool, &(*operation)->times, &hangs);
	return hangs;
}

/* The summary has no way to say that something never ended, whether it counts that one or not. */
static void restore_hangs(const hang_vec *hangs)
{
	vec_each(hang, hangs) {
		struct durations *times = hang->times;
		const uint64_t unfinished = hang->traced.count - hang->traced.finished;

		times->count = MAX(times->count, hang->traced.count);
		times->finished = MIN(times->finished, times->count - unfinished);
	}
}

struct host_counts {
	uint64_t launches, finished_launches, operations;
};

static struct host_counts count_host_events(const struct run *run)
{
	struct host_counts counts = { 0 };

	vec_each(kernel, &run->kernels) {
		counts.launches += (*kernel)->passes[PASS_PLAIN].launches.count;
		counts.finished_launches += (*kernel)->passes[PASS_PLAIN].launches.finished;
	}
	vec_each(operation, &run->operations.list)
		counts.operations += (*operation)->times.count;
	return counts;
}

/* Holds what the traces counted against the totals that have replaced it. */
static void check_traces_against_totals(const struct process *process, struct host_counts traced)
{
	const struct host_counts total = count_host_events(process->run);
	struct log *log = &process->profile->log;
	const bool has_device_lanes = process->tracker->executions.end != 0;

	/* What the trace has missed would pass for time in which nothing ran. */
	if (total.launches > traced.launches || total.operations > traced.operations ||
	    process->run->transfers_are_unknown)
		process->run->host.is_whole = false;
	if (total.launches > traced.launches)
		process->run->host = (struct host_time){ 0 };
	if (total.launches < traced.finished_launches &&
	    !options_narrow(&process->profile->options))
		log_warning(log, PROBLEM_MIXED_RUN, process_place(process),
			    "counts %" PRIu64 " %s where the trace has %" PRIu64
			    ", so they are not of one run",
			    total.launches, plural(total.launches, "launch", "launches"),
			    traced.finished_launches);
	if (process->setup.trace_buffer_was_full && has_device_lanes &&
	    !log_has(log, PROBLEM_TRACE_OVERFLOW))
		log_warning(log, PROBLEM_TRACE_OVERFLOW, process_place(process),
			    "the trace buffer was full: its device trace is incomplete, and so are "
			    "the device's lanes");
}

static void give_kernels_the_time_of_units(const struct process *process)
{
	struct map sums_by_kernel = { 0 };

	vec_each(unit, &process->run->units) {
		void **sums = map_slot(process->pool, &sums_by_kernel, span_of((*unit)->kernel));

		if (!*sums)
			*sums = pool_make(process->pool, struct unit_sums);
		unit_sums_add(*sums, amount_real((*unit)->launches), (*unit)->device_ms);
	}
	vec_each(item, &process->run->kernels) {
		struct kernel *kernel = *item;
		const struct unit_sums *sums =
			map_get(&sums_by_kernel, span_of(kernel->recorded_name));
		const struct durations *times = &kernel->passes[PASS_PLAIN].launches;
		const double host_ms =
			times->finished == times->count ? ns_to_ms(times->total_ns) : NAN;

		if (sums)
			kernel->unit_ms = kernel_ms_on_units(sums, (double)times->count, host_ms);
	}
}

bool read_totals(struct process *process)
{
	const file_vec summaries = xrt_files_of(process->pool, process->run, &xrt_summary_format);
	const struct profile_file *stalls = file_of(process, &xrt_emulated_stalls_format);
	const struct host_counts traced = count_host_events(process->run);
	const hang_vec hangs = find_hangs(process);

	vec_each(summary, &summaries)
		if (!read_summary(process, (*summary)->input))
			return false;
	restore_hangs(&hangs);
	if (process->tracker) {
		drop_unnamed_kernel(process->run);
		check_traces_against_totals(process, traced);
		add_traced_units(process);
	}
	if (stalls && !read_emulated_stalls(process, stalls->input))
		return false;
	give_kernels_the_time_of_units(process);
	return true;
}
