/*
 * Which files are of one process. Each is placed in turn, those with the best evidence first, and
 * joins a group unless something speaks against that:
 *
 *   - the group has such a file already, and a process writes only one;
 *   - their PIDs differ, or else their dates are too far apart;
 *   - the group's list does not name it, though it has a name of XRT's own.
 */
#include "readers/xrt/grouping.h"

#include <math.h>

#include "readers/xrt/file_names.h"

/* PIDs repeat, above all in containers and on boards. Traces of one process are opened together. */
#define MOST_SECONDS_BETWEEN_TRACES 3600.0
/* An old timeline is opened within milliseconds of its summary. */
#define MOST_MS_FROM_TIMELINE_TO_SUMMARY 5000.0

static const struct format *format_of(const struct stamp *stamp)
{
	return stamp->file->format;
}

static const struct input *input_of(const struct stamp *stamp)
{
	return stamp->file->input;
}

double group_time(const struct group *group)
{
	double latest = NAN;

	vec_each(member, &group->members)
		latest = fmax(latest, (*member)->time);
	return latest;
}

const struct run_list *group_list(const struct group *group)
{
	vec_each(member, &group->members)
		if ((*member)->list)
			return (*member)->list;
	return NULL;
}

bool group_has(const struct group *group, const struct format *format)
{
	vec_each(member, &group->members)
		if (format_of(*member) == format)
			return true;
	return false;
}

/* ---- What speaks against two files being of one process ---- */

