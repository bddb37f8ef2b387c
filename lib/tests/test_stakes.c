/* Where the time goes, and how much of it each finding puts at stake. */
#include "support.h"
#include "xrt_example.h"

#define STALLING "kernel k\nglobal read 32 k.cl:1 valid=500000 stall=400000\nclock 1000000\n"
#define FROM_10_TO_20_MS "launch 10000000 20000000\n"

START_TEST(a_moment_goes_to_the_first_part_under_way)
{
	const char *rows =
		"0,1,.reprogram,100,500\n0,2,.mem_transfer,400,700\n0,3,k,600,800,0\n0,3,k,1000,1100,0\n";

	expect_rows(load_timings(rows, ""), "time", ROW("part=kernels", "share_pct=30"),
		    ROW("part=transfers", "share_pct=20"), ROW("part=reprogram", "share_pct=30"),
		    ROW("part=idle", "share_pct=20", "host_ms=0.0002"));
	expect_rows(load_timings("0,3,k,600,800,0\n", ""), "time", ROW("part=kernels"),
		    ROW("part=idle"));
	expect_no_rows(load_timings(rows, "launch=1"), "time");
}
END_TEST

static const struct {
	const char *sketch;
	expected_rows findings;
} stakes[] = {
	{ STALLING FROM_10_TO_20_MS,
	  ROWS(ROW("kind=memory_stall", "at_stake_ms=4", "at_stake_pct=40")) },
	/* A transfer, or another kernel, would still fill most of the time. */
	{ STALLING FROM_10_TO_20_MS "row 0,1,.mem_transfer,10000000,19000000\n",
	  ROWS(ROW("at_stake_ms=1")) },
	{ STALLING FROM_10_TO_20_MS
	  "kernel j\nglobal read 32 k.cl:2 valid=800000 stall=0\nclock 800000\nlaunch 10000000 18000000\n",
	  ROWS(ROW("at_stake_ms=2")) },
	/* The feeder has 6 ms of work of its own. */
	{ "kernel a\nchannel write 32 k.cl:1 channel=c valid=600000 stall=400000\nclock 1000000\n" FROM_10_TO_20_MS
	  "kernel b\nchannel read 32 k.cl:2 channel=c valid=600000 stall=0\nclock 1000000\n" FROM_10_TO_20_MS,
	  ROWS(ROW("kind=bottleneck", "at_stake_ms=4"),
	       ROW("kind=symptom", EMPTY("at_stake_ms"))) },
	/* Overlapping hides no more than the kernel's own time. */
	{ STALLING "launch 31000000 41000000\nrow 0,1,.mem_transfer,1000000,31000000\n",
	  ROWS(ROW("kind=transfer_bound", "at_stake_ms=20"),
	       ROW("kind=transfers", "at_stake_ms=10"),
	       ROW("kind=memory_stall", "at_stake_ms=4")) },
	{ STALLING FROM_10_TO_20_MS "row 0,1,.reprogram,1000000,10000000\n",
	  ROWS(ROW("kind=memory_stall", EMPTY("one_off")),
	       ROW("kind=reprogram", "at_stake_ms=9", "one_off=yes")) },
	{ STALLING FROM_10_TO_20_MS
	  "row 0,1,.reprogram,1000000,10000000\nrow 0,1,.reprogram,20000000,29000000\n",
	  ROWS(ROW("kind=reprogram", EMPTY("one_off")), ROW("kind=memory_stall")) },
};

START_TEST(findings_are_ranked_by_what_they_could_save)
{
	expect_row_list(load_sketch(stakes[_i].sketch, ""), "findings", stakes[_i].findings);
}
END_TEST

static const char *findings_in_words(struct prof_profile *profile)
{
	return table_text(profile, "findings",
			  COLUMN_NAMES("kind", "evidence", "advice", "one_off"));
}

/* Ten launches of 1 ms. Each gap is longer than the one before by `growth_ms`. */
static const char *findings_with_gaps(unsigned gap_ms, unsigned growth_ms)
{
	struct text sketch = { .pool = pool };

	text_printf(&sketch, "kernel k\nglobal read 32 k.cl:1 valid=99000 stall=0\nclock 100000\n");
	for (unsigned i = 0, ms = 1; i < 10; ms += 1 + gap_ms + growth_ms * i++)
		text_printf(&sketch, "launch %u000000 %u000000\n", ms, ms + 1);
	return findings_in_words(load_sketch(sketch.at, ""));
}

START_TEST(only_a_short_steady_gap_may_be_the_profilers)
{
	expect_in(findings_with_gaps(3, 0), "steady: about 3.00 ms");
	expect_in(findings_with_gaps(3, 0), "the profiler's own cost");
	ck_assert_ptr_null(strstr(findings_with_gaps(3, 0), "Enqueue"));
	expect_in(findings_with_gaps(40, 0), "steady: about 40.0 ms");
	expect_in(findings_with_gaps(40, 0), "Enqueue the next work");
	ck_assert_ptr_null(strstr(findings_with_gaps(1, 2), "steady"));
}
END_TEST

