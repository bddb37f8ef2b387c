#include <math.h>

#include "diff/statistics.h"
#include "large.h"
#include "support.h"

static struct prof_profile *counted(const char *clock, unsigned cycles, unsigned stall)
{
	return load_sketch(
		pool_printf(pool,
			    "%s\nkernel k\nglobal read 32 k.cl:1 stall=%u bytes=4000\nclock %u\n"
			    "launch 1000 101000\n",
			    clock, stall, cycles),
		"");
}

START_TEST(the_default_gate_is_five_percent_of_device_time)
{
	const struct comparison at_the_limit =
		compare(counted("fmax 100", 1000, 0), counted("fmax 100", 1050, 0), "");
	const struct comparison over_the_limit =
		compare(counted("fmax 100", 1000, 0), counted("fmax 100", 1051, 0), "");
	const struct comparison slower_clock =
		compare(counted("fmax 100", 1000, 0), counted("fmax 90", 1000, 0), "");

	ck_assert_int_eq(at_the_limit.verdict, PROF_PASSED);

	ck_assert_int_eq(over_the_limit.verdict, PROF_FAILED);
	expect_diff_rows(over_the_limit.diff, WHERE("table=kernels", "metric=device_ms"),
			 ROW("base=0.01", "new=0.01051", "change=0.00051", "change_pct=5.1",
			     "verdict=worse", "failed=true"));

	ck_assert_int_eq(slower_clock.verdict, PROF_FAILED);
	expect_diff_rows(slower_clock.diff, WHERE("table=kernels", "metric=cycles"),
			 ROW("verdict=same"));
	expect_in(prof_diff_get_diagnostic(slower_clock.diff, 0)->cause,
		  "the clock differs: 100 MHz -> 90 MHz");
}
END_TEST

START_TEST(different_time_bases_are_never_compared)
{
	const struct comparison by_default =
		compare(counted("fmax 100", 1000, 0), counted("", 2000, 0), "");
	const struct comparison by_bandwidth =
		compare(counted("fmax 100", 1000, 0), counted("", 1000, 0),
			"fail-on=kernels.bandwidth_mb_s:-5%");

	ck_assert_int_eq(by_default.verdict, PROF_PASSED);
	expect_diff_rows(by_default.diff, WHERE("table=kernels", "metric=host_ms"),
			 ROW("verdict=same", "rule=time:+5%"));
	expect_no_diff_rows(by_default.diff, WHERE("table=kernels", "metric=bandwidth_mb_s"));

	ck_assert_int_eq(by_bandwidth.verdict, PROF_UNUSABLE);
}
END_TEST

static struct comparison compare_timings(const char *base, const char *candidate,
					 const char *options)
{
	return compare(load_timings(base, ""), load_timings(candidate, ""), options);
}

START_TEST(amounts_are_per_launch_unless_asked)
{
	const char *once = "0,1,k,100,200,0\n";
	const char *twice = "0,1,k,100,200,0\n0,1,k,300,400,0\n";
	const struct comparison per_launch = compare_timings(once, twice, "");

	ck_assert_int_eq(per_launch.verdict, PROF_PASSED);
	expect_diff_rows(per_launch.diff, WHERE("table=kernels", "metric=host_ms"),
			 ROW("verdict=same", "new_each=0.0001", "new_total=0.0002"));
	expect_in(prof_diff_get_diagnostic(per_launch.diff, 0)->cause,
		  "launch counts differ: 1 -> 2");
	ck_assert_int_eq(compare_timings(once, twice, "per=run").verdict, PROF_FAILED);
}
END_TEST

static const struct {
	const char *rule;
	enum prof_verdict verdict;
} rules[] = {
	{ "lines.stall_pct:+9", PROF_FAILED },
	{ "lines.stall_pct:+10", PROF_PASSED },
	{ "lines.stall_pct:+99%", PROF_FAILED },
	{ "lines.stall_pct:+100%", PROF_PASSED },
	{ "lines.stall_pct:-0", PROF_PASSED },
	{ "kernels.bandwidth_mb_s:-199", PROF_FAILED },
	{ "kernels.bandwidth_mb_s:-50%", PROF_PASSED },
	{ "kernels.idle_pct:+1", PROF_UNUSABLE },
	{ "ranges.host_ms:+1", PROF_UNUSABLE },
	{ "kernels.kernel:+1", PROF_UNUSABLE },
	{ "kernels.cycles:5", PROF_UNUSABLE },
	{ "counters.value:+1", PROF_UNUSABLE },
};

