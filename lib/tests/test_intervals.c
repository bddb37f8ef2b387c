/* Covered time and self time, against counting random intervals one nanosecond at a time. */
#include "base/bounds.h"
#include "model/interval_union.h"
#include "model/self_time.h"
#include "seeded.h"

enum {
	SEEDS = 50
};

START_TEST(covered_time_is_exact_beyond_the_window)
{
	const size_t count = 20 * (size_t)LAUNCH_WINDOW;
	/* The jitter is many steps wide, so the intervals come out of order. */
	const size_t step_ns = 10;
	const size_t jitter_ns = 500;
	const size_t duration_ns = 8;
	uint8_t *layers = pool_array(pool, uint8_t, (step_ns * count) + jitter_ns + duration_ns);
	struct interval_union twice = { 0 };
	struct interval_union intervals = { .twice = &twice };
	uint64_t once_ns = 0, twice_ns = 0;

	seed_random(0);
	for (size_t i = 0; i < count; i++) {
		const size_t start = step_ns * i + below(jitter_ns);
		const size_t end = start + below(duration_ns);

		union_add(pool, &intervals, (struct interval){ start, end });
		for (size_t time = start; time < end; time++) {
			layers[time]++;
			once_ns += layers[time] == 1;
			twice_ns += layers[time] == 2;
		}
	}
	ck_assert_uint_eq(union_ns(pool, &intervals), once_ns);
	ck_assert_uint_eq(union_ns(pool, &twice), twice_ns);

	/* As a kernel does that runs throughout, and so is written last. */
	union_add(pool, &intervals, (struct interval){ 0, 2 * step_ns * count });
	ck_assert_uint_eq(union_ns(pool, &intervals), 2 * step_ns * count);
	ck_assert_uint_eq(union_ns(pool, &twice), once_ns);
	ck_assert(!intervals.inexact && !twice.inexact);
}
END_TEST

/* Both are of one array. Of two equal ranges, the later is the inner one. */
static bool is_inside(const struct range *inner, const struct range *outer)
{
	const bool are_equal = inner->start == outer->start && inner->end == outer->end;

	if (inner->thread != outer->thread)
		return false;
	if (are_equal)
		return inner > outer;
	return inner->start >= outer->start && inner->end <= outer->end;
}

static uint64_t self_time_by_definition(const struct run *run, const struct range *own)
{
	uint64_t self = 0;

	for (uint64_t time = own->start; time < own->end; time++) {
		bool covered = false;

		vec_each(other, &run->range_list) {
			const bool is_open = other->start <= time && time < other->end;

			if (is_open && is_inside(other, own))
				covered = true;
		}
		if (!covered)
			self++;
	}
	return self;
}

START_TEST(self_time_follows_its_definition)
{
	/* So many in so short a time that they nest, overlap and coincide. */
	const size_t count = 100;
	const size_t thread_count = 1 + (size_t)_i % 4;
	const size_t span_ns = 60;
	struct run *run = run_new(pool);

	seed_random(_i);
	for (size_t i = 0; i < count; i++) {
		const uint64_t start = below(span_ns);
		const uint64_t end = start + below(1 + below(span_ns));

		*vec_push(pool, &run->range_list) = (struct range){
			.start = start,
			.end = end,
			.thread = below(thread_count),
			.label = pool_make(pool, struct activity),
		};
	}
	ranges_find_self_time(pool, run);
	vec_each(range, &run->range_list)
		ck_assert_uint_eq(range->label->self_ns.value, self_time_by_definition(run, range));
}
END_TEST

void add_tests(TCase *tests)
{
	add_test(covered_time_is_exact_beyond_the_window);
	add_loop(self_time_follows_its_definition, SEEDS);
}
