/* The promises of profreport.h itself: typed cells, and no harm from a wrong call. */
#include "support.h"

#define DESIGN "kernel k\nglobal read 32 k.cl:1 stall=25\nclock 100\n"

enum {
	BEYOND_THE_LAST = 99
};

START_TEST(cells_are_read_by_type_and_empty_is_not_zero)
{
	const struct prof_table *kernels = prof_get_table(load_sketch(DESIGN, ""), "kernels");
	uint64_t integer = 0;
	double real = 0;

	ck_assert_uint_eq(prof_row_count(kernels), 1);
	ck_assert_str_eq(prof_column_name(kernels, 1), "launches");
	ck_assert_str_eq(prof_cell_text(kernels, 0, "kernel"), "k");
	ck_assert(prof_cell_integer(kernels, 0, "cycles", &integer));
	ck_assert_uint_eq(integer, 100);
	ck_assert(prof_cell_number(kernels, 0, "stall_pct", &real));
	ck_assert(real == 25);
	ck_assert(!prof_cell_number(kernels, 0, "idle_pct", &real));
}
END_TEST

START_TEST(what_does_not_exist_is_null)
{
	const struct prof_table *kernels = prof_get_table(load_sketch(DESIGN, ""), "kernels");
	double real = 0;

	ck_assert(!prof_cell_number(kernels, 1, "cycles", &real));
	ck_assert_ptr_null(prof_cell_text(kernels, 0, "no such"));
	ck_assert_ptr_null(prof_column_name(kernels, BEYOND_THE_LAST));
	ck_assert_ptr_null(prof_table_name(BEYOND_THE_LAST));
	expect_error(load_sketch(DESIGN, "colour=red"), "there is no option 'colour'");
}
END_TEST

START_TEST(misuse_leaves_a_loaded_profile_whole)
{
	struct prof_profile *profile = load_sketch(DESIGN, "");
	const struct prof_table *kernels = prof_get_table(profile, "kernels");

	ck_assert_ptr_nonnull(kernels);
	ck_assert_ptr_null(prof_get_table(profile, "nope"));
	ck_assert_ptr_null(prof_get_table(profile, "launches"));
	ck_assert(!prof_load(profile));
	expect_error(profile, "needs the option keep-launches");
	ck_assert_ptr_eq(prof_get_table(profile, "kernels"), kernels);
}
END_TEST

void add_tests(TCase *tests)
{
	add_test(cells_are_read_by_type_and_empty_is_not_zero);
	add_test(what_does_not_exist_is_null);
	add_test(misuse_leaves_a_loaded_profile_whole);
}
