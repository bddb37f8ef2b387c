/*
 * The journal's files. This runs inside someone else's program, the host, so whatever goes wrong
 * must not signal it, block it or write into a file of its own.
 */
#include "journal.h"

#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

enum {
	TEMPORARY_NAME_BYTES = PATH_MAX + 32, /* with room for the PID and ".tmp" */
	NEW_FILE_MODE = 0666
};

static void discard_pending(const sigset_t *signals)
{
	const struct timespec no_wait = { 0 };

	while (sigtimedwait(signals, NULL, &no_wait) > 0)
		continue;
}

/* A file size limit or a closed pipe must fail our write, not signal or cancel the host program. */
static bool shielded(bool (*work)(struct journal *journal), struct journal *journal)
{
	static const int fatal[] = { SIGPIPE, SIGXFSZ };
	sigset_t before;
	sigset_t ours; /* the signals that we block, and the host had not */
	int cancel_state;

	pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &cancel_state);
	pthread_sigmask(SIG_BLOCK, NULL, &before);
	sigemptyset(&ours);
	for (size_t i = 0; i < sizeof fatal / sizeof *fatal; i++)
		if (!sigismember(&before, fatal[i]))
			sigaddset(&ours, fatal[i]);
	pthread_sigmask(SIG_BLOCK, &ours, NULL);

	const bool done = work(journal);

	/* A failed write may have left a signal pending, which must go before it is unblocked. */
	if (!done)
		discard_pending(&ours);
	pthread_sigmask(SIG_SETMASK, &before, NULL);
	pthread_setcancelstate(cancel_state, NULL);
	return done;
}

static bool starts_with(const char *text, const char *prefix)
{
	return strncmp(text, prefix, strlen(prefix)) == 0;
}

/* Whether the path is one like /dev/stdout, which may lead to the host's log: never empty that. */
static bool names_a_stream(const struct journal *journal)
{
	return starts_with(journal->path, "/dev/") && !starts_with(journal->path, "/dev/shm/");
}

void journal_discard_old_file(const struct journal *journal)
{
	if (names_a_stream(journal))
		return;
	/* This fails harmlessly where there is no file, but the compiler insists on a check. */
	if (truncate(journal->path, 0) != 0)
		return;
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

static int open_directly(const struct journal *journal)
{
	/* With O_NONBLOCK, opening a FIFO that has no reader fails rather than hangs. */
	int flags = O_WRONLY | O_NONBLOCK | O_NOCTTY | O_CLOEXEC;

	if (!names_a_stream(journal))
		flags |= O_CREAT | O_TRUNC;

	const int fd = above_standard_streams(open(journal->path, flags, NEW_FILE_MODE));

	/* This also clears O_NONBLOCK, so that writes wait for a slow reader. */
	if (fd >= 0)
		fcntl(fd, F_SETFL, O_APPEND);
	return fd;
}

/* Creates a file whose name starts with `beside`, and puts that name into `name`. */
static int open_temporary(const char *beside, char *name, size_t size)
{
	snprintf(name, size, "%s.%ld.tmp", beside, (long)getpid());
	return above_standard_streams(
		open(name, O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, NEW_FILE_MODE));
}

bool journal_owns_spill(const struct journal *journal)
{
	struct stat status;

	if (fstat(journal->spill_fd, &status) != 0)
		return false;
	return status.st_ino == journal->spill_inode && status.st_nlink == 0;
}

/* The file loses its name at once, so that it goes away however the program ends. */
static bool open_spill(struct journal *journal)
{
	const char *beside = names_a_stream(journal) ? P_tmpdir "/profmark" : journal->path;
	char name[TEMPORARY_NAME_BYTES];
	struct stat status;

	journal->spill_fd = open_temporary(beside, name, sizeof name);
	if (journal->spill_fd < 0 || unlink(name) != 0 || fstat(journal->spill_fd, &status) != 0)
		return false;
	journal->spill_inode = status.st_ino;
	return true;
}

static bool spill(struct journal *journal)
{
	const size_t size = journal->buffered * sizeof(struct record);
	const off_t offset = (off_t)(journal->spilled * sizeof(struct record));
	const bool is_open = journal->spilled ? journal_owns_spill(journal) : open_spill(journal);

	if (!is_open)
		return false;
	if (pwrite(journal->spill_fd, journal->buffer, size, offset) != (ssize_t)size)
		return false;
	journal->spilled += journal->buffered;
	journal->buffered = 0;
	return true;
}

void journal_spill(struct journal *journal)
{
	journal->cannot_spill = !shielded(spill, journal);
}

/* Closes the descriptor. It may be -1, from an open() that failed. */
static bool print_to(int fd, const struct journal *journal)
{
	if (fd < 0)
		return false;

	FILE *file = fdopen(fd, "w");

	if (!file) {
		close(fd);
		return false;
	}

	const bool printed = journal_print(file, journal) && !ferror(file);
	const bool closed = fclose(file) == 0;

	return printed && closed;
}

/* By way of a temporary file, so that a kill in mid-write leaves the last flush whole. */
static bool replace_file(const struct journal *journal)
{
	char temporary[TEMPORARY_NAME_BYTES];
	const int fd = open_temporary(journal->path, temporary, sizeof temporary);

	if (print_to(fd, journal) && rename(temporary, journal->path) == 0)
		return true;
	unlink(temporary);
	return false;
}

static bool write_file(struct journal *journal)
{
	struct stat status;

	if (journal->spilled && !journal_owns_spill(journal))
		journal->lost_data = true;
	/* A link, a pipe or a device is to be written through, not replaced. */
	if (lstat(journal->path, &status) == 0 && !S_ISREG(status.st_mode))
		return print_to(open_directly(journal), journal);
	return replace_file(journal);
}

bool journal_write(struct journal *journal)
{
	return shielded(write_file, journal);
}
