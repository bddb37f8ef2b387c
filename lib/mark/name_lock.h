/*
 * A lock on the name of a process's file. It is held by making NAME.journal and keeping flock()'s
 * lock on that, which the system takes away however the process ends.
 */
#pragma once

#include <limits.h>

#include "guest.h"

enum {
	ENDING_BYTES = 48 /* room for anything that is appended to a path */
};

struct name_lock {
	char path[PATH_MAX + ENDING_BYTES]; /* of the CSV file */
	char journal_path[PATH_MAX + 2 * ENDING_BYTES];
	struct held_file journal;
};

/*
 * Each of these starts from the lock's path, and leaves an empty journal. It gives 0, or the errno
 * that says why no file can be made there.
 */

/* The path itself, whose old files are replaced; but if it is a running process's, with the PID. */
int name_lock_replace(struct name_lock *lock);
/* The path itself if no file has it, or else with the PID. */
int name_lock_new(struct name_lock *lock);
/* A new name: the path with the PID appended, and a count if that is taken too. */
int name_lock_with_pid(struct name_lock *lock);

/* Moves to a new name if the journal was deleted, and another process has taken the name since. */
void name_lock_check(struct name_lock *lock);
/* Deletes the journal, which frees the name. */
void name_lock_release(struct name_lock *lock);
