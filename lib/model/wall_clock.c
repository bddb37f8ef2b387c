/* Launches and operations overlap, so their lengths cannot be added up. Each kind has a union. */
#include "model/wall_clock.h"

void wall_clock_start(struct wall_clock *clock, struct pool *pool)
{
	*clock = (struct wall_clock){
		.pool = pool,
		.span = NO_INTERVAL,
		.kernels.twice = &clock->overlap,
	};
}

void wall_clock_add_operation(struct wall_clock *clock, const char *name, struct interval interval)
{
	interval_widen(&clock->span, interval.start, interval.end);
	if (!clock->has_operations) {
		clock->has_operations = true;
		union_copy(clock->pool, &clock->active, &clock->kernels);
	}
	if (same_text(name, REPROGRAM)) {
		if (!clock->has_reprogramming)
			union_copy(clock->pool, &clock->working, &clock->active);
		clock->has_reprogramming = true;
	} else if (clock->has_reprogramming) {
		union_add(clock->pool, &clock->working, interval);
	}
	union_add(clock->pool, &clock->operations, interval);
	union_add(clock->pool, &clock->active, interval);
}

static struct maybe covered(struct pool *pool, struct interval_union *intervals)
{
	return (struct maybe){ .known = !intervals->inexact, .value = union_ns(pool, intervals) };
}

static int by_length(const void *left, const void *right)
{
	return ORDER(*(const uint64_t *)left, *(const uint64_t *)right);
}

/* The median of the latest gaps in a sorted union, if those near it are most of their time; or 0.
 */
static uint64_t steady_gap_ns(struct pool *pool, const struct interval_union *intervals)
{
	const size_t fewest_gaps = 5, most_gaps = 4096;
	const double nearness = 0.25, steady_share = 0.7;
	const struct interval *busy = intervals->recent.items;
	double all_ns = 0, near_ns = 0;
	VEC(uint64_t) gaps = { 0 };
	SCRATCH_POOL(scratch, pool);

	for (size_t i = intervals->recent.count; i > 1 && gaps.count < most_gaps; i--)
		*vec_push(scratch, &gaps) = busy[i - 1].start - busy[i - 2].end;
	if (gaps.count < fewest_gaps)
		return 0;
	vec_sort(&gaps, by_length);

	const uint64_t median = gaps.items[gaps.count / 2];

	vec_each(gap, &gaps) {
		all_ns += (double)*gap;
		if (fabs((double)*gap - (double)median) <= nearness * (double)median)
			near_ns += (double)*gap;
	}
	return near_ns >= steady_share * all_ns ? median : 0;
}

struct host_time wall_clock_read(struct wall_clock *clock)
{
	struct host_time time = { 0 };

	if (clock->span.start >= clock->span.end)
		return time;
	time.span_ns = clock->span.end - clock->span.start;
	/* This comes first, since it may still find overlaps. */
	time.kernel_ns = covered(clock->pool, &clock->kernels);
	time.overlap_ns = covered(clock->pool, &clock->overlap);
	time.overlap_ns.known &= time.kernel_ns.known;
	time.operation_ns = covered(clock->pool, &clock->operations);
	time.active_ns =
		clock->has_operations ? covered(clock->pool, &clock->active) : time.kernel_ns;
	time.working_ns =
		clock->has_reprogramming ? covered(clock->pool, &clock->working) : time.active_ns;
	time.steady_gap_ns = steady_gap_ns(clock->pool, clock->has_operations ? &clock->active
									      : &clock->kernels);
	time.is_whole = time.kernel_ns.known && time.working_ns.known && time.active_ns.known;
	return time;
}
