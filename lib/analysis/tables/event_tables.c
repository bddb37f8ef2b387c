/* The tables that grow with the run. Each run keeps its own events, on its own clock. */
#include "analysis/tables/tables.h"

typedef void run_filler(const struct profile *profile, const struct run *run,
			struct prof_table *table);

static void fill_each_run(const struct run_analysis *analysis, struct prof_table *table,
			  run_filler *fill)
{
	const struct profile *profile = analysis->profile;

	for (size_t i = 0; i < profile->runs.count; i++) {
		const struct run *run = profile->runs.items[i];
		size_t row = table->rows.count;

		if (analysis->run == profile->total || analysis->run == run)
			fill(profile, run, table);
		while (row < table->rows.count)
			put_integer(table_row(table, row++), COL_RUN, i + 1);
	}
}

static double event_ms(const struct event *event)
{
	return event->finished ? ns_to_ms(event->end - event->start) : NAN;
}

static struct row add_event_row(struct prof_table *table, const struct run *run,
				const struct event *event)
{
	const struct row row = table_add(table);

	put_real(row, COL_START_MS, ns_to_ms(event->start - run->origin));
	put_real(row, COL_HOST_MS, event_ms(event));
	if (event->kind == EVENT_KERNEL || event->kind == EVENT_TRANSFER) {
		put_integer(row, COL_DEVICE, event->device);
		put_integer(row, COL_QUEUE, event->queue);
	}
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
		[EVENT_KERNEL] = "kernel",
		[EVENT_TRANSFER] = "transfer",
		[EVENT_RANGE] = "range",
		[EVENT_MARK] = "mark",
	};

	(void)profile;
	vec_each(event, &run->events) {
		const struct row row = add_event_row(table, run, event);

		put_text(row, COL_KIND, kinds[event->kind]);
		put_text(row, COL_NAME, event->kernel ? event->kernel->name : event->name);
		put_text(row, COL_TOOLTIP, event->tooltip);
	}
}

static void put_counters(const struct profile *profile, struct row row, const struct event *launch,
			 const uint64_t *sums, double host_ms)
{
	struct counts counts = counts_of_kernel(profile, launch->kernel);

	memset(counts.sums, 0, sizeof counts.sums);
	counts.sums[launch->pass] = sums;
	counts.main_pass = launch->pass;
	counts.host_ms = host_ms;

	const struct metrics metrics = kernel_metrics(&counts);

	put_metrics(row, &metrics);
}

static void add_launches(const struct profile *profile, const struct run *run,
			 struct prof_table *table)
{
	vec_each(event, &run->events) {
		if (!event->kernel)
			continue;

		const size_t count = event->kernel->counter_count;
		uint64_t *sums = pool_array(table->pool, uint64_t, count);

		/* These cannot wrap: the sums of all launches did not. */
		vec_each(sample, &event->samples)
			counters_add(sums, sample->counters, count);
		put_counters(profile, add_event_row(table, run, event), event, sums,
			     event_ms(event));
		pool_release(sums);
	}
}

static void add_samples(const struct profile *profile, const struct run *run,
			struct prof_table *table)
{
	vec_each(event, &run->events)
		vec_each(sample, &event->samples) {
			const struct row row = add_event_row(table, run, event);
			const size_t index = (size_t)(sample - event->samples.items);
			/* A mid-run reading has no time, so neither it nor the next one has a
			 * length. */
			const uint64_t start = index ? sample[-1].end : event->start;

			put_integer(row, COL_SAMPLE, index + 1);
			if (sample->end)
				put_real(row, COL_END_MS, ns_to_ms(sample->end - run->origin));
			put_counters(profile, row, event, sample->counters,
				     sample->end && (start || !index)
					     ? ns_to_ms(sample->end - start)
					     : NAN);
		}
}

/* Time covered by intervals that come sorted by start. */
struct sweep {
	uint64_t reached, ns;
};

static void sweep_add(struct sweep *sweep, uint64_t start, uint64_t end)
{
	if (end <= MAX(start, sweep->reached))
		return;
	sweep->ns += end - MAX(start, sweep->reached);
	sweep->reached = end;
}

static void add_summary(const struct profile *profile, const struct run *run,
			struct prof_table *table)
{
	struct sweep busy = { 0 }, overlap = { 0 }, transfers = { 0 }, active = { 0 };
	uint64_t first = UINT64_MAX;

	(void)profile;
	vec_each(event, &run->events) {
		if (!event->finished ||
		    (event->kind != EVENT_KERNEL && event->kind != EVENT_TRANSFER))
			continue;
		first = MIN(first, event->start);
		if (event->kernel)
			sweep_add(&overlap, event->start, MIN(event->end, busy.reached));
		sweep_add(event->kernel ? &busy : &transfers, event->start, event->end);
		sweep_add(&active, event->start, event->end);
	}
	if (!active.ns)
		return;

	const struct row row = table_add(table);

	put_real(row, COL_SPAN_MS, ns_to_ms(active.reached - first));
	put_real(row, COL_IDLE_MS, ns_to_ms(active.reached - first - active.ns));
	if (busy.ns) {
		put_real(row, COL_BUSY_MS, ns_to_ms(busy.ns));
		put_real(row, COL_OVERLAP_MS, ns_to_ms(overlap.ns));
	}
	if (run->operations.list.count)
		put_real(row, COL_TRANSFER_MS, ns_to_ms(transfers.ns));
}

static void fill_summary(struct run_analysis *analysis, struct prof_table *table)
{
	fill_each_run(analysis, table, add_summary);
}

const struct table_descriptor summary_table = {
	.name = "summary",
	.title = "Run",
	.help = "where the time of each run went",
	.columns = COLUMNS(COL_RUN, COL_SPAN_MS, COL_BUSY_MS, COL_OVERLAP_MS, COL_IDLE_MS,
			   COL_TRANSFER_MS),
	.key_count = 1,
	.over_all_kernels = COLUMNS(COL_SPAN_MS, COL_BUSY_MS, COL_OVERLAP_MS, COL_IDLE_MS),
	.needs = DETAIL_TIMES,
	.fill = fill_summary,
	.shown = SHOWN_IN_HTML,
};

static void fill_timeline(struct run_analysis *analysis, struct prof_table *table)
{
	fill_each_run(analysis, table, add_timeline);
}

const struct table_descriptor timeline_table = {
	.name = "timeline",
	.title = "Timeline",
	.help = "each launch, transfer, range and mark",
	.columns = COLUMNS(COL_KIND, COL_NAME, COL_DEVICE, COL_QUEUE, COL_START_MS, COL_HOST_MS,
			   COL_TOOLTIP, COL_RUN),
	.key_count = 2,
	.needs = DETAIL_TIMES,
	.fill = fill_timeline,
	.shown = SHOWN_IN_HTML | SHOWN_IN_TRACE,
};

static void fill_launches(struct run_analysis *analysis, struct prof_table *table)
{
	fill_each_run(analysis, table, add_launches);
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
};

static void fill_samples(struct run_analysis *analysis, struct prof_table *table)
{
	fill_each_run(analysis, table, add_samples);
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
	.shown = SHOWN_IN_TRACE,
};
