/*
 * A journal is always made anew, with O_EXCL, so two processes never share one. The lock only tells
 * a running process's journal from a killed one's. On a file system without locks, all count as
 * running, and none is replaced.
 */
#include "name_lock.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

#include "format.h"

static void name_the_journal(struct name_lock *lock)
{
	snprintf(lock->journal_path, sizeof lock->journal_path, "%s" PROFMARK_JOURNAL_ENDING,
		 lock->path);
}

static bool still_has_name(const struct held_file *file, const char *path)
{
	struct stat status;

	return lstat(path, &status) == 0 && held_file_is(file, &status);
}

/* It is not emptied: a process on a machine that our lock does not reach would then get SIGBUS. */
static void delete_if_unlocked(const char *path)
{
	struct held_file old = held_file_of(guest_open(path, O_RDWR | O_NOFOLLOW | O_NONBLOCK));

	if (old.is_known && flock(old.fd, LOCK_EX | LOCK_NB) == 0 && still_has_name(&old, path))
		unlink(path);
	held_file_close(&old);
}

/* 0 or an errno, which is EEXIST if the name is taken. */
static int make_journal(struct name_lock *lock)
{
	const int fd = guest_open(lock->journal_path, O_RDWR | O_CREAT | O_EXCL);

	if (fd < 0)
		return errno;

	struct held_file journal = held_file_of(fd);
	const bool is_locked_by_another = flock(fd, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK;

	/* Until it was locked, another process could take it for a killed one's. */
	if (is_locked_by_another || !still_has_name(&journal, lock->journal_path)) {
		close(fd);
		return EEXIST;
	}
	/* The lock must outlive exec(), or the next program would replace the events so far. */
	fcntl(fd, F_SETFD, 0);
	lock->journal = journal;
	return 0;
}

static int make_both_files(struct name_lock *lock)
{
	const int fd = guest_open(lock->path, O_WRONLY | O_CREAT | O_EXCL);

	if (fd < 0)
		return errno;
	close(fd);
	name_the_journal(lock);

	const int error = make_journal(lock);

	if (error)
		unlink(lock->path);
	return error;
}

/* Processes in different containers may have the same PID, and exec() keeps it. */
int name_lock_with_pid(struct name_lock *lock)
{
	char *ending = lock->path + strnlen(lock->path, PATH_MAX);

	snprintf(ending, ENDING_BYTES, ".%ld", (long)getpid());

	int error = make_both_files(lock);

	for (unsigned count = 2; error == EEXIST; count++) {
		snprintf(ending, ENDING_BYTES, ".%ld.%u", (long)getpid(), count);
		error = make_both_files(lock);
	}
	return error;
}

int name_lock_new(struct name_lock *lock)
{
	const int error = make_both_files(lock);

	return error == EEXIST ? name_lock_with_pid(lock) : error;
}

int name_lock_replace(struct name_lock *lock)
{
	struct stat status;

	name_the_journal(lock);
	delete_if_unlocked(lock->journal_path);

	const int error = make_journal(lock);

	if (error == EEXIST)
		return name_lock_with_pid(lock);

	/*
	 * An earlier run's file must not be taken for this run's, even if we can write none. But a
	 * link that we cannot lock, such as /proc/self/fd/1, may lead to the host's log.
	 */
	const bool may_empty =
		!error || (lstat(lock->path, &status) == 0 && S_ISREG(status.st_mode));

	if (may_empty)
		(void)!truncate(lock->path, 0);
	return error;
}

void name_lock_check(struct name_lock *lock)
{
	struct stat status;

	if (lstat(lock->journal_path, &status) == 0 && !held_file_is(&lock->journal, &status))
		name_lock_with_pid(lock);
}

void name_lock_release(struct name_lock *lock)
{
	if (still_has_name(&lock->journal, lock->journal_path))
		unlink(lock->journal_path);
	held_file_close(&lock->journal);
}