START_TEST(a_rule_replaces_the_time_rule)
{
	/* The stall goes from 10 % to 20 %, and the bandwidth from 400 to 200 MB/s. */
	struct prof_profile *base = counted("fmax 100", 1000, 100);
	struct prof_profile *candidate = counted("fmax 100", 2000, 400);
	const char *option = pool_printf(pool, "fail-on=%s", rules[_i].rule);

	ck_assert_int_eq(compare(base, candidate, option).verdict, rules[_i].verdict);
}
END_TEST

START_TEST(the_gate_is_never_green_on_missing_data)
{
	const char *both = "0,1,a,100,200,0\n0,1,b,300,400,0\n";
	const char *only_a = "0,1,a,100,200,0\n";
	const char *another_kernel = "0,1,c,100,200,0\n";
	const char *no_last_newline = "0,1,a,100,200,0\n0,1,b,300,400,0";
	const char *cut_row = "0,1,a,100,200,0\n0,1,b,300,400,0\n0,1,a,5";
	const char *unfinished = "0,1,a,100,200,0\n0,1,b,300,0,0\n";
	struct prof_profile *one_run_lacks_b =
		load(FILES(TEXT("a.mon", both), TEXT("b.mon", only_a)), "");
	struct prof_profile *zero_cycles =
		load_rows("fmax 100\nkernel k\nclock 0\n", "0,1,k,1,2,1,0\n", "");
	const struct comparison lost_b =
		compare_timings(both, only_a, "fail-on=kernels.host_ms:+50%");
	const struct comparison never_counted =
		compare(counted("fmax 100", 1000, 0), zero_cycles, "");

	ck_assert_int_eq(compare_timings(only_a, both, "").verdict, PROF_PASSED);

	ck_assert_int_eq(lost_b.verdict, PROF_FAILED);
	expect_diff_rows(lost_b.diff, WHERE("table=kernels", EMPTY("metric")),
			 ROW("kernel=b", "verdict=removed", "failed=true"));
	ck_assert_int_eq(compare(load_timings(both, ""), one_run_lacks_b, "").verdict, PROF_FAILED);

	ck_assert_int_eq(compare_timings(both, another_kernel, "").verdict, PROF_UNUSABLE);
	ck_assert_int_eq(compare_timings(both, no_last_newline, "").verdict, PROF_UNUSABLE);
	ck_assert_int_eq(compare_timings(both, cut_row, "").verdict, PROF_UNUSABLE);
	ck_assert_int_eq(compare_timings(both, unfinished, "").verdict, PROF_UNUSABLE);
	ck_assert_int_eq(compare_timings(both, "", "").verdict, PROF_UNUSABLE);
	ck_assert_int_eq(never_counted.verdict, PROF_UNUSABLE);
	ck_assert_ptr_null(prof_diff_get_table(never_counted.diff));
}
END_TEST

/* Each word is a line: r or w for what it does, then its text, then its stall. A dot is any other
 * line. */
static struct prof_profile *lines(const char *file, bool with_source, const char *words)
{
	struct text source = { .pool = pool }, accesses = { .pool = pool };
	unsigned line = 0;

	for (struct span rest = span_of(words); rest.size;) {
		const struct span word = span_cut(&rest, ' ');

		line++;
		text_printf(&source, "%c|", word.size > 1 ? word.at[1] : '.');
		if (word.size > 1)
			text_printf(&accesses, "global %s 32 %s:%u stall=%c\n",
				    word.at[0] == 'r' ? "read" : "write", file, line, word.at[2]);
	}
	return load_sketch(pool_printf(pool, "source %s %s\nkernel k\n%sclock 100\n",
				       with_source ? file : "other.h", source.at, accesses.at),
			   "");
}

