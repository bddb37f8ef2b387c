/*
 * How libprofmark's files in one folder go together:
 *
 *   user_events.csv           of the first process; until that exits, as far as its last flush
 *   user_events.csv.journal   all its events, until it exits
 *   user_events.csv.PID       of a second process or a forked child, with a journal of its own
 */
#pragma once

#include "readers/xrt/xrt.h"

#define JOURNAL_KIND "journal of ranges and marks"

/* ---- profmark_files.c ---- */

bool is_journal(const struct input *input);
/* Whether the first is a journal, and the second a file of the same process. */
bool is_journal_of(const struct input *journal, const struct input *csv);
/* Whether libprofmark wrote the file before its program had exited. */
bool profmark_is_unfinished(const struct input *input);
/* The number in that line of the header, if there is one. */
struct maybe profmark_header_number(const struct input *input, const char *key);
/* Of each user_events.csv and the journal beside it, leaves only one to be read. */
void choose_between_files_and_journals(struct profile *profile);

/* ---- second_process.c ---- */

const char *why_second_process_is_not_read(const struct input *input);
/* Names the files that were set aside for that reason, in a warning if they may be of this run. */
void mention_second_processes(struct profile *profile);

/* Whether the file has user events, and is one of those set aside. */
static inline bool is_of_second_process(const struct profile_file *file)
{
	return file->format == &xrt_user_events_format && file->status == FILE_SET_ASIDE;
}
