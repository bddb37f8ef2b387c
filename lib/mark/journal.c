#include "journal.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "format.h"

/* A file size limit or a closed pipe must fail our write, not signal or cancel the host program. */
static bool shielded(bool (*work)(struct journal *journal), struct journal *journal)
{
	static const int fatal[] = { SIGPIPE, SIGXFSZ };
	sigset_t ours, before;
	int cancel_state;

	pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &cancel_state);
	pthread_sigmask(SIG_BLOCK, NULL, &before);
	sigemptyset(&ours);
	for (size_t i = 0; i < sizeof fatal / sizeof *fatal; i++)
		if (!sigismember(&before, fatal[i]))
			sigaddset(&ours, fatal[i]);
	pthread_sigmask(SIG_BLOCK, &ours, NULL);

	const bool done = work(journal);

	while (!done && sigtimedwait(&ours, NULL, &(struct timespec){ 0 }) > 0)
		continue;
	pthread_sigmask(SIG_SETMASK, &before, NULL);
	pthread_setcancelstate(cancel_state, NULL);
	return done;
}

/* Such as /dev/stdout, behind which may be the host's own log. */
static bool names_a_stream(const struct journal *journal)
{
	return !strncmp(journal->path, "/dev/", 5) && strncmp(journal->path, "/dev/shm/", 9) != 0;
}

