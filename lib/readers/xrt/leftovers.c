/*
 * A folder stands for one run of XRT's: the latest. XRT overwrites only the files that it writes
 * again, so those of another release or other switches stay behind. They are left out and named.
 * A file that the user names is always read.
 */
#include <math.h>

#include "mark/format.h"
#include "readers/xrt/file_names.h"
#include "readers/xrt/grouping.h"
#include "readers/xrt/user/profmark_files.h"

static const struct input *first_input(const struct group *group)
{
	return group->members.items[0]->file->input;
}

/* The file that stands for the group in a message: its summary, if it has one. */
static const struct input *main_input(const struct group *group)
{
	vec_each(member, &group->members)
		if ((*member)->file->format == &xrt_summary_format)
			return (*member)->file->input;
	return first_input(group);
}

static bool has_named_file(const struct group *group)
{
	vec_each(member, &group->members)
		if ((*member)->file->named)
			return true;
	return false;
}

static bool has_own_names(const struct group *group)
{
	vec_each(member, &group->members)
		if (xrt_has_own_name((*member)->file->input))
			return true;
	return false;
}

static bool has_only(const struct group *group, const struct format *format)
{
	vec_each(member, &group->members)
		if ((*member)->file->format != format)
			return false;
	return true;
}

/* Stalls or user events that fit no process here say nothing about which is the latest. */
static bool is_stray(const struct group *group)
{
	return has_only(group, &xrt_emulated_stalls_format) ||
	       has_only(group, &xrt_user_events_format);
}

/* Whether the group has written a file anew that the other's process had written. */
static bool has_overwritten(const struct group *group, const struct run_list *others_list)
{
	vec_each(member, &group->members)
		if (run_list_names(others_list, input_of(*member)))
			return true;
	return false;
}

/*
 * A process that ends writes its list, so it is odd if only the earlier of two has one, and a
 * board's clock is often wrong. A list without a PID is from an old release, and casts no doubt.
 */
static bool dates_are_doubtful(const struct group *later, const struct group *earlier)
{
	const struct run_list *list = group_list(earlier);

	return list && list->pid.known && !group_list(later) && !has_overwritten(later, list);
}

/* Whether the files show that the first process is the folder's, and the second left over. */
static bool supersedes(const struct group *current, const struct group *other)
{
	const double later_by = group_time(current) - group_time(other);
	const struct run_list *list = group_list(current), *others_list = group_list(other);

	if (is_stray(current) != is_stray(other))
		return is_stray(other);
	if (is_stray(current))
		return has_only(other, &xrt_emulated_stalls_format) &&
		       has_only(current, &xrt_user_events_format);
	if (later_by > 0)
		return has_own_names(current) && !dates_are_doubtful(current, other);
	if (later_by < 0)
		return false;
	return list && (!others_list || list->epoch_ms > others_list->epoch_ms);
}

typedef VEC(const struct group *) rival_vec;

static bool supersedes_all(const struct group *candidate, const rival_vec *rivals)
{
	vec_each(other, rivals)
		if (*other != candidate && !supersedes(candidate, *other))
			return false;
	return true;
}

static const char *why_left_out(const struct group *leftover)
{
	if (has_only(leftover, &xrt_emulated_stalls_format))
		return "it is from hardware emulation, and no summary says the same of";
	return is_stray(leftover) ? "it is from another run than"
				  : "it is from an earlier run than";
}

static void leave_out(struct log *log, const struct group *leftover, const struct group *latest)
{
	const struct complaint complaint = {
		PROBLEM_LEFTOVER,
		pool_printf(log->pool, "is left out: %s %s", why_left_out(leftover),
			    basename(main_input(latest)->name)),
	};

	vec_each(member, &leftover->members)
		file_leave_out(log, (*member)->file, FILE_STALE, complaint);
}

static bool refuse_to_guess(struct pool *pool, struct log *log, const rival_vec *rivals)
{
	static const struct complaint ambiguous = {
		PROBLEM_AMBIGUOUS_RUN, "the files do not say which of the folder's runs is meant"
	};
	string_vec names = { 0 };

	vec_each(rival, rivals) {
		*vec_push(pool, &names) = main_input(*rival)->name;
		vec_each(member, &(*rival)->members) {
			(*member)->file->status = FILE_UNUSABLE;
			(*member)->file->why_not_read = ambiguous;
		}
	}
	return refuse(log, PROBLEM_AMBIGUOUS_RUN, NOWHERE,
		      "%s are from different runs, and the files do not say which one is meant",
		      join_names(pool, &names));
}

/*
 * The groups that were found in the same folder as this one; none unless it is the first of them.
 */
static rival_vec rivals_of(struct pool *pool, const group_vec *groups, const struct group *group)
{
	rival_vec rivals = { 0 };

	vec_each(other, groups) {
		if (has_named_file(other) ||
		    !same_text(first_input(other)->folder, first_input(group)->folder))
			continue;
		if (other < group)
			return rivals;
		*vec_push(pool, &rivals) = other;
	}
	return rivals;
}

