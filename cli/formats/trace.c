/* Chrome's trace-event JSON, for Perfetto. A device is a process, and a queue a thread. */
#include <inttypes.h>

#include "formats/formats.h"
#include "layout/lanes.h"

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
	FILE *file;
	struct run_offsets offsets;
	struct map tracks, processes;
	uint64_t extra_threads;
	bool started;
};

static void start_event(struct tracer *tracer, char phase, uint64_t process,
			const char *quoted_name)
{
	fprintf(tracer->file, "%s\n{\"ph\": \"%c\", \"pid\": %" PRIu64 ", \"name\": %s",
		tracer->started ? "," : "", phase, process, quoted_name);
	tracer->started = true;
}

static uint64_t process_of(struct tracer *tracer, struct row row)
{
	const uint64_t process =
		has_cell(row, COL_DEVICE) ? get_integer(row, COL_DEVICE) : HOST_PROCESS;

	if (map_mark(tracer->pool, &tracer->processes, KEY_OF(process))) {
		start_event(tracer, 'M', process, "\"process_name\"");
		if (has_cell(row, COL_DEVICE))
			fprintf(tracer->file, ", \"args\": {\"name\": \"Device %" PRIu64 "\"}}",
				process);
		else
			fputs(", \"args\": {\"name\": \"Host\"}}", tracer->file);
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

	start_event(tracer, 'M', process, "\"thread_name\"");
	fprintf(tracer->file, ", \"tid\": %" PRIu64 ", \"args\": {\"name\": \"%s\"}}", id,
		has_cell(row, COL_QUEUE) ? pool_printf(tracer->pool, "Queue %" PRIu64, queue)
					 : "Ranges and marks");
	vec_push(tracer->pool, &track->threads)->id = id;
	return vec_last(&track->threads);
}

static void print_event(struct tracer *tracer, struct row row)
{
	SCRATCH_POOL(scratch, tracer->pool);
	const double start = fmax(0, offset_time(&tracer->offsets, row, COL_START_MS)),
		     ms = get_number(row, COL_HOST_MS);
	const uint64_t process = process_of(tracer, row);
	struct thread *thread = thread_for(tracer, row, process, start, start + fmax(0, ms));

	/* What has no end, as a mark or an unfinished launch, is an instant. */
	start_event(tracer, isnan(ms) ? 'i' : 'X', process,
		    json_string(scratch, or_empty(get_text(row, COL_NAME))));
	fprintf(tracer->file, ", \"cat\": %s, \"tid\": %" PRIu64 ", \"ts\": %.3f",
		json_string(scratch, get_text(row, COL_KIND)), thread->id, 1000 * start);
	if (!isnan(ms)) {
		fprintf(tracer->file, ", \"dur\": %.3f", 1000 * ms);
		*vec_push(tracer->pool, &thread->open_ends) = start + ms;
	}
	if (has_cell(row, COL_TOOLTIP))
		fprintf(tracer->file, ", \"args\": {\"tooltip\": %s}",
			json_string(scratch, get_text(row, COL_TOOLTIP)));
	fputc('}', tracer->file);
}

static void print_counters(struct tracer *tracer, struct row sample, double ms, bool at_rest)
{
	static const enum column_id tracked[] = { COL_MAX_STALL_PCT, COL_MAX_OCCUPANCY_PCT,
						  COL_BANDWIDTH_MB_S };
	SCRATCH_POOL(scratch, tracer->pool);
	const uint64_t process = process_of(tracer, sample);
	const char *separator = "";

	if (isnan(ms) || !has_cell(sample, COL_MAX_OCCUPANCY_PCT))
		return;
	start_event(tracer, 'C', process,
		    json_string(scratch, or_empty(get_text(sample, COL_KERNEL))));
	fprintf(tracer->file, ", \"ts\": %.3f, \"args\": {", 1000 * ms);
	array_each(column, tracked)
		if (has_cell(sample, *column)) {
			fprintf(tracer->file, "%s\"%s\": %s", separator, columns[*column].name,
				at_rest ? "0" : cell_string(scratch, get_cell(sample, *column)));
			separator = ", ";
		}
	fputs("}}", tracer->file);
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

void write_trace(struct output *output, const struct document *document)
{
	const struct prof_table *timeline = document->whole[TABLE_TIMELINE];
	struct tracer tracer = { .pool = document->pool,
				 .file = output->file,
				 .offsets = run_offsets_of(document->pool, timeline) };

	fputs("{\"displayTimeUnit\": \"ms\", \"traceEvents\": [", output->file);
	rows_each(row, timeline)
		print_event(&tracer, row);
	print_samples(&tracer, document->whole[TABLE_SAMPLES]);
	fputs("\n]}\n", output->file);
}
