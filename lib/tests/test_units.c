/* Numbers for people are written without printf(), and must have the digits that it would give. */
#include <float.h>

#include "base/units.h"
#include "seeded.h"

enum {
	MOST_DECIMALS = 3
};

static void expect_digits_of_printf(double value)
{
	SCRATCH_POOL(scratch, pool);

	for (int decimals = 0; decimals <= MOST_DECIMALS; decimals++) {
		ck_assert_str_eq(show_fixed(scratch, value, decimals, " ", "ms"),
				 pool_printf(scratch, "%.*f ms", decimals, value));
		ck_assert_str_eq(show_fixed(scratch, -value, decimals, "", ""),
				 pool_printf(scratch, "%.*f", decimals, -value));
	}
}

static void expect_digits_around(double value)
{
	expect_digits_of_printf(nextafter(value, 0));
	expect_digits_of_printf(value);
	expect_digits_of_printf(nextafter(value, INFINITY));
}

START_TEST(the_edges_are_rounded_as_by_printf)
{
	static const double edges[] = { 0,     0.0005, 0.125,  0.5,    1.005,   2.5,      9.995,
					99.95, 999.5,  0x1p52, 0x1p64, DBL_MAX, INFINITY, NAN };

	array_each(edge, edges)
		expect_digits_around(*edge);
}
END_TEST

START_TEST(numbers_near_a_half_are_rounded_as_by_printf)
{
	seed_random(1);
	for (int i = 0; i < 200; i++) {
		const double half = (double)any_number(17) + 0.5;

		for (int decimals = 0; decimals <= MOST_DECIMALS; decimals++)
			expect_digits_around(half / pow(10, decimals));
	}
}
END_TEST

START_TEST(a_count_keeps_every_digit)
{
	ck_assert_str_eq(show_whole_count(pool, 0), "0");
	ck_assert_str_eq(show_whole_count(pool, 1000), "1,000");
	ck_assert_str_eq(show_whole_count(pool, UINT64_MAX), "18,446,744,073,709,551,615");
}
END_TEST

void add_tests(TCase *tests)
{
	add_test(the_edges_are_rounded_as_by_printf);
	add_test(numbers_near_a_half_are_rounded_as_by_printf);
	add_test(a_count_keeps_every_digit);
}
