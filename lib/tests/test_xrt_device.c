/* The device's side of an XRT run: its trace, the summary's units and streams, and emulation. */
#include "support.h"
#include "xrt_example.h"

#define UNIT_ROW "demo_card-0,scale_1,scale,1:1:1,1:1:1,2,No,1,1.000000x,22,9,11,13,300,\n"
#define STREAM_ROW "scale_1/tap,tap,PIPE,PIPE,1,80,400,90,8,2,"

static struct prof_profile *summary_with(const char *from, const char *to)
{
	return load(FILES(edited(SUMMARY, from, to)), "");
}

#define UNIT(name, count, ms)                                                                      \
	"demo_card-0," name ",scale,1:1:1,1:1:1," #count ",No,1,1x," #ms ",N/A,N/A,N/A,300,\n"
#define STALLS                                                                                     \
	"\nCompute Units: Stall Information\nCompute Unit,Execution Count,Running Time (ms),External Memory Stalls (ms),\n"
#define STALLED(pct) ROW("memory_stall_pct=" #pct)
#define NO_STALL ROW(EMPTY("memory_stall_pct"))

static const struct {
	const char *tables;
	expected_rows units;
} stall_cases[] = {
	/* The unit a has no monitor, so each row has the figures of the next. */
	{ UNIT("b", 4, 100) UNIT("c", 2, 40) STALLS "a,4,100,80\nb,2,40,1\nc,0,0,0\n",
	  ROWS(STALLED(80), STALLED(2.5)) },
	{ UNIT("b", 1, 100) UNIT("c", 1, 100.1) STALLS "a,1,100,80\nb,1,100.1,0\nc,0,0,0\n",
	  ROWS(STALLED(80), STALLED(0)) },
	/* Units that ran alike are told apart only by their names. */
	{ UNIT("b", 1, 100) UNIT("c", 1, 100) STALLS "b,1,100,80\nc,1,100,1\n",
	  ROWS(STALLED(80), STALLED(1)) },
	{ UNIT("b", 1, 100) UNIT("c", 1, 100) STALLS "a,1,100,80\nb,1,100,1\nc,0,0,0\n",
	  ROWS(NO_STALL, NO_STALL) },
	{ UNIT("b", 4, 100) STALLS "b,4,70,35\n", ROWS(NO_STALL) },
	{ UNIT("b", 4, 100) STALLS "b,4,100,150\n", ROWS(NO_STALL) },
	/* A row for each work size. */
	{ UNIT("b", 1, 60) UNIT("b", 3, 40) STALLS "b,4,100,80\n", ROWS(STALLED(80)) },
	/* With nothing to match, a name holds only if no unit can lack a monitor. */
	{ STALLS "a,4,100,80\nb,2,40,1\n", ROWS(STALLED(80), STALLED(2.5)) },
	{ STALLS "a,4,100,80\nb,0,0,0\n", NO_ROWS },
};

/* The kernel has two launches, which take the host 24 ms. */
static const struct {
	const char *units;
	expected_row kernel;
} device_times[] = {
	{ UNIT("a", 2, 22), ROW("device_ms=22", "device_mean_ms=11", "host_ms=24") },
	{ UNIT("a", 1, 9) UNIT("b", 1, 13), ROW("device_ms=22", "device_mean_ms=11") },
	/* Each launch is spread over both units. */
	{ UNIT("a", 8, 20) UNIT("b", 8, 22), ROW("device_ms=22", "device_mean_ms=11") },
	/* The other launch ran on a unit without a monitor. */
	{ UNIT("a", 1, 9), ROW(EMPTY("device_ms"), EMPTY("device_mean_ms")) },
	{ UNIT("a", 2, 30), ROW(EMPTY("device_ms"), EMPTY("device_mean_ms")) },
};

