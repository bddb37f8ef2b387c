/* Telling libprofmark's files apart by their names and their first lines. */
#include "readers/xrt/user/profmark_files.h"

#include "mark/format.h"
#include "readers/xrt/trace/vtf_header.h"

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

struct span profmark_wanted_name(const struct input *input)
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
	return profmark_wanted_name(input).size < name_of_csv(input).size;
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
