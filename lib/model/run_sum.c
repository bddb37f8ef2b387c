/* Adding runs up. Kernels, activities, units, ports and streams are matched by name. */
#include <math.h>

#include "model/run.h"

static bool add_kernel(struct pool *pool, struct run *sum, const struct kernel *part)
{
	struct kernel *kernel = run_kernel(pool, sum, span_of(part->recorded_name), part->layout,
					   part->counter_count);

	kernel->first_start = MIN(kernel->first_start, part->first_start);
	kernel->unit_ms = kernel_tally(kernel) ? kernel->unit_ms + part->unit_ms : part->unit_ms;
	kernel->is_autorun = part->is_autorun;
	kernel->launches_overlap |= part->launches_overlap;
	kernel->is_partial |= part->is_partial;
	kernel->least_clock_mhz = fmax(kernel->least_clock_mhz, part->least_clock_mhz);
	kernel->blank_launches += part->blank_launches;
	if (part->mixed_counters)
		kernel->mixed_counters = true;
	for (enum pass pass = 0; pass < PASS_COUNT; pass++) {
		struct tally *tally = &kernel->passes[pass];

		if (!durations_add(&tally->launches, &part->passes[pass].launches))
			return false;
		if (!part->passes[pass].sums || kernel->mixed_counters)
			continue;
		if (!tally->sums)
			tally->sums = pool_array(pool, uint64_t, kernel->counter_count);
		if (!kernel_counters_add(kernel, tally->sums, part->passes[pass].sums))
			return false;
	}
	return true;
}

/* A sum is known only if every part of it is. */
static bool add_maybe(struct maybe *sum, struct maybe part, bool is_first)
{
	sum->known = part.known && (is_first || sum->known);
	return checked_add(&sum->value, part.value);
}

static bool add_activities(struct pool *pool, struct activities *sum,
			   const struct activities *parts)
{
	vec_each(item, &parts->list) {
		const struct activity *part = *item;
		struct activity *activity = activity_named(pool, sum, span_of(part->name));
		const bool is_first = !activity->times.count;

		activity->first_start = MIN(activity->first_start, part->first_start);
		if (!activity->tooltip)
			activity->tooltip = part->tooltip;
		activity->api = part->api;
		activity->purpose = part->purpose;
		activity->bytes_may_be_more |= part->bytes_may_be_more;
		if (!durations_add(&activity->times, &part->times) ||
		    !add_maybe(&activity->bytes, part->bytes, is_first) ||
		    !add_maybe(&activity->self_ns, part->self_ns, is_first) ||
		    !add_maybe(&activity->launches, part->launches, is_first) ||
		    !add_maybe(&activity->kernel_ns, part->kernel_ns, is_first))
			return false;
	}
	return true;
}

void run_add_unit(struct pool *pool, struct run *run, const struct unit_totals *unit)
{
	void **slot = map_slot(pool, &run->units_by_name, span_of(unit->name));
	struct unit_totals *sum = *slot;

	if (!sum) {
		sum = pool_make(pool, struct unit_totals);
		*sum = *unit;
		*vec_push(pool, &run->units) = sum;
		*slot = sum;
		return;
	}
	sum->launches = amount_add(sum->launches, unit->launches);
	sum->device_ms += unit->device_ms;
	sum->summed_ms += unit->summed_ms;
	/* fmin() and fmax() would pass over a part that is unknown. */
	if (isnan(unit->min_ms) || unit->min_ms < sum->min_ms)
		sum->min_ms = unit->min_ms;
	if (isnan(unit->max_ms) || unit->max_ms > sum->max_ms)
		sum->max_ms = unit->max_ms;
	sum->running_ms += unit->running_ms;
	for (enum unit_stall stall = 0; stall < UNIT_STALL_COUNT; stall++)
		sum->stall_ms[stall] += unit->stall_ms[stall];
	if (sum->clock_mhz != unit->clock_mhz)
		sum->clock_mhz = NAN;
}

static double weighted_mean(double a, double a_weight, double b, double b_weight)
{
	return (a * a_weight + b * b_weight) / (a_weight + b_weight);
}

void run_add_port(struct pool *pool, struct run *run, const struct port_totals *port)
{
	const char *key = pool_printf(pool, "%s\n%s\n%s", port->unit, port->name, port->op);
	void **slot = map_slot(pool, &run->ports_by_name, span_of(key));
	struct port_totals *sum = *slot;

	if (!sum) {
		sum = pool_make(pool, struct port_totals);
		*sum = *port;
		*vec_push(pool, &run->ports) = sum;
		*slot = sum;
		return;
	}

	const double sum_count = amount_real(sum->count), port_count = amount_real(port->count);

	/* A port without transfers has no rate or latency to take a mean of. */
	if (port_count == 0)
		return;
	if (sum_count == 0) {
		*sum = *port;
		return;
	}

	/* Rates are weighed by the time behind them, which must be of one kind. */
	const bool comparable = same_text(sum->time_base, port->time_base);
	const double sum_us = amount_real(sum->bytes) / sum->rate_mb_s;
	const double port_us = comparable ? amount_real(port->bytes) / port->rate_mb_s : NAN;

	sum->rate_mb_s = weighted_mean(sum->rate_mb_s, sum_us, port->rate_mb_s, port_us);
	sum->peak_pct = weighted_mean(sum->peak_pct, sum_us, port->peak_pct, port_us);
	sum->latency_ns = weighted_mean(sum->latency_ns, sum_count, port->latency_ns, port_count);
	sum->count = amount_add(sum->count, port->count);
	sum->bytes = amount_add(sum->bytes, port->bytes);
}

