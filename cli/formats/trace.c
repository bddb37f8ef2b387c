/* Chrome's trace-event JSON, for Perfetto. A device is a process, and a queue a thread. */
#include <inttypes.h>

#include "formats/formats.h"
#include "layout/lanes.h"
#include "table/table_json.h"

/* Beyond any device or queue number. */
enum {
	HOST_PROCESS = 1000000,
	FIRST_EXTRA_THREAD = 1000000,
	MOST_THREADS_PER_TRACK = 64
};

/* Slices on one thread must nest. One that would not goes to a further thread of its track. */
struct thread {
	uint64_t id;
	VEC(double) open_ends;
};

struct track {
	VEC(struct thread) threads;
};

struct tracer {
	struct pool *pool;
	struct json_writer *json;
	struct run_offsets offsets;
	struct map tracks, processes;
	uint64_t extra_threads;
};

/* The caller adds what else the event has, and ends it. Phase M is metadata. */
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

static uint64_t process_of(struct tracer *tracer, struct row row)
{
	const uint64_t process =
		has_cell(row, COL_DEVICE) ? get_integer(row, COL_DEVICE) : HOST_PROCESS;

	if (map_mark(tracer->pool, &tracer->processes, KEY_OF(process))) {
		start_event(tracer, "M", process, "process_name");
		put_argument(tracer, "name",
			     has_cell(row, COL_DEVICE)
				     ? pool_printf(tracer->pool, "Device %" PRIu64, process)
				     : "Host");
		json_end(tracer->json);
	}
	return process;
}

static bool nests_in(struct thread *thread, double start, double end)
{
	const double rounding = 1e-7;

	while (thread->open_ends.count && *vec_last(&thread->open_ends) <= start + rounding)
		thread->open_ends.count--;
	return !thread->open_ends.count || end <= *vec_last(&thread->open_ends) + rounding;
}

static struct thread *thread_for(struct tracer *tracer, struct row row, uint64_t process,
				 double start, double end)
{
	const uint64_t queue = get_integer(row, COL_QUEUE), key[] = { process, queue };
	void **slot = map_slot(tracer->pool, &tracer->tracks, KEY_OF(key));
	struct track *track = *slot ? *slot : (*slot = pool_make(tracer->pool, struct track));

	vec_each(thread, &track->threads)
		if (nests_in(thread, start, end) ||
		    thread - track->threads.items == MOST_THREADS_PER_TRACK - 1)
			return thread;

	const uint64_t id =
		track->threads.count ? FIRST_EXTRA_THREAD + tracer->extra_threads++ : queue;

	start_event(tracer, "M", process, "thread_name");
	json_put_integer(tracer->json, "tid", id);
	put_argument(tracer, "name",
		     has_cell(row, COL_QUEUE) ? pool_printf(tracer->pool, "Queue %" PRIu64, queue)
					      : "Ranges and marks");
	json_end(tracer->json);
	vec_push(tracer->pool, &track->threads)->id = id;
	return vec_last(&track->threads);
}

static void print_event(struct tracer *tracer, struct row row)
{
	const double start = fmax(0, offset_time(&tracer->offsets, row, COL_START_MS)),
		     ms = get_number(row, COL_HOST_MS);
	const uint64_t process = process_of(tracer, row);
	struct thread *thread = thread_for(tracer, row, process, start, start + fmax(0, ms));

	/* What has no end, as a mark or an unfinished launch, is an instant. */
	start_event(tracer, isnan(ms) ? "i" : "X", process, get_text(row, COL_NAME));
	json_put_string(tracer->json, "cat", get_text(row, COL_KIND));
	json_put_integer(tracer->json, "tid", thread->id);
	put_time(tracer, "ts", start);
	if (!isnan(ms)) {
		put_time(tracer, "dur", ms);
		*vec_push(tracer->pool, &thread->open_ends) = start + ms;
	}
	if (has_cell(row, COL_TOOLTIP))
		put_argument(tracer, "tooltip", get_text(row, COL_TOOLTIP));
	json_end(tracer->json);
}

static void print_counters(struct tracer *tracer, struct row sample, double ms, bool at_rest)
{
	static const enum column_id tracked[] = { COL_MAX_STALL_PCT, COL_MAX_OCCUPANCY_PCT,
						  COL_BANDWIDTH_MB_S };
	const uint64_t process = process_of(tracer, sample);

	if (isnan(ms) || !has_cell(sample, COL_MAX_OCCUPANCY_PCT))
		return;
	start_event(tracer, "C", process, get_text(sample, COL_KERNEL));
	put_time(tracer, "ts", ms);
	json_begin_object(tracer->json, "args", JSON_INLINE);
	array_each(column, tracked) {
		if (!has_cell(sample, *column))
			continue;
		if (at_rest)
			json_put_integer(tracer->json, columns[*column].name, 0);
		else
			json_put_cell(tracer->json, sample, *column);
	}
	json_end(tracer->json);
	json_end(tracer->json);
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

		if (get_integer(sample, COL_SAMPLE) == 1)
			from = offset_time(&tracer->offsets, sample, COL_START_MS);
		print_counters(tracer, sample, from, false);
		if (i + 1 == samples->rows.count ||
		    get_integer(table_row(samples, i + 1), COL_SAMPLE) == 1)
			print_counters(tracer, sample, end, true);
		from = isnan(end) ? from + get_number(sample, COL_DEVICE_MS) : end;
	}
}

static void write_trace(struct output *output, const struct document *document)
{
	const struct prof_table *timeline = find_table(&document->whole, "timeline");
	struct tracer tracer = { .pool = document->pool,
				 .json = json_writer_new(document->pool, output->file,
							 JSON_FOR_PEOPLE),
				 .offsets = run_offsets_of(document->pool, timeline) };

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
