/* Groups of launches that did the same work, and the iterations that they repeat in. */
#include "base/bounds.h"
#include "support.h"
#include "table/table.h"

static const char design[] = "fmax 100\n"
			     "kernel k\nglobal read 32 k.cl:1 valid=0 stall=0\nclock 0\n"
			     "kernel j\nglobal read 32 k.cl:2 valid=0 stall=0\nclock 0\n";

/*
 * A launch for each letter, one after the other: of k for a small letter, and of j for a capital.
 * The nth letter of the alphabet does 100 n items in 200 n cycles, and stalls for n squared.
 */
static const char *rows_of(const char *letters)
{
	struct text rows = { .pool = pool };
	unsigned long start = 100000;

	for (const char *at = letters; *at; at++, start += 100000) {
		const bool is_small = *at >= 'a';
		const unsigned long n = (unsigned long)(*at - (is_small ? 'a' : 'A')) + 1;

		text_printf(&rows, "0,1,%s,%lu,%lu,3,%lu,%lu,%lu\n", is_small ? "k" : "j", start,
			    start + 2000 * n, 100 * n, n * n, 200 * n);
	}
	return rows.at;
}

static struct prof_profile *run_with(const char *letters, const char *options)
{
	return load_rows(design, rows_of(letters), options);
}

static const char *repeated(const char *letters, size_t count)
{
	struct text all = { .pool = pool };

	while (count--)
		text_printf(&all, "%s", letters);
	return all.at;
}

START_TEST(each_group_has_its_share_and_its_own_stalls)
{
	expect_rows(
		run_with("aabaab", ""), "groups",
		ROW("kernel=k", "group=1", "launches=4", "first_launch=1", "cycles=800",
		    "share_pct=50", "stall_pct=0.5", "per_iteration=2"),
		ROW("group=2", "launches=2", "first_launch=3", "device_ms=0.008", "stall_pct=1"));
	expect_rows(run_with("aabaab", "launch=3,5-"), "groups",
		    ROW("first_launch=3", "launches=2"), ROW("first_launch=5", "launches=1"));
}
END_TEST

START_TEST(the_readings_of_a_launch_count_together)
{
	const char *rows =
		"0,1,k,100,600,3,50,0,50\n0,2,k,120,1120,3,100,0,100\n0,1,k,100,1100,3,50,0,50\n";

	expect_rows(load_rows(design, rows, ""), "groups", ROW("launches=2", "cycles=200"));
}
END_TEST

START_TEST(a_launch_that_is_read_too_late_leaves_no_wrong_groups)
{
	const char *rows = pool_printf(pool, "%s0,1,k,100000,9000000,3,5,0,5\n",
				       rows_of(repeated("a", GROUPING_WINDOW + 1)));

	expect_no_rows(load_rows(design, rows, ""), "groups");
}
END_TEST

START_TEST(a_data_dependent_kernel_has_neither)
{
	struct prof_profile *profile = run_with("aAbAcAdAeAfAgAhAiA", "");

	expect_rows(profile, "groups", ROW("kernel=j", "launches=9"));
	expect_no_rows(profile, "iterations");
}
END_TEST

/* Each launch is a group of its own, so grouping is given up part of the way through. */
START_TEST(no_launch_is_lost_when_there_are_too_many_groups)
{
	const unsigned launches = 2 * MAX_GROUPS;
	struct text rows = { .pool = pool };

	for (unsigned n = 1; n <= launches; n++)
		text_printf(&rows, "0,1,k,%u,%u,3,%u,0,1000\n", 100000 * n, 100000 * n + 10000, n);

	struct prof_profile *profile = load_rows(design, rows.at, "");

	expect_no_rows(profile, "groups");
	expect_rows(profile, "kernels", ROW("kernel=k", "launches=512", "cycles=512000"));
}
END_TEST

static const struct {
	const char *letters;
	const char *first_row; /* iterations, launches, all_launches and start_ms; NULL for none */
} patterns[] = {
	{ "aaa", "3 1 1 0" },
	{ "aabaab", "2 3 3 0" },
	{ "zaabaabaab", "3 3 3 0.1" },
	{ "aabaabaabaa", "3 3 3 0" },
	{ "Zababab", "3 2 2 0.1" },
	{ "aAAAbAAAaAAAbAAA", "2 6 8 0" },
	{ "AAAabAAAabAAAabAAAabAA", "4 3 5 0" },
	{ "AAAAabAAAabAAAabAAAab", "4 3 5 0.1" },
	{ "AAAaaAAAaa", "2 3 5 0" },
	{ "a", NULL },
	{ "abcdd", NULL },
	{ "abaabbab", NULL },
	{ "aaaAAA", NULL },
};

START_TEST(the_iteration_is_the_shortest_repeat_of_all_kernels)
{
	const struct prof_table *table =
		prof_get_table(run_with(patterns[_i].letters, ""), "iterations");

	ck_assert_int_eq(table->rows.count > 0, patterns[_i].first_row != NULL);
	if (!table->rows.count)
		return;

	const struct row first = table_row(table, 0);

	ck_assert_str_eq(pool_printf(pool, "%g %g %g %g", get_number(first, COL_ITERATIONS),
				     get_number(first, COL_LAUNCHES),
				     get_number(first, COL_ALL_LAUNCHES),
				     get_number(first, COL_START_MS)),
			 patterns[_i].first_row);
}
END_TEST