/* The unit runs for 22 ms. 400 kB at 20 MB/s keep the monitor busy for 20 ms. */
static const struct {
	const char *row;
	expected_rows findings;
} stream_cases[] = {
	{ "scale_1/tap,tap,PIPE,PIPE,1,20,400,45,0,55,",
	  ROWS(ROW("kind=stream_stall", "kernel=scale")) },
	/* The stall is most of a busy time of only 2 ms. */
	{ "scale_1/tap,tap,PIPE,PIPE,1,200,400,45,0,55,", ROWS(ROW("kind=device_bound")) },
	/* The monitor was busy for 2 s, so its shares say nothing of the unit. */
	{ "scale_1/tap,tap,PIPE,PIPE,1,0.2,400,45,0,55,", ROWS(ROW("kind=device_bound")) },
	{ "scale_1/tap,tap,PIPE,PIPE,1,20,400,1,99,0,", ROWS(ROW("kind=device_bound")) },
	{ "PIPE,PIPE,scale_1/tap,tap,1,20,400,45,0,55,", ROWS(ROW("kind=device_bound")) },
};

START_TEST(a_device_trace_gives_units_and_lanes)
{
	struct prof_profile *profile =
		load(FILES(edited(DEVICE_TRACE, saved_forms[_i].from, saved_forms[_i].to)),
		     "keep-launches=yes");

	/* A stall without events may have been switched off, so it is not 0. */
	expect_rows(profile, "units",
		    ROW("unit=scale_1", "kernel=scale", "launches=2", "device_ms=22", "min_ms=9",
			"mean_ms=11", "max_ms=13", "memory_stall_pct=25",
			EMPTY("dataflow_stall_pct")));
	expect_rows(profile, "timeline",
		    ROW("kind=unit", "name=scale_1", "start_ms=0", "host_ms=9", "device=0",
			EMPTY("queue")),
		    ROW("kind=port", "name=scale_1/m_axi_gmem read", "host_ms=7"),
		    ROW("kind=stall", "name=scale_1 memory stall", "host_ms=3"), ROW("kind=unit"),
		    ROW("kind=stall"), ROW("kind=stream", "name=scale_1/tap write", "host_ms=5"),
		    ROW("kind=port", "name=scale_1/m_axi_gmem write"));
	expect_no_rows(profile, "kernels");
	expect_quiet(profile);
}
END_TEST

START_TEST(a_unit_is_known_by_its_row_and_not_by_the_names_in_the_event)
{
	expect_rows(load(FILES(edited(DEVICE_TRACE, "6,scale_1", "6,another_1")), ""), "units",
		    ROW("unit=scale_1", "launches=2"));
	expect_error(load(FILES(edited(DEVICE_TRACE, "2012.500000,1,", "2012.500000,77,")), ""),
		     "malformed device_trace_0.csv:43");
}
END_TEST

START_TEST(the_summary_and_the_device_trace_are_one_unit)
{
	expect_rows(load(FILES(DEVICE_TRACE, SUMMARY), ""), "units",
		    ROW("launches=2", "device_ms=22", "clock_mhz=300", "memory_stall_pct=25"));
}
END_TEST

START_TEST(two_devices_of_one_process_are_added)
{
	struct prof_profile *profile =
		load(FILES(DEVICE_TRACE, RENAMED(DEVICE_TRACE, "device_trace_1.csv")), "");

	expect_rows(profile, "units", ROW("launches=4", "device_ms=44"));
	ck_assert_uint_eq(prof_run_count(profile), 1);
}
END_TEST

START_TEST(lanes_that_are_visibly_shifted_draw_a_note)
{
	const struct file late =
		edited(edited(DEVICE_TRACE, "2022.5", "2323.0"), "2035.5", "2336.0");
	struct prof_profile *profile = load(FILES(OPENCL_TRACE, late), "keep-launches=yes");

	expect_note(profile, "shifted at least 300 ms too late");
	expect_rows(profile, "units", ROW("device_ms=22"));
	ck_assert_str_eq(diagnostics(load(FILES(OPENCL_TRACE, DEVICE_TRACE), "keep-launches=yes"),
				     PROF_NOTE),
			 "");
}
END_TEST

START_TEST(a_cut_device_trace_is_no_basis_for_a_pass)
{
	struct file cut = DEVICE_TRACE;

	cut.bytes = span_between(cut.bytes.at, span_find(cut.bytes, "26,0,"));

	struct prof_profile *profile = load(FILES(cut), "");

	expect_warning(profile, "cut-file");
	ck_assert_int_eq(compare(load(FILES(DEVICE_TRACE), ""), profile, "").verdict,
			 PROF_UNDECIDED);
}
END_TEST

