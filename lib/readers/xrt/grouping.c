/*
 * Which files are of one process. Each is placed in turn, those with the best evidence first, and
 * joins the likeliest group that conflicts.c allows.
 */
#include "readers/xrt/grouping.h"

#include <math.h>

#include "readers/xrt/file_names.h"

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

struct launch_sorter {
	struct pool *pool;
	struct profile *profile;
	VEC(struct stamp) stamps;
	group_vec *groups;
};

/* A file that the user has picked from a folder of its own may go with files from anywhere. */
static bool is_named_on_its_own(const struct launch_sorter *sorter, const struct stamp *stamp)
{
	vec_each(other, &sorter->stamps)
		if (other != stamp && same_text(input_of(other)->folder, input_of(stamp)->folder))
			return false;
	return stamp->file->named;
}

static bool is_within_reach(const struct launch_sorter *sorter, const struct group *group,
			    const struct stamp *stamp)
{
	const struct stamp *first = group->members.items[0];

	return same_text(input_of(first)->folder, input_of(stamp)->folder) ||
	       is_named_on_its_own(sorter, stamp) || is_named_on_its_own(sorter, first);
}

/* Whether the first group is the likelier for the file: nearer in time, or else the later. */
static bool is_likelier(const struct group *a, const struct group *b, const struct stamp *stamp)
{
	if (isnan(stamp->time))
		return group_time(a) > group_time(b);
	return fabs(group_time(a) - stamp->time) < fabs(group_time(b) - stamp->time);
}

/* By their heads, which have the date to the second, and by their sizes unless one is gzipped. */
static bool is_copy_of(const struct stamp *copy, const struct stamp *original)
{
	const struct input *a = input_of(copy), *b = input_of(original);
	const bool is_same_size =
		a->status.st_size == b->status.st_size || a->gzipped || b->gzipped;
	const struct maybe a_device = xrt_device_number(a), b_device = xrt_device_number(b);
	const bool is_of_another_device =
		a_device.known && b_device.known && a_device.value != b_device.value;
	/* Those without a date may be equal by chance, so each that is named counts. */
	const bool is_wanted_anyway = copy->file->named && isnan(copy->time);

	return !is_wanted_anyway && same_text(a->folder, b->folder) && is_same_size &&
	       span_equal(a->head, b->head) && !is_of_another_device;
}

/* NULL unless the file is a copy of one that was placed before it. */
static const struct stamp *original_of(const struct launch_sorter *sorter,
				       const struct stamp *stamp)
{
	for (const struct stamp *other = sorter->stamps.items; other < stamp; other++)
		if (is_copy_of(stamp, other))
			return other;
	return NULL;
}

static void place(struct launch_sorter *sorter, const struct stamp *stamp)
{
	const struct stamp *original = original_of(sorter, stamp);
	struct group *best = NULL;

	if (original) {
		const char *cause =
			pool_printf(sorter->profile->pool, "is a copy of %s, which is read instead",
				    basename(input_of(original)->name));

		file_leave_out(&sorter->profile->log, stamp->file, FILE_SUPERSEDED,
			       (struct complaint){ PROBLEM_COUNTED_ONCE, cause });
		return;
	}
	vec_each(group, sorter->groups)
		if (is_within_reach(sorter, group, stamp) && may_join(group, stamp) &&
		    (!best || is_likelier(group, best, stamp)))
			best = group;
	if (!best)
		best = vec_push(sorter->pool, sorter->groups);
	*vec_push(sorter->pool, &best->members) = stamp;
}

/* The order in which files are placed. Among equals, they keep their order. */
enum turn {
	TURN_LISTED,
	TURN_PID_AND_OWN_NAME,
	TURN_PID_OR_OWN_NAME,
	TURN_RENAMED,
	TURN_LATER_PARTS,
	TURN_EMULATED_STALLS,
	TURN_COUNT
};

static enum turn turn_of(const struct stamp *stamp)
{
	const bool has_own_name = xrt_has_own_name(input_of(stamp));

	if (format_of(stamp) == &xrt_emulated_stalls_format)
		return TURN_EMULATED_STALLS;
	if (xrt_part_number(input_of(stamp)))
		return TURN_LATER_PARTS;
	if (stamp->list)
		return TURN_LISTED;
	if (stamp->pid.known && has_own_name)
		return TURN_PID_AND_OWN_NAME;
	return stamp->pid.known || has_own_name ? TURN_PID_OR_OWN_NAME : TURN_RENAMED;
}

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

bool group_by_process(struct pool *pool, struct profile *profile, const run_list_vec *lists,
		      group_vec *groups)
{
	struct launch_sorter sorter = { .pool = pool, .profile = profile, .groups = groups };
	VEC(struct stamp) as_listed = { 0 };

	vec_each(file, &profile->files) {
		if (!is_xrts(*file))
			continue;
		if (!stamp_read(*file, vec_push(pool, &as_listed))) {
			(*file)->status = FILE_UNUSABLE;
			return false;
		}
		find_list(vec_last(&as_listed), lists);
	}
	for (enum turn turn = 0; turn < TURN_COUNT; turn++)
		vec_each(stamp, &as_listed)
			if (turn_of(stamp) == turn)
				*vec_push(pool, &sorter.stamps) = *stamp;
	vec_each(stamp, &sorter.stamps)
		place(&sorter, stamp);
	return true;
}
