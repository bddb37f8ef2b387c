/* The verdict of a diff: its default gate, its rules and missing data. */
#include "support.h"

/* One launch that takes the host 0.1 ms whatever it counts. The clock is a sketch's line, or "". */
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

	ck_assert_int_eq(by_bandwidth.verdict, PROF_UNDECIDED);
}
END_TEST

static struct comparison compare_timings(const char *base, const char *candidate,
					 const char *options)
{
	return compare(load_timings(base, ""), load_timings(candidate, ""), options);
}

START_TEST(amounts_are_per_launch_if_asked)
{
	const char *once = "0,1,k,100,200,0\n";
	const char *twice = "0,1,k,100,200,0\n0,1,k,300,400,0\n";
	const struct comparison per_launch = compare_timings(once, twice, "per=launch");

	ck_assert_int_eq(per_launch.verdict, PROF_PASSED);
	expect_diff_rows(per_launch.diff, WHERE("table=kernels", "metric=host_ms"),
			 ROW("verdict=same", "new_each=0.0001", "new_total=0.0002"));
	expect_in(prof_diff_get_diagnostic(per_launch.diff, 0)->cause,
		  "launch counts differ: 1 -> 2");
	ck_assert_int_eq(compare_timings(once, twice, "per=run fail-on=time:+5%").verdict,
			 PROF_FAILED);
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
	{ "kernels.idle_pct:+1", PROF_UNDECIDED },
	{ "ranges.host_ms:+1", PROF_UNDECIDED },
	{ "kernels.kernel:+1", PROF_UNDECIDED },
	{ "kernels.cycles:5", PROF_UNDECIDED },
	{ "counters.value:+1", PROF_UNDECIDED },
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

	ck_assert_int_eq(compare_timings(both, another_kernel, "").verdict, PROF_UNDECIDED);
	ck_assert_int_eq(compare_timings(both, no_last_newline, "").verdict, PROF_UNDECIDED);
	ck_assert_int_eq(compare_timings(both, cut_row, "").verdict, PROF_UNDECIDED);
	ck_assert_int_eq(compare_timings(both, unfinished, "").verdict, PROF_UNDECIDED);
	ck_assert_int_eq(compare_timings(both, "", "").verdict, PROF_UNDECIDED);
	ck_assert_int_eq(never_counted.verdict, PROF_UNDECIDED);
	ck_assert_ptr_null(prof_diff_get_table(never_counted.diff));
}
END_TEST

void add_tests(TCase *tests)
{
	add_test(the_default_gate_is_five_percent_of_device_time);
	add_test(different_time_bases_are_never_compared);
	add_test(amounts_are_per_launch_if_asked);
	add_loop(a_rule_replaces_the_time_rule, COUNT_OF(rules));
	add_test(the_gate_is_never_green_on_missing_data);
}