START_TEST(an_iteration_has_its_times)
{
	expect_rows(run_with("abab", ""), "iterations",
		    ROW("iteration=1", "start_ms=0", "span_ms=0.104", "busy_ms=0.006"),
		    ROW("iteration=2", "start_ms=0.2", "span_ms=0.104", "busy_ms=0.006"));
}
END_TEST

START_TEST(launches_past_those_that_are_kept_are_still_checked)
{
	const char *long_run = repeated("aab", MAX_ORDERED_LAUNCHES / 2);
	const struct prof_table *table = prof_get_table(run_with(long_run, ""), "iterations");

	ck_assert_uint_eq(table->rows.count, MAX_LISTED_ITERATIONS);
	ck_assert_uint_eq(get_integer(table_row(table, 0), COL_ITERATIONS),
			  MAX_ORDERED_LAUNCHES / 2);
	expect_no_rows(run_with(pool_printf(pool, "%sbab", long_run), ""), "iterations");
}
END_TEST

START_TEST(iterations_that_are_other_work_are_not_compared)
{
	ck_assert_int_eq(
		compare(run_with("ababab", ""), run_with("bbbbbb", ""), "per=iteration").verdict,
		PROF_UNDECIDED);
	ck_assert_int_eq(
		compare(run_with("Caaa", ""), run_with("CaCaCa", ""), "per=iteration").verdict,
		PROF_UNDECIDED);
}
END_TEST

START_TEST(per_iteration_compares_frames_and_leaves_warm_up_out)
{
	const struct comparison same_work = compare(
		run_with("zzbdbdbd", ""), run_with("aaabaaabaaabaaabaa", ""), "per=iteration");
	const struct comparison more_launches =
		compare(run_with("abab", ""), run_with("aabaab", ""), "per=iteration");

	expect_diff_rows(same_work.diff, WHERE("table=kernels", "metric=cycles"),
			 ROW("base=1200", "new=1000"));
	expect_diff_rows(same_work.diff, WHERE("table=summary", "metric=span_ms"),
			 ROW("base=0.2", "new=0.4"));
	ck_assert_int_eq(same_work.verdict, PROF_PASSED);
	ck_assert_int_eq(more_launches.verdict, PROF_FAILED);
	ck_assert_int_eq(
		compare(run_with("abab", ""), run_with("aabaab", ""), "per=launch").verdict,
		PROF_PASSED);
	ck_assert_int_eq(compare(run_with("abab", ""), run_with("ab", ""), "per=iteration").verdict,
			 PROF_UNDECIDED);
}
END_TEST

START_TEST(a_frame_that_is_split_in_two_is_not_twice_as_fast)
{
	const struct comparison split =
		compare(run_with("bbbb", ""), run_with("aaaaaaaaaa", ""), "per=iteration");

	ck_assert_int_eq(split.verdict, PROF_UNDECIDED);
	expect_diff_rows(split.diff, WHERE("table=kernels", "metric=device_ms"),
			 ROW("change_pct=-50", "verdict=changed", "inconclusive=true"));
	ck_assert_int_eq(
		compare(run_with("aaaaaaaaaa", ""), run_with("bbbb", ""), "per=iteration").verdict,
		PROF_UNDECIDED);
}
END_TEST

START_TEST(launches_outside_the_pattern_are_no_part_of_an_iteration)
{
	/* The first launch does the work of a later one, but takes far longer. */
	const char *cold = replaced(rows_of("aZzabababab"), "0,1,k,100000,102000,3,100,1,200",
				    "0,1,k,1,99000,3,100,1,9000");
	const struct comparison comparison =
		compare(load_rows(design, cold, ""), run_with("Cabab", ""), "per=iteration");

	ck_assert_int_eq(comparison.verdict, PROF_PASSED);
	expect_diff_rows(comparison.diff, WHERE("table=kernels", "metric=cycles"),
			 ROW("kernel=k", "base=600", "new=600"));
	expect_diff_rows(comparison.diff, WHERE("table=kernels", "metric=host_ms"),
			 ROW("kernel=k", "base=0.006", "verdict=same"));
}
END_TEST

START_TEST(more_launches_do_not_pass_for_fewer_and_slower_frames)
{
	const struct comparison comparison =
		compare(run_with(repeated("a", 15), ""), run_with(repeated("abcd", 4), ""), "");

	ck_assert_int_eq(comparison.verdict, PROF_UNDECIDED);
	expect_in(reason_of(comparison), "may have done less work");
}
END_TEST

void add_tests(TCase *tests)
{
	add_test(a_frame_that_is_split_in_two_is_not_twice_as_fast);
	add_test(launches_outside_the_pattern_are_no_part_of_an_iteration);
	add_test(more_launches_do_not_pass_for_fewer_and_slower_frames);
	add_test(each_group_has_its_share_and_its_own_stalls);
	add_test(the_readings_of_a_launch_count_together);
	add_test(a_launch_that_is_read_too_late_leaves_no_wrong_groups);
	add_test(a_data_dependent_kernel_has_neither);
	add_test(no_launch_is_lost_when_there_are_too_many_groups);
	add_loop(the_iteration_is_the_shortest_repeat_of_all_kernels, COUNT_OF(patterns));
	add_test(an_iteration_has_its_times);
	add_test(launches_past_those_that_are_kept_are_still_checked);
	add_test(iterations_that_are_other_work_are_not_compared);
	add_test(per_iteration_compares_frames_and_leaves_warm_up_out);
}
