/*
 * What speaks against a file being of the same process as a group of others:
 *
 *   - the group has such a file already, and a process writes only one;
 *   - their PIDs differ, or their dates do not fit;
 *   - the group's list does not name it, though it has a name of XRT's own.
 *
 * A date that is unknown is NAN, and so fits any other.
 */
#include <math.h>

#include "readers/xrt/file_names.h"
#include "readers/xrt/grouping.h"

/* PIDs repeat, above all in containers and on boards. Traces of one process are opened together. */
#define MOST_SECONDS_BETWEEN_TRACES 3600.0
/* An old timeline is opened within milliseconds of its summary, and so is a second summary. */
#define MOST_MS_FROM_TIMELINE_TO_SUMMARY 5000.0
#define MOST_MS_BETWEEN_SUMMARIES 1000.0
/* Dates have whole seconds, and the traces are closed just after the summary. */
#define MOST_SECONDS_AFTER_SUMMARY 2.0

static bool are_listed_together(const struct stamp *a, const struct stamp *b)
{
	return a->list && a->list == b->list;
}

/* In 2021 a process may write two summaries, each under a name of its own. */
static bool are_sister_summaries(const struct stamp *a, const struct stamp *b)
{
	const bool are_written_together =
		xrt_has_own_name(input_of(a)) && xrt_has_own_name(input_of(b)) &&
		fabs(a->epoch_ms - b->epoch_ms) <= MOST_MS_BETWEEN_SUMMARIES;

	if (span_equal(xrt_base_name(input_of(a)), xrt_base_name(input_of(b))))
		return false;
	return are_listed_together(a, b) || are_written_together;
}

static bool are_alternatives(const struct stamp *a, const struct stamp *b)
{
	const uint64_t a_part = xrt_part_number(input_of(a)), b_part = xrt_part_number(input_of(b));

	if (format_of(a) != format_of(b))
		return false;
	if (format_of(a) == &xrt_summary_format)
		return !are_sister_summaries(a, b);
	if (xrt_device_number(input_of(a)).value != xrt_device_number(input_of(b)).value)
		return false;
	/* Only a trace with a PID rolls over. */
	return a_part == b_part || !a->pid.known;
}

/* User events and later parts are opened when they are needed, which may be at any time. */
static bool is_dated_at_start(const struct stamp *stamp)
{
	return format_of(stamp) != &xrt_user_events_format && !xrt_part_number(input_of(stamp));
}

/* Whether the other file was opened while the summary's process was not running. */
static bool is_outside_run_of(const struct stamp *summary, const struct stamp *other)
{
	const double seconds_before = summary->time - other->time;

	if (!summary->is_dated_at_end || format_of(other) == &xrt_summary_format)
		return false;
	if (seconds_before < -MOST_SECONDS_AFTER_SUMMARY)
		return true;
	/* A board's clock may be set while the program runs, so the list weighs more. */
	return !are_listed_together(summary, other) && summary->reach_is_known &&
	       seconds_before > summary->reach;
}

/* Whether the second, which has the same PID, is dated long before the first's process started. */
static bool is_long_before_start_of(const struct stamp *first, const struct stamp *second)
{
	const double most_seconds =
		fmax(MOST_SECONDS_BETWEEN_TRACES, fmax(first->reach, second->reach));

	if (!is_dated_at_start(first) || first->is_dated_at_end)
		return false;
	if (is_dated_at_start(second) && are_listed_together(first, second))
		return false;
	return first->time - second->time > most_seconds;
}

static bool contradict(const struct stamp *a, const struct stamp *b)
{
	const bool has_timeline =
		format_of(a) == &xrt_timeline_format || format_of(b) == &xrt_timeline_format;

	if (is_outside_run_of(a, b) || is_outside_run_of(b, a))
		return true;
	if (a->pid.known && b->pid.known)
		return a->pid.value != b->pid.value || is_long_before_start_of(a, b) ||
		       is_long_before_start_of(b, a);
	if (are_listed_together(a, b) && !has_timeline)
		return false;
	if (has_timeline && fabs(a->epoch_ms - b->epoch_ms) > MOST_MS_FROM_TIMELINE_TO_SUMMARY)
		return true;
	return fabs(a->time - b->time) > fmax(a->reach, b->reach);
}

static bool is_missing_from_list(const struct group *group, const struct stamp *stamp)
{
	const struct run_list *list = group_list(group);
	/* libprofmark's user events and the simulator's files are not XRT's to list. */
	const bool would_be_listed = format_of(stamp) != &xrt_user_events_format &&
				     format_of(stamp) != &xrt_emulated_stalls_format &&
				     xrt_has_own_name(input_of(stamp));
	/* Nor is a list without a PID sure to be of this process, and not of an earlier one. */
	const bool is_sure = list && list->pid.known;

	return is_sure && would_be_listed && !stamp->list &&
	       same_text(list->input->folder, input_of(stamp)->folder);
}

/* The simulator's stalls have neither PID nor date, but only an emulation has any. */
static bool is_an_emulation(const struct group *group)
{
	vec_each(member, &group->members)
		if ((*member)->is_from_hardware_emulation)
			return true;
	return false;
}

/* People number their runs' user events just as XRT does its parts, but leave none unnumbered. */
static bool is_numbered_run(const struct group *group, const struct stamp *stamp)
{
	vec_each(member, &group->members)
		if (format_of(*member) == format_of(stamp) && !xrt_part_number(input_of(*member)))
			return false;
	return format_of(stamp) == &xrt_user_events_format && group_has(group, format_of(stamp));
}

bool may_join(const struct group *group, const struct stamp *stamp)
{
	vec_each(member, &group->members)
		if (are_alternatives(*member, stamp) || contradict(*member, stamp))
			return false;
	if (format_of(stamp) == &xrt_emulated_stalls_format && !is_an_emulation(group))
		return false;
	return !is_missing_from_list(group, stamp) && !is_numbered_run(group, stamp);
}
