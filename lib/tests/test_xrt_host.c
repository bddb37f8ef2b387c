/* The host's side of an XRT run: its traces, each by itself and all together. */
#include "support.h"
#include "xrt_example.h"

static struct file hal_trace(void)
{
	struct file trace = edited(OPENCL_TRACE, "OpenCL Host Trace", "HAL Host Trace");

	trace = edited(trace, "OPENCL_API_CALL", "API_CALL");
	trace = edited(trace, "clCreateProgramWithBinary", "xclLoadXclbin");
	return RENAMED(edited(trace, "clFinish", "xclExecWait"), "hal_host_trace.csv");
}

static struct prof_profile *opencl_trace_with(const char *rows)
{
	return load(FILES(edited(OPENCL_TRACE, "12,4,", pool_printf(pool, "%s12,4,", rows))), "");
}

/* The sample's summary with a table of native calls, and so many transfers each way. */
static struct file summary_with_syncs(unsigned syncs, unsigned each_way)
{
	struct file summary = edited(
		SUMMARY, "Guidance Parameters",
		pool_printf(
			pool,
			"TITLE:Native API Calls\nCOLUMN:API Name,string,\nCOLUMN:Number Of Calls,int,\n"
			"ENTRY:xrt::bo::sync,%u,\n\nGuidance Parameters",
			syncs));

	summary = edited(summary, "READ,1,", pool_printf(pool, "READ,%u,", each_way));
	return edited(summary, "WRITE,1,", pool_printf(pool, "WRITE,%u,", each_way));
}

START_TEST(what_several_traces_cover_counts_once)
{
	struct prof_profile *profile =
		load(FILES(hal_trace(), LOP_TRACE, NATIVE_TRACE, OPENCL_TRACE, DEVICE_TRACE), "");

	expect_rows(profile, "kernels", ROW("kernel=scale", "launches=2", "host_ms=24"));
	expect_rows(profile, "transfers", ROW("operation=write", "count=1", "host_ms=2"),
		    ROW("operation=read", "count=1", "host_ms=2"));
	expect_rows(profile, "calls",
		    ROW("call=clCreateProgramWithBinary", "api=opencl", "count=1", "host_ms=2000",
			"purpose=loads the xclbin"),
		    ROW("call=xclLoadXclbin", "api=hal", "purpose=loads the xclbin"),
		    ROW("call=clFinish", "count=1", "host_ms=28", EMPTY("purpose")),
		    ROW("call=xclExecWait"), ROW("call=xrt::run::wait", "api=native"),
		    ROW("call=xrt::bo::sync"), ROW("call=xrt::run::start"));
	ck_assert_uint_eq(prof_run_count(profile), 1);
	expect_quiet(profile);
}
END_TEST

START_TEST(a_trace_is_known_by_what_it_declares)
{
	struct prof_profile *profile = load(FILES(RENAMED(DEVICE_TRACE, "user_events.csv"),
						  RENAMED(LOP_TRACE, "opencl_trace.csv"),
						  RENAMED(OPENCL_TRACE, "native_trace.csv")),
					    "");

	expect_rows(profile, "kernels", ROW("kernel=scale", "launches=2"));
	expect_rows(profile, "units", ROW("unit=scale_1", "launches=2"));
	expect_no_rows(profile, "ranges");
}
END_TEST

START_TEST(the_low_overhead_trace_has_no_names_and_no_sizes)
{
	struct prof_profile *alone = load(FILES(LOP_TRACE), "");
	struct prof_profile *with_summary = load(FILES(LOP_TRACE, SUMMARY), "keep-launches=yes");

	expect_rows(alone, "kernels", ROW("kernel=(unnamed)", "launches=2", "host_ms=24"));
	expect_rows(alone, "transfers", ROW("operation=write", "host_ms=2", EMPTY("bytes")));
	expect_rows(with_summary, "kernels", ROW("kernel=scale", "launches=2"));
	expect_rows(with_summary, "launches", ROW("kernel=(unnamed)", "host_ms=10"),
		    ROW("host_ms=14"));
}
END_TEST

START_TEST(a_native_run_shows_its_starts_and_waits)
{
	struct prof_profile *profile = load(FILES(NATIVE_TRACE), "");

	expect_rows(profile, "calls",
		    ROW("call=xrt::run::wait", "host_ms=24", "purpose=waits for a kernel"),
		    ROW("call=xrt::bo::sync", "host_ms=2"),
		    ROW("call=xrt::run::start", "count=1", "purpose=starts a kernel"));
	expect_rows(profile, "transfers", ROW("operation=read", "count=1", "host_ms=1.9"));
	expect_no_rows(profile, "kernels");
}
END_TEST

START_TEST(hal_rows_inside_an_opencl_trace_are_no_transfers)
{
	struct prof_profile *profile = opencl_trace_with(
		"13,0,2036.5,2,READ_BUFFER,4096000\n14,13,2037.5,2,READ_BUFFER\n");

	expect_rows(profile, "transfers", ROW("operation=write"),
		    ROW("operation=read", "count=1", "host_ms=2"));
	expect_quiet(profile);
}
END_TEST

