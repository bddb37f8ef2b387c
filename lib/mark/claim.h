/*
 * Which file a process writes. A name belongs to the process that has the lock on its journal, and
 * the system takes that lock away however the process ends.
 */
#pragma once

#include <limits.h>

#include "guest.h"
#include "neighbours.h"

enum {
	ENDING_BYTES = 48 /* room for anything that is appended to a path */
};

struct claim {
	char path[PATH_MAX + ENDING_BYTES]; /* of user_events.csv */
	char journal_path[PATH_MAX + 2 * ENDING_BYTES];
	struct held_file journal; /* locked and empty; not known if there can be none */
	bool is_stream;           /* a pipe or a device, which can only be appended to */
	bool is_second;           /* the name that was asked for is another process's */
	const struct self *self;
	struct neighbours neighbours; /* as they were when the name was taken; none for a second */
};

/* Chooses the file by $PROFMARK_FILE. A forked child or a second process appends its PID. */
void claim_take(struct claim *claim, const struct self *self);
/* Changes the path if the journal was deleted, and another process has taken the name since. */
void claim_check(struct claim *claim);
/* Deletes the journal, which frees the name. */
void claim_give_up(struct claim *claim);
