/*
 * What libprofmark's files are, and how they go together. A process writes a pair of twins:
 *
 *   NAME           its events; until it exits, only as far as its last flush
 *   NAME.journal   all its events, until it exits
 *
 * NAME is user_events.csv or what the user chose. A second process appends its PID to that.
 * These functions look only at a file's name and head.
 */
#pragma once

#include "io/input.h"

#define JOURNAL_KIND "journal of ranges and marks"

bool is_journal(const struct input *input);
/* Whether libprofmark wrote the file before its program had exited. */
bool profmark_is_unfinished(const struct input *input);
/* The NAME that the file's process asked for, without the PID that it may have had to append. */
struct span profmark_wanted_name(const struct input *input);
bool profmark_has_pid_appended(const struct input *input);

/*
 * Why the file, NAME or NAME.journal, gives way to its twin; no cause if it does not. Of two twins
 * exactly one does. The problem is PROBLEM_COUNTED_ONCE, or PROBLEM_LEFTOVER for a journal that is
 * of another process. Two files of one kind are no twins, and neither gives way.
 */
struct complaint profmark_why_superseded(const struct input *file, const struct input *twin);
