/* The default gate on whole runs: the same work, work that may differ, and no wall time. */
#include "support.h"

/* Launches of one kernel, one after the other, each of `ms` and followed by a gap. */
struct launches {
	const char *kernel;
	unsigned count;
	double ms, gap_ms;
};

enum {
	MOST_KERNELS = 2
};

static struct file run_file(const struct launches kernels[MOST_KERNELS])
{
	const double ns_in_ms = 1e6;
	struct text rows = { .pool = pool };
	double start = 1;

	for (const struct launches *each = kernels; each < kernels + MOST_KERNELS; each++)
		for (unsigned i = 0; i < each->count; i++) {
			text_printf(&rows, "0,1,%s,%.0f,%.0f,0\n", each->kernel, start,
				    start + each->ms * ns_in_ms);
			start += (each->ms + each->gap_ms) * ns_in_ms;
		}
	return TEXT("profile.mon", rows.at);
}

#define RUN(...) run_file((const struct launches[MOST_KERNELS]){ __VA_ARGS__ })

static struct comparison compare_files(struct file base, struct file candidate, const char *options)
{
	return compare(load(FILES(base), ""), load(FILES(candidate), ""), options);
}

/* Each is compared with 10 launches of k, of 10 ms each and without gaps. */
static const struct {
	struct launches candidate[MOST_KERNELS];
	const char *options;
	enum prof_verdict verdict;
} against_ten[] = {
	/* As many launches */
	{ { { "k", 10, 10.5 } }, "", PROF_PASSED },
	{ { { "k", 10, 10.6 } }, "", PROF_FAILED },
	{ { { "k", 10, 10, 1.1 } }, "", PROF_PASSED },
	{ { { "k", 10, 10, 1.2 } }, "", PROF_FAILED },
	{ { { "k", 10, 10, 9 } }, "fail-on=time:+5%", PROF_PASSED },
	{ { { "k", 10, 10, 9 } }, "fail-on=time:+5% fail-on=default", PROF_FAILED },
	{ { { "k", 10, 10, 9 } }, "per=launch", PROF_PASSED },
	/* More */
	{ { { "k", 20, 5 } }, "", PROF_PASSED },
	{ { { "k", 20, 10 } }, "", PROF_UNDECIDED },
	{ { { "k", 20, 10 } }, "per=run", PROF_FAILED },
	{ { { "k", 20, 10 } }, "per=launch", PROF_PASSED },
	{ { { "k", 20, 10 } }, "fail-on=time:+5%", PROF_UNDECIDED },
	{ { { "k", 20, 10 } }, "fail-on=kernels.host_ms:+5% per=launch", PROF_PASSED },
	{ { { "k", 20, 5 } }, "fail-on=kernels.host_ms:-5%", PROF_UNDECIDED },
	{ { { "k", 20, 4 } }, "fail-on=kernels.host_ms:-5%", PROF_FAILED },
	/* Fewer */
	{ { { "k", 1, 10 } }, "", PROF_UNDECIDED },
	{ { { "k", 1, 10 } }, "fail-on=time:+5%", PROF_UNDECIDED },
	{ { { "k", 1, 10 } }, "fail-on=wall:+5%", PROF_UNDECIDED },
	{ { { "k", 1, 10 } }, "per=run", PROF_PASSED },
	{ { { "k", 5, 30 } }, "", PROF_FAILED },
	/* A new kernel */
	{ { { "k", 10, 10 }, { "j", 1, 1 } }, "", PROF_PASSED },
	{ { { "k", 10, 10 }, { "j", 1, 900 } }, "", PROF_UNDECIDED },
	{ { { "k", 10, 10 }, { "j", 1, 900 } }, "per=run", PROF_FAILED },
	{ { { "k", 5, 10 }, { "j", 9, 1 } }, "", PROF_UNDECIDED },
	/* A failure that is certain wins over that doubt. */
	{ { { "k", 10, 20 }, { "j", 1, 900 } }, "", PROF_FAILED },
};

