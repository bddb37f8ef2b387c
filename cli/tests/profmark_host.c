/* A host program for the tests of libprofmark. Its arguments name the jobs to do, in order. */
#include <errno.h>
#include <inttypes.h>
#include <pthread.h>
#include <signal.h>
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
	CROWD = 300,    /* more threads than the library has lanes */
	FLUSHES = 1000, /* whose labels outgrow the room that the first flush left */
	SMALL_STACK_BYTES = 1 << 20,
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

static void *mark_in_crowd(void *all_started)
{
	prof_mark("arrived");
	pthread_barrier_wait(all_started);
	for (unsigned i = 0; i < CROWD; i++)
		prof_mark("in the crowd");
	return NULL;
}

/* Twice, so that the second crowd takes over the lanes of the first. */
static void use_crowds(void)
{
	pthread_t threads[CROWD];
	pthread_barrier_t all_started;
	pthread_attr_t small_stack;

	pthread_barrier_init(&all_started, NULL, CROWD);
	pthread_attr_init(&small_stack);
	pthread_attr_setstacksize(&small_stack, SMALL_STACK_BYTES);
	for (unsigned crowd = 0; crowd < 2; crowd++) {
		for (unsigned i = 0; i < CROWD; i++)
			if (pthread_create(&threads[i], &small_stack, mark_in_crowd, &all_started))
				abort();
		for (unsigned i = 0; i < CROWD; i++)
			pthread_join(threads[i], NULL);
	}
}

static void *work_beside(void *unused)
{
	prof_range_start(2, "beside", NULL);
	usleep(US_PER_MS);
	prof_range_end(2);
	prof_range_start(3, "handed over", NULL);
	return unused;
}

/* Another thread's ranges lie wholly inside this one's, which ends the last of them. */
static void wait_for_a_thread(void)
{
	pthread_t thread;

	prof_range_start(1, "waiting", NULL);
	pthread_create(&thread, NULL, work_beside, NULL);
	pthread_join(thread, NULL);
	prof_range_end(3);
	prof_range_end(1);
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

static void flush(void)
{
	if (prof_flush())
		abort();
}

static void fail_to_flush(void)
{
	if (prof_flush() != -1)
		abort();
}

static void flush_new_labels(void)
{
	char label[LABEL_SIZE];

	for (unsigned i = 0; i < FLUSHES; i++) {
		snprintf(label, sizeof label, "the label of flush %u", i);
		prof_mark(label);
		flush();
	}
}

static void mark_once(void)
{
	prof_mark("once");
}

static void mark_at_chosen_times(void)
{
	xrtUEMarkTimeNs(UINT64_C(5) * NS_PER_SECOND + 1, "later");
	xrtUEMarkTimeNs(NS_PER_MS, "sooner");
}

static void mark_beyond_the_clock(void)
{
	xrtUEMarkTimeNs(UINT64_MAX, "never");
}

/* Says so on standard output, and goes on when a line or the end of standard input comes. */
static void pause_for_the_test(void)
{
	puts("paused");
	fflush(stdout);
	getchar();
}

static void be_killed(void)
{
	raise(SIGKILL);
}

/* Those that are still to be done, up to a NULL. */
static char **next_job;

/* A child does the jobs up to the matching "parent", and the parent waits for it and goes on there.
 */
static void hand_jobs_to_child(void)
{
	if (!fork())
		return;
	wait(NULL);
	for (int depth = 1; depth && *next_job; next_job++)
		depth += !strcmp(*next_job, "child") - !strcmp(*next_job, "parent");
}

/* The parent exits, and only then does a child do the remaining jobs. */
static void leave_jobs_to_orphan(void)
{
	const pid_t parent = getpid();

	if (fork())
		exit(0);
	while (getppid() == parent)
		usleep(US_PER_MS);
}

static void exit_normally(void)
{
	exit(0);
}

static void exit_at_once(void)
{
	_exit(0);
}

static void finish_and_exit_at_once(void)
{
	prof_exit(0);
}

/* The word "exec" stands in for the program's name. */
static void exec_for_the_rest(void)
{
	execv("/proc/self/exe", next_job - 1);
	abort();
}

static const struct {
	const char *name;
	void (*run)(void);
} jobs[] = {
	{ "threads", use_threads },
	{ "crowds", use_crowds },
	{ "wait", wait_for_a_thread },
	{ "launches", launch_in_ranges },
	{ "fork", fork_and_wander },
	{ "labels", use_many_labels },
	{ "no-output", print_with_no_output },
	{ "close-all", close_all_in_mid_run },
	{ "reopen", reopen_in_child },
	{ "once", mark_once },
	{ "often", mark_often },
	{ "chosen-times", mark_at_chosen_times },
	{ "beyond-the-clock", mark_beyond_the_clock },
	{ "flush", flush },
	{ "failing-flush", fail_to_flush },
	{ "flush-labels", flush_new_labels },
	{ "pause", pause_for_the_test },
	{ "kill", be_killed },
	{ "child", hand_jobs_to_child },
	{ "orphan", leave_jobs_to_orphan },
	{ "parent", exit_normally },
	{ "_exit", exit_at_once },
	{ "prof_exit", finish_and_exit_at_once },
	{ "exec", exec_for_the_rest },
};

static void run_job(const char *name)
{
	for (size_t i = 0; i < sizeof jobs / sizeof *jobs; i++)
		if (!strcmp(jobs[i].name, name)) {
			jobs[i].run();
			return;
		}
	abort();
}

int main(int count, char **words)
{
	for (next_job = words + 1; next_job < words + count;)
		run_job(*next_job++);
	return 0;
}
