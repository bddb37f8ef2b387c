/* A host program for the tests of libprofmark. Its argument says what to do. */
#include <errno.h>
#include <inttypes.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "profmark_xrt.h"

enum {
	THREADS = 4,
	ROUNDS = 10000,
	MANY_LABELS = 100000,
	LABEL_SIZE = 32,
	HIGHEST_DESCRIPTOR = 99 /* above any that this program has open */
};

enum {
	US_PER_MS = 1000,
	NS_PER_MS = 1000000,
	NS_PER_SECOND = 1000000000
};

static void *work(void *number)
{
	const unsigned id = *(const unsigned *)number;
	char label[LABEL_SIZE];

	for (unsigned i = 0; i < ROUNDS; i++) {
		snprintf(label, sizeof label, "worker %u", id);
		prof_range_start(id, label, NULL);
		/* The library must have made its own copy. */
		memset(label, 'x', sizeof label - 1);
		prof_range_end(id);
		if (i == ROUNDS / 2)
			prof_flush();
	}
	return NULL;
}

static void use_threads(void)
{
	pthread_t threads[THREADS];
	unsigned ids[THREADS];

	for (unsigned i = 0; i < THREADS; i++) {
		ids[i] = i;
		pthread_create(&threads[i], NULL, work, &ids[i]);
	}
	for (unsigned i = 0; i < THREADS; i++)
		pthread_join(threads[i], NULL);
}

static uint64_t now_ns(void)
{
	struct timespec time;

	clock_gettime(CLOCK_MONOTONIC_RAW, &time);
	return (uint64_t)time.tv_sec * NS_PER_SECOND + (uint64_t)time.tv_nsec;
}

/* Prints a row of profile.mon for a launch of one millisecond, as the runtime would. */
static void launch(void)
{
	usleep(US_PER_MS);
	printf("0,1,k,%" PRIu64 ",%" PRIu64 ",0\n", now_ns(), now_ns() + NS_PER_MS);
	usleep(US_PER_MS);
}

/* Two of four launches lie in a range. Then come missing labels, and one id used twice over. */
static void launch_in_ranges(void)
{
	launch();
	xrtURStart(1, "two, \"quoted\"\nlines", "tip");
	launch();
	launch();
	xrtUREnd(1);
	launch();
	xrtUEMark(NULL);
	xrtURStart(2, NULL, NULL);
	xrtURStart(2, "again", NULL);
	xrtUREnd(2);
	xrtUREnd(2);
}

/* Has a child mark and exit, and then leaves the folder in which it started. */
static void fork_and_wander(void)
{
	prof_mark("parent");
	if (!fork()) {
		prof_mark("child");
		exit(0);
	}
	wait(NULL);
	if (chdir("/"))
		abort();
}

/* Also checks that a mark leaves errno alone. */
static void use_many_labels(void)
{
	char label[LABEL_SIZE];

	for (unsigned i = 0; i < MANY_LABELS; i++) {
		snprintf(label, sizeof label, "%u", i);
		errno = EDOM;
		prof_mark(label);
		if (errno != EDOM)
			abort();
	}
}

static void close_descriptors(int first, int last)
{
	for (int fd = first; fd <= last; fd++)
		close(fd);
}

static void mark_often(void)
{
	for (unsigned i = 0; i < 2 * ROUNDS; i++)
		prof_mark("tick");
}

/* The next file that the library opens could get standard output's descriptor. */
static void print_with_no_output(void)
{
	close_descriptors(STDOUT_FILENO, STDOUT_FILENO);
	mark_often();
	puts("this must not land among the events");
	fflush(stdout);
}

static void close_all_in_mid_run(void)
{
	mark_often();
	close_descriptors(STDERR_FILENO + 1, HIGHEST_DESCRIPTOR);
	prof_mark("after");
}

/* As a daemon does. The child's log gets the descriptor that the library had in the parent. */
static void reopen_in_child(void)
{
	mark_often();
	if (!fork()) {
		close_descriptors(STDERR_FILENO + 1, HIGHEST_DESCRIPTOR);

		FILE *log = fopen("child.log", "w");

		prof_mark("child");
		fputs("still open\n", log);
		exit(fclose(log));
	}
	wait(NULL);
}

int main(int count, char **words)
{
	const char *job = count > 1 ? words[1] : "";

	if (!strcmp(job, "threads"))
		use_threads();
	else if (!strcmp(job, "launches"))
		launch_in_ranges();
	else if (!strcmp(job, "fork"))
		fork_and_wander();
	else if (!strcmp(job, "labels"))
		use_many_labels();
	else if (!strcmp(job, "no-output"))
		print_with_no_output();
	else if (!strcmp(job, "close-all"))
		close_all_in_mid_run();
	else if (!strcmp(job, "reopen"))
		reopen_in_child();
	return 0;
}
