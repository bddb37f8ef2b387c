/*
 * Chrome's trace-event JSON, for Perfetto. A device is a process. Each of its queues is a thread,
 * and so is each lane of its own trace.
 */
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
	MOST_THREADS_TRIED = 64 /* for one slice, so that thousands at once do not take long */
};

/* Slices on one thread must nest. One that would not goes to a further thread of its track. */
struct thread {
	uint64_t id;
	VEC(double) open_ends; /* when each slice that is still open ends, the innermost last */
};

/* One queue or lane of one process. */
struct track {
	const char *name;
	VEC(struct thread) threads;
	size_t next_to_try; /* of those beyond the first MOST_THREADS_TRIED, which take turns */
};

struct tracer {
	struct pool *pool;
	struct json_writer *json;
	struct run_offsets offsets;
	struct map tracks;    /* by process and name */
	struct map processes; /* a set: those that have been named */
	struct text key;      /* of a track; reused for every row */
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
	struct text *key = &tracer->key;

	key->size = 0;
	if (is_devices_own(row))
		text_append(key, span_of(get_text(row, COL_NAME)));
	else if (has_cell(row, COL_QUEUE))
		text_printf(key, "Queue %" PRIu64, get_integer(row, COL_QUEUE));
	else
		text_append(key, span_of("Ranges and marks"));

	const size_t name_size = key->size;

	text_append(key, KEY_OF(process));

	void **slot = map_slot(tracer->pool, &tracer->tracks, text_span(key));

	if (!*slot) {
		struct track *track = pool_make(tracer->pool, struct track);

		track->name = span_copy(tracer->pool, (struct span){ key->at, name_size });
		*slot = track;
	}
	return *slot;
}

/* A queue's first thread has the queue's number. All are named after their track. */
static struct thread *add_thread(struct tracer *tracer, struct track *track, struct row row,
				 uint64_t process)
{
	struct thread *thread = vec_push(tracer->pool, &track->threads);

	if (track->threads.count == 1 && !is_devices_own(row))
		thread->id = get_integer(row, COL_QUEUE);
	else
		thread->id = FIRST_EXTRA_THREAD + tracer->extra_threads++;
	start_event(tracer, PHASE_METADATA, process, "thread_name");
	json_put_integer(tracer->json, "tid", thread->id);
	put_argument(tracer, "name", track->name);
	json_end(tracer->json);
	return thread;
}

static struct thread *thread_for(struct tracer *tracer, struct row row, uint64_t process,
				 double start, double end)
{
	struct track *track = track_for(tracer, row, process);
	const size_t first_count = MIN(track->threads.count, MOST_THREADS_TRIED);
	const size_t other_count = track->threads.count - first_count;

	for (size_t i = 0; i < first_count; i++)
		if (nests_in(&track->threads.items[i], start, end))
			return &track->threads.items[i];
	for (size_t tried = 0; tried < MIN(other_count, MOST_THREADS_TRIED); tried++) {
		struct thread *thread = &track->threads.items[first_count + track->next_to_try];

		track->next_to_try = (track->next_to_try + 1) % other_count;
		if (nests_in(thread, start, end))
			return thread;
	}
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
		.key.pool = document->pool,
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
	.endings = FILE_ENDINGS(".trace", ".trace.json"),
	.tables = SHOWN_IN_TRACE,
	.is_for_people = true,
	.is_timeline_only = true,
	.write_report = write_trace,
};
