/* The tables that grow with the run: they have a row for each event, or reading of the counters. */
#include <math.h>

#include "analysis/fit.h"
#include "analysis/tables/tables.h"
#include "model/samples.h"

static double event_ms(const struct event *event)
{
	if (!event->finished)
		return NAN;
	return ns_to_ms(event->end - event->start);
}

static struct row add_event_row(struct prof_table *table, const struct run *run,
				const struct event *event)
{
	const struct row row = table_add(table);

	put_real(row, COL_START_MS, ns_to_ms(event->start - run->origin));
	if (!is_autorun_reading(event))
		put_real(row, COL_HOST_MS, event_ms(event));
	if (event->kind != EVENT_RANGE && event->kind != EVENT_MARK)
		put_integer(row, COL_DEVICE, event->device);
	if (event->kind == EVENT_KERNEL || event->kind == EVENT_TRANSFER)
		put_integer(row, COL_QUEUE, event->queue);
	if (event->kernel) {
		put_text(row, COL_KERNEL, event->kernel->name);
		put_integer(row, COL_LAUNCH, event->number);
	}
	return row;
}

static void add_timeline(const struct profile *profile, const struct run *run,
			 struct prof_table *table)
{
	static const char *const kinds[] = {
		[EVENT_KERNEL] = "kernel", [EVENT_TRANSFER] = "transfer", [EVENT_RANGE] = "range",
		[EVENT_MARK] = "mark",     [EVENT_EXECUTION] = "unit",    [EVENT_STALL] = "stall",
		[EVENT_PORT] = "port",     [EVENT_STREAM] = "stream",
	};

	(void)profile;
	vec_each(event, &run->events) {
		if (is_autorun_reading(event))
			continue;

		const struct row row = add_event_row(table, run, event);

		put_text(row, COL_KIND, kinds[event->kind]);
		put_text(row, COL_NAME, event->kernel ? event->kernel->name : event->name);
		put_text(row, COL_TOOLTIP, event->tooltip);
	}
}

static void fill_timeline(struct run_analysis *analysis, struct prof_table *table)
{
	fill_each_run(analysis, table, add_timeline);
}

const struct table_descriptor timeline_table = {
	.name = "timeline",
	.title = "Timeline",
	.help = "each launch, transfer, range, mark and event on the device",
	.columns = COLUMNS(COL_KIND, COL_NAME, COL_DEVICE, COL_QUEUE, COL_START_MS, COL_HOST_MS,
			   COL_TOOLTIP, COL_RUN, COL_LAUNCH),
	.key_count = 2,
	.needs = DETAIL_TIMES,
	.fill = fill_timeline,
	.shown = SHOWN_IN_HTML | SHOWN_IN_TRACE,
	.page_form = FORM_OF_ITS_OWN,
};

/* The metrics of a launch, or of a part of it, in which the counters came to `sums`. */
static struct metrics launch_metrics(const struct profile *profile, const struct event *launch,
				     const uint64_t *sums, double host_ms)
{
	/* The kernel's layout and clock hold for the launch too. Its sums and time do not. */
	const struct counts whole = counts_of_kernel(profile, launch->kernel);
	struct counts counts = {
		.layout = whole.layout,
		.main_pass = launch->pass,
		.host_ms = host_ms,
		.clock_mhz = whole.clock_mhz,
		.is_autorun = whole.is_autorun,
		.misfit = whole.misfit,
	};

	counts.sums[launch->pass] = sums;

	const struct metrics metrics = kernel_metrics(&counts);

	if (!impossible_share(&metrics))
		return metrics;
	/* One reading can be wrong without the kernel's sums showing it. */
	counts.layout = NULL;
	return kernel_metrics(&counts);
}

typedef void launch_filler(const struct profile *profile, const struct run *run,
			   const struct event *launch, struct prof_table *table);

/* Goes on from the cursor until the table has this many rows, or a few more. */
static void fill_from_launches(const struct run_analysis *analysis, struct prof_table *table,
			       launch_filler *fill, struct batch_cursor *cursor, size_t enough_rows)
{
	const struct profile *profile = analysis->profile;

	while (cursor->run < profile->runs.count && table->rows.count < enough_rows) {
		const struct run *run = profile->runs.items[cursor->run];
		const bool is_wanted = analysis->run == profile->total || analysis->run == run;
		const size_t first_row = table->rows.count;

		if (!is_wanted || cursor->item == run->events.count) {
			*cursor = (struct batch_cursor){ .run = cursor->run + 1 };
			continue;
		}

		const struct event *event = &run->events.items[cursor->item++];

		if (event->kernel)
			fill(profile, run, event, table);
		for (size_t row = first_row; row < table->rows.count; row++)
			put_integer(table_row(table, row), COL_RUN, cursor->run + 1);
	}
}