START_TEST(a_verdict_needs_the_same_work_or_work_that_cannot_explain_it)
{
	const struct comparison comparison = compare_files(
		RUN({ "k", 10, 10 }), run_file(against_ten[_i].candidate), against_ten[_i].options);

	ck_assert_int_eq(comparison.verdict, against_ten[_i].verdict);
	ck_assert_int_eq(*reason_of(comparison) != '\0', comparison.verdict == PROF_UNDECIDED);
}
END_TEST

START_TEST(a_wall_time_may_rise_by_a_millisecond)
{
	ck_assert_int_eq(compare_files(RUN({ "k", 2, 0.1 }), RUN({ "k", 2, 0.1, 1 }), "").verdict,
			 PROF_PASSED);
	ck_assert_int_eq(compare_files(RUN({ "k", 2, 0.1 }), RUN({ "k", 2, 0.1, 1.1 }), "").verdict,
			 PROF_FAILED);
}
END_TEST

START_TEST(twice_the_launches_do_not_pass_however_short_the_run)
{
	ck_assert_int_eq(compare_files(RUN({ "k", 2, 0.1 }), RUN({ "k", 4, 0.1 }), "").verdict,
			 PROF_UNDECIDED);
	ck_assert_int_eq(compare_files(RUN({ "k", 2, 0.1 }), RUN({ "k", 4, 0.05 }), "").verdict,
			 PROF_PASSED);
}
END_TEST

START_TEST(less_work_is_not_called_better)
{
	expect_diff_rows(compare_files(RUN({ "k", 10, 10 }), RUN({ "k", 1, 10 }), "").diff,
			 WHERE("table=summary", "metric=span_ms"), ROW("verdict=changed"));
}
END_TEST

START_TEST(a_failure_wins_over_a_hang_elsewhere)
{
	const struct file base = RUN({ "k", 10, 10 }, { "j", 1, 1 });
	const struct file hung = RUN({ "k", 10, 10 }), both = RUN({ "k", 10, 20 });
	const char *never_ends = "0,1,j,900000000,0,0\n";

	ck_assert_int_eq(
		compare_files(base,
			      TEXT("a.mon", pool_printf(pool, "%s%s", hung.bytes.at, never_ends)),
			      "")
			.verdict,
		PROF_UNDECIDED);
	ck_assert_int_eq(
		compare_files(base,
			      TEXT("a.mon", pool_printf(pool, "%s%s", both.bytes.at, never_ends)),
			      "")
			.verdict,
		PROF_FAILED);
}
END_TEST

/* ---- Repeats ---- */

static enum prof_verdict verdict_on_five(struct launches fourth, struct launches fifth)
{
	const struct file usual = RUN({ "k", 10, 10 });

	return compare(load(FILES(usual, usual, usual, usual, usual), ""),
		       load(FILES(usual, usual, usual, RUN(fourth), RUN(fifth)), ""), "")
		.verdict;
}

START_TEST(one_cold_run_is_forgiven_but_not_two_nor_one_that_stopped_early)
{
	const struct launches usual = { "k", 10, 10 }, slow = { "k", 10, 500 },
			      short_of_work = { "k", 1, 10 };

	ck_assert_int_eq(verdict_on_five(usual, slow), PROF_PASSED);
	ck_assert_int_eq(verdict_on_five(slow, slow), PROF_UNDECIDED);
	ck_assert_int_eq(verdict_on_five(usual, short_of_work), PROF_UNDECIDED);
}
END_TEST

/* ---- XRT's summary, which has no wall time ---- */

struct summary {
	unsigned launches;
	double kernel_ms;
	unsigned units;
	double written_kb, write_ms;
	const char *flow;
};

static struct file summary_file(struct summary summary)
{
	const double mean_ms = summary.kernel_ms / summary.launches;
	struct text text = { .pool = pool };