void run_add_stream(struct pool *pool, struct run *run, const struct stream_totals *stream)
{
	const char *key = pool_printf(pool, "%s\n%s\n%s", stream->unit, stream->name, stream->op);
	void **slot = map_slot(pool, &run->streams_by_name, span_of(key));
	struct stream_totals *sum = *slot;

	if (!sum) {
		sum = pool_make(pool, struct stream_totals);
		*sum = *stream;
		*vec_push(pool, &run->streams) = sum;
		*slot = sum;
		return;
	}

	const double sum_ms = stream_busy_ms(sum), ms = stream_busy_ms(stream);

	sum->rate_mb_s = weighted_mean(sum->rate_mb_s, sum_ms, stream->rate_mb_s, ms);
	sum->utilization_pct =
		weighted_mean(sum->utilization_pct, sum_ms, stream->utilization_pct, ms);
	sum->starve_pct = weighted_mean(sum->starve_pct, sum_ms, stream->starve_pct, ms);
	sum->stall_pct = weighted_mean(sum->stall_pct, sum_ms, stream->stall_pct, ms);
	sum->count = amount_add(sum->count, stream->count);
	sum->bytes = amount_add(sum->bytes, stream->bytes);
}

static bool add_host_time(struct host_time *sum, const struct host_time *part, bool is_first)
{
	sum->is_whole = part->is_whole && (is_first || sum->is_whole);
	sum->steady_gap_ns =
		is_first ? part->steady_gap_ns : MIN(sum->steady_gap_ns, part->steady_gap_ns);
	return checked_add(&sum->span_ns, part->span_ns) &&
	       add_maybe(&sum->working_ns, part->working_ns, is_first) &&
	       add_maybe(&sum->kernel_ns, part->kernel_ns, is_first) &&
	       add_maybe(&sum->overlap_ns, part->overlap_ns, is_first) &&
	       add_maybe(&sum->operation_ns, part->operation_ns, is_first) &&
	       add_maybe(&sum->active_ns, part->active_ns, is_first);
}

static double add_bound(double sum, double part, bool is_first)
{
	return part > 0 && (is_first || sum > 0) ? sum + part : 0;
}

/* The reader has made sure that all data sets are of one size. */
static bool add_execution_counts(struct pool *pool, struct run *sum, const struct run *part)
{
	vec_each(set, &part->execution.data_sets)
		*vec_push(pool, &sum->execution.data_sets) = *set;
	vec_each(count, &part->execution.lines)
		*vec_push(pool, &sum->execution.lines) = *count;
	while (sum->execution.counters.count < part->execution.counters.count)
		*vec_push(pool, &sum->execution.counters) = 0;
	return counters_add(sum->execution.counters.items, part->execution.counters.items,
			    part->execution.counters.count);
}

bool run_add(struct pool *pool, struct run *sum, const struct run *part)
{
	const bool is_first = !sum->files.count;

	vec_each(file, &part->files)
		*vec_push(pool, &sum->files) = *file;
	sum->measured |= part->measured;
	if (part->operations_switch)
		sum->operations_switch = part->operations_switch;
	sum->bounds.process_ms =
		add_bound(sum->bounds.process_ms, part->bounds.process_ms, is_first);
	sum->bounds.kernels_ms =
		add_bound(sum->bounds.kernels_ms, part->bounds.kernels_ms, is_first);
	sum->transfers_are_unknown |= part->transfers_are_unknown;
	vec_each(kernel, &part->kernels)
		if (!add_kernel(pool, sum, *kernel))
			return false;
	vec_each(unit, &part->units)
		run_add_unit(pool, sum, *unit);
	vec_each(port, &part->ports)
		run_add_port(pool, sum, *port);
	vec_each(stream, &part->streams)
		run_add_stream(pool, sum, *stream);
	return add_activities(pool, &sum->operations, &part->operations) &&
	       add_activities(pool, &sum->calls, &part->calls) &&
	       add_activities(pool, &sum->ranges, &part->ranges) &&
	       add_activities(pool, &sum->marks, &part->marks) &&
	       add_host_time(&sum->host, &part->host, is_first) &&
	       add_execution_counts(pool, sum, part);
}
