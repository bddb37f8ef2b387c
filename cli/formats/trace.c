/* Chrome's trace-event JSON, for Perfetto. A device is a process, and a queue a thread. */
#include <inttypes.h>

#include "base/map.h"
#include "formats/formats.h"
#include "layout/lanes.h"
#include "table/table_json.h"

/* The format's kinds of event. */
#define PHASE_METADATA "M"
#define PHASE_SLICE "X"
#define PHASE_INSTANT "i"
#define PHASE_COUNTER "C"

enum {
	HOST_PROCESS = 1000000,       /* beyond any device's number */
	FIRST_EXTRA_THREAD = 1000000, /* beyond any queue's number */
	MOST_THREADS_PER_TRACK = 64
};

/* Slices on one thread must nest. One that would not goes to a further thread of its track. */
struct thread {
	uint64_t id;
	VEC(double) open_ends; /* when each slice that is still open ends, the innermost last */
};

/* One queue of one process. */
struct track {
	VEC(struct thread) threads;
};

struct tracer {
	struct pool *pool;
	struct json_writer *json;
	struct run_offsets offsets;
	struct map tracks;    /* by process and queue */
	struct map processes; /* a set: those that have been named */
	uint64_t extra_threads;
};

/* The caller adds what else the event has, and ends it. */
static void start_event(struct tracer *tracer, const char *phase, uint64_t process,
			const char *name)
{
	json_begin_object(tracer->json, NULL, JSON_INLINE);
	json_put_string(tracer->json, "ph", phase);
	json_put_integer(tracer->json, "pid", process);
	json_put_string(tracer->json, "name", or_empty(name));
}

static void put_argument(struct tracer *tracer, const char *name, const char *value)
{
	json_begin_object(tracer->json, "args", JSON_INLINE);
	json_put_string(tracer->json, name, value);
	json_end(tracer->json);
}

/* The format counts in microseconds. */
static void put_time(struct tracer *tracer, const char *name, double ms)
{
	json_put_number(tracer->json, name, "%.3f", 1000 * ms);
}

/* The row's process, which is named in the trace the first time. */
static uint64_t process_of(struct tracer *tracer, struct row row)
{
	const bool is_on_device = has_cell(row, COL_DEVICE);
	const uint64_t process = is_on_device ? get_integer(row, COL_DEVICE) : HOST_PROCESS;

	if (map_mark(tracer->pool, &tracer->processes, KEY_OF(process))) {
		const char *name = "Host";

		if (is_on_device)
			name = pool_printf(tracer->pool, "Device %" PRIu64, process);
		start_event(tracer, PHASE_METADATA, process, "process_name");
		put_argument(tracer, "name", name);
		json_end(tracer->json);
	}
	return process;
}

/* Closes the thread's slices that are over by `start`, and says whether this one fits the rest. */
static bool nests_in(struct thread *thread, double start, double end)
{
	const double rounding = 1e-7;

	while (thread->open_ends.count && *vec_last(&thread->open_ends) <= start + rounding)
		thread->open_ends.count--;
	return !thread->open_ends.count || end <= *vec_last(&thread->open_ends) + rounding;
}

static struct track *track_for(struct tracer *tracer, struct row row, uint64_t process)
{
	const uint64_t key[] = { process, get_integer(row, COL_QUEUE) };
	void **slot = map_slot(tracer->pool, &tracer->tracks, KEY_OF(key));

	if (!*slot)
		*slot = pool_make(tracer->pool, struct track);
	return *slot;
}

/* A track's first thread has the queue's number. All are named after the queue. */
static struct thread *add_thread(struct tracer *tracer, struct track *track, struct row row,
				 uint64_t process)
{
	const uint64_t queue = get_integer(row, COL_QUEUE);
	const char *name = "Ranges and marks";
	struct thread *thread = vec_push(tracer->pool, &track->threads);

	if (track->threads.count == 1)
		thread->id = queue;
	else
		thread->id = FIRST_EXTRA_THREAD + tracer->extra_threads++;
	if (has_cell(row, COL_QUEUE))
		name = pool_printf(tracer->pool, "Queue %" PRIu64, queue);
	start_event(tracer, PHASE_METADATA, process, "thread_name");
	json_put_integer(tracer->json, "tid", thread->id);
	put_argument(tracer, "name", name);
	json_end(tracer->json);
	return thread;
}

