/*
 * Outside a recording, nothing says whether a second process's file is of this run or of an earlier
 * one. That process may have done the slow work, so no gate passes while its file is left out.
 */
#include "readers/xrt/user/processes.h"

#include "mark/format.h"
#include "readers/xrt/trace/vtf_header.h"
#include "readers/xrt/user/profmark_files.h"

/* A PID alone is not enough: exec() keeps it, and containers repeat it. */
static struct span process_key(struct pool *pool, const struct input *input)
{
	const struct span pid = vtf_header(input->head, "PID");
	const struct span origin = vtf_header(input->head, PROFMARK_ORIGIN_KEY);

	return span_of(pool_printf(pool, "%.*s,%.*s", SPAN_QUOTE(pid), SPAN_QUOTE(origin)));
}

static void add_part(struct pool *pool, struct user_process *process, struct input *input)
{
	struct input **last = process->parts.count ? vec_last(&process->parts) : NULL;

	if (last && profmark_why_superseded(*last, input).cause)
		*last = input;
	else if (!last || !profmark_why_superseded(input, *last).cause)
		*vec_push(pool, &process->parts) = input;
}

/* Whether libprofmark wrote the other file for a process that asked for the same name. */
static bool wanted_same_name(const struct input *other, const struct input *input)
{
	return same_text(other->folder, input->folder) &&
	       (is_journal(other) || profmark_has_pid_appended(other)) &&
	       span_equal(profmark_wanted_name(other), profmark_wanted_name(input));
}

static void warn_of_left_out(struct pool *pool, struct profile *profile,
			     const struct profile_file *own, struct map *known_processes)
{
	const struct input *input = own->input;

	vec_each(file, &own->folder->files) {
		const struct input *other = (*file)->input;

		if ((*file)->format == &xrt_user_events_format && wanted_same_name(other, input) &&
		    map_mark(pool, known_processes, process_key(pool, other)))
			log_warning(&profile->log, PROBLEM_SECOND_PROCESS, at_file(other->name),
				    "is from another process than %s, and is left out, though it "
				    "may be part of this run",
				    basename(input->name));
	}
}

user_process_vec user_processes_of(struct pool *pool, struct profile *profile,
				   const struct run *run)
{
	const file_vec files = xrt_files_of(pool, run, &xrt_user_events_format);
	user_process_vec processes = { 0 };
	struct map by_key = { 0 };

	/* A file by itself may have been numbered by a person. */
	if (files.count > 1)
		xrt_check_no_part_is_missing(profile, &files);
	vec_each(file, &files) {
		void **slot = map_slot(pool, &by_key, process_key(pool, (*file)->input));

		if (!*slot) {
			*slot = pool_make(pool, struct user_process);
			*vec_push(pool, &processes) = *slot;
		}
		add_part(pool, *slot, (*file)->input);
	}
	/* Someone who names the files expects only those. */
	vec_each(file, &files)
		if (!(*file)->named && !profmark_has_pid_appended((*file)->input))
			warn_of_left_out(pool, profile, *file, &by_key);
	return processes;
}
