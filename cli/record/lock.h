/*
 * The lock that keeps a second recording out of a folder. The command inherits it, so if record is
 * killed, nobody puts the user's files back while the command can still write over them.
 */
#pragma once

#include "cli.h"

struct lock {
	const char *path; /* NULL: nothing is locked */
	int fd;
};

/* False, with an error, if it is taken. A folder in which no file can be made needs none. */
bool lock_take(struct cli *cli, const char *folder, struct lock *lock);
void lock_release(struct lock *lock);