/* Several files of user events with nothing else of XRT's are libprofmark's, of repeated runs. */
static bool are_all_user_events(const rival_vec *rivals)
{
	vec_each(rival, rivals)
		if (!has_only(*rival, &xrt_user_events_format))
			return false;
	return true;
}

static bool keep_latest(struct pool *pool, struct log *log, const rival_vec *rivals)
{
	if (rivals->count < 2 || are_all_user_events(rivals))
		return true;
	vec_each(latest, rivals) {
		if (!supersedes_all(*latest, rivals))
			continue;
		vec_each(rival, rivals)
			if (rival != latest)
				leave_out(log, *rival, *latest);
		return true;
	}
	return refuse_to_guess(pool, log, rivals);
}

/* A glob such as *.csv names the leftovers too, and they are then added up without being meant. */
static void warn_of_named_leftover(struct log *log, const group_vec *groups,
				   const struct group *group)
{
	vec_each(other, groups) {
		const bool lies_beside =
			same_text(first_input(other)->folder, first_input(group)->folder);
		const bool is_a_run = !has_only(group, &xrt_user_events_format) &&
				      !has_only(other, &xrt_user_events_format);

		if (other != group && lies_beside && is_a_run && has_own_names(group) &&
		    supersedes(other, group)) {
			log_warning(log, PROBLEM_LEFTOVER, at_file(main_input(group)->name),
				    "is from an earlier run than %s, and is added to that only "
				    "because it was named",
				    basename(main_input(other)->name));
			return;
		}
	}
}

static void number_files(const struct group *group, size_t number)
{
	/* User events by themselves are free to annotate a run of any kind. */
	if (group->members.count == 1 && has_only(group, &xrt_user_events_format))
		return;
	vec_each(member, &group->members)
		(*member)->file->process = number;
}

/* An unfinished file's journal is found even if only the file is named. NULL if there is none. */
static struct profile_file *journal_beside(struct profile *profile, const struct input *csv)
{
	const char *path = pool_printf(profile->pool, "%s" PROFMARK_JOURNAL_ENDING, csv->name);
	struct log faults = { .pool = profile->pool };
	struct stat status;

	vec_each(file, &profile->files)
		if (same_text((*file)->input->name, path))
			return is_in_use_as(*file, &xrt_user_events_format) ? *file : NULL;
	if (csv->given_fd >= 0 || stat(path, &status) != 0 || !S_ISREG(status.st_mode))
		return NULL;

	struct input *input = input_from_path(&faults, path);

	if (!input_peek(input) || !profmark_why_superseded(csv, input).cause)
		return NULL;
	input->log = &profile->log;

	struct profile_file *file = pool_make(profile->pool, struct profile_file);

	*file = (struct profile_file){ .input = input,
				       .format = &xrt_user_events_format,
				       .kind = JOURNAL_KIND,
				       .status = FILE_IN_USE };
	*vec_push(profile->pool, &profile->files) = file;
	return file;
}

static void give_way(struct profile_file *file, struct profile_file *twin)
{
	const struct complaint why = profmark_why_superseded(file->input, twin->input);

	if (!why.cause || (file->named && why.problem == PROBLEM_LEFTOVER))
		return;
	twin->named |= file->named;
	file->status = why.problem == PROBLEM_LEFTOVER ? FILE_STALE : FILE_SUPERSEDED;
	file->why_not_read = why;
}

static void choose_between_twins(struct profile *profile, struct profile_file *csv)
{
	struct profile_file *journal = journal_beside(profile, csv->input);

	if (!journal)
		return;
	give_way(csv, journal);
	give_way(journal, csv);
}

bool xrt_sort_into_processes(struct profile *profile)
{
	SCRATCH_POOL(scratch, profile->pool);
	group_vec groups = { 0 };
	const run_list_vec lists = run_lists_read(scratch, profile);

	/* By index, since journals may be added. */
	for (size_t i = 0; i < profile->files.count; i++)
		if (is_in_use_as(profile->files.items[i], &xrt_user_events_format))
			choose_between_twins(profile, profile->files.items[i]);
	check_empty_files(profile, &lists);
	if (!group_by_process(scratch, profile, &lists, &groups))
		return false;
	vec_each(group, &groups) {
		number_files(group, (size_t)(group - groups.items) + 1);
		if (has_named_file(group)) {
			warn_of_named_leftover(&profile->log, &groups, group);
			continue;
		}

		const rival_vec rivals = rivals_of(scratch, &groups, group);

		if (!keep_latest(scratch, &profile->log, &rivals))
			return false;
	}
	vec_each(group, &groups)
		if (group->members.items[0]->file->status == FILE_IN_USE)
			check_listed_files(profile, group);
	return true;
}