START_TEST(copies_and_peer_to_peer_transfers_have_their_bytes)
{
	struct prof_profile *profile = opencl_trace_with(
		"13,0,2040.0,2,READ_BUFFER_P2P,1000,0x0,5,0x7f00\n14,13,2041.0,2,READ_BUFFER_P2P\n"
		"15,0,2042.0,5,COPY_BUFFER,1,512,0x0,5,0x1000,5,0x7f00\n16,15,2045.0,5,COPY_BUFFER\n");

	expect_rows(profile, "transfers", ROW("operation=write"),
		    ROW("operation=read", "count=2", "bytes=4097000"),
		    ROW("operation=copy", "host_ms=3", "bytes=512", "bytes_bound=exact"));
}
END_TEST

START_TEST(a_traces_bytes_are_only_a_lower_bound)
{
	struct prof_profile *traced = load(FILES(OPENCL_TRACE), "");
	struct prof_profile *whole = load(FILES(OPENCL_TRACE, SUMMARY), "");

	expect_rows(traced, "transfers", ROW("bytes=4096000", "bytes_bound=lower"),
		    ROW("bytes_bound=lower"));
	expect_rows(whole, "transfers", ROW("bytes=8192000", "bytes_bound=exact"),
		    ROW("bytes_bound=exact"));
	expect_no_diff_rows(compare(whole, traced, "").diff,
			    WHERE("table=transfers", "metric=bytes"));
	ck_assert_int_eq(compare(whole, traced, "fail-on=transfers.bytes:+1%").verdict,
			 PROF_UNDECIDED);
}
END_TEST

START_TEST(a_rule_does_not_pass_on_the_rows_that_it_can_compare)
{
	const struct file trace = edited(
		OPENCL_TRACE, "12,4,",
		"15,0,2042.0,5,COPY_BUFFER,1,512,0x0,5,0x1000,5,0x7f00\n16,15,2045.0,5,COPY_BUFFER\n12,4,");
	const struct comparison comparison =
		compare(load(FILES(trace, SUMMARY), ""), load(FILES(trace), ""),
			"fail-on=transfers.bytes:+1%");

	ck_assert_int_eq(comparison.verdict, PROF_UNDECIDED);
}
END_TEST

START_TEST(a_trace_that_missed_events_shows_no_gaps)
{
	const struct file late_read =
		edited(edited(OPENCL_TRACE, "10,0,2036", "10,0,3036"), "11,10,2038", "11,10,3038");
	const struct file more_writes = edited(SUMMARY, "WRITE,1,", "WRITE,9,");

	expect_rows(load(FILES(late_read, SUMMARY), ""), "findings", ROW("kind=gaps"));
	expect_no_rows(load(FILES(late_read, more_writes), ""), "findings");
}
END_TEST

START_TEST(the_tool_release_is_no_second_version_of_xrt)
{
	ck_assert_str_eq(prof_get_build(load(FILES(OPENCL_TRACE, DEVICE_TRACE, SUMMARY), ""))->sdk,
			 "XRT 2.16.204");
}
END_TEST

START_TEST(the_old_timeline_has_both_sides)
{
	struct prof_profile *profile =
		load(FILES(edited(TIMELINE, saved_forms[_i].from, saved_forms[_i].to)), "");

	expect_rows(profile, "kernels",
		    ROW("kernel=scale", "launches=2", "host_ms=27", "min_ms=10"));
	/* The two executions overlap by 2 ms, and the last stall is a junk row. */
	expect_rows(profile, "units",
		    ROW("unit=scale_1", "launches=2", "device_ms=16", "min_ms=8", "mean_ms=9",
			"max_ms=10", "memory_stall_pct=25", EMPTY("pipe_stall_pct")));
	expect_rows(profile, "transfers", ROW("operation=write", "host_ms=1.5", "bytes=4096"));
	expect_rows(profile, "calls", ROW("call=clCreateProgramWithBinary", "host_ms=900"));
	expect_quiet(profile);
}
END_TEST

START_TEST(a_killed_run_has_only_its_timeline)
{
	struct file timeline = TIMELINE;
	struct file summary = RENAMED(edited(TIMELINE, "Timeline Trace", "Profile Summary"),
				      "profile_summary.csv");

	timeline.bytes =
		span_between(timeline.bytes.at,
			     span_find(timeline.bytes, "scale|1:1:1|all,END,0X1000,1,,,,,,,3"));
	summary.bytes = span_between(summary.bytes.at, span_find(summary.bytes, "Time_msec"));

	struct prof_profile *profile = load(FILES(summary, timeline), "");

	expect_rows(profile, "kernels", ROW("launches=2", "unfinished=1", "host_ms=10"));
	expect_warning(profile, "ends without its footer");
	expect_error(load(FILES(edited(TIMELINE, "Time_msec,", "Time_msec,Remarks,")), ""),
		     "the second column");
	ck_assert_int_eq(compare(load(FILES(TIMELINE), ""), profile, "").verdict, PROF_UNDECIDED);
}
END_TEST

