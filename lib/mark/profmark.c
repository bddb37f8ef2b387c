#include "profmark.h"

#include <errno.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#include "journal.h"

struct open_range {
	unsigned id;
	uint32_t next; /* in its bucket, or in the free list */
	uint64_t start_id;
};

/* All static, so that a call never allocates; only the pages that get used cost memory. */
static struct {
	bool started;
	struct journal journal;
	uint32_t string_slots[2 * MOST_STRINGS];
	uint32_t range_buckets[MOST_OPEN_RANGES];
	struct open_range ranges[MOST_OPEN_RANGES + 1]; /* from 1 */
	uint32_t ranges_used, free_range;
} state;

static pthread_mutex_t lock = PTHREAD_ADAPTIVE_MUTEX_INITIALIZER_NP;
static bool forked;

static uint64_t now_ns(void)
{
	struct timespec time;

	clock_gettime(CLOCK_MONOTONIC_RAW, &time);
	return (uint64_t)time.tv_sec * 1000000000 + (uint64_t)time.tv_nsec;
}

/* The folder is fixed now, in case the host changes it later. A forked child has a file of its own.
 */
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
	if (forked)
		snprintf(path + used, size - used, "%s.%ld", name, (long)getpid());
	else
		snprintf(path + used, size - used, "%s", name);
}

static void start(void)
{
	if (forked) {
		if (state.journal.spilled)
			close(state.journal.spill_fd);
		memset(&state, 0, sizeof state);
	}
	state.started = true;
	choose_path(state.journal.path, sizeof state.journal.path);
	journal_discard_old_file(&state.journal);
	state.journal.origin_ns = now_ns();
}

static uint32_t hash_of(const char *text, size_t size)
{
	const uint64_t odd = 0x9e3779b97f4a7c15;
	uint64_t hash = size, word;

	for (; size >= sizeof word; text += sizeof word, size -= sizeof word) {
		memcpy(&word, text, sizeof word);
		hash = (hash ^ hash >> 32 ^ word) * odd;
	}
	for (word = 0; size; size--)
		word = word << 8 | (unsigned char)*text++;
	hash = (hash ^ hash >> 32 ^ word) * odd;
	return (uint32_t)((hash ^ hash >> 32) * odd >> 32);
}

/* 0 if the string is new, and the tables are full beyond this share of their size. */
static uint32_t string_id(const char *text, unsigned most_pct)
{
	struct journal *journal = &state.journal;
	const size_t size = strnlen(text, LONGEST_STRING),
		     end = journal->string_ends[journal->string_count];
	uint32_t *slot;

	for (uint32_t i = hash_of(text, size);
	     *(slot = &state.string_slots[i % (2 * MOST_STRINGS)]); i++) {
		const size_t start = journal->string_ends[*slot - 1];

		if (journal->string_ends[*slot] - start == size &&
		    !memcmp(journal->strings + start, text, size))
			return *slot;
	}
	if (journal->string_count >= MOST_STRINGS * most_pct / 100 ||
	    end + size > STRING_BYTES / 100 * most_pct)
		return 0;
	memcpy(journal->strings + end, text, size);
	journal->string_ends[++journal->string_count] = end + size;
	return *slot = journal->string_count;
}

static uint32_t label_id(const char *label)
{
	const uint32_t id = string_id(label, 100);

	state.journal.lost_data |= !id;
	return id ? id : MOST_STRINGS + 1;
}

/* Tooltips often differ from call to call, and must leave room for the labels that are measured. */
static uint32_t tooltip_id(const char *tooltip)
{
	return string_id(tooltip, 50);
}

/* The link that leads to the open range with this id, or the empty one at the end of its bucket. */
static uint32_t *link_to(unsigned id)
{
	uint32_t *link = &state.range_buckets[(id * UINT32_C(0x9e3779b9) >> 16) % MOST_OPEN_RANGES];

	while (*link && state.ranges[*link].id != id)
		link = &state.ranges[*link].next;
	return link;
}

static void remember_start(unsigned id, uint64_t start_id)
{
	uint32_t *link = link_to(id);

	if (!*link) {
		if (state.free_range) {
			*link = state.free_range;
			state.free_range = state.ranges[*link].next;
		} else if (state.ranges_used < MOST_OPEN_RANGES) {
			*link = ++state.ranges_used;
		} else {
			state.journal.lost_data = true;
			return;
		}
		state.ranges[*link] = (struct open_range){ .id = id };
	}
	state.ranges[*link].start_id = start_id;
}

/* 0 if no range with this id is open. */
static uint64_t take_start(unsigned id)
{
	uint32_t *link = link_to(id);
	const uint32_t index = *link;

	if (!index)
		return 0;
	*link = state.ranges[index].next;
	state.ranges[index].next = state.free_range;
	state.free_range = index;
	return state.ranges[index].start_id;
}

static void append(enum record_kind kind, unsigned id, const char *label, const char *tooltip)
{
	struct journal *journal = &state.journal;
	struct record *record = &journal->buffer[journal->buffered++];

	*record = (struct record){ .kind = kind,
				   .label = label ? label_id(label) : 0,
				   .tooltip = tooltip ? tooltip_id(tooltip) : 0 };
	if (kind == RECORD_START)
		remember_start(id, journal->spilled + journal->buffered);
	else if (kind == RECORD_END)
		record->start_id = take_start(id);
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
	forked = true;
	state.started = false;
	pthread_mutex_unlock(&lock);
}

__attribute__((constructor)) static void watch_forks(void)
{
	pthread_atfork(before_fork, after_fork_in_parent, after_fork_in_child);
}

/*
 * This runs after atexit() handlers and C++ destructors, which may still end ranges. A signal
 * handler that calls exit() may have interrupted a call that holds the lock, so it waits only so
 * long.
 */
__attribute__((destructor)) static void write_at_exit(void)
{
	struct timespec deadline;

	clock_gettime(CLOCK_REALTIME, &deadline);
	deadline.tv_sec += 2;
	if (pthread_mutex_timedlock(&lock, &deadline))
		return;
	if (state.started)
		journal_write(&state.journal);
	pthread_mutex_unlock(&lock);
}
