/*
 * The files of second processes and forked children. No later run replaces them, so a folder may
 * have those of many runs, and they are read only if named. A report without them has not seen all
 * that ran, unless the process is known to be of an earlier run than the folder's own.
 */
#include <inttypes.h>

#include "mark/format.h"
#include "readers/xrt/stamp.h"
#include "readers/xrt/trace/vtf_header.h"
#include "readers/xrt/user/profmark_files.h"

#define NS_PER_SECOND 1e9
/* Dates have whole seconds, and a raw clock drifts against them. */
#define DATE_SLACK_SECONDS 2.0
#define MOST_DRIFT 0.001

/* Release 1.0 wrote no line for it, nor any unfinished file. Only the PID in the name tells. */
static bool may_be_child_of_first_release(const struct input *input)
{
	const struct span name = input_plain_name(input);
	const char *dot = memrchr(name.at, '.', name.size);

	return dot && !profmark_is_unfinished(input) &&
	       vtf_header(input->head, PROFMARK_ORIGIN_KEY).size &&
	       span_equal(span_between(dot + 1, span_end(name)), vtf_header(input->head, "PID"));
}

const char *why_second_process_is_not_read(const struct input *input)
{
	const bool says_so = vtf_header(input->head, PROFMARK_SECOND_PROCESS_KEY).size > 0;

	if (!says_so && !may_be_child_of_first_release(input))
		return NULL;
	return "the file of a forked or second process is read only if it is named";
}

static bool is_listed_as_earlier(struct pool *pool, const struct input *second,
				 const struct input *first)
{
	const struct maybe origin = profmark_header_number(second, PROFMARK_ORIGIN_KEY);

	return origin.known &&
	       span_find(first->head, pool_printf(pool, "\n" PROFMARK_EARLIER_KEY ",%" PRIu64 "\n",
						  origin.value));
}

/* The first process may have called exec() since, which makes its start look later. */
static bool is_own_or_own_childs(const struct input *second, const struct input *first)
{
	const struct span tag = vtf_header(first->head, PROFMARK_TAG_KEY);

	return span_equal(tag, vtf_header(second->head, PROFMARK_TAG_KEY)) ||
	       span_equal(tag, vtf_header(second->head, PROFMARK_FORKED_FROM_KEY));
}

/* For a file that libprofmark could not read and list, such as a gzipped one. */
static bool exited_before_start_of(const struct input *second, const struct input *first)
{
	const struct maybe exit_ns = profmark_header_number(second, PROFMARK_EXIT_KEY);
	const struct maybe start_ns = profmark_header_number(first, PROFMARK_START_KEY);

	if (!exit_ns.known || !start_ns.known || exit_ns.value > start_ns.value ||
	    is_own_or_own_childs(second, first))
		return false;

	/* Machines that share a folder have unrelated clocks, so the dates must bear the gap out.
	 */
	const double seconds_by_clock = (double)(start_ns.value - exit_ns.value) / NS_PER_SECOND;
	const double seconds_by_date = vtf_date(first) - vtf_date(second);

	return seconds_by_date + DATE_SLACK_SECONDS >= seconds_by_clock * (1 - MOST_DRIFT);
}

/* The file that has given way to this journal, if there is one; or else the input itself. */
static const struct input *csv_of(const struct profile *profile, const struct input *input)
{
	vec_each(file, &profile->files)
		if ((*file)->status == FILE_SUPERSEDED && is_journal_of(input, (*file)->input))
			return (*file)->input;
	return input;
}

/* Whether user events are read from its folder, and all are of later runs. */
static bool is_left_over(const struct profile *profile, const struct input *second)
{
	SCRATCH_POOL(scratch, profile->pool);
	bool has_later_run = false;

	vec_each(file, &profile->files) {
		if (!is_in_use_as(*file, &xrt_user_events_format) ||
		    !same_text((*file)->input->folder, second->folder))
			continue;

		/* A journal has no room for the lines about earlier runs. */
		const struct input *first = csv_of(profile, (*file)->input);

		if (!is_listed_as_earlier(scratch, second, first) &&
		    !exited_before_start_of(second, first))
			return false;
		has_later_run = true;
	}
	return has_later_run;
}

/* With only a journal deleted, the file beside it would draw the same warning. */
static const char *what_to_delete(const struct profile *profile, const struct input *second)
{
	const struct input *csv = csv_of(profile, second);

	return csv == second ? "it" : pool_printf(profile->pool, "it and %s", basename(csv->name));
}

static void mention(struct profile *profile, struct profile_file *file)
{
	static const struct complaint leftover = {
		PROBLEM_LEFTOVER, "is left out: it is from a second process of an earlier run"
	};
	static const struct complaint alone = {
		PROBLEM_SECOND_PROCESS, "is from a second process or a forked child, and is read "
					"only if it is named; no other measurement was found"
	};

	if (is_left_over(profile, file->input)) {
		file_leave_out(&profile->log, file, FILE_STALE, leftover);
		return;
	}
	file->if_alone = alone;
	log_warning(&profile->log, PROBLEM_SECOND_PROCESS, at_file(file->input->name),
		    "is left out: it is from a second process or a forked child, and may be part "
		    "of this run; if it is not, delete %s",
		    what_to_delete(profile, file->input));
}

void mention_second_processes(struct profile *profile)
{
	vec_each(file, &profile->files)
		if (is_of_second_process(*file))
			mention(profile, *file);
}
