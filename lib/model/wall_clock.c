/* Launches and operations overlap, so their lengths cannot be added up. Each kind has a cover. */
#include "model/wall_clock.h"

void wall_clock_start(struct wall_clock *clock, struct pool *pool)
{
	*clock = (struct wall_clock){
		.pool = pool,
		.span = NO_INTERVAL,
		.kernels.twice = &clock->overlap,
	};
}

void wall_clock_add_operation(struct wall_clock *clock, struct interval interval)
{
	interval_widen(&clock->span, interval.start, interval.end);
	if (!clock->has_operations) {
		clock->has_operations = true;
		cover_copy(clock->pool, &clock->active, &clock->kernels);
	}
	cover_add(clock->pool, &clock->operations, interval);
	cover_add(clock->pool, &clock->active, interval);
}

static struct maybe covered(struct pool *pool, struct cover *cover)
{
	return (struct maybe){ .known = !cover->inexact, .value = cover_ns(pool, cover) };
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
	time.is_whole = time.kernel_ns.known && time.active_ns.known;
	return time;
}
