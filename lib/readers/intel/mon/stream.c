/*
 * Reading profile.mon with several threads, in memory that does not grow with the file.
 *
 * Each worker reads a chunk, scans it, and waits for its turn to commit it. Reading and committing
 * happen in file order, one worker at a time, so sums, errors and line numbers do not depend on the
 * number of workers. Only the worker whose turn it is may allocate or log.
 */
#include <locale.h>
#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <string.h>

#include "base/bounds.h"
#include "readers/intel/mon/mon.h"

enum {
	CHUNK_BYTES = 256 * 1024, /* with its parsed numbers, it stays in a core's own cache */
	TEXT_CAPACITY = MAX_ROW_BYTES + 2 * CHUNK_BYTES, /* a chunk grows until it has a newline */
	LINES_PER_BATCH = CHUNK_BYTES / 32, /* a whole chunk, unless its lines are very short */
	MOST_WORKERS = 4,
	WORKER_STACK_BYTES = MIB,
	/* Most waits are over sooner than a sleeping thread can be woken, so they spin first. */
	SPINS = 4000
};

/* What comes after a chunk. */
enum chunk_end {
	CHUNK_MORE,
	CHUNK_LAST,    /* the end of the file, or an error in reading it */
	CHUNK_TOO_LONG /* a line that is longer than MAX_ROW_BYTES */
};

/* What the workers share. Each lock guards the members below it. */
struct pipeline {
	struct profile *profile;
	struct input *input;
	const struct mon_scanner *scanner;
	struct mon_reader *reader;
	locale_t locale; /* of the thread that started the read */

	pthread_mutex_t read_lock;
	char *carry; /* the start of the line that the last chunk ended in */
	size_t carry_size;
	size_t next_ticket; /* chunks are numbered as they are read */
	bool drained;       /* there are no more chunks */

	pthread_mutex_t turn_lock;
	pthread_cond_t turn_changed;
	atomic_size_t turn; /* the ticket to commit next; it may be watched without the lock */
	bool failed;
	bool out_of_memory;
};

struct worker {
	struct pipeline *pipeline;
	pthread_t thread;
	char *text;
	struct mon_batch batch;

	/* Of the chunk in hand. */
	size_t ticket;
	uint64_t position;     /* in the file, to show progress */
	struct span unscanned; /* whole lines */
	struct span tail;      /* what follows the last of them */
	enum chunk_end end;
	bool committed;
};

/* ---- Waiting ---- */

/* Tells the processor that this is a spinning wait. */
static void relax(void)
{
#ifdef __x86_64__
	__builtin_ia32_pause();
#endif
}

static void spin_then_lock(pthread_mutex_t *lock)
{
	for (unsigned spins = 0; spins < SPINS; spins++) {
		if (pthread_mutex_trylock(lock) == 0)
			return;
		relax();
	}
	pthread_mutex_lock(lock);
}

/* Returns with the turn lock held. */
static void await_turn(struct pipeline *pipeline, size_t ticket)
{
	for (unsigned spins = 0; spins < SPINS && pipeline->turn != ticket; spins++)
		relax();
	spin_then_lock(&pipeline->turn_lock);
	while (pipeline->turn != ticket)
		pthread_cond_wait(&pipeline->turn_changed, &pipeline->turn_lock);
}

static void pass_turn_on(struct pipeline *pipeline)
{
	pipeline->turn++;
	pthread_cond_broadcast(&pipeline->turn_changed);
	pthread_mutex_unlock(&pipeline->turn_lock);
}

/* ---- Reading ---- */