static const struct {
	const char *base, *candidate;
	bool with_source;
	expected_rows paired; /* by their stalls, which tell the lines apart */
	expected_rows unpaired;
} edits[] = {
	{ .base = "rA1 rB2 wC3",
	  .candidate = ". . rA1 . rB2 wC3",
	  .with_source = true,
	  .paired = ROWS(ROW("base=1", "new=1"), ROW("base=2", "new=2"), ROW("base=3", "new=3")),
	  .unpaired = NO_ROWS },
	{ .base = "rA1 rB2",
	  .candidate = "rB2 rA1",
	  .with_source = true,
	  .paired = ROWS(ROW("base=2", "new=2"), ROW("base=1", "new=1")),
	  .unpaired = NO_ROWS },
	{ .base = "rA1 rB2 rC3",
	  .candidate = "rA1 rX2 rC3",
	  .with_source = true,
	  .paired = ROWS(ROW("base=1", "new=1"), ROW("base=2", "new=2"), ROW("base=3", "new=3")),
	  .unpaired = NO_ROWS },
	{ .base = "rA1 rB2",
	  .candidate = "rN9 rA1 rB2",
	  .with_source = true,
	  .paired = ROWS(ROW("base=1", "new=1"), ROW("base=2", "new=2")),
	  .unpaired = ROWS(ROW("verdict=added")) },
	{ .base = "rA1 rB2 rC3",
	  .candidate = "rA1 wX2 rC3",
	  .with_source = true,
	  .paired = ROWS(ROW("base=1", "new=1"), ROW("base=3", "new=3")),
	  .unpaired = ROWS(ROW("verdict=added"), ROW("verdict=removed")) },
	{ .base = "rA1 rB2 rC3",
	  .candidate = "rA1 rX8 rY9 rC3",
	  .with_source = true,
	  .paired = ROWS(ROW("base=1", "new=1"), ROW("base=3", "new=3")),
	  .unpaired = ROWS(ROW("verdict=added"), ROW("verdict=added"), ROW("verdict=removed")) },
	{ .base = "wP5 rA1 wQ6",
	  .candidate = "rA9 wP5 rA1 wQ6",
	  .with_source = true,
	  .paired = ROWS(ROW("base=5", "new=5"), ROW("base=1", "new=1"), ROW("base=6", "new=6")),
	  .unpaired = ROWS(ROW("verdict=added")) },
	{ .base = "rA1 rB2 wC3",
	  .candidate = ". . rA1 rB2 . wC3",
	  .with_source = false,
	  .paired = ROWS(ROW("base=1", "new=1"), ROW("base=2", "new=2"), ROW("base=3", "new=3")),
	  .unpaired = NO_ROWS },
	{ .base = "rA1 rB2 rC3",
	  .candidate = ". rA1 rB2 rC3 . rD9",
	  .with_source = false,
	  .paired = ROWS(ROW("base=1", "new=1"), ROW("base=2", "new=2"), ROW("base=3", "new=3")),
	  .unpaired = ROWS(ROW("verdict=added")) },
	{ .base = "rA1 . rB2 . . rC3",
	  .candidate = "rN9 . . . rA1 . rB2 . . rC3",
	  .with_source = false,
	  .paired = ROWS(ROW("base=1", "new=1"), ROW("base=2", "new=2"), ROW("base=3", "new=3")),
	  .unpaired = ROWS(ROW("verdict=added")) },
};

START_TEST(lines_are_paired_across_edits_and_renames)
{
	struct prof_profile *base = lines("/old/a.cl", edits[_i].with_source, edits[_i].base);
	struct prof_profile *candidate =
		lines("/new/b.cl", edits[_i].with_source, edits[_i].candidate);
	const struct prof_diff *diff = compare(base, candidate, "").diff;

	expect_diff_row_list(diff, WHERE("table=lines", "metric=stall_pct"), edits[_i].paired);
	/* A line that came or went has one row, which is of no metric. */
	expect_diff_row_list(diff, WHERE("table=lines", EMPTY("metric")), edits[_i].unpaired);
}
END_TEST