START_TEST(a_bottlenecks_cycles_are_accounted_for)
{
	const char *sketch =
		"kernel a\nchannel write 32 k.cl:9 channel=c valid=60000 stall=5000\n"
		"global read 32 k.cl:4 valid=8000 stall=0\nglobal read 32 k.cl:4 valid=8000 stall=0\n"
		"local write 32 k.cl:4 valid=8000\nclock 100000\n"
		"kernel b\nchannel read 32 k.cl:20 channel=c valid=60000 stall=39000\nclock 100000\n";

	expect_in(findings_in_words(load_sketch(sketch, "")),
		  "line 9 has 60.0% and its loop's stalls 5.0%; 2 loads on line 4 have 8.0% each, "
		  "perhaps in turns with it; at least 19.0% is unexplained.");
}
END_TEST

START_TEST(a_deadlock_is_a_hang)
{
	const char *sketch =
		"kernel a\nchannel write 8 k.cl:1 channel=x valid=9 stall=0\n"
		"channel read 8 k.cl:2 channel=y valid=9 stall=999000\nclock 1000000\nlaunch 100 0\n"
		"kernel b\nchannel read 8 k.cl:3 channel=x valid=9 stall=999000\n"
		"channel write 8 k.cl:4 channel=y valid=9 stall=0\nclock 1000000\nlaunch 100 0\n";

	expect_rows(load_sketch(sketch, ""), "findings", ROW("kind=hang", "kernel=a", "line=2"));
	expect_rows(load_sketch(STALLING "launch 100 0\n", ""), "findings",
		    ROW("kind=memory_stall"));
}
END_TEST

START_TEST(a_run_that_waits_for_its_unit_is_device_bound)
{
	struct prof_profile *profile = load(FILES(SUMMARY, OPENCL_TRACE), "");

	expect_rows(profile, "findings", ROW("kind=device_bound", "kernel=scale", "at_stake_ms=22"),
		    ROW("kind=transfers", "at_stake_ms=4"));
	expect_in(findings_in_words(profile), "scale_1, which is busy 78.6% of the time");
}
END_TEST

START_TEST(a_healthy_launch_does_not_hide_a_stuck_one)
{
	const char *sketch =
		"kernel k\nglobal read 32 k.cl:1 valid=990000 stall=0\nclock 1000000\n" FROM_10_TO_20_MS
		"row 0,1,k,30000000,0,3,5,0,9000000\n";

	expect_in(findings_in_words(load_sketch(sketch, "")), "never finished");
	expect_rows(load_sketch(sketch, ""), "findings", ROW("kind=hang", "kernel=k"));
}
END_TEST

static const struct {
	const char *guidance;
	expected_row finding;
} known_lengths[] = {
	{ "", ROW("kind=device_bound", "at_stake_ms=100") },
	{ "APPLICATION_RUN_TIME_MS,all,500,\n", ROW("at_stake_ms=100", "at_stake_pct=20") },
	{ "DEVICE_EXEC_TIME,card,110,\n", ROW("at_stake_ms=110", "at_stake_pct=100") },
	/* Here they have taken turns. */
	{ "DEVICE_EXEC_TIME,card,900,\n", ROW("at_stake_ms=800") },
};

START_TEST(units_that_work_side_by_side_save_their_time_once)
{
	struct text summary = { .pool = pool };

	text_printf(
		&summary,
		"Profile Summary\n\nKernel Execution\nKernel,Number Of Enqueues,Total Time (ms),"
		"Minimum Time (ms),Maximum Time (ms),\nk,8,800,100,100,\n\nCompute Unit Utilization\n"
		"Compute Unit,Kernel,Number Of Calls,Total Time (ms),\n");
	for (unsigned i = 0; i < 8; i++)
		text_printf(&summary, "k_%u,k,1,100,\n", i);
	text_printf(&summary, "\nGuidance Parameters\nParameter,Element,Value,\n%s",
		    known_lengths[_i].guidance);
	expect_rows(load(FILES(TEXT("summary.csv", summary.at)), ""), "findings",
		    known_lengths[_i].finding);
}
END_TEST

START_TEST(launches_that_overlap_put_no_more_at_stake_than_the_run)
{
	/* The launch that never ends leaves it unknown how the others overlap. */
	const char *sketch =
		STALLING FROM_10_TO_20_MS "launch 10000001 20000000\nlaunch 10000002 20000000\n"
					  "launch 15000000 0\n";

	expect_rows(load_sketch(sketch, ""), "findings", ROW("at_stake_ms=4", "at_stake_pct=40"));
}
END_TEST

START_TEST(a_native_programs_transfers_are_not_its_whole_run)
{
	expect_rows(load(FILES(NATIVE_TRACE, DEVICE_TRACE), ""), "findings",
		    ROW("kind=memory_stall", "at_stake_ms=5.5"));
}
END_TEST

void add_tests(TCase *tests)
{
	add_test(a_moment_goes_to_the_first_part_under_way);
	add_loop(findings_are_ranked_by_what_they_could_save, COUNT_OF(stakes));
	add_test(only_a_short_steady_gap_may_be_the_profilers);
	add_test(a_bottlenecks_cycles_are_accounted_for);
	add_test(a_deadlock_is_a_hang);
	add_test(a_run_that_waits_for_its_unit_is_device_bound);
	add_test(a_healthy_launch_does_not_hide_a_stuck_one);
	add_loop(units_that_work_side_by_side_save_their_time_once, COUNT_OF(known_lengths));
	add_test(launches_that_overlap_put_no_more_at_stake_than_the_run);
	add_test(a_native_programs_transfers_are_not_its_whole_run);
}
