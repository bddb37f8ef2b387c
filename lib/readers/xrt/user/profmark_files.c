/* Telling libprofmark's files apart by their names and their first lines. */
#include "mark/format.h"
#include "readers/xrt/trace/vtf.h"
#include "readers/xrt/user/user.h"

bool is_journal(const struct input *input)
{
	return span_starts(input->head, PROFMARK_JOURNAL_SIGNATURE);
}

bool profmark_is_unfinished(const struct input *input)
{
	return is_journal(input) || vtf_header(input->head, PROFMARK_UNFINISHED_KEY).size;
}

static struct span name_of_csv(const struct input *input)
{
	struct span name = input_plain_name(input);

	span_drop(&name, PROFMARK_JOURNAL_ENDING);
	return name;
}

/* Takes the last dot and what follows it off the name, and gives the latter. */
static struct span cut_ending(struct span *name)
{
	const char *dot = span_find_last(*name, ".");
	const char *end = span_end(*name);

	if (!dot)
		return span_of("");
	*name = span_between(name->at, dot);
	return span_between(dot + 1, end);
}

/* The NAME that the file's process asked for, without the PID that it may have had to append. */
static struct span wanted_name(const struct input *input)
{
	const struct span pid = vtf_header(input->head, "PID");
	struct span name = name_of_csv(input);
	const struct span last = cut_ending(&name);
	uint64_t number;

	if (!span_to_u64(last, &number))
		return name_of_csv(input);

	/* A count may follow the PID, and may be equal to it. */
	struct span before_pid = name;

	if (span_equal(cut_ending(&before_pid), pid))
		return before_pid;
	return span_equal(last, pid) ? name : name_of_csv(input);
}

bool profmark_has_pid_appended(const struct input *input)
{
	return wanted_name(input).size < name_of_csv(input).size;
}

/* A PID alone is not enough: exec() keeps it, and containers repeat it. */
struct span profmark_process_key(struct pool *pool, const struct input *input)
{
	const struct span pid = vtf_header(input->head, "PID");
	const struct span origin = vtf_header(input->head, PROFMARK_ORIGIN_KEY);

	return span_of(pool_printf(pool, "%.*s,%.*s", SPAN_QUOTE(pid), SPAN_QUOTE(origin)));
}

/* Whether libprofmark wrote the other file for a process that asked for the same name. */
static bool wanted_same_name(const struct input *other, const struct input *input)
{
	return same_text(other->folder, input->folder) &&
	       (is_journal(other) || profmark_has_pid_appended(other)) &&
	       span_equal(wanted_name(other), wanted_name(input));
}

/*
 * Outside a recording, nothing says whether a second process's file is of this run or of an earlier
 * one. That process may have done the slow work, so no gate passes while its file is left out.
 */
void profmark_check_other_processes(struct pool *pool, struct log *log,
				    const struct profile_file *own, struct map *known)
{
	vec_each(file, &own->folder->files) {
		const struct input *other = (*file)->input;

		if ((*file)->format == own->format && wanted_same_name(other, own->input) &&
		    map_mark(pool, known, profmark_process_key(pool, other)))
			log_warning(log, PROBLEM_SECOND_PROCESS, at_file(other->name),
				    "is from another process than %s, and is left out, though it "
				    "may be part of this run",
				    basename(own->input->name));
	}
}

static bool agree_on(const char *key, const struct input *a, const struct input *b)
{
	return span_equal(vtf_header(a->head, key), vtf_header(b->head, key));
}

struct complaint profmark_why_superseded(const struct input *file, const struct input *twin)
{
	const struct complaint none = { .cause = NULL };
	const bool is_of_same_process =
		agree_on("PID", file, twin) && agree_on(PROFMARK_ORIGIN_KEY, file, twin);

	if (is_journal(file) == is_journal(twin))
		return none;
	if (!is_journal(file) && is_of_same_process && profmark_is_unfinished(file))
		return (struct complaint){ PROBLEM_COUNTED_ONCE,
					   "has nothing that its journal lacks" };
	/* libprofmark writes NAME once it has its journal, so something has replaced that since. */
	if (is_journal(file) && !is_of_same_process)
		return (struct complaint){
			PROBLEM_LEFTOVER, "is left out: the file beside it is of another process"
		};
	if (is_journal(file) && !profmark_is_unfinished(twin))
		return (struct complaint){ PROBLEM_COUNTED_ONCE,
					   "its program has exited since, and written its file" };
	return none;
}
