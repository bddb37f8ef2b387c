/* The tables that grow with the run. Each run keeps its own events, on its own clock. */
#include "analysis/tables.h"

typedef void run_filler(struct prof_profile *profile, const struct run *run,
			struct prof_table *table);

static void fill_each_run(struct prof_profile *profile, const struct run *asked,
			  struct prof_table *table, run_filler *fill)
{
	for (size_t i = 0; i < profile->runs.count; i++) {
		size_t row = table->rows.count;

		if (asked == profile->total || asked == profile->runs.items[i])
			fill(profile, profile->runs.items[i], table);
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

static void add_timeline(struct prof_profile *profile, const struct run *run,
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

static void put_counters(const struct prof_profile *profile, struct row row,
			 const struct event *launch, const uint64_t *sums, double host_ms)
{
	struct counts counts = counts_of_kernel(profile, launch->kernel);

	memset(counts.sums, 0, sizeof counts.sums);
	counts.sums[launch->pass] = sums;
	counts.main_pass = launch->pass;
	counts.host_ms = host_ms;

	const struct metrics metrics = kernel_metrics(&counts);

	put_metrics(row, &metrics);
}

static void add_launches(struct prof_profile *profile, const struct run *run,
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

static void add_samples(struct prof_profile *profile, const struct run *run,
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

static void add_summary(struct prof_profile *profile, const struct run *run,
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

void fill_summary(struct prof_profile *profile, struct run *run, struct prof_table *table)
{
	fill_each_run(profile, run, table, add_summary);
}

void fill_timeline(struct prof_profile *profile, struct run *run, struct prof_table *table)
{
	fill_each_run(profile, run, table, add_timeline);
}

void fill_launches(struct prof_profile *profile, struct run *run, struct prof_table *table)
{
	fill_each_run(profile, run, table, add_launches);
}

void fill_samples(struct prof_profile *profile, struct run *run, struct prof_table *table)
{
	fill_each_run(profile, run, table, add_samples);
}