static bool are_alternatives(const struct stamp *a, const struct stamp *b)
{
	const uint64_t a_part = xrt_part_number(input_of(a)), b_part = xrt_part_number(input_of(b));

	if (format_of(a) != format_of(b))
		return false;
	if (format_of(a) == &xrt_summary_format)
		return !a->list || a->list != b->list;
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

/* A date that is unknown is NAN, and so is never too far from another. */
static bool contradict(const struct stamp *a, const struct stamp *b)
{
	const double seconds = fabs(a->time - b->time);
	const bool has_timeline =
		format_of(a) == &xrt_timeline_format || format_of(b) == &xrt_timeline_format;

	if (a->list && a->list == b->list && (a->list->pid.known || !has_timeline))
		return false;
	if (a->pid.known && b->pid.known)
		return a->pid.value != b->pid.value ||
		       (is_dated_at_start(a) && is_dated_at_start(b) &&
			seconds > fmax(MOST_SECONDS_BETWEEN_TRACES, fmax(a->reach, b->reach)));
	if (has_timeline && fabs(a->epoch_ms - b->epoch_ms) > MOST_MS_FROM_TIMELINE_TO_SUMMARY)
		return true;
	return seconds > fmax(a->reach, b->reach);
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
static bool may_be_an_emulation(const struct group *group)
{
	vec_each(member, &group->members)
		if ((*member)->is_from_hardware_emulation)
			return true;
	return !group_has(group, &xrt_summary_format) &&
	       !group_has(group, &xrt_device_trace_format);
}

/* People number their runs' user events just as XRT does its parts, but leave none unnumbered. */
static bool is_numbered_run(const struct group *group, const struct stamp *stamp)
{
	vec_each(member, &group->members)
		if (format_of(*member) == format_of(stamp) && !xrt_part_number(input_of(*member)))
			return false;
	return format_of(stamp) == &xrt_user_events_format && group_has(group, format_of(stamp));
}

static bool may_join(const struct group *group, const struct stamp *stamp)
{
	vec_each(member, &group->members)
		if (are_alternatives(*member, stamp) || contradict(*member, stamp))
			return false;
	if (format_of(stamp) == &xrt_emulated_stalls_format && !may_be_an_emulation(group))
		return false;
	return !is_missing_from_list(group, stamp) && !is_numbered_run(group, stamp);
}

/* ---- Placing the files ---- */

struct grouper {
	struct pool *pool;
	struct profile *profile;
	VEC(struct stamp) stamps;
	group_vec *groups;
};

/* A file that the user has picked from a folder of its own may go with files from anywhere. */
static bool is_named_on_its_own(const struct grouper *grouper, const struct stamp *stamp)
{
	vec_each(other, &grouper->stamps)
		if (other != stamp && same_text(input_of(other)->folder, input_of(stamp)->folder))
			return false;
	return stamp->file->named;
}

static bool is_within_reach(const struct grouper *grouper, const struct group *group,
			    const struct stamp *stamp)
{
	const struct stamp *first = group->members.items[0];

	return same_text(input_of(first)->folder, input_of(stamp)->folder) ||
	       is_named_on_its_own(grouper, stamp) || is_named_on_its_own(grouper, first);
}

/* Whether the first group is the likelier for the file: nearer in time, or else the later. */
static bool is_likelier(const struct group *a, const struct group *b, const struct stamp *stamp)
{
	if (isnan(stamp->time))
		return group_time(a) > group_time(b);
	return fabs(group_time(a) - stamp->time) < fabs(group_time(b) - stamp->time);
}

/* A file of the folder that has the same bytes, as far as its size and its head show; or NULL. */
static const struct stamp *original_of(const struct grouper *grouper, const struct stamp *stamp)
{
	const struct input *input = input_of(stamp);

	for (const struct stamp *other = grouper->stamps.items; other < stamp; other++)
		if (same_text(input_of(other)->folder, input->folder) &&
		    input_of(other)->status.st_size == input->status.st_size &&
		    span_equal(input_of(other)->head, input->head) &&
		    are_alternatives(other, stamp))
			return other;
	return NULL;
}

static void place(struct grouper *grouper, const struct stamp *stamp)
{
	const struct stamp *original = stamp->file->named ? NULL : original_of(grouper, stamp);
	struct group *best = NULL;

	if (original) {
		stamp->file->status = FILE_SET_ASIDE;
		log_note(&grouper->profile->log, PROBLEM_COUNTED_ONCE,
			 at_file(input_of(stamp)->name), "is a copy of %s, which is read instead",
			 basename(input_of(original)->name));
		return;
	}
	vec_each(group, grouper->groups)
		if (is_within_reach(grouper, group, stamp) && may_join(group, stamp) &&
		    (!best || is_likelier(group, best, stamp)))
			best = group;
	if (!best)
		best = vec_push(grouper->pool, grouper->groups);
	*vec_push(grouper->pool, &best->members) = stamp;
}

/* Lower is placed sooner. Among equals, the files keep their order. */
static unsigned turn_of(const struct stamp *stamp)
{
	if (format_of(stamp) == &xrt_emulated_stalls_format)
		return 5;
	if (xrt_part_number(input_of(stamp)))
		return 4;
	if (stamp->list)
		return 0;
	if (stamp->pid.known)
		return xrt_has_own_name(input_of(stamp)) ? 1 : 2;
	return xrt_has_own_name(input_of(stamp)) ? 2 : 3;
}

enum {
	TURN_COUNT = 6
};

static void find_list(struct stamp *stamp, const run_list_vec *lists)
{
	vec_each(list, lists) {
		const bool is_better = !stamp->list || (list->pid.known && !stamp->list->pid.known);

		if (is_better && run_list_vouches_for(list, stamp))
			stamp->list = list;
	}
	if (stamp->list && !stamp->pid.known)
		stamp->pid = stamp->list->pid;
}

static bool is_xrts(const struct profile_file *file)
{
	return file->status == FILE_IN_USE && (file->format->read_run == xrt_read_process ||
					       file->format == &xrt_user_events_format);
}

bool group_by_process(struct pool *pool, struct profile *profile, group_vec *groups)
{
	struct grouper grouper = { .pool = pool, .profile = profile, .groups = groups };
	const run_list_vec lists = run_lists_read(pool, profile);
	VEC(struct stamp) as_listed = { 0 };

	vec_each(file, &profile->files) {
		if (!is_xrts(*file))
			continue;
		if (!stamp_read(*file, vec_push(pool, &as_listed))) {
			(*file)->status = FILE_UNUSABLE;
			return false;
		}
		find_list(vec_last(&as_listed), &lists);
	}
	for (unsigned turn = 0; turn < TURN_COUNT; turn++)
		vec_each(stamp, &as_listed)
			if (turn_of(stamp) == turn)
				*vec_push(pool, &grouper.stamps) = *stamp;
	vec_each(stamp, &grouper.stamps)
		place(&grouper, stamp);
	return true;
}