void journal_discard_old_file(struct journal *journal)
{
	/* This fails harmlessly where there is none. */
	if (names_a_stream(journal) || truncate(journal->path, 0))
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

/* Without a reader, opening a FIFO fails rather than hangs. */
static int open_directly(const struct journal *journal)
{
	const int flags = O_WRONLY | O_NONBLOCK | O_NOCTTY | O_CLOEXEC |
			  (names_a_stream(journal) ? 0 : O_CREAT | O_TRUNC);
	const int fd = above_standard_streams(open(journal->path, flags, 0666));

	if (fd >= 0)
		fcntl(fd, F_SETFL, O_APPEND);
	return fd;
}

static int open_temporary(const char *beside, char *name, size_t size)
{
	snprintf(name, size, "%s.%ld.tmp", beside, (long)getpid());
	return above_standard_streams(open(name, O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, 0666));
}

/* The host may have closed every descriptor, and opened a file of its own under our number. */
static bool owns_spill(const struct journal *journal)
{
	struct stat status;

	return !fstat(journal->spill_fd, &status) && status.st_ino == journal->spill_inode &&
	       !status.st_nlink;
}

static bool open_spill(struct journal *journal)
{
	char name[PATH_MAX + 32];
	struct stat status;

	journal->spill_fd = open_temporary(
		names_a_stream(journal) ? P_tmpdir "/profmark" : journal->path, name, sizeof name);
	if (journal->spill_fd < 0 || unlink(name) || fstat(journal->spill_fd, &status))
		return false;
	journal->spill_inode = status.st_ino;
	return true;
}

static bool spill(struct journal *journal)
{
	const size_t size = journal->buffered * sizeof(struct record);

	if (!(journal->spilled ? owns_spill(journal) : open_spill(journal)) ||
	    pwrite(journal->spill_fd, journal->buffer, size,
		   (off_t)(journal->spilled * sizeof(struct record))) != (ssize_t)size)
		return false;
	journal->spilled += journal->buffered;
	journal->buffered = 0;
	return true;
}

void journal_spill(struct journal *journal)
{
	journal->cannot_spill = !shielded(spill, journal);
}

static void print_header(FILE *file, const struct journal *journal)
{
	const time_t now = time(NULL);
	char date[32] = "";
	struct tm parts;

	if (localtime_r(&now, &parts))
		strftime(date, sizeof date, "%Y-%m-%d %H:%M:%S", &parts);
	fprintf(file,
		"HEADER\nVTF File Version,1.1\nVTF File Type,0\nPID,%ld\nGenerated on,%s\n"
		"Resolution,ms\nMin Resolution,ns\nTrace Version,1.1\nTraceID,%ld\n",
		(long)getpid(), date, (long)getpid());
	fprintf(file,
		PROFMARK_CLOCK_KEY "," PROFMARK_CLOCK "\n" PROFMARK_ORIGIN_KEY ",%" PRIu64 "\n\n",
		journal->origin_ns);
	fputs("STRUCTURE\nGroup_Start,User and Internal Events\n"
	      "Dynamic_Row,1,General,Ranges and marks of the host program\n"
	      "Group_End,User and Internal Events\n\n",
	      file);
}

/* The format has no escapes, so a line break in a label has to become a space. */
static void print_strings(FILE *file, const struct journal *journal)
{
	fputs("MAPPING\n", file);
	for (uint32_t id = 1; id <= journal->string_count; id++) {
		fprintf(file, "%" PRIu32 ",", id);
		for (size_t i = journal->string_ends[id - 1]; i < journal->string_ends[id]; i++)
			fputc(journal->strings[i] == '\n' || journal->strings[i] == '\r'
				      ? ' '
				      : journal->strings[i],
			      file);
		fputc('\n', file);
	}
	if (journal->lost_data)
		fprintf(file, "%d," PROFMARK_LOSS_LABEL "\n", MOST_STRINGS + 1);
}

static void print_record(FILE *file, uint64_t id, const struct record *record)
{
	fprintf(file, "%" PRIu64 ",%" PRIu64 ",%" PRIu64 ".%06" PRIu64 ",1,%s", id,
		record->start_id, record->ns / 1000000, record->ns % 1000000,
		record->kind == RECORD_MARK ? "USER_MARKER" : "USER_RANGE");
	if (record->label)
		fprintf(file, ",%" PRIu32, record->label);
	if (record->kind == RECORD_START)
		fprintf(file, ",%" PRIu32, record->tooltip);
	fputc('\n', file);
}

static bool print_events(FILE *file, const struct journal *journal)
{
	struct record block[128] = { { 0 } };
	uint64_t id = 0;

	_Static_assert(BUFFERED_EVENTS % (sizeof block / sizeof *block) == 0,
		       "spills are whole blocks");
	fputs("\nEVENTS\n", file);
	if (!owns_spill(journal))
		id = journal->spilled;
	while (id < journal->spilled) {
		if (pread(journal->spill_fd, block, sizeof block, (off_t)(id * sizeof *block)) !=
		    sizeof block)
			return false;
		for (size_t i = 0; i < sizeof block / sizeof *block; i++)
			print_record(file, ++id, &block[i]);
	}
	for (size_t i = 0; i < journal->buffered; i++)
		print_record(file, ++id, &journal->buffer[i]);
	if (journal->lost_data)
		print_record(
			file, ++id,
			&(struct record){ .ns = journal->buffered
							? journal->buffer[journal->buffered - 1].ns
							: 0,
					  .label = MOST_STRINGS + 1,
					  .kind = RECORD_MARK });
	fputs("\nDEPENDENCIES\n", file);
	return true;
}

static bool print_to(int fd, const struct journal *journal)
{
	FILE *file = fd < 0 ? NULL : fdopen(fd, "w");

	if (!file) {
		if (fd >= 0)
			close(fd);
		return false;
	}
	print_header(file, journal);
	print_strings(file, journal);

	const bool printed = print_events(file, journal) && !ferror(file);

	return !fclose(file) && printed;
}

/* By way of a temporary file, so that a kill in mid-write leaves the last flush whole. */
static bool write_file(struct journal *journal)
{
	char temporary[PATH_MAX + 32];
	struct stat status;

	journal->lost_data |= journal->spilled && !owns_spill(journal);
	if (!lstat(journal->path, &status) && !S_ISREG(status.st_mode))
		return print_to(open_directly(journal), journal);
	if (print_to(open_temporary(journal->path, temporary, sizeof temporary), journal) &&
	    !rename(temporary, journal->path))
		return true;
	unlink(temporary);
	return false;
}

bool journal_write(struct journal *journal)
{
	return shielded(write_file, journal);
}
