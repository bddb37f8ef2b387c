/* The lock is flock()'s, which a mapping of the file keeps even if the host closes our descriptor.
 */
#include "claim.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

#include "format.h"

#define DEFAULT_NAME "user_events.csv"

enum attempt {
	NAME_IS_OURS,
	NAME_IS_TAKEN,
	NAME_WAS_JUST_FREED
};

static bool starts_with(const char *text, const char *prefix)
{
	return strncmp(text, prefix, strlen(prefix)) == 0;
}

/* A path like /dev/stdout may lead to the host's log, which must never be emptied. */
static bool names_a_stream(const char *path)
{
	struct stat status;

	if (starts_with(path, "/dev/") && !starts_with(path, "/dev/shm/"))
		return true;
	return stat(path, &status) == 0 && !S_ISREG(status.st_mode);
}

static const char *wanted_name(void)
{
	const char *name = secure_getenv("PROFMARK_FILE");

	return name && *name ? name : DEFAULT_NAME;
}

/* The folder is fixed now, as the host may change it later. */
static void find_path(char *path, size_t size, const char *name)
{
	size_t used = 0;

	if (name[0] != '/' && getcwd(path, size - 1)) {
		used = strlen(path);
		path[used++] = '/';
	}
	snprintf(path + used, size - used, "%s", name);
}

static bool journal_has_its_name(const struct claim *claim)
{
	struct stat status;

	return lstat(claim->journal_path, &status) == 0 && held_file_is(&claim->journal, &status);
}

static bool journal_name_exists(const struct claim *claim)
{
	struct stat status;

	return lstat(claim->journal_path, &status) == 0;
}

static bool is_empty(int fd)
{
	return lseek(fd, 0, SEEK_END) == 0;
}

static enum attempt lock_journal(const struct claim *claim)
{
	const int fd = claim->journal.fd;

	if (flock(fd, LOCK_EX | LOCK_NB) != 0) {
		/* Where the file system has no locks, any journal may be a running process's. */
		const bool is_in_use = errno == EWOULDBLOCK || !is_empty(fd);

		return is_in_use ? NAME_IS_TAKEN : NAME_IS_OURS;
	}
	if (!journal_has_its_name(claim))
		return NAME_WAS_JUST_FREED;
	if (is_empty(fd))
		return NAME_IS_OURS;
	/* exec() frees the lock too. */
	if (is_file_of_this_run(claim->journal_path, claim->self))
		return NAME_IS_TAKEN;
	/*
	 * It is from a killed run, and is replaced like any earlier run's file. It is not emptied,
	 * since a process on a machine that our lock does not reach would then get SIGBUS.
	 */
	return unlink(claim->journal_path) == 0 ? NAME_WAS_JUST_FREED : NAME_IS_TAKEN;
}

static bool try_path(struct claim *claim)
{
	enum attempt attempt;

	claim->is_stream = names_a_stream(claim->path);
	if (claim->is_stream)
		return true;
	snprintf(claim->journal_path, sizeof claim->journal_path, "%s" PROFMARK_JOURNAL_ENDING,
		 claim->path);
	do {
		claim->journal = held_file_of(
			guest_open(claim->journal_path, O_RDWR | O_CREAT | O_NOFOLLOW));
		/* One that we may not open is another user's, whose process may be running. */
		if (!claim->journal.is_known)
			return !journal_name_exists(claim);
		attempt = lock_journal(claim);
		if (attempt != NAME_IS_OURS)
			held_file_close(&claim->journal);
	} while (attempt == NAME_WAS_JUST_FREED);
	if (attempt != NAME_IS_OURS)
		return false;
	/* A process that the host started may have come and gone before the host's first call. */
	if (is_file_of_this_run(claim->path, claim->self)) {
		claim_give_up(claim);
		return false;
	}
	return true;
}

/* Processes in different containers may have the same PID, so a count may have to follow it. */
static void take_path_with_pid(struct claim *claim)
{
	char *ending = claim->path + strnlen(claim->path, PATH_MAX);

	claim->is_second = true;
	snprintf(ending, ENDING_BYTES, ".%ld", (long)getpid());
	for (unsigned count = 2; !try_path(claim); count++)
		snprintf(ending, ENDING_BYTES, ".%ld.%u", (long)getpid(), count);
}

/* No file can be made beside a name such as /dev/stdout, and the events must not vanish. */
static void take_second_path(struct claim *claim)
{
	take_path_with_pid(claim);
	if (claim->journal.is_known)
		return;
	find_path(claim->path, PATH_MAX, DEFAULT_NAME);
	take_path_with_pid(claim);
}

/* They are wherever take_second_path() may have put them. */
static void find_neighbours(struct claim *claim)
{
	/* Not on the stack, which may be a small thread's. The library's lock guards it. */
	static char default_path[PATH_MAX];

	find_path(default_path, sizeof default_path, DEFAULT_NAME);
	neighbours_add(&claim->neighbours, claim->path, claim->self);
	if (strcmp(claim->path, default_path) != 0)
		neighbours_add(&claim->neighbours, default_path, claim->self);
}

void claim_take(struct claim *claim, const struct self *self)
{
	claim->self = self;
	find_path(claim->path, PATH_MAX, wanted_name());

	const bool wants_no_file = strcmp(claim->path, "/dev/null") == 0;

	if (wants_no_file)
		claim->is_stream = true;
	else if (!self->is_forked_child && try_path(claim))
		find_neighbours(claim);
	else
		take_second_path(claim);
}

void claim_check(struct claim *claim)
{
	const bool name_is_anothers = claim->journal.is_known && !journal_has_its_name(claim) &&
				      journal_name_exists(claim);

	if (name_is_anothers)
		take_path_with_pid(claim);
}

void claim_give_up(struct claim *claim)
{
	if (journal_has_its_name(claim))
		unlink(claim->journal_path);
	held_file_close(&claim->journal);
}