START_TEST(unit_rows_are_added_unless_they_repeat)
{
	expect_rows(
		summary_with(
			UNIT_ROW, UNIT_ROW
			"demo_card-0,scale_1,scale,8:1:1,1:1:1,2,No,1,1.000000x,22,9,11,13,300,\n"),
		"units", ROW("launches=2", "device_ms=22"));
	expect_rows(
		summary_with(
			UNIT_ROW, UNIT_ROW
			"demo_card-0,scale_1,scale,8:1:1,1:1:1,3,No,1,1.000000x,3,1,1,1,300,\n"),
		"units", ROW("launches=5", "device_ms=25", "min_ms=1", "mean_ms=5", "max_ms=13"));
}
END_TEST

START_TEST(the_oldest_port_rate_is_over_the_units_time)
{
	struct prof_profile *profile = summary_with(
		"Data Transfer: Streams\n",
		"Data Transfer: Kernels and Global Memory\n"
		"Compute Unit/Port Name,Transfer Type,Number Of Transfers,Transfer / Execution Rate (MB/s),Average Size (KB),\n"
		"scale_1/gmem,READ,10,93.5,0.064,\n\nData Transfer: Streams\n");

	expect_rows(profile, "ports",
		    ROW("port=gmem", "bytes=640", "rate_mb_s=93.5", "time_base=unit"));
}
END_TEST

START_TEST(each_end_of_a_stream_has_a_row)
{
	struct prof_profile *profile = summary_with(
		STREAM_ROW, STREAM_ROW "\ndemo_card-0,PIPE,PIPE,sink_1/in,in,1,80,400,7,0,93,");

	expect_rows(profile, "streams",
		    ROW("unit=scale_1", "port=tap", "op=write", "bytes=400000", "rate_mb_s=80",
			"utilization_pct=90", "starve_pct=8", "stall_pct=2", "kernel=scale"),
		    ROW("unit=sink_1", "port=in", "op=read", "stall_pct=93"));
}
END_TEST

START_TEST(streams_of_several_runs_are_weighed_by_their_busy_time)
{
	const struct file slower = edited(SUMMARY, "1,80,400,90,8,2,", "1,20,400,40,8,52,");

	expect_rows(load(FILES(RENAMED(SUMMARY, "a/summary.csv"), RENAMED(slower, "b/summary.csv")),
			 ""),
		    "streams", ROW("count=2", "bytes=800000", "rate_mb_s=32", "stall_pct=42"));
}
END_TEST

START_TEST(a_stream_draws_a_finding_only_if_it_holds_its_unit_up)
{
	expect_row_list(summary_with(STREAM_ROW, stream_cases[_i].row), "findings",
			stream_cases[_i].findings);
}
END_TEST

START_TEST(emulation_has_stalls_and_only_simulated_time)
{
	const struct file summary = edited(SUMMARY, "System Run", "Hardware Emulation");
	const struct file slow_trace = edited(OPENCL_TRACE, "9,8,2036", "9,8,92036");
	struct prof_profile *profile =
		load(FILES(summary, slow_trace, EMULATED_STALLS), "keep-launches=yes");

	expect_rows(profile, "units",
		    ROW("launches=2", "dataflow_stall_pct=12.5", "memory_stall_pct=40",
			"pipe_stall_pct=0"));
	expect_rows(profile, "kernels", ROW("host_ms=24"));
	expect_rows(profile, "calls", ROW("count=1", EMPTY("host_ms")),
		    ROW("count=1", EMPTY("host_ms")));
	expect_no_rows(profile, "timeline");
	expect_note(profile, "its times are simulated");
}
END_TEST

START_TEST(an_execution_without_end_takes_its_units_stalls_with_it)
{
	struct prof_profile *profile =
		load(FILES(edited(DEVICE_TRACE, "33,26,2035.500000,1,KERNEL,3,6\n", "")), "");

	expect_rows(profile, "units", ROW("launches=1", EMPTY("memory_stall_pct")));
	expect_warning(profile, "an execution of scale_1 has no end");
}
END_TEST

