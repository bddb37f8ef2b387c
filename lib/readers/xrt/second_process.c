/*
 * The files of second processes and forked children. No later run replaces them, so a folder may
 * have those of many runs, and they are read only if named. A report without them has not seen all
 * that ran, unless the process is known to have exited before the folder's own began.
 */
#include "mark/format.h"
#include "readers/xrt/profmark_files.h"
#include "readers/xrt/stamp.h"
#include "readers/xrt/vtf_header.h"

#define NS_PER_SECOND 1e9
/* Dates have whole seconds, and a raw clock drifts against them. */
#define DATE_SLACK_SECONDS 2.0
#define MOST_DRIFT 0.001

const char *why_second_process_is_not_read(const struct input *input)
{
	struct span name = span_of(input->name);

	span_drop(&name, PROFMARK_JOURNAL_ENDING);
	if (!name.size || !is_digit(name.at[name.size - 1]))
		return NULL;
	return "the file of a forked or second process is read only if it is named";
}

static bool exited_before_start_of(const struct input *second, const struct input *first)
{
	const struct maybe exit_ns = profmark_header_number(second, PROFMARK_EXIT_KEY);
	const struct maybe start_ns = profmark_header_number(first, PROFMARK_ORIGIN_KEY);

	if (!exit_ns.known || !start_ns.known || exit_ns.value > start_ns.value)
		return false;

	/* Machines that share a folder have unrelated clocks, so the dates must bear the gap out.
	 */
	const double seconds_by_clock = (double)(start_ns.value - exit_ns.value) / NS_PER_SECOND;
	const double seconds_by_date = vtf_date(first) - vtf_date(second);

	return seconds_by_date + DATE_SLACK_SECONDS >= seconds_by_clock * (1 - MOST_DRIFT);
}

/* Whether user events are read from its folder, and all are from after its exit. */
static bool is_left_over(const struct profile *profile, const struct input *second)
{
	bool has_later_run = false;

	vec_each(file, &profile->files) {
		const struct input *first = (*file)->input;

		if (!is_in_use_as(*file, &xrt_user_events_format) ||
		    !same_text(first->folder, second->folder))
			continue;
		if (!exited_before_start_of(second, first))
			return false;
		has_later_run = true;
	}
	return has_later_run;
}

static void mention(struct profile *profile, struct profile_file *file)
{
	static const struct complaint leftover = {
		PROBLEM_LEFTOVER, "is left out: it is from a second process of an earlier run"
	};
	const struct place place = at_file(file->input->name);
	/* Otherwise only its name suggests that, as with a file of release 1.0. */
	const bool says_so = vtf_header(file->input->head, PROFMARK_SECOND_PROCESS_KEY).size > 0;

	if (!says_so)
		log_note(&profile->log, PROBLEM_NOT_READ, place, "%s", file->why_not_read.cause);
	else if (is_left_over(profile, file->input))
		file_leave_out(&profile->log, file, FILE_STALE, leftover);
	else
		log_warning(&profile->log, PROBLEM_SECOND_PROCESS, place,
			    "is left out: it is from a second process or a forked child, and may "
			    "be part of this run");
}

void mention_second_processes(struct profile *profile)
{
	vec_each(file, &profile->files)
		if (is_of_second_process(*file))
			mention(profile, *file);
}
