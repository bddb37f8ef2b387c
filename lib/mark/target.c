/*
 * A folder gets a new file from each process. A file is replaced, as an earlier run's, unless it
 * may be another process's of this run. A pipe or a device is refused: it has no place for a
 * journal, and cannot say that it is unfinished and take that back.
 */
#include "target.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define DEFAULT_NAME "user_events.csv"

static struct {
	char path[PATH_MAX];
	struct stat status; /* zeroed if there was no such file */
} at_load;

/* The working folder is fixed now, as the host may change it later. */
static void find_wanted_path(char path[PATH_MAX])
{
	const char *variable = secure_getenv("PROFMARK_FILE");
	const char *name = variable && *variable ? variable : DEFAULT_NAME;
	size_t used = 0;

	if (name[0] != '/' && getcwd(path, PATH_MAX - 1)) {
		used = strlen(path);
		path[used++] = '/';
	}
	snprintf(path + used, PATH_MAX - used, "%s", name);
}

void target_note_at_load(void)
{
	find_wanted_path(at_load.path);
	stat(at_load.path, &at_load.status);
}

/*
 * A program that the host started may have come and gone before the host's first event. The dates
 * are only tested for equality, so it does not matter whose clock they are from.
 */
static bool was_written_since_load(const char *path, const struct stat *now)
{
	const struct stat *then = &at_load.status;

	if (!now->st_size || strcmp(path, at_load.path) != 0)
		return false;
	return now->st_size != then->st_size || now->st_mtim.tv_sec != then->st_mtim.tv_sec ||
	       now->st_mtim.tv_nsec != then->st_mtim.tv_nsec;
}

/* /dev/stdout may lead to a regular file, the host's log, which must never be emptied. */
static bool is_in_dev(const char *path)
{
	return strstr(path, "/dev/") == path && strstr(path, "/dev/shm/") != path;
}

/* Its reader waits until a writer has come and gone. */
static void end_pipe(const char *path)
{
	const int fd = guest_open(path, O_WRONLY | O_NONBLOCK);

	if (fd >= 0)
		close(fd);
}

static enum target refuse(const char *path, const char *cause)
{
	dprintf(STDERR_FILENO,
		"libprofmark: cannot record to %s: %s. Set PROFMARK_FILE to a file or a folder.\n",
		path, cause);
	return TARGET_REFUSED;
}

enum target target_take(struct name_lock *lock, bool is_forked_child)
{
	char *path = lock->path;
	struct stat status = { .st_mode = S_IFREG }; /* stays so if there is no such file */
	int error;

	find_wanted_path(path);
	if (strcmp(path, "/dev/null") == 0)
		return TARGET_NONE;
	stat(path, &status);
	if (S_ISFIFO(status.st_mode))
		end_pipe(path);
	if (S_ISDIR(status.st_mode)) {
		snprintf(path + strlen(path), ENDING_BYTES, "/" DEFAULT_NAME);
		error = name_lock_new(lock);
	} else if (!S_ISREG(status.st_mode) || is_in_dev(path)) {
		return refuse(path, "it is a pipe or a device");
	} else if (is_forked_child || was_written_since_load(path, &status)) {
		error = name_lock_with_pid(lock);
	} else {
		error = name_lock_replace(lock);
	}
	return error ? refuse(path, strerror(error)) : TARGET_LOCKED;
}