/* Two samples with no ties, in which exactly u pairs are the wrong way round. */
static double p_for(size_t m, size_t n, size_t u)
{
	struct sample_set a = { pool_array(pool, double, m), m },
			  b = { pool_array(pool, double, n), n };

	for (size_t i = 0; i < n; i++)
		b.values[i] = (double)i + 1;
	for (size_t i = 0; i < m; u -= MIN(u, n), i++)
		a.values[i] = (double)MIN(u, n) + (double)(i + 1) / 1000;
	return mann_whitney_p(pool, a, b);
}

/* The standard table of the greatest U that is significant at 0.05, two-sided. */
static const size_t critical_u[][3] = {
	{ 4, 4, 0 },  { 4, 5, 1 },  { 5, 5, 2 },    { 6, 6, 5 },    { 7, 7, 8 },     { 8, 8, 13 },
	{ 5, 10, 8 }, { 9, 9, 17 }, { 10, 10, 23 }, { 15, 15, 64 }, { 20, 20, 127 },
};

START_TEST(p_values_agree_with_the_table_of_critical_values)
{
	const size_t *row = critical_u[_i];

	ck_assert_double_lt(p_for(row[0], row[1], row[2]), 0.05);
	ck_assert_double_gt(p_for(row[0], row[1], row[2] + 1), 0.05);
}
END_TEST

START_TEST(large_samples_are_close_to_the_table)
{
	ck_assert_double_eq_tol(p_for(30, 30, 317), 0.05, 0.002);
}
END_TEST

START_TEST(small_samples_are_exact_even_with_ties)
{
	ck_assert_double_eq_tol(p_for(4, 4, 0), 2.0 / 70, 1e-12);
	ck_assert_double_eq_tol(p_for(5, 5, 4), 2 * 12.0 / 252, 1e-12);
	/* Of the 70 ways to pick four from 1 1 1 2 2 2 2 2, five take all three 1s. */
	ck_assert_double_eq_tol(mann_whitney_p(pool,
					       (struct sample_set){ (double[]){ 1, 1, 1, 2 }, 4 },
					       (struct sample_set){ (double[]){ 2, 2, 2, 2 }, 4 }),
				10.0 / 70, 1e-12);
}
END_TEST

/* Runs whose time is spread evenly over 10 % either way. */
static struct prof_profile *noisy_runs(size_t count, double factor, uint64_t *random)
{
	struct file *files = pool_array(pool, struct file, count + 1);

	for (size_t i = 0; i < count; i++)
		files[i] =
			TEXT("profile.mon",
			     pool_printf(pool, "0,1,k,0,%.0f,0\n",
					 factor * (double)(900000 + next_random(random) % 200000)));
	return load(files, "");
}

static unsigned failures_in_200(size_t runs, double factor)
{
	struct pool *outer = pool;
	uint64_t random = 2024;
	unsigned failures = 0;

	for (unsigned trial = 0; trial < 200; trial++) {
		pool = pool_child(outer);

		struct prof_profile *base = noisy_runs(runs, 1, &random);
		struct prof_profile *candidate = noisy_runs(runs, factor, &random);

		if (compare(base, candidate, "").verdict == PROF_FAILED)
			failures++;
		pool_free(pool);
	}
	pool = outer;
	return failures;
}

START_TEST(repeated_runs_are_quiet_on_noise_and_loud_on_a_regression)
{
	/* With this seed 63 and 0 fail. In theory five runs a side keep it under 2.5 %. */
	ck_assert_uint_ge(failures_in_200(1, 1), 30);
	ck_assert_uint_le(failures_in_200(5, 1), 5);
	ck_assert_uint_eq(failures_in_200(5, 1.25), 200);
}
END_TEST

void add_tests(TCase *tests)
{
	add_test(the_default_gate_is_five_percent_of_device_time);
	add_test(different_time_bases_are_never_compared);
	add_test(amounts_are_per_launch_unless_asked);
	add_loop(a_rule_replaces_the_time_rule, COUNT_OF(rules));
	add_test(the_gate_is_never_green_on_missing_data);
	add_loop(lines_are_paired_across_edits_and_renames, COUNT_OF(edits));
	add_loop(p_values_agree_with_the_table_of_critical_values, COUNT_OF(critical_u));
	add_test(large_samples_are_close_to_the_table);
	add_test(small_samples_are_exact_even_with_ties);
	add_test(repeated_runs_are_quiet_on_noise_and_loud_on_a_regression);
}