static void add_launch(const struct profile *profile, const struct run *run,
		       const struct event *launch, struct prof_table *table)
{
	SCRATCH_POOL(scratch, table->pool);
	const sample_vec samples = samples_of(scratch, run, launch);
	const size_t count = launch->kernel->counter_count;
	uint64_t *sums = pool_array(scratch, uint64_t, count);

	/* These cannot wrap: the sums of all launches did not. */
	vec_each(sample, &samples)
		counters_add(sums, sample->counters, count);

	const struct metrics metrics = launch_metrics(profile, launch, sums, event_ms(launch));

	put_metrics(add_event_row(table, run, launch), &metrics);
}

static void fill_launches(struct run_analysis *analysis, struct prof_table *table)
{
	fill_from_launches(analysis, table, add_launch, &(struct batch_cursor){ 0 }, SIZE_MAX);
}

static void fill_batch_of_launches(struct run_analysis *analysis, struct prof_table *table,
				   struct batch_cursor *cursor)
{
	fill_from_launches(analysis, table, add_launch, cursor, ROWS_IN_A_BATCH);
}

const struct table_descriptor launches_table = {
	.name = "launches",
	.title = "Launches",
	.help = "each launch",
	.columns = COLUMNS(COL_KERNEL, COL_LAUNCH, COL_DEVICE, COL_QUEUE, COL_START_MS, COL_HOST_MS,
			   COL_CYCLES, COL_DEVICE_MS, GROUP_METRIC_COLUMNS, COL_RUN),
	.key_count = 2,
	.needs = DETAIL_COUNTERS,
	.fill = fill_launches,
	.fill_batch = fill_batch_of_launches,
	.overview.columns =
		COLUMNS(COL_KERNEL, COL_LAUNCH, COL_HOST_MS, COL_START_MS, COL_DEVICE_MS,
			COL_MAX_STALL_PCT, COL_MAX_OCCUPANCY_PCT, COL_BANDWIDTH_MB_S),
};

/* A reading in mid-run has no time, so neither its sample nor the next one has a length. */
static double sample_ms(const struct event *launch, const sample_vec *samples, size_t index)
{
	const uint64_t end = samples->items[index].end;

	if (!end)
		return NAN;
	if (index == 0)
		return ns_to_ms(end - launch->start);

	const uint64_t previous_end = samples->items[index - 1].end;

	if (!previous_end)
		return NAN;
	return ns_to_ms(end - previous_end);
}

static void add_samples(const struct profile *profile, const struct run *run,
			const struct event *launch, struct prof_table *table)
{
	SCRATCH_POOL(scratch, table->pool);
	const sample_vec samples = samples_of(scratch, run, launch);

	for (size_t i = 0; i < samples.count; i++) {
		const struct sample *sample = &samples.items[i];
		const struct metrics metrics = launch_metrics(profile, launch, sample->counters,
							      sample_ms(launch, &samples, i));
		const struct row row = add_event_row(table, run, launch);

		put_integer(row, COL_SAMPLE, i + 1);
		if (sample->end)
			put_real(row, COL_END_MS, ns_to_ms(sample->end - run->origin));
		put_metrics(row, &metrics);
	}
}

static void fill_samples(struct run_analysis *analysis, struct prof_table *table)
{
	fill_from_launches(analysis, table, add_samples, &(struct batch_cursor){ 0 }, SIZE_MAX);
}

static void fill_batch_of_samples(struct run_analysis *analysis, struct prof_table *table,
				  struct batch_cursor *cursor)
{
	fill_from_launches(analysis, table, add_samples, cursor, ROWS_IN_A_BATCH);
}

const struct table_descriptor samples_table = {
	.name = "samples",
	.title = "Samples",
	.help = "each reading of the counters",
	.columns = COLUMNS(COL_KERNEL, COL_LAUNCH, COL_SAMPLE, COL_CYCLES, COL_DEVICE_MS,
			   GROUP_METRIC_COLUMNS, COL_DEVICE, COL_START_MS, COL_END_MS, COL_RUN),
	.key_count = 3,
	.needs = DETAIL_COUNTERS,
	.fill = fill_samples,
	.fill_batch = fill_batch_of_samples,
	.shown = SHOWN_IN_TRACE,
	.overview.columns = COLUMNS(COL_KERNEL, COL_LAUNCH, COL_SAMPLE, COL_DEVICE_MS,
				    COL_MAX_STALL_PCT, COL_MAX_OCCUPANCY_PCT, COL_BANDWIDTH_MB_S),
};