/* Reads on from the `size` bytes that the worker has, until it has a whole line or cannot. */
static void read_lines(struct worker *worker, size_t size)
{
	char *text = worker->text;
	const char *last_newline = NULL;

	worker->end = CHUNK_MORE;
	while (!last_newline && worker->end == CHUNK_MORE) {
		char *fresh = text + size;
		const size_t got = input_read(worker->pipeline->input, fresh, CHUNK_BYTES);
		const char *first_newline = memchr(fresh, '\n', got);
		/* Only the first line can be too long: the others lie within one read. */
		const char *first_line_end = first_newline ? first_newline : fresh + got;

		last_newline = memrchr(fresh, '\n', got);
		size += got;
		if (first_line_end - text > MAX_ROW_BYTES)
			worker->end = CHUNK_TOO_LONG;
		else if (got < CHUNK_BYTES)
			worker->end = CHUNK_LAST;
	}

	const char *lines_end = text;

	if (last_newline && worker->end != CHUNK_TOO_LONG)
		lines_end = last_newline + 1;
	worker->unscanned = span_between(text, lines_end);
	worker->tail = span_between(lines_end, text + size);
}

/* The tail of each chunk is carried over to the start of the next. */
static void read_chunk(struct worker *worker)
{
	struct pipeline *pipeline = worker->pipeline;

	memcpy(worker->text, pipeline->carry, pipeline->carry_size);
	read_lines(worker, pipeline->carry_size);
	if (worker->end == CHUNK_MORE) {
		pipeline->carry_size = worker->tail.size;
		memcpy(pipeline->carry, worker->tail.at, worker->tail.size);
	} else {
		pipeline->drained = true;
	}
}

/* False if there is none left. */
static bool take_chunk(struct worker *worker)
{
	struct pipeline *pipeline = worker->pipeline;

	spin_then_lock(&pipeline->read_lock);

	const bool has_more = !pipeline->drained;

	if (has_more) {
		worker->ticket = pipeline->next_ticket++;
		read_chunk(worker);
		if (pipeline->profile->log.progress)
			worker->position = input_position(pipeline->input);
	}
	pthread_mutex_unlock(&pipeline->read_lock);
	return has_more;
}

/* ---- Scanning and committing ---- */

static void scan_batch(struct worker *worker)
{
	worker->unscanned = worker->pipeline->scanner->scan(worker->unscanned, &worker->batch);
}

static bool commit_chunk(struct worker *worker)
{
	struct pipeline *pipeline = worker->pipeline;

	/* A chunk of very short lines takes more than one batch. */
	while (worker->batch.line_count) {
		for (size_t i = 0; i < worker->batch.line_count; i++)
			if (!mon_reader_add(pipeline->reader, &worker->batch.lines[i]))
				return false;
		scan_batch(worker);
	}
	if (worker->end == CHUNK_MORE)
		return true;
	if (worker->end == CHUNK_TOO_LONG)
		return mon_reader_refuse_long_line(pipeline->reader);
	if (!input_ended_well(pipeline->input))
		return false;
	return mon_reader_add_tail(pipeline->reader, worker->tail);
}

/* 0 if it is not known, as with a pipe. */
static uint64_t size_on_disk(const struct input *input)
{
	return S_ISREG(input->status.st_mode) ? (uint64_t)input->status.st_size : 0;
}

/* Runs under pool_try(), so that running out of memory does not jump out of the thread. */
static void commit(void *context)
{
	struct worker *worker = context;
	const struct input *input = worker->pipeline->input;

	worker->committed = commit_chunk(worker);
	log_progress(input->log, worker->position, size_on_disk(input));
}

/* False once any chunk has failed. The turn is passed on even then, or others would wait for it. */
static bool commit_in_turn(struct worker *worker)
{
	struct pipeline *pipeline = worker->pipeline;

	await_turn(pipeline, worker->ticket);
	if (!pipeline->failed) {
		pipeline->out_of_memory = !pool_try(pipeline->profile->pool, commit, worker);
		pipeline->failed = pipeline->out_of_memory || !worker->committed;
	}

	const bool succeeded = !pipeline->failed;

	pass_turn_on(pipeline);
	return succeeded;
}

/* ---- Workers ---- */

/* Sees one chunk through, and says whether to try for another. */
static bool work_once(struct worker *worker)
{
	if (!take_chunk(worker))
		return false;
	scan_batch(worker);
	return commit_in_turn(worker) && worker->end == CHUNK_MORE;
}