	text_printf(
		&text,
		"Profile Summary\nXRT build version: 2.18.0\nFlow mode: %s\n\nKernel Execution\n"
		"Kernel,Number Of Enqueues,Total Time (ms),Minimum Time (ms),Average Time (ms),"
		"Maximum Time (ms),\nk,%u,%g,%g,%g,%g,\n\nCompute Unit Utilization\n"
		"Device,Compute Unit,Kernel,Number Of Calls,Total Time (ms),Minimum Time (ms),"
		"Average Time (ms),Maximum Time (ms),Clock Frequency (MHz),\n",
		summary.flow ? summary.flow : "System Run", summary.launches, summary.kernel_ms,
		mean_ms, mean_ms, mean_ms);
	for (unsigned i = 0; i < summary.units; i++)
		text_printf(&text, "card-0,k_%u,k,%u,%g,%g,%g,%g,300,\n", i,
			    summary.launches / summary.units, summary.kernel_ms / summary.units,
			    mean_ms, mean_ms, mean_ms);
	text_printf(
		&text,
		"\nData Transfer: Host to Global Memory\nContext:Number of Devices,Transfer Type,"
		"Number Of Buffer Transfers,Transfer Rate (MB/s),Average Buffer Size (KB),"
		"Total Time (ms),Average Time (ms),\ncontext0:1,WRITE,1,1,%g,%g,%g,\n\n"
		"Guidance Parameters\nParameter,Element,Value,\n",
		summary.written_kb, summary.write_ms, summary.write_ms);
	return TEXT("summary.csv", text.at);
}

static const struct summary usual_summary = { 4, 40, 4, 1000, 2 };

static const struct {
	struct summary candidate;
	enum prof_verdict verdict;
	const char *reason;
} summaries[] = {
	{ { 4, 40, 4, 1000, 2 }, PROF_PASSED, "" },
	/* The same bytes show the same work, however it is cut. */
	{ { 100, 50, 4, 1009, 2 }, PROF_FAILED, "" },
	{ { 100, 50, 4, 1011, 2 }, PROF_UNDECIDED, "unequal-work" },
	{ { 8, 42, 4, 1000, 2 }, PROF_PASSED, "" },
	/* No kernel is slower, but the run may well be. */
	{ { 4, 40, 1, 1000, 2 }, PROF_UNDECIDED, "no-wall-time" },
	{ { 4, 10, 1, 1000, 2 }, PROF_PASSED, "" },
	{ { 4, 40, 4, 1000, 90 }, PROF_UNDECIDED, "no-wall-time" },
	{ { 4, 4, 4, 1000, 2, "Software Emulation" }, PROF_UNDECIDED, "other-target" },
	{ { 4, 4, 4, 1000, 2, "Hardware Emulation" }, PROF_UNDECIDED, "other-target" },
};

START_TEST(totals_stand_in_for_a_wall_time)
{
	const struct comparison comparison = compare_files(
		summary_file(usual_summary), summary_file(summaries[_i].candidate), "");

	ck_assert_int_eq(comparison.verdict, summaries[_i].verdict);
	expect_in(reason_of(comparison), summaries[_i].reason);
}
END_TEST

START_TEST(more_bandwidth_is_not_better_if_more_of_it_is_wasted)
{
	const char *sketch = "fmax 100\nmemory 6400 2 256\nkernel k\n"
			     "global read 32 k.cl:1 valid=800 bytes=3200\nclock 1000\n";
	const char *wasteful = replaced(sketch, "bytes=3200", "bytes=6400");
	const char *quicker = replaced(sketch, "clock 1000", "clock 800");

	expect_diff_rows(compare(load_sketch(sketch, ""), load_sketch(wasteful, ""), "").diff,
			 WHERE("table=kernels", "metric=bandwidth_mb_s"),
			 ROW("change_pct=100", "verdict=changed"));
	expect_diff_rows(compare(load_sketch(sketch, ""), load_sketch(quicker, ""), "").diff,
			 WHERE("table=kernels", "metric=bandwidth_mb_s"),
			 ROW("change_pct=25", "verdict=better"));
}
END_TEST

void add_tests(TCase *tests)
{
	add_loop(a_verdict_needs_the_same_work_or_work_that_cannot_explain_it,
		 COUNT_OF(against_ten));
	add_test(a_wall_time_may_rise_by_a_millisecond);
	add_test(twice_the_launches_do_not_pass_however_short_the_run);
	add_test(less_work_is_not_called_better);
	add_test(a_failure_wins_over_a_hang_elsewhere);
	add_test(one_cold_run_is_forgiven_but_not_two_nor_one_that_stopped_early);
	add_loop(totals_stand_in_for_a_wall_time, COUNT_OF(summaries));
	add_test(more_bandwidth_is_not_better_if_more_of_it_is_wasted);
}
