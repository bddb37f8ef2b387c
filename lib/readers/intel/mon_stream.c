/*
 * Each worker reads a chunk, scans it, and waits for its turn to commit it. Reading and committing
 * happen in file order, one worker at a time, so sums, errors and line numbers do not depend on the
 * number of workers. Only the worker whose turn it is may allocate or log.
 */
#include <locale.h>
#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>

#include "base/bounds.h"
#include "readers/intel/mon.h"

enum {
	CHUNK_BYTES = 256 * 1024, /* with its parsed numbers, it stays in a core's own cache */
	TEXT_CAPACITY = MAX_ROW_BYTES + 2 * CHUNK_BYTES,
	MOST_WORKERS = 4,
	WORKER_STACK_BYTES = MIB,
	/* A wait is usually over sooner than a sleeping thread can be woken, so it is first sat
	 * out. */
	SPINS = 4000
};

enum chunk_end {
	CHUNK_MORE,
	CHUNK_LAST,
	CHUNK_TOO_LONG
};

struct pipeline {
	struct profile *profile;
	struct input *input;
	struct mon_reader *reader;
	locale_t locale; /* of the thread that started the read */

	pthread_mutex_t read_lock;
	char *carry; /* the start of the line that the last chunk ended in */
	size_t carry_size;
	size_t next_ticket;
	bool drained;

	pthread_mutex_t turn_lock;
	pthread_cond_t turn_changed;
	atomic_size_t turn;
	bool failed, out_of_memory;
};

struct worker {
	struct pipeline *pipeline;
	pthread_t thread;
	char *text;
	struct mon_batch batch;

	size_t ticket;
	uint64_t position;
	struct span unscanned, tail;
	enum chunk_end end;
	bool committed;
};

static void fill(struct worker *worker)
{
	struct pipeline *pipeline = worker->pipeline;
	size_t size = pipeline->carry_size;
	const char *last_newline = NULL;

	memcpy(worker->text, pipeline->carry, size);
	worker->end = CHUNK_MORE;
	while (!last_newline && worker->end == CHUNK_MORE) {
		const size_t got = input_read(pipeline->input, worker->text + size, CHUNK_BYTES);
		const char *first_newline = memchr(worker->text + size, '\n', got);

		last_newline = memrchr(worker->text + size, '\n', got);
		size += got;
		if ((first_newline ? (size_t)(first_newline - worker->text) : size) > MAX_ROW_BYTES)
			worker->end = CHUNK_TOO_LONG;
		else if (got < CHUNK_BYTES)
			worker->end = CHUNK_LAST;
	}
	worker->unscanned = span_between(worker->text, last_newline && worker->end != CHUNK_TOO_LONG
							       ? last_newline + 1
							       : worker->text);
	worker->tail = span_between(span_end(worker->unscanned), worker->text + size);
	pipeline->drained = worker->end != CHUNK_MORE;
	pipeline->carry_size = pipeline->drained ? 0 : worker->tail.size;
	memcpy(pipeline->carry, worker->tail.at, pipeline->carry_size);
}

static void relax(void)
{
#ifdef __x86_64__
	__builtin_ia32_pause();
#endif
}

static void lock_soon(pthread_mutex_t *lock)
{
	for (unsigned spins = 0; spins < SPINS; spins++, relax())
		if (!pthread_mutex_trylock(lock))
			return;
	pthread_mutex_lock(lock);
}

static bool take_chunk(struct worker *worker)
{
	struct pipeline *pipeline = worker->pipeline;

	lock_soon(&pipeline->read_lock);

	const bool more = !pipeline->drained;

	if (more) {
		worker->ticket = pipeline->next_ticket++;
		fill(worker);
		if (pipeline->profile->log.progress)
			worker->position = input_position(pipeline->input);
	}
	pthread_mutex_unlock(&pipeline->read_lock);
	return more;
}

