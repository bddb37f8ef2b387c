/* The Mann-Whitney test by which diff tells a change from noise, against known values. */
#include <math.h>

#include "compare/statistics.h"
#include "support.h"

#define SIGNIFICANCE 0.05
/* What rounding may cost a result that is exact in theory. */
#define ROUNDING 1e-12

/*
 * The p-value of samples of m and n with no ties, in which exactly u pairs are the wrong way round.
 */
static double p_for(size_t m, size_t n, size_t u)
{
	struct sample_set a = { pool_array(pool, double, m), m };
	struct sample_set b = { pool_array(pool, double, n), n };

	for (size_t i = 0; i < n; i++)
		b.values[i] = (double)i + 1;
	for (size_t i = 0; i < m; i++) {
		const size_t overtaken = MIN(u, n);
		const double tie_breaker = (double)(i + 1) / 1000;

		a.values[i] = (double)overtaken + tie_breaker;
		u -= overtaken;
	}
	return mann_whitney_p(pool, a, b);
}

/* The standard table of the greatest U that is significant at 0.05, two-sided. */
static const struct {
	size_t m, n, u;
} critical_u[] = {
	{ .m = 4, .n = 4, .u = 0 },     { .m = 4, .n = 5, .u = 1 },
	{ .m = 5, .n = 5, .u = 2 },     { .m = 6, .n = 6, .u = 5 },
	{ .m = 7, .n = 7, .u = 8 },     { .m = 8, .n = 8, .u = 13 },
	{ .m = 5, .n = 10, .u = 8 },    { .m = 9, .n = 9, .u = 17 },
	{ .m = 10, .n = 10, .u = 23 },  { .m = 15, .n = 15, .u = 64 },
	{ .m = 20, .n = 20, .u = 127 },
};

START_TEST(p_values_agree_with_the_table_of_critical_values)
{
	const size_t m = critical_u[_i].m;
	const size_t n = critical_u[_i].n;
	const size_t u = critical_u[_i].u;

	ck_assert_double_lt(p_for(m, n, u), SIGNIFICANCE);
	ck_assert_double_gt(p_for(m, n, u + 1), SIGNIFICANCE);
}
END_TEST

START_TEST(large_samples_are_close_to_the_table)
{
	ck_assert_double_eq_tol(p_for(30, 30, 317), SIGNIFICANCE, 0.002);
}
END_TEST

START_TEST(small_samples_are_exact_even_with_ties)
{
	const struct sample_set mostly_ones = { (double[]){ 1, 1, 1, 2 }, 4 };
	const struct sample_set all_twos = { (double[]){ 2, 2, 2, 2 }, 4 };

	ck_assert_double_eq_tol(p_for(4, 4, 0), 2.0 / 70, ROUNDING);
	ck_assert_double_eq_tol(p_for(5, 5, 4), 2 * 12.0 / 252, ROUNDING);
	/* Of the 70 ways to pick four from 1 1 1 2 2 2 2 2, five take all three 1s. */
	ck_assert_double_eq_tol(mann_whitney_p(pool, mostly_ones, all_twos), 10.0 / 70, ROUNDING);
}
END_TEST

void add_tests(TCase *tests)
{
	add_loop(p_values_agree_with_the_table_of_critical_values, COUNT_OF(critical_u));
	add_test(large_samples_are_close_to_the_table);
	add_test(small_samples_are_exact_even_with_ties);
}
