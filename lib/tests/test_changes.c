/* Steps and drifts in synthetic series: in exact ones, and how often they are found in noise. */
#include <math.h>

#include "compare/changes.h"
#include "seeded.h"

/* Each change as "kind from-to percent", with indexes from 0. */
static const char *changes_in(const double *values, size_t count)
{
	static const char *const kinds[] = { "step", "drift", "jump" };
	const change_vec changes = find_changes(pool, values, count);
	struct text all = { .pool = pool };

	vec_each(change, &changes)
		text_printf(&all, "%s%s %zu-%zu %+.1f", all.size ? ", " : "", kinds[change->kind],
			    change->from, change->to, change->change_pct);
	return text_string(&all);
}

#define CHANGES_IN(...)                                                                            \
	changes_in((const double[]){ __VA_ARGS__ }, COUNT_OF(((const double[]){ __VA_ARGS__ })))

START_TEST(a_step_needs_two_runs_on_either_side)
{
	ck_assert_str_eq(CHANGES_IN(10, 10, 11, 11), "step 1-2 +10.0");
	ck_assert_str_eq(CHANGES_IN(10, 10, 10, 10, 10, 20), "jump 4-5 +100.0");
	ck_assert_str_eq(CHANGES_IN(10, 10, 10, 10, 10, 10.04), "");
	ck_assert_str_eq(CHANGES_IN(20, 10, 10, 10, 10, 10), "");
	ck_assert_str_eq(CHANGES_IN(10, 10, 10, 20, 10, 10, 10), "");
	ck_assert_str_eq(CHANGES_IN(10, 10, 10, 20, 20, 10, 10, 10),
			 "step 2-3 +100.0, step 4-5 -50.0");
	ck_assert_str_eq(CHANGES_IN(10, 20, 30), "");
	ck_assert_str_eq(CHANGES_IN(10, 10, 10, 10, 10, 21, 20), "step 4-5 +104.9");
	ck_assert_str_eq(CHANGES_IN(10, 10, 10, 10, 11, 15, 11, 11, 11), "step 3-4 +10.0");
}
END_TEST

START_TEST(gaps_zeros_and_trifles)
{
	ck_assert_str_eq(CHANGES_IN(10, NAN, 10, NAN, NAN, 11, 11), "step 2-5 +10.0");
	ck_assert_str_eq(CHANGES_IN(4, 4, 4, 0, 0, 0), "step 2-3 -100.0");
	ck_assert_str_eq(CHANGES_IN(0, 0, 0, 0, 0, 0), "");
	ck_assert_str_eq(CHANGES_IN(9, 9, 8, 9, 9, 9, 8, 8, 9, 9, 9, 9, 8, 8, 9, 9, 9, 9), "");
	ck_assert_str_eq(CHANGES_IN(NAN, NAN, NAN, NAN), "");
	ck_assert_str_eq(CHANGES_IN(1000, 1000, 1000, 1000, 1004, 1004, 1004, 1004), "");
}
END_TEST

/* 0 for a member that the series does not have. */
struct shape {
	size_t runs;
	size_t step_at; /* the index of the first value after a step of 3.5 % */
	double drift;   /* for each run */
	double bad_night;
};

static void fill(double *values, struct shape shape)
{
	for (size_t i = 0; i < shape.runs; i++)
		values[i] = pow(1 + shape.drift, (double)i) *
			    (shape.step_at && i >= shape.step_at ? 1.035 : 1);
}

START_TEST(a_drift_is_given_without_the_step_within_it)
{
	double values[20];

	fill(values, (struct shape){ .runs = COUNT_OF(values), .step_at = 12, .drift = 0.003 });
	ck_assert_str_eq(changes_in(values, COUNT_OF(values)), "step 11-12 +3.5, drift 0-19 +5.9");
}
END_TEST

START_TEST(a_drift_that_begins_is_no_step)
{
	double values[30];

	for (size_t i = 0; i < COUNT_OF(values); i++)
		values[i] = pow(1.005, fmax(0, (double)i - 14));

	const char *changes = changes_in(values, COUNT_OF(values));

	ck_assert_msg(strncmp(changes, "drift 1", strlen("drift 1")) == 0, "%s", changes);
	ck_assert_ptr_null(strchr(changes, ','));
}
END_TEST

/* By Box and Muller's method. */
static double normal_random(void)
{
	const size_t steps = 1 << 30;
	const double radius = sqrt(-2 * log((double)(1 + below(steps)) / (double)steps));

	return radius * cos(2 * M_PI * (double)below(steps) / (double)steps);
}

static bool is_told_right(struct shape shape)
{
	SCRATCH_POOL(scratch, pool);
	const double noise = 0.004;
	double *values = pool_array(scratch, double, shape.runs);
	size_t right_steps = 0, drifts = 0;

	fill(values, shape);
	for (size_t i = 0; i < shape.runs; i++)
		values[i] *= 1 + noise * normal_random();
	/* Were it the latest, it would rightly be a jump. */
	values[below(shape.runs - 1)] *= 1 + shape.bad_night;

	const change_vec changes = find_changes(scratch, values, shape.runs);

	vec_each(change, &changes) {
		right_steps += change->kind == CHANGE_STEP && change->to == shape.step_at;
		drifts += change->kind == CHANGE_DRIFT;
	}
	return right_steps == (shape.step_at != 0) && drifts == (shape.drift != 0) &&
	       changes.count == right_steps + drifts;
}

enum {
	TRIALS = 2000
};

/* prof-report(1) quotes the worst of these. */
static const struct {
	struct shape shape;
	unsigned wrong;
} trials[] = {
	{ { .runs = 10 }, 11 },
	{ { .runs = 30 }, 7 },
	{ { .runs = 100 }, 0 },
	{ { .runs = 30, .bad_night = 0.3 }, 7 },
	{ { .runs = 30, .step_at = 17 }, 9 },
	{ { .runs = 30, .drift = 0.003 }, 0 },
	{ { .runs = 30, .step_at = 17, .drift = 0.003 }, 9 },
};

START_TEST(noise_is_seldom_misread)
{
	unsigned wrong = 0;

	seed_random(1);
	for (unsigned trial = 0; trial < TRIALS; trial++)
		wrong += !is_told_right(trials[_i].shape);
	ck_assert_uint_eq(wrong, trials[_i].wrong);
}
END_TEST

void add_tests(TCase *tests)
{
	add_test(a_step_needs_two_runs_on_either_side);
	add_test(gaps_zeros_and_trifles);
	add_test(a_drift_is_given_without_the_step_within_it);
	add_test(a_drift_that_begins_is_no_step);
	add_loop(noise_is_seldom_misread, COUNT_OF(trials));
}
