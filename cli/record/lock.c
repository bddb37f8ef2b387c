/* The lock is on a file, since one on the folder itself would not reach other hosts over NFS. */
#include "record/lock.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include "record/disk.h"
#include "record/say.h"

#define LOCK_NAME ".prof-report-lock"

enum {
	LOWEST_DESCRIPTOR = 30 /* clear of those that scripts redirect by number */
};

static int open_for_heirs(const char *path)
{
	const int fd = open(path, O_RDWR | O_CREAT | O_NOFOLLOW, DEFFILEMODE);
	const int higher = fd < 0 ? -1 : fcntl(fd, F_DUPFD, LOWEST_DESCRIPTOR);

	if (higher < 0)
		return fd;
	close(fd);
	return higher;
}

static bool still_has_name(int fd, const char *path)
{
	struct stat opened, named;

	return fstat(fd, &opened) == 0 && lstat(path, &named) == 0 &&
	       is_same_inode(&opened, &named);
}

static bool refuse_lock(struct cli *cli, const char *path)
{
	if (errno != EWOULDBLOCK)
		return refuse_file(cli, path, "locked");
	return refuse(
		&cli->log, PROBLEM_FOLDER_BUSY, at_file(path),
		"another recording is under way in this folder, or the command of one that was "
		"killed is still running");
}

bool lock_take(struct cli *cli, const char *folder, struct lock *lock)
{
	const char *path = path_in(cli->pool, folder, LOCK_NAME);

	*lock = (struct lock){ 0 };
	if (access(folder, W_OK) != 0)
		return true;
	while (!lock->path) {
		const int fd = open_for_heirs(path);

		if (fd < 0)
			return refuse_lock(cli, path);
		if (flock(fd, LOCK_EX | LOCK_NB) != 0) {
			refuse_lock(cli, path);
			close(fd);
			return false;
		}
		/* Its last holder may have removed the file between those two calls. */
		if (still_has_name(fd, path))
			*lock = (struct lock){ path, fd };
		else
			close(fd);
	}
	return true;
}

void lock_release(struct lock *lock)
{
	if (!lock->path)
		return;
	if (still_has_name(lock->fd, lock->path))
		unlink(lock->path);
	close(lock->fd);
	lock->path = NULL;
}
