/* Files of XRT's that should have something in them, but are empty or not there at all. */
#include "readers/xrt/file_names.h"
#include "readers/xrt/grouping.h"

static bool is_empty_summary_or_trace(const struct profile_file *file)
{
	return file->status == FILE_NOT_READ && file->why_not_read.problem == PROBLEM_CUT_FILE &&
	       file->format == &xrt_unread_format;
}

/* Whether the folder's own list shows that its latest process did not write the file. */
static bool is_unlisted(const struct input *input, const run_list_vec *lists)
{
	bool has_list = false;

	vec_each(list, lists) {
		if (run_list_names(list, input))
			return false;
		has_list |= list->pid.known && same_text(list->input->folder, input->folder);
	}
	return has_list;
}

/* A killed run leaves its files empty, and what is whole beside them may be an earlier run's. */
void check_empty_files(struct profile *profile, const run_list_vec *lists)
{
	static const struct complaint stale = {
		PROBLEM_LEFTOVER, "is left out: it is empty, and not of the run beside it"
	};

	if (!profile_has_measurement(profile))
		return;
	vec_each(item, &profile->files) {
		struct profile_file *file = *item;
		const struct place place = at_file(file->input->name);

		if (!is_empty_summary_or_trace(file))
			continue;
		if (is_unlisted(file->input, lists)) {
			file_leave_out(&profile->log, file, FILE_STALE, stale);
		} else {
			file->status = FILE_SET_ASIDE;
			log_warning(&profile->log, PROBLEM_CUT_FILE, place, "%s",
				    file->why_not_read.cause);
		}
	}
}

static bool has_file_named(const struct profile *profile, const char *folder, const char *name)
{
	vec_each(file, &profile->files) {
		struct span own = span_of(basename((*file)->input->name));

		span_drop(&own, ".gz");
		if (span_is(own, name) && same_text((*file)->input->folder, folder))
			return true;
	}
	return false;
}

void check_listed_files(struct profile *profile, const struct group *group)
{
	const struct run_list *list = group_list(group);

	/* Someone who names the files expects only those. */
	if (!list || group->members.items[0]->file->named)
		return;
	vec_each(name, &list->names) {
		const bool is_measurement = strstr(*name, "summary.csv") || strstr(*name, "trace");
		const bool is_later_part = is_digit(**name);

		if (!is_measurement || has_file_named(profile, list->input->folder, *name))
			continue;
		if (is_later_part)
			log_warning(&profile->log, PROBLEM_MISSING_PART, at_file(list->input->name),
				    "lists %s, a part of a trace, which is not there", *name);
		else
			log_note(&profile->log, PROBLEM_ABSENT_FILE, at_file(list->input->name),
				 "lists %s, which is not there", *name);
	}
}
