/* libprofmark's entry points, the one lock that they share, and what happens at fork and exit. */
#include "profmark.h"

#include <errno.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#include "journal.h"
#include "open_ranges.h"
#include "string_table.h"

enum {
	NS_PER_SECOND = 1000000000,
	EXIT_WAIT_SECONDS = 2,

	/*
	 * How full the string table may get with each kind of string. Tooltips often differ from
	 * call to call, and must leave room for the labels, by which time is added up.
	 */
	MOST_PCT_FOR_LABELS = 100,
	MOST_PCT_FOR_TOOLTIPS = 50
};

/* All static, so that a call never allocates; only the pages that get used cost memory. */
static struct {
	bool started; /* this process has recorded an event */
	struct journal journal;
	struct open_ranges open_ranges;
} state;

static pthread_mutex_t lock = PTHREAD_ADAPTIVE_MUTEX_INITIALIZER_NP;
static bool is_forked_child;

static uint64_t now_ns(void)
{
	struct timespec time;

	clock_gettime(CLOCK_MONOTONIC_RAW, &time);
	return (uint64_t)time.tv_sec * NS_PER_SECOND + (uint64_t)time.tv_nsec;
}

/* The folder is fixed now, as the host may change it later. A forked child gets its own file. */
static void choose_path(char *path, size_t size)
{
	const char *name = secure_getenv("PROFMARK_FILE");
	size_t used = 0;

	if (!name || !*name)
		name = "user_events.csv";
	if (name[0] != '/' && getcwd(path, size - 1)) {
		used = strlen(path);
		path[used++] = '/';
	}
	if (is_forked_child)
		snprintf(path + used, size - used, "%s.%ld", name, (long)getpid());
	else
		snprintf(path + used, size - used, "%s", name);
}

static void start(void)
{
	/* What a child has inherited is for its parent to write. */
	if (is_forked_child) {
		/* The child may have closed that descriptor, and opened a file of its own on it. */
		if (state.journal.spilled && journal_owns_spill(&state.journal))
			close(state.journal.spill_fd);
		memset(&state, 0, sizeof state);
	}
	state.started = true;
	choose_path(state.journal.path, sizeof state.journal.path);
	journal_discard_old_file(&state.journal);
	state.journal.origin_ns = now_ns();
}

static uint32_t label_id(const char *label)
{
	const uint32_t id = string_table_id(&state.journal.strings, label, MOST_PCT_FOR_LABELS);

	if (id)
		return id;
	state.journal.lost_data = true;
	return LOSS_LABEL_ID;
}

/* 0 if there is no room for it, which is no loss of data. */
static uint32_t tooltip_id(const char *tooltip)
{
	return string_table_id(&state.journal.strings, tooltip, MOST_PCT_FOR_TOOLTIPS);
}

/* The caller holds the lock, and has made sure that the buffer has room. */
static void append(enum record_kind kind, unsigned id, const char *label, const char *tooltip)
{
	struct journal *journal = &state.journal;
	struct record *record = &journal->buffer[journal->buffered++];

	*record = (struct record){ .kind = kind };
	if (label)
		record->label = label_id(label);
	if (tooltip)
		record->tooltip = tooltip_id(tooltip);
	if (kind == RECORD_START) {
		const uint64_t event_id = journal->spilled + journal->buffered;

		if (!open_ranges_put(&state.open_ranges, id, event_id))
			journal->lost_data = true;
	} else if (kind == RECORD_END) {
		record->start_id = open_ranges_take(&state.open_ranges, id);
	}
	/* Under the lock, so that the events are in order of time. */
	record->ns = now_ns() - journal->origin_ns;
}

static void record_event(enum record_kind kind, unsigned id, const char *label, const char *tooltip)
{
	struct journal *journal = &state.journal;
	const int callers_errno = errno;

	pthread_mutex_lock(&lock);
	if (!state.started)
		start();
	if (journal->buffered < BUFFERED_EVENTS)
		append(kind, id, label, tooltip);
	else
		journal->lost_data = true;
	if (journal->buffered == BUFFERED_EVENTS && !journal->cannot_spill)
		journal_spill(journal);
	pthread_mutex_unlock(&lock);
	errno = callers_errno;
}

void prof_range_start(unsigned id, const char *label, const char *tooltip)
{
	record_event(RECORD_START, id, label ? label : "", tooltip ? tooltip : "");
}

void prof_range_end(unsigned id)
{
	record_event(RECORD_END, id, NULL, NULL);
}

void prof_mark(const char *label)
{
	record_event(RECORD_MARK, 0, label, NULL);
}

int prof_flush(void)
{
	const int callers_errno = errno;

	pthread_mutex_lock(&lock);

	const bool written = !state.started || journal_write(&state.journal);

	pthread_mutex_unlock(&lock);
	errno = callers_errno;
	return written ? 0 : -1;
}

/* The lock is held across fork(), so that the child never inherits it from another thread. */
static void before_fork(void)
{
	pthread_mutex_lock(&lock);
}

static void after_fork_in_parent(void)
{
	pthread_mutex_unlock(&lock);
}

static void after_fork_in_child(void)
{
	is_forked_child = true;
	state.started = false;
	pthread_mutex_unlock(&lock);
}

__attribute__((constructor)) static void watch_forks(void)
{
	pthread_atfork(before_fork, after_fork_in_parent, after_fork_in_child);
}

/*
 * This runs after atexit() handlers and C++ destructors, which may still end ranges. A signal
 * handler that calls exit() may have interrupted a call that holds the lock, so the wait for the
 * lock has a deadline.
 */
__attribute__((destructor)) static void write_at_exit(void)
{
	struct timespec deadline;

	clock_gettime(CLOCK_REALTIME, &deadline);
	deadline.tv_sec += EXIT_WAIT_SECONDS;
	if (pthread_mutex_timedlock(&lock, &deadline) != 0)
		return;
	if (state.started)
		journal_write(&state.journal);
	pthread_mutex_unlock(&lock);
}