static struct thread *thread_for(struct tracer *tracer, struct row row, uint64_t process,
				 double start, double end)
{
	struct track *track = track_for(tracer, row, process);

	vec_each(thread, &track->threads)
		if (nests_in(thread, start, end))
			return thread;
	if (track->threads.count == MOST_THREADS_PER_TRACK)
		return vec_last(&track->threads);
	return add_thread(tracer, track, row, process);
}

static void print_event(struct tracer *tracer, struct row row)
{
	const double start = fmax(0, offset_time(&tracer->offsets, row, COL_START_MS));
	const double ms = get_number(row, COL_HOST_MS);
	const bool has_end = !isnan(ms);
	const uint64_t process = process_of(tracer, row);
	struct thread *thread = thread_for(tracer, row, process, start, start + fmax(0, ms));

	/* What has no end, as a mark or an unfinished launch, is an instant. */
	start_event(tracer, has_end ? PHASE_SLICE : PHASE_INSTANT, process,
		    get_text(row, COL_NAME));
	json_put_string(tracer->json, "cat", get_text(row, COL_KIND));
	json_put_integer(tracer->json, "tid", thread->id);
	put_time(tracer, "ts", start);
	if (has_end) {
		put_time(tracer, "dur", ms);
		*vec_push(tracer->pool, &thread->open_ends) = start + ms;
	}
	if (has_cell(row, COL_TOOLTIP))
		put_argument(tracer, "tooltip", get_text(row, COL_TOOLTIP));
	json_end(tracer->json);
}

enum counter_values {
	VALUES_MEASURED,
	VALUES_ZERO
};

static void print_counters(struct tracer *tracer, struct row sample, double ms,
			   enum counter_values values)
{
	static const enum column_id tracked[] = { COL_MAX_STALL_PCT, COL_MAX_OCCUPANCY_PCT,
						  COL_BANDWIDTH_MB_S };
	const uint64_t process = process_of(tracer, sample);

	if (isnan(ms) || !has_cell(sample, COL_MAX_OCCUPANCY_PCT))
		return;
	start_event(tracer, PHASE_COUNTER, process, get_text(sample, COL_KERNEL));
	put_time(tracer, "ts", ms);
	json_begin_object(tracer->json, "args", JSON_INLINE);
	array_each(column, tracked) {
		if (!has_cell(sample, *column))
			continue;
		if (values == VALUES_ZERO)
			json_put_integer(tracer->json, columns[*column].name, 0);
		else
			json_put_cell(tracer->json, sample, *column);
	}
	json_end(tracer->json);
	json_end(tracer->json);
}

static bool starts_launch(struct row sample)
{
	return get_integer(sample, COL_SAMPLE) == 1;
}

/*
 * A sample's values hold from the reading before it, and fall to 0 when the kernel stops. A mid-run
 * reading has no time, so the sample after it is placed by the device time that has passed.
 */
static void print_samples(struct tracer *tracer, const struct prof_table *samples)
{
	double from = NAN;

	for (size_t i = 0; i < samples->rows.count; i++) {
		const struct row sample = table_row(samples, i);
		const double end = offset_time(&tracer->offsets, sample, COL_END_MS);
		const bool ends_launch =
			i + 1 == samples->rows.count || starts_launch(table_row(samples, i + 1));

		if (starts_launch(sample))
			from = offset_time(&tracer->offsets, sample, COL_START_MS);
		print_counters(tracer, sample, from, VALUES_MEASURED);
		if (ends_launch)
			print_counters(tracer, sample, end, VALUES_ZERO);
		if (isnan(end))
			from += get_number(sample, COL_DEVICE_MS);
		else
			from = end;
	}
}

static void write_trace(struct output *output, const struct document *document)
{
	const struct prof_table *timeline = find_table(&document->whole, "timeline");
	struct tracer tracer = {
		.pool = document->pool,
		.json = json_writer_new(document->pool, output->file, JSON_FOR_PEOPLE),
		.offsets = run_offsets_of(document->pool, timeline),
	};

	json_begin_object(tracer.json, NULL, JSON_INLINE);
	json_put_string(tracer.json, "displayTimeUnit", "ms");
	json_begin_array(tracer.json, "traceEvents", JSON_LINES);
	rows_each(row, timeline)
		print_event(&tracer, row);
	print_samples(&tracer, find_table(&document->whole, "samples"));
	json_end(tracer.json);
	json_end(tracer.json);
}

const struct output_format trace_format = {
	.name = "trace",
	.tables = SHOWN_IN_TRACE,
	.write_report = write_trace,
};
