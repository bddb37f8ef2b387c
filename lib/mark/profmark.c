/*
 * libprofmark's entry points, and what happens as threads and processes start and end.
 *
 * Each thread writes to a lane of the journal that is its own, so a call takes the lock only for a
 * new string or a new chunk. Threads for which no lane is left share one, under the lock.
 */
#include "profmark.h"

#include <pthread.h>
#include <unistd.h>

#include "csv_file.h"
#include "csv_print.h"
#include "target.h"

enum {
	EXIT_WAIT_SECONDS = 2,
	SHARED_LANE = FIRST_EVENT_LANE,

	/*
	 * How full the string table may get with each kind of string. Tooltips often differ from
	 * call to call, and must leave room for the labels, by which time is added up.
	 */
	MOST_PCT_FOR_LABELS = 100,
	MOST_PCT_FOR_TOOLTIPS = 50
};

enum phase {
	BEFORE_FIRST_EVENT,
	RECORDING,
	DISCARDING, /* as the user asked for */
	REFUSING,   /* as the user has been told */
	AFTER_EXIT
};

/* All static; only the pages that get used cost memory. */
static struct {
	struct recording recording;
	struct csv_file csv;
	enum phase phase;
	bool is_lane_taken[MOST_LANES];
} state;

static _Thread_local struct thread {
	uint32_t number; /* 0 before its first event */
	uint32_t lane;
	bool has_no_file;
} this_thread;

static pthread_mutex_t lock = PTHREAD_ADAPTIVE_MUTEX_INITIALIZER_NP;
static pthread_key_t thread_end; /* only its destructor matters */
static bool sees_threads_end;
static bool is_forked_child;

/* ---- The first event of a process, and of a thread ---- */

static enum phase open_files(struct recording *recording)
{
	char description[sizeof recording->journal.head->text];

	recording->origin_ns = now_ns();

	const enum target target = target_take(&recording->name, is_forked_child);

	if (target != TARGET_LOCKED)
		return target == TARGET_NONE ? DISCARDING : REFUSING;
	csv_describe_process(description, sizeof description, recording);
	journal_create(&recording->journal, &recording->name, description);
	/* From now on the file by itself says that the program has not exited. */
	csv_flush(&state.csv, recording);
	return RECORDING;
}

static void start_process(void)
{
	struct shield shield;

	/* What a child has inherited is for its parent to write. */
	if (is_forked_child)
		memset(&state, 0, sizeof state);
	shield_raise(&shield);
	state.phase = open_files(&state.recording);
	shield_lower(&shield, true);
}

static uint32_t take_lane(void)
{
	if (!sees_threads_end || pthread_setspecific(thread_end, &this_thread) != 0)
		return SHARED_LANE;
	for (uint32_t lane = SHARED_LANE + 1; lane < MOST_LANES; lane++)
		if (!state.is_lane_taken[lane]) {
			state.is_lane_taken[lane] = true;
			return lane;
		}
	return SHARED_LANE;
}

static void start_thread(void)
{
	pthread_mutex_lock(&lock);
	if (state.phase == BEFORE_FIRST_EVENT)
		start_process();
	this_thread = (struct thread){
		.number = ++state.recording.thread_count,
		.lane = take_lane(),
		.has_no_file = state.phase == DISCARDING || state.phase == REFUSING,
	};
	pthread_mutex_unlock(&lock);
}

/* The host's own destructors for the thread may still make calls after this. */
static void end_thread(void *ending)
{
	struct thread *thread = ending;

	pthread_mutex_lock(&lock);
	state.is_lane_taken[thread->lane] = false;
	thread->lane = SHARED_LANE;
	pthread_mutex_unlock(&lock);
}

/* ---- Recording ---- */

static uint32_t add_string(const char *text, size_t size, unsigned most_pct)
{
	struct string_table *strings = &state.recording.strings;

	pthread_mutex_lock(&lock);

	/* Another thread may have added it, or others, in the meantime. */
	uint32_t id = string_table_find(strings, text, size);

	if (!id && string_table_has_room(strings, size, most_pct) &&
	    journal_add_string(&state.recording.journal, text, size))
		id = string_table_add(strings, text, size);
	pthread_mutex_unlock(&lock);
	return id;
}

/* 0 if there is no room for it. */
static uint32_t string_id(const char *text, unsigned most_pct)
{
	const struct string_table *strings = &state.recording.strings;
	const size_t size = strnlen(text, LONGEST_STRING);
	const uint32_t id = string_table_find(strings, text, size);

	if (id || !string_table_has_room(strings, size, most_pct))
		return id;
	return add_string(text, size, most_pct);
}