static void work(struct worker *worker)
{
	while (work_once(worker))
		continue;
}

/* A new thread has the program's locale, in which a glob could match other kernels. */
static void *work_in_thread(void *context)
{
	struct worker *worker = context;

	uselocale(worker->pipeline->locale);
	work(worker);
	return NULL;
}

static void equip(struct pool *pool, struct pipeline *pipeline, struct worker *worker)
{
	worker->pipeline = pipeline;
	worker->text =
		pool_array(pool, char, TEXT_CAPACITY + 2 * MON_SCAN_MARGIN) + MON_SCAN_MARGIN;
	worker->batch.line_capacity = LINES_PER_BATCH;
	worker->batch.lines = pool_array(pool, struct mon_line, worker->batch.line_capacity);
	worker->batch.field_capacity = CHUNK_BYTES;
	worker->batch.fields = pool_array(pool, uint64_t, worker->batch.field_capacity);
}

static size_t processor_count(void)
{
	cpu_set_t processors;

	if (sched_getaffinity(0, sizeof processors, &processors) != 0)
		return 1;
	return (size_t)CPU_COUNT(&processors);
}

static size_t worker_count(const struct options *options)
{
	size_t count = options->threads;

	if (!count)
		count = processor_count();
	return MIN(count, MOST_WORKERS);
}

/* Left alone, the scheduler keeps threads that wake each other on one processor for a long time. */
static void keep_off_this_processor(pthread_attr_t *attributes)
{
	const int here = sched_getcpu();
	cpu_set_t processors;

	if (here < 0 || sched_getaffinity(0, sizeof processors, &processors) != 0)
		return;
	CPU_CLR((size_t)here, &processors);
	if (CPU_COUNT(&processors))
		pthread_attr_setaffinity_np(attributes, sizeof processors, &processors);
}

static bool start_thread(struct worker *worker)
{
	pthread_attr_t attributes;

	if (pthread_attr_init(&attributes) != 0)
		return false;
	pthread_attr_setstacksize(&attributes, WORKER_STACK_BYTES);
	keep_off_this_processor(&attributes);

	const bool started =
		pthread_create(&worker->thread, &attributes, work_in_thread, worker) == 0;

	pthread_attr_destroy(&attributes);
	return started;
}

/* The calling thread is the first worker, so the file is read even if no other can be started. */
static void run_workers(struct pool *pool, struct pipeline *pipeline)
{
	struct worker workers[MOST_WORKERS] = { 0 };
	const size_t wanted = worker_count(&pipeline->profile->options);
	size_t running = 1;

	/* Most profiles are one chunk long, and need no thread. */
	equip(pool, pipeline, &workers[0]);
	if (!work_once(&workers[0]))
		return;
	for (size_t i = 1; i < wanted; i++)
		equip(pool, pipeline, &workers[i]);
	while (running < wanted && start_thread(&workers[running]))
		running++;
	work(&workers[0]);
	for (size_t i = 1; i < running; i++)
		pthread_join(workers[i].thread, NULL);
}

bool mon_read(struct profile *profile, struct run *run, struct input *input)
{
	SCRATCH_POOL(scratch, profile->pool);
	struct pipeline pipeline = {
		.profile = profile,
		.input = input,
		.scanner = mon_scanner(profile->options.scanner),
		.reader = mon_reader_new(scratch, profile, run, input),
		.locale = uselocale((locale_t)0),
		.carry = pool_array(scratch, char, CHUNK_BYTES),
		.read_lock = PTHREAD_MUTEX_INITIALIZER,
		.turn_lock = PTHREAD_MUTEX_INITIALIZER,
		.turn_changed = PTHREAD_COND_INITIALIZER,
	};

	if (!pipeline.reader || !input_open(input))
		return false;
	run_workers(scratch, &pipeline);
	if (pipeline.out_of_memory)
		pool_out_of_memory(scratch);
	return !pipeline.failed && mon_reader_finish(pipeline.reader);
}