START_TEST(a_trace_without_events_hides_no_other)
{
	struct prof_profile *profile = load(FILES(without_events(OPENCL_TRACE), NATIVE_TRACE), "");

	expect_rows(profile, "transfers", ROW("operation=read", "count=1"));
	ck_assert_str_eq(diagnostics(profile, PROF_NOTE), "");
}
END_TEST

START_TEST(the_simulators_own_time_is_neither_compared_nor_added)
{
	const struct file emulated = edited(TIMELINE, "System Run", "Hardware Emulation");
	struct prof_profile *profile = load(FILES(emulated), "");

	expect_warning(profile, "simulator-time");
	expect_rows(profile, "units", ROW("launches=2", EMPTY("device_ms")));
	ck_assert_int_eq(compare(profile, load(FILES(TIMELINE), ""), "").verdict, PROF_UNDECIDED);
	expect_error(load(FILES(emulated, SUMMARY), ""), "cannot be added");
}
END_TEST

START_TEST(transfers_that_the_summary_doubles_come_from_the_trace)
{
	struct prof_profile *profile = load(FILES(summary_with_syncs(2, 2), OPENCL_TRACE), "");

	expect_rows(profile, "transfers",
		    ROW("operation=write", "count=1", "host_ms=2", "bytes=4096000",
			"bytes_bound=lower"),
		    ROW("operation=read", "count=1", "host_ms=2"));
	expect_rows(profile, "findings", ROW("kind=device_bound"),
		    ROW("kind=transfers", "at_stake_ms=4"));
	expect_note(profile, "doubled-transfers");
	expect_quiet(profile);
}
END_TEST

START_TEST(doubled_transfers_are_withheld_without_a_whole_trace)
{
	const struct file doubled = summary_with_syncs(2, 2);
	const expected_row withheld = ROW(EMPTY("count"), EMPTY("host_ms"), EMPTY("bytes"));
	struct file cut = OPENCL_TRACE;

	cut.bytes = span_between(cut.bytes.at, span_find(cut.bytes, "11,10,"));
	expect_rows(load(FILES(doubled), ""), "transfers", withheld, withheld);
	expect_no_rows(load(FILES(doubled), ""), "findings");
	expect_rows(load(FILES(doubled, cut), ""), "transfers", withheld, withheld);
	expect_rows(
		load(FILES(RENAMED(doubled, "a/summary.csv"), RENAMED(SUMMARY, "b/summary.csv")),
		     ""),
		"transfers", withheld, withheld);
}
END_TEST

START_TEST(transfers_are_not_doubled_if_all_are_native_or_before_2021_2)
{
	const struct file old = edited(summary_with_syncs(2, 2), "2023.2", "2021.1");

	expect_rows(load(FILES(summary_with_syncs(4, 2)), ""), "transfers", ROW("count=2"),
		    ROW("count=2"));
	expect_rows(load(FILES(old), ""), "transfers", ROW("count=2"), ROW("count=2"));
}
END_TEST

START_TEST(a_traced_call_stays_though_the_summary_does_not_list_it)
{
	const char *calls = table_text(load(FILES(summary_with_syncs(2, 1), NATIVE_TRACE), ""),
				       "calls", COLUMN_NAMES("call"));

	expect_in(calls, "xrt::run::wait");
	expect_in(calls, "xrt::bo::sync");
}
END_TEST

void add_tests(TCase *tests)
{
	add_test(what_several_traces_cover_counts_once);
	add_test(a_trace_is_known_by_what_it_declares);
	add_test(the_low_overhead_trace_has_no_names_and_no_sizes);
	add_test(a_native_run_shows_its_starts_and_waits);
	add_test(hal_rows_inside_an_opencl_trace_are_no_transfers);
	add_test(copies_and_peer_to_peer_transfers_have_their_bytes);
	add_test(a_traces_bytes_are_only_a_lower_bound);
	add_test(a_rule_does_not_pass_on_the_rows_that_it_can_compare);
	add_test(a_trace_that_missed_events_shows_no_gaps);
	add_test(the_tool_release_is_no_second_version_of_xrt);
	add_loop(the_old_timeline_has_both_sides, COUNT_OF(saved_forms));
	add_test(a_killed_run_has_only_its_timeline);
	add_test(a_trace_without_events_hides_no_other);
	add_test(the_simulators_own_time_is_neither_compared_nor_added);
	add_test(transfers_that_the_summary_doubles_come_from_the_trace);
	add_test(doubled_transfers_are_withheld_without_a_whole_trace);
	add_test(transfers_are_not_doubled_if_all_are_native_or_before_2021_2);
	add_test(a_traced_call_stays_though_the_summary_does_not_list_it);
}
