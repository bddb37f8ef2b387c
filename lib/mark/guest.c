/* The precautions of guest.h, around signals, cancellation and descriptors. */
#include "guest.h"

#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <stdio.h>
#include <sys/mman.h>
#include <time.h>
#include <unistd.h>

enum {
	NEW_FILE_MODE = 0666
};

void shield_raise(struct shield *shield)
{
	static const int fatal[] = { SIGPIPE, SIGXFSZ };

	shield->hosts_errno = errno;
	pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &shield->cancel_state);
	pthread_sigmask(SIG_BLOCK, NULL, &shield->before);
	sigemptyset(&shield->ours);
	for (size_t i = 0; i < sizeof fatal / sizeof *fatal; i++)
		if (!sigismember(&shield->before, fatal[i]))
			sigaddset(&shield->ours, fatal[i]);
	pthread_sigmask(SIG_BLOCK, &shield->ours, NULL);
}

void shield_lower(const struct shield *shield, bool write_may_have_failed)
{
	const struct timespec no_wait = { 0 };

	/* A failed write may have left a signal pending, which must go before it is unblocked. */
	while (write_may_have_failed && sigtimedwait(&shield->ours, NULL, &no_wait) > 0)
		continue;
	pthread_sigmask(SIG_SETMASK, &shield->before, NULL);
	pthread_setcancelstate(shield->cancel_state, NULL);
	errno = shield->hosts_errno;
}

/* If the host has closed its standard output, what it prints must not land in our file. */
static int above_standard_streams(int fd)
{
	if (fd < 0 || fd > STDERR_FILENO)
		return fd;

	const int moved = fcntl(fd, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);

	close(fd);
	return moved;
}

int guest_open(const char *path, int flags)
{
	return above_standard_streams(open(path, flags | O_CLOEXEC | O_NOCTTY, NEW_FILE_MODE));
}

int guest_open_unnamed(void)
{
	const int fd = guest_open(P_tmpdir, O_RDWR | O_TMPFILE);

	return fd >= 0 ? fd : above_standard_streams(memfd_create("profmark", MFD_CLOEXEC));
}

struct held_file held_file_of(int fd)
{
	struct stat status;

	if (fstat(fd, &status) != 0)
		return (struct held_file){ .is_known = false };
	return (struct held_file){ true, fd, status.st_dev, status.st_ino };
}

bool held_file_is(const struct held_file *file, const struct stat *status)
{
	return file->is_known && status->st_dev == file->device && status->st_ino == file->inode;
}

bool held_file_is_open(const struct held_file *file)
{
	struct stat status;

	return fstat(file->fd, &status) == 0 && held_file_is(file, &status);
}

void held_file_close(struct held_file *file)
{
	if (held_file_is_open(file))
		close(file->fd);
	file->is_known = false;
}