START_TEST(a_full_trace_buffer_matters_only_if_the_trace_is_read)
{
	const struct file summary =
		edited(SUMMARY, "APPLICATION", "TRACE_BUFFER_FULL,demo_card-0,true\nAPPLICATION");

	expect_warning(load(FILES(summary, DEVICE_TRACE), ""), "trace-overflow");
	expect_quiet(load(FILES(summary), ""));
}
END_TEST

START_TEST(a_trace_that_overflowed_gives_no_stalls)
{
	const struct file full =
		edited(SUMMARY, "APPLICATION", "TRACE_BUFFER_FULL,demo_card-0,true\nAPPLICATION");

	expect_rows(load(FILES(SUMMARY, DEVICE_TRACE), ""), "units", STALLED(25));
	expect_rows(load(FILES(full, DEVICE_TRACE), ""), "units", NO_STALL);
}
END_TEST

START_TEST(software_emulation_has_no_clock)
{
	expect_rows(summary_with("System Run", "Software Emulation"), "units",
		    ROW("device_ms=22", EMPTY("clock_mhz")));
}
END_TEST

START_TEST(equal_unit_rows_of_software_emulation_are_separate_counts)
{
	const struct file emulated = edited(SUMMARY, "System Run", "Software Emulation");

	expect_rows(load(FILES(edited(emulated, UNIT_ROW, UNIT_ROW UNIT_ROW)), ""), "units",
		    ROW("launches=4"));
}
END_TEST

START_TEST(emulated_stalls_add_no_unit_to_a_run_that_has_its_own)
{
	const struct file summary = edited(SUMMARY, "System Run", "Hardware Emulation");
	struct prof_profile *profile =
		load(FILES(summary, edited(EMULATED_STALLS, "scale_1", "old_1")), "");

	expect_rows(profile, "units", ROW("unit=scale_1", EMPTY("memory_stall_pct")));
	expect_note(profile, "its unit old_1 is left out");
}
END_TEST

START_TEST(a_device_time_may_be_negative)
{
	const struct file early =
		edited(edited(DEVICE_TRACE, "2012.500000", "-8.000000"), "2021.500000", "1.000000");
	struct prof_profile *profile =
		load(FILES(early, OPENCL_TRACE, SUMMARY), "keep-launches=yes");

	expect_rows(load(FILES(early), ""), "units", ROW("device_ms=22", "min_ms=9"));
	expect_rows(profile, "units", ROW("device_ms=22"));
	expect_note(profile, "too early");
	expect_quiet(profile);
	expect_error(load(FILES(edited(OPENCL_TRACE, "10,0,2036", "10,0,-2036")), ""), "malformed");
}
END_TEST

START_TEST(a_stall_may_end_half_a_cycle_before_it_starts)
{
	const char *start = "40,0,2035.500002,5,KERNEL_STALL_PIPE\n";
	const char *end = "41,40,2035.500000,5,KERNEL_STALL_PIPE\n";
	const char *rows = pool_printf(pool, "%s%s33,26,", _i ? start : end, _i ? end : start);
	struct prof_profile *profile = load(FILES(edited(DEVICE_TRACE, "33,26,", rows)), "");

	expect_rows(profile, "units", ROW("pipe_stall_pct=0", "memory_stall_pct=25"));
	expect_quiet(profile);
}
END_TEST

START_TEST(an_end_without_a_start_is_no_fault_of_a_range)
{
	expect_warning(load(FILES(edited(DEVICE_TRACE, "23,22,", "23,99,")), ""),
		       "unmatched-event device_trace_0.csv:46");
}
END_TEST

static const struct {
	const char *monitor, *lane;
} stream_lanes[] = {
	{ "scale_1/out-PIPE", "scale_1/out write" },
	{ "PIPE-scale_1/left", "scale_1/left write" },
	{ "scale_10/out-scale_1/right", "scale_1/right write" },
	{ "PIPE-in", "scale_1/PIPE-in write" },
};

