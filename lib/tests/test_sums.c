/* What must hold for the totals of any profile.mon, checked on random ones. */
#include <inttypes.h>

#include "seeded.h"

enum {
	SPLITTING_SEEDS = 20,
	SUM_SEEDS = 50,

	LAUNCHES = 300,
	KERNELS = 3,
	DURATION_NS = 100,
	START_STEP_NS = 200,
	COUNTER_BOUND = 1000000,
	/* The most digits with which any number fits in 64 bits. */
	SAFE_DIGITS = 19,
};

static const char *row_of(size_t kernel, size_t start, size_t end, size_t counter)
{
	return pool_printf(pool, "0,1,k%zu,%zu,%zu,1,%zu\n", kernel, start, end, counter);
}

/* Empties the list. */
static const char *shuffled(string_vec *rows)
{
	struct text text = { .pool = pool };

	while (rows->count) {
		const char **chosen = &rows->items[below(rows->count)];

		text_append(&text, span_of(*chosen));
		*chosen = *vec_last(rows);
		rows->count--;
	}
	return text_string(&text);
}

START_TEST(splitting_and_reordering_rows_changes_no_total)
{
	struct text whole = { .pool = pool };
	string_vec parts = { 0 };
	size_t start = 1;

	seed_random(_i);
	for (size_t i = 0; i < LAUNCHES; i++) {
		const size_t kernel = below(KERNELS);
		const size_t end = start + below(DURATION_NS);
		const size_t counter = below(COUNTER_BOUND);
		const size_t first_part = below(counter + 1);
		/* A sample of a running launch has either no end, or the time of the reading. */
		const size_t first_end = one_in(2) ? 0 : (start + end) / 2;

		text_append(&whole, span_of(row_of(kernel, start, end, counter)));
		*vec_push(pool, &parts) = row_of(kernel, start, first_end, first_part);
		*vec_push(pool, &parts) = row_of(kernel, start, end, counter - first_part);
		start += 1 + below(START_STEP_NS);
	}
	ck_assert_str_eq(outcome_of(load_timings(shuffled(&parts), "")),
			 outcome_of(load_timings(text_string(&whole), "")));
}
END_TEST

START_TEST(sums_are_exact_or_refused)
{
	/* Every other sum is the greatest that fits, or one more. */
	const bool at_the_edge = _i % 2;

	seed_random(_i);

	const uint64_t room = any_number(SAFE_DIGITS);
	const uint64_t a = UINT64_MAX - room;
	const uint64_t b = at_the_edge ? room + below(2) : any_number(SAFE_DIGITS);
	const char *rows =
		pool_printf(pool, "0,1,k,1,2,1,%" PRIu64 "\n0,1,k,3,4,1,%" PRIu64 "\n", a, b);
	struct prof_profile *profile = load_timings(rows, "");

	if (b > room)
		expect_error(profile, "overflow");
	else
		expect_rows(profile, "counters", ROW(pool_printf(pool, "value=%" PRIu64, a + b)));
}
END_TEST

void add_tests(TCase *tests)
{
	add_loop(splitting_and_reordering_rows_changes_no_total, SPLITTING_SEEDS);
	add_loop(sums_are_exact_or_refused, SUM_SEEDS);
}
