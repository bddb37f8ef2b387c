/* The arithmetic of amounts, at the edges that no profile in the other tests reaches. */
#include "base/amount.h"
#include "support.h"

#define LARGE (UINT64_C(1) << 62)

#define expect_amount(amount, expected_whole, expected_rest)                                       \
	do {                                                                                       \
		ck_assert_uint_eq((amount).whole, expected_whole);                                 \
		ck_assert_double_eq((amount).rest, expected_rest);                                 \
	} while (0)

START_TEST(fractions_are_carried_and_borrowed)
{
	const struct amount a = { LARGE, 0.75 };
	const struct amount b = { 2 * LARGE + 2, 0.5 };

	expect_amount(amount_add(a, b), 3 * LARGE + 3, 0.25);
	expect_amount(amount_distance(a, b), LARGE + 1, 0.75);
	expect_amount(amount_distance(b, a), LARGE + 1, 0.75);
	ck_assert(amount_exceeds(a, amount_of_count(LARGE)));
}
END_TEST

START_TEST(scaling_does_not_wrap_on_the_way)
{
	expect_amount(amount_scale(amount_of_count(UINT64_MAX), 8, 8), UINT64_MAX, 0);
	expect_amount(amount_scale(amount_of_count(UINT64_MAX), 3, 4), 3 * LARGE - 1, 0.25);
}
END_TEST

START_TEST(beyond_64_bits_an_amount_is_rounded)
{
	const struct amount most = amount_of_count(UINT64_MAX);

	expect_amount(amount_add(most, amount_of_count(1)), 0, 0x1p64);
	expect_amount(amount_add((struct amount){ UINT64_MAX, 0.5 }, amount_of_real(0.5)), 0,
		      0x1p64);
	expect_amount(amount_scale(most, 4, 1), 0, 0x1p66);
	expect_amount(amount_distance(amount_of_real(0x1p66), most), 0, 0x3p64);
}
END_TEST

START_TEST(what_was_not_measured_stays_so)
{
	const struct amount large = amount_of_count(LARGE);

	ck_assert(!amount_is_known(amount_add(large, NO_AMOUNT)));
	ck_assert(!amount_is_known(amount_scale(NO_AMOUNT, 2, 1)));
	ck_assert(!amount_is_known(amount_scale(large, 1, NAN)));
	ck_assert(!amount_is_known(amount_distance(NO_AMOUNT, large)));
	ck_assert(!amount_exceeds(large, NO_AMOUNT) && !amount_exceeds(NO_AMOUNT, large));
}
END_TEST

void add_tests(TCase *tests)
{
	add_test(fractions_are_carried_and_borrowed);
	add_test(scaling_does_not_wrap_on_the_way);
	add_test(beyond_64_bits_an_amount_is_rounded);
	add_test(what_was_not_measured_stays_so);
}
