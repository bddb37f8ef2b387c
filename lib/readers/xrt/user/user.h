/*
 * The host program's ranges and marks. XRT writes them to user_events.csv. A process that uses
 * libprofmark writes a pair of twins:
 *
 *   NAME           its events; until it exits, only as far as its last flush
 *   NAME.journal   all its events, until it exits
 *
 * NAME is user_events.csv or what the user chose. A second process appends its PID to that.
 */
#pragma once

#include "mark/replay.h"
#include "readers/xrt/xrt.h"

/* One event, from either kind of file. */
struct user_event {
	enum record_kind kind;
	uint64_t id; /* an end has that of its start, or 0 if it has none */
	uint64_t ns, thread;
	const char *label, *tooltip; /* never NULL, unless it is an end */
	struct place place;
};

struct user_events;

/* Both log why they return false. */
bool user_events_add(struct user_events *events, struct user_event *event);
bool read_journal(struct pool *pool, struct input *input, struct user_events *events);

/* ---- profmark_files.c, which looks only at names and heads ---- */

bool is_journal(const struct input *input);
/* Whether libprofmark wrote the file before its program had exited. */
bool profmark_is_unfinished(const struct input *input);
bool profmark_has_pid_appended(const struct input *input);
/* It is the same for all files of one process. */
struct span profmark_process_key(struct pool *pool, const struct input *input);
/* Warns of each process beside this file that is not among the known ones, by that key. */
void profmark_check_other_processes(struct pool *pool, struct log *log,
				    const struct profile_file *own, struct map *known);

/*
 * Why the file, NAME or NAME.journal, gives way to its twin; no cause if it does not. Of two twins
 * exactly one does. The problem is PROBLEM_COUNTED_ONCE, or PROBLEM_LEFTOVER for a journal that is
 * of another process. Two files of one kind are no twins, and neither gives way.
 */
struct complaint profmark_why_superseded(const struct input *file, const struct input *twin);
