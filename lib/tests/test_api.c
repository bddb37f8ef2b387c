/* The promises of profreport.h itself: typed cells, and no harm from a wrong call. */
#include <locale.h>
#include <math.h>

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

START_TEST(a_rule_that_comes_too_late_voids_the_verdict)
{
	struct prof_profile *profile = load_sketch(DESIGN, "");
	struct prof_diff *diff = prof_diff_new();

	ck_assert_int_eq(prof_diff_run(diff, profile, profile), PROF_PASSED);
	ck_assert(!prof_diff_set_option(diff, "fail-on", "kernels.cycles:+1%"));
	ck_assert_int_eq(prof_diff_run(diff, profile, profile), PROF_UNDECIDED);
	prof_diff_free(diff);
}
END_TEST

START_TEST(builds_with_different_peaks_have_none_together)
{
	const char *slow = "memory 6400 2 256\nkernel a\nclock 10\n";
	const char *fast = "memory 9600 2 256\nkernel b\nclock 10\n";
	struct prof_profile *profile = load(FILES(build_of("a.aocx", slow), run_of("a.mon", slow),
						  build_of("b.aocx", fast), run_of("b.mon", fast)),
					    "");

	ck_assert_str_eq(diagnostics(profile, PROF_ERROR), "");
	ck_assert(isnan(prof_get_build(profile)->peak_mb_s));
}
END_TEST

START_TEST(a_misspelt_column_differs_from_one_that_was_not_measured)
{
	const struct prof_table *kernels = prof_get_table(load_sketch(DESIGN, ""), "kernels");

	ck_assert(prof_has_column(kernels, "idle_pct"));
	ck_assert(!prof_has_column(kernels, "idle_pc"));
	ck_assert(!prof_has_column(kernels, "latency_ns"));
	ck_assert_ptr_null(prof_get_column(kernels, "latency_ns"));
}
END_TEST

START_TEST(columns_describe_themselves)
{
	const struct prof_table *kernels = prof_get_table(load_sketch(DESIGN, ""), "kernels");
	const struct prof_column *bandwidth = prof_get_column(kernels, "bandwidth_mb_s");
	const struct prof_column *cycles = prof_get_column(kernels, "cycles");
	const struct prof_column *kernel = prof_get_column(kernels, "kernel");

	ck_assert_str_eq(bandwidth->heading, "Bandwidth");
	ck_assert_str_eq(bandwidth->meaning, "bytes / time");
	ck_assert_str_eq(bandwidth->unit, "MB/s");
	ck_assert(bandwidth->type == PROF_TYPE_REAL && bandwidth->better == PROF_BETTER_HIGHER);
	ck_assert(cycles->type == PROF_TYPE_INTEGER && cycles->better == PROF_BETTER_LOWER);
	ck_assert(kernel->type == PROF_TYPE_TEXT && kernel->better == PROF_BETTER_NEITHER);
	ck_assert_str_eq(kernel->unit, "");
	ck_assert(cycles->is_measured && !kernel->is_measured);
}
END_TEST

START_TEST(the_build_is_known_once_it_is_loaded)
{
	struct prof_profile *profile = load_sketch("fmax 250\nmemory 6400 2 256\n" DESIGN, "");
	const struct prof_build *build = prof_get_build(profile);
	const struct prof_build *unknown = prof_get_build(load_timings("0,1,k,10,20,0\n", ""));
	const struct prof_profile *failed = load_timings("", "");

	ck_assert_str_eq(build->board, "sketched");
	ck_assert(build->clock_mhz == 250 && build->peak_mb_s == 6400);
	ck_assert_uint_eq(prof_run_count(profile), 1);
	ck_assert(!unknown->board && !unknown->sdk);
	ck_assert(isnan(unknown->clock_mhz) && isnan(unknown->peak_mb_s));
	ck_assert_ptr_null(prof_get_build(failed));
	ck_assert_uint_eq(prof_run_count(failed), 0);
}
END_TEST

/*
 * In a UTF-8 locale the glob's ? would match the two bytes of a letter; in the C locale it cannot.
 */
START_TEST(every_thread_matches_globs_alike)
{
	const int chunks = 40, rows_in_a_chunk = 12000;
	struct text rows = { .pool = pool };
	int time = 0;

	for (int chunk = 0; chunk < chunks; chunk++) {
		text_printf(&rows, "0,1,k%02d\xc3\xa9,1,2,0\n", chunk);
		for (int row = 0; row < rows_in_a_chunk; row++, time += 2)
			text_printf(&rows, "0,1,k00x,%d,%d,0\n", time + 1, time + 2);
	}
	ck_assert_ptr_nonnull(setlocale(LC_CTYPE, "C.UTF-8"));

	struct prof_profile *profile = load_timings(rows.at, "kernel=k[0-9][0-9]?");

	setlocale(LC_CTYPE, "C");
	expect_rows(profile, "kernels", ROW("kernel=k00x"));
}
END_TEST

void add_tests(TCase *tests)
{
	add_test(cells_are_read_by_type_and_empty_is_not_zero);
	add_test(what_does_not_exist_is_null);
	add_test(misuse_leaves_a_loaded_profile_whole);
	add_test(a_rule_that_comes_too_late_voids_the_verdict);
	add_test(builds_with_different_peaks_have_none_together);
	add_test(a_misspelt_column_differs_from_one_that_was_not_measured);
	add_test(columns_describe_themselves);
	add_test(the_build_is_known_once_it_is_loaded);
	add_test(every_thread_matches_globs_alike);
}