static void scan(struct worker *worker)
{
	worker->unscanned = mon_scan(worker->unscanned, &worker->batch,
				     worker->pipeline->profile->options.scanner);
}

static bool commit_chunk(struct worker *worker)
{
	struct pipeline *pipeline = worker->pipeline;

	/* A chunk of very short lines takes more than one batch. */
	for (; worker->batch.line_count; scan(worker))
		for (size_t i = 0; i < worker->batch.line_count; i++)
			if (!mon_reader_add(pipeline->reader, &worker->batch.lines[i]))
				return false;
	if (worker->end == CHUNK_TOO_LONG)
		return mon_reader_refuse_long_line(pipeline->reader);
	return worker->end == CHUNK_MORE || (input_ended_well(pipeline->input) &&
					     mon_reader_add_tail(pipeline->reader, worker->tail));
}

static void commit(void *context)
{
	struct worker *worker = context;
	const struct input *input = worker->pipeline->input;

	worker->committed = commit_chunk(worker);
	log_progress(input->log, worker->position,
		     S_ISREG(input->status.st_mode) ? (uint64_t)input->status.st_size : 0);
}

static bool commit_in_turn(struct worker *worker)
{
	struct pipeline *pipeline = worker->pipeline;

	for (unsigned spins = 0; spins < SPINS && pipeline->turn != worker->ticket; spins++)
		relax();
	lock_soon(&pipeline->turn_lock);
	while (pipeline->turn != worker->ticket)
		pthread_cond_wait(&pipeline->turn_changed, &pipeline->turn_lock);
	if (!pipeline->failed) {
		pipeline->out_of_memory = !pool_try(pipeline->profile->pool, commit, worker);
		pipeline->failed = pipeline->out_of_memory || !worker->committed;
	}

	const bool well = !pipeline->failed;

	pipeline->turn++;
	pthread_cond_broadcast(&pipeline->turn_changed);
	pthread_mutex_unlock(&pipeline->turn_lock);
	return well;
}

static bool work_once(struct worker *worker)
{
	if (!take_chunk(worker))
		return false;
	scan(worker);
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
	worker->batch.line_capacity = CHUNK_BYTES / 32;
	worker->batch.lines = pool_array(pool, struct mon_line, worker->batch.line_capacity);
	worker->batch.field_capacity = CHUNK_BYTES;
	worker->batch.fields = pool_array(pool, uint64_t, worker->batch.field_capacity);
}

static size_t worker_count(const struct options *options)
{
	cpu_set_t processors;
	size_t count = options->threads;

	if (!count)
		count = sched_getaffinity(0, sizeof processors, &processors)
				? 1
				: (size_t)CPU_COUNT(&processors);
	return MIN(count, MOST_WORKERS);
}

/* Left alone, the scheduler keeps threads that wake each other on one processor for a long time. */
static void keep_off_this_processor(pthread_attr_t *attributes)
{
	const int here = sched_getcpu();
	cpu_set_t processors;

	if (here < 0 || sched_getaffinity(0, sizeof processors, &processors))
		return;
	CPU_CLR((size_t)here, &processors);
	if (CPU_COUNT(&processors))
		pthread_attr_setaffinity_np(attributes, sizeof processors, &processors);
}

static bool start_thread(struct worker *worker)
{
	pthread_attr_t attributes;

	if (pthread_attr_init(&attributes))
		return false;
	pthread_attr_setstacksize(&attributes, WORKER_STACK_BYTES);
	keep_off_this_processor(&attributes);

	const bool started = !pthread_create(&worker->thread, &attributes, work_in_thread, worker);

	pthread_attr_destroy(&attributes);
	return started;
}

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
	while (--running)
		pthread_join(workers[running].thread, NULL);
}

bool mon_read(struct profile *profile, struct run *run, struct input *input)
{
	SCRATCH_POOL(scratch, profile->pool);
	struct pipeline pipeline = {
		.profile = profile,
		.input = input,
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
