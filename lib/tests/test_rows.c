/* The other tests rest on expect_rows(), so it must notice each way in which a table can differ. */
#include "support.h"

/* Timings alone, so cycles are not measured. No launch is unfinished: that is a true 0. */
#define TWO_KERNELS "0,1,a,100,400,0\n0,1,b,500,600,0\n"

static const struct {
	expected_rows rows;
	const char *mismatch;
} cases[] = {
	{ .rows = ROWS(ROW("kernel=a", "host_ms=0.0003", "unfinished=0", EMPTY("cycles")),
		       ROW("kernel=b")),
	  .mismatch = NULL },
	{ .rows = ROWS(ROW("kernel=a"), ROW("kernel=b", "launches=2")),
	  .mismatch = "kernels, row 2, column launches: expected '2', found '1'" },
	{ .rows = ROWS(ROW("host_ms=0.00030001"), ROW("kernel=b")),
	  .mismatch = "kernels, row 1, column host_ms: expected '0.00030001', found '0.0003'" },
	{ .rows = ROWS(ROW("kernel=b"), ROW("kernel=a")),
	  .mismatch = "kernels, row 1, column kernel: expected 'b', found 'a'" },
	{ .rows = ROWS(ROW("cycles=0"), ROW("kernel=b")),
	  .mismatch = "kernels, row 1, column cycles: expected '0', found an empty cell" },
	{ .rows = ROWS(ROW(EMPTY("unfinished")), ROW("kernel=b")),
	  .mismatch = "kernels, row 1, column unfinished: expected an empty cell, found '0'" },
	{ .rows = NO_ROWS, .mismatch = "kernels: expected 0 rows, found 2" },
	{ .rows = ROWS(ROW("kernel=a")), .mismatch = "kernels: expected 1 row, found 2" },
	{ .rows = ROWS(ROW("kernel=a"), ROW("kernel=b"), ROW(EMPTY("kernel"))),
	  .mismatch = "kernels: expected 3 rows, found 2" },
	{ .rows = ROWS(ROW("kernel=a"), ROW(EMPTY("cylces"))),
	  .mismatch = "kernels, row 2: there is no column 'cylces'" },
	/* A column of another table. */
	{ .rows = ROWS(ROW(EMPTY("port")), ROW("kernel=b")),
	  .mismatch = "kernels, row 1: there is no column 'port'" },
	{ .rows = ROWS(ROW("cycles="), ROW("kernel=b")),
	  .mismatch = "kernels, row 1: 'cycles=' is neither column=value nor EMPTY(column)" },
};

START_TEST(a_difference_is_named)
{
	const char *mismatch =
		table_mismatch(load_timings(TWO_KERNELS, ""), "kernels", cases[_i].rows);

	ck_assert_pstr_eq(mismatch, cases[_i].mismatch);
}
END_TEST

START_TEST(a_failed_load_is_not_a_table_without_rows)
{
	const char *mismatch = table_mismatch(load_timings("", ""), "kernels", NO_ROWS);

	expect_in(mismatch, "kernels: there is no table: empty-file");
}
END_TEST

START_TEST(only_the_chosen_rows_of_a_diff_count)
{
	const struct prof_diff *diff =
		compare(load_timings(TWO_KERNELS, ""), load_timings(TWO_KERNELS, ""), "").diff;
	const expected_row times = WHERE("table=kernels", "metric=host_ms");

	expect_diff_rows(diff, times, ROW("kernel=a"), ROW("kernel=b"));
	ck_assert_pstr_eq(diff_mismatch(diff, times, NO_ROWS),
			  "diff [table=kernels] [metric=host_ms]: expected 0 rows, found 2");
	ck_assert_pstr_eq(diff_mismatch(diff, WHERE("tabel=kernels"), NO_ROWS),
			  "diff [tabel=kernels]: there is no column 'tabel'");
}
END_TEST

START_TEST(an_unusable_diff_is_not_a_table_without_rows)
{
	const struct prof_diff *diff =
		compare(load_timings(TWO_KERNELS, ""), load_timings("", ""), "").diff;
	const char *mismatch = diff_mismatch(diff, WHERE("table=kernels"), NO_ROWS);

	expect_in(mismatch, "there is no table");
}
END_TEST

void add_tests(TCase *tests)
{
	add_loop(a_difference_is_named, COUNT_OF(cases));
	add_test(a_failed_load_is_not_a_table_without_rows);
	add_test(only_the_chosen_rows_of_a_diff_count);
	add_test(an_unusable_diff_is_not_a_table_without_rows);
}