static uint32_t label_id(const char *label)
{
	const uint32_t id = string_id(label, MOST_PCT_FOR_LABELS);

	if (id)
		return id;
	journal_note_loss(&state.recording.journal);
	return LOSS_LABEL_ID;
}

/* The caller has the lock. */
static bool make_room(struct lane *lane)
{
	if (lane->room || journal_grow(&state.recording.journal, lane))
		return true;
	journal_note_loss(&state.recording.journal);
	return false;
}

/* The time is taken under the lock, so that the lane is in order. */
static void append_to_shared_lane(struct lane *lane, struct record *record)
{
	pthread_mutex_lock(&lock);
	if (make_room(lane)) {
		record->ns = ns_since_origin(&state.recording);
		lane_append(lane, record, sizeof *record);
	}
	pthread_mutex_unlock(&lock);
}

static void append_to_own_lane(struct lane *lane, struct record *record)
{
	record->ns = ns_since_origin(&state.recording);
	if (!lane->room) {
		pthread_mutex_lock(&lock);

		const bool has_room = make_room(lane);

		pthread_mutex_unlock(&lock);
		if (!has_room)
			return;
		/* That wait, maybe for a whole flush, is no part of the range. */
		if (record->kind == RECORD_START)
			record->ns = ns_since_origin(&state.recording);
	}
	lane_append(lane, record, sizeof *record);
}

static void record_event(enum record_kind kind, uint64_t argument, const char *label,
			 const char *tooltip)
{
	if (!this_thread.number)
		start_thread();
	if (this_thread.has_no_file)
		return;

	const struct thread thread = this_thread;
	struct lane *lane = &state.recording.journal.lanes[thread.lane];
	struct record record = { .kind = kind, .argument = argument, .thread = thread.number };

	/* No reader could place such a mark on the clock. */
	if (kind == RECORD_MARK_AT && argument > UINT64_MAX - state.recording.origin_ns) {
		journal_note_loss(&state.recording.journal);
		return;
	}
	if (label)
		record.label = label_id(label);
	/* A tooltip that finds no room is no loss of data. */
	if (tooltip)
		record.tooltip = string_id(tooltip, MOST_PCT_FOR_TOOLTIPS);
	if (thread.lane == SHARED_LANE)
		append_to_shared_lane(lane, &record);
	else
		append_to_own_lane(lane, &record);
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

void prof_mark_at(unsigned long long time_ns, const char *label)
{
	record_event(RECORD_MARK_AT, time_ns, label, NULL);
}

int prof_flush(void)
{
	struct shield shield;

	shield_raise(&shield);
	pthread_mutex_lock(&lock);

	const bool is_nothing_due = state.phase == BEFORE_FIRST_EVENT || state.phase == DISCARDING;
	const bool is_written =
		state.phase == RECORDING ? csv_flush(&state.csv, &state.recording) : is_nothing_due;

	pthread_mutex_unlock(&lock);
	shield_lower(&shield, !is_written);
	return is_written ? 0 : -1;
}

/* ---- Fork and exit ---- */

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
	if (state.phase != BEFORE_FIRST_EVENT) {
		struct shield shield;

		shield_raise(&shield);
		journal_let_go(&state.recording.journal);
		held_file_close(&state.recording.name.journal);
		shield_lower(&shield, false);
	}
	is_forked_child = true;
	state.phase = BEFORE_FIRST_EVENT;
	this_thread = (struct thread){ 0 };
	pthread_mutex_unlock(&lock);
}

__attribute__((constructor)) static void start_at_load(void)
{
	struct shield shield;

	shield_raise(&shield);
	target_note_at_load();
	shield_lower(&shield, false);
	sees_threads_end = pthread_key_create(&thread_end, end_thread) == 0;
	pthread_atfork(before_fork, after_fork_in_parent, after_fork_in_child);
}

/* The chunks stay mapped, since other threads may still be writing to them. */
static void finish_recording(void)
{
	struct recording *recording = &state.recording;
	struct shield shield;

	shield_raise(&shield);

	const bool is_written = csv_finish(&state.csv, recording);

	/* Otherwise the journal is all that there is of the run. */
	if (is_written)
		name_lock_release(&recording->name);
	shield_lower(&shield, !is_written);
	state.phase = AFTER_EXIT;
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
	if (state.phase == RECORDING)
		finish_recording();
	/* After dlclose(), a thread that ends must not call into this library. */
	if (sees_threads_end)
		pthread_key_delete(thread_end);
	sees_threads_end = false;
	pthread_mutex_unlock(&lock);
}

void prof_exit(int status)
{
	write_at_exit();
	_exit(status);
}
