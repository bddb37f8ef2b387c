/*
 * Whether user_events.csv or its journal is read:
 *
 *   the file is of the journal's process, and unfinished    the journal, which has more
 *   the same, but the process has exited since              the file
 *   they are of different processes                         the later; the other is left over
 */
#include "readers/xrt/user/profmark_files.h"

#include "mark/format.h"
#include "readers/xrt/stamp.h"
#include "readers/xrt/trace/vtf_header.h"

bool is_journal(const struct input *input)
{
	return span_starts(input->head, PROFMARK_JOURNAL_SIGNATURE);
}

bool profmark_is_unfinished(const struct input *input)
{
	return is_journal(input) || vtf_header(input->head, PROFMARK_UNFINISHED_KEY).size;
}

struct maybe profmark_header_number(const struct input *input, const char *key)
{
	struct maybe number = { 0 };

	number.known = span_to_u64(vtf_header(input->head, key), &number.value);
	return number;
}

static struct maybe origin_of(const struct input *input)
{
	return profmark_header_number(input, PROFMARK_ORIGIN_KEY);
}

static bool is_read(const struct profile_file *file)
{
	return is_in_use_as(file, &xrt_user_events_format);
}

static bool has_user_events(const struct profile_file *file)
{
	return is_read(file) || is_of_second_process(file);
}

bool is_journal_of(const struct input *journal, const struct input *csv)
{
	return is_journal(journal) && origin_of(csv).known &&
	       origin_of(csv).value == origin_of(journal).value &&
	       span_equal(vtf_header(csv->head, "PID"), vtf_header(journal->head, "PID"));
}

/* Among the profile's files, under whatever name; or NULL. */
static struct profile_file *journal_of(const struct profile *profile, const struct input *csv)
{
	vec_each(file, &profile->files)
		if (has_user_events(*file) && is_journal_of((*file)->input, csv))
			return *file;
	return NULL;
}

static const char *journal_path_for(struct pool *pool, const struct input *csv)
{
	return pool_printf(pool, "%s" PROFMARK_JOURNAL_ENDING, csv->name);
}

/* Adds it to the profile's files. NULL if there is none, or it is another run's. */
static struct profile_file *add_journal_beside(struct profile *profile, const struct input *csv)
{
	const char *path = journal_path_for(profile->pool, csv);
	struct stat status;

	if (csv->given_fd >= 0 || stat(path, &status) != 0 || !S_ISREG(status.st_mode))
		return NULL;

	/* The file itself warns that it is unfinished, so a fault here needs no message. */
	struct log faults = { .pool = profile->pool };
	struct input *input = input_from_path(&faults, path);
	const bool is_its_journal = input_peek(input) && is_journal_of(input, csv);

	input->log = &profile->log;
	if (!is_its_journal)
		return NULL;

	struct profile_file *file = pool_make(profile->pool, struct profile_file);

	*file = (struct profile_file){ .input = input,
				       .format = &xrt_user_events_format,
				       .kind = JOURNAL_KIND };
	*vec_push(profile->pool, &profile->files) = file;
	return file;
}

static void supersede(struct profile_file *worse, struct profile_file *better, const char *cause)
{
	if (is_read(worse))
		better->status = FILE_IN_USE;
	better->named |= worse->named;
	worse->status = FILE_SUPERSEDED;
	worse->why_not_read = (struct complaint){ PROBLEM_COUNTED_ONCE, cause };
}

static bool is_later(const struct input *journal, const struct input *csv)
{
	if (vtf_date(journal) != vtf_date(csv))
		return vtf_date(journal) > vtf_date(csv);
	return origin_of(csv).known && origin_of(journal).value > origin_of(csv).value;
}

/*
 * libprofmark replaces both files, but XRT, an older libprofmark or a copy from a board replaces
 * only user_events.csv. The two would then be added up as repeated runs.
 */
static void leave_out_earlier(struct profile *profile, struct profile_file *csv)
{
	const char *path = journal_path_for(profile->pool, csv->input);

	vec_each(item, &profile->files) {
		struct profile_file *journal = *item;

		if (!is_read(journal) || journal->named || !same_text(journal->input->name, path))
			continue;

		const bool journal_is_later = is_later(journal->input, csv->input);
		const struct profile_file *later = journal_is_later ? journal : csv;
		const char *cause =
			pool_printf(profile->pool, "is left out: it is from an earlier run than %s",
				    basename(later->input->name));

		file_leave_out(&profile->log, journal_is_later ? csv : journal, FILE_STALE,
			       (struct complaint){ PROBLEM_LEFTOVER, cause });
	}
}

static void choose_for(struct profile *profile, struct profile_file *csv)
{
	const bool is_unfinished = profmark_is_unfinished(csv->input);
	struct profile_file *journal = journal_of(profile, csv->input);

	if (!journal && is_read(csv) && is_unfinished)
		journal = add_journal_beside(profile, csv->input);
	if (journal && is_unfinished)
		supersede(csv, journal, "has nothing that its journal lacks");
	else if (journal)
		supersede(journal, csv, "its program has exited since, and written its file");
	else if (is_read(csv) && !csv->named)
		leave_out_earlier(profile, csv);
}

void choose_between_files_and_journals(struct profile *profile)
{
	/* By index, since journals may be added. */
	for (size_t i = 0; i < profile->files.count; i++) {
		struct profile_file *file = profile->files.items[i];

		if (has_user_events(file) && !is_journal(file->input))
			choose_for(profile, file);
	}
}