START_TEST(a_streams_lane_is_named_by_the_units_own_port)
{
	const char *group = pool_printf(pool, "Group_Start,%s,", stream_lanes[_i].monitor);
	struct prof_profile *profile =
		load(FILES(edited(DEVICE_TRACE, "Group_Start,tap,", group)), "keep-launches=yes");

	expect_in(table_text(profile, "timeline", COLUMN_NAMES("name")), stream_lanes[_i].lane);
}
END_TEST

START_TEST(stalls_go_to_the_unit_that_has_their_count_and_time)
{
	expect_row_list(summary_with(UNIT_ROW, stall_cases[_i].tables), "units",
			stall_cases[_i].units);
}
END_TEST

START_TEST(a_kernels_device_time_is_that_of_its_units)
{
	expect_rows(summary_with(UNIT_ROW, device_times[_i].units), "kernels",
		    device_times[_i].kernel);
}
END_TEST

START_TEST(runs_together_have_a_device_time_only_if_each_has)
{
	const struct file first =
		RENAMED(edited(SUMMARY, UNIT_ROW, UNIT("a", 8, 20)), "a/summary.csv");
	const struct file second = RENAMED(SUMMARY, "b/summary.csv");

	expect_rows(load(FILES(first, second), ""), "kernels",
		    ROW("device_ms=42", "device_mean_ms=10.5"));
	expect_rows(load(FILES(first, edited(second, UNIT_ROW, "")), ""), "kernels",
		    ROW(EMPTY("device_ms")));
}
END_TEST

START_TEST(units_from_a_trace_that_overflowed_pass_no_gate)
{
	const struct file summary =
		edited(SUMMARY, "APPLICATION", "TRACE_BUFFER_FULL,demo_card-0,true\nAPPLICATION");
	struct prof_profile *counted = load(FILES(summary, DEVICE_TRACE), "");
	struct prof_profile *traced = load(FILES(edited(summary, UNIT_ROW, ""), DEVICE_TRACE), "");

	expect_warning(traced, "partial-unit");
	ck_assert_int_eq(compare(counted, counted, "").verdict, PROF_PASSED);
	ck_assert_int_eq(compare(counted, traced, "").verdict, PROF_UNDECIDED);
}
END_TEST

void add_tests(TCase *tests)
{
	add_loop(a_device_trace_gives_units_and_lanes, COUNT_OF(saved_forms));
	add_test(a_unit_is_known_by_its_row_and_not_by_the_names_in_the_event);
	add_test(the_summary_and_the_device_trace_are_one_unit);
	add_test(two_devices_of_one_process_are_added);
	add_test(lanes_that_are_visibly_shifted_draw_a_note);
	add_test(a_cut_device_trace_is_no_basis_for_a_pass);
	add_test(unit_rows_are_added_unless_they_repeat);
	add_test(the_oldest_port_rate_is_over_the_units_time);
	add_test(each_end_of_a_stream_has_a_row);
	add_test(streams_of_several_runs_are_weighed_by_their_busy_time);
	add_loop(a_stream_draws_a_finding_only_if_it_holds_its_unit_up, COUNT_OF(stream_cases));
	add_test(emulation_has_stalls_and_only_simulated_time);
	add_test(an_execution_without_end_takes_its_units_stalls_with_it);
	add_test(a_full_trace_buffer_matters_only_if_the_trace_is_read);
	add_test(a_trace_that_overflowed_gives_no_stalls);
	add_test(software_emulation_has_no_clock);
	add_test(equal_unit_rows_of_software_emulation_are_separate_counts);
	add_test(emulated_stalls_add_no_unit_to_a_run_that_has_its_own);
	add_test(a_device_time_may_be_negative);
	add_loop(a_stall_may_end_half_a_cycle_before_it_starts, 2);
	add_test(an_end_without_a_start_is_no_fault_of_a_range);
	add_loop(a_streams_lane_is_named_by_the_units_own_port, COUNT_OF(stream_lanes));
	add_loop(stalls_go_to_the_unit_that_has_their_count_and_time, COUNT_OF(stall_cases));
	add_loop(a_kernels_device_time_is_that_of_its_units, COUNT_OF(device_times));
	add_test(runs_together_have_a_device_time_only_if_each_has);
	add_test(units_from_a_trace_that_overflowed_pass_no_gate);
}
