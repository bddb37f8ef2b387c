/* Synthetic files in XRT's formats. */
#include "support.h"

#define HEADER(extra)                                                                              \
	"HEADER\nVTF File Version,1.1\nPID,7\n" extra                                              \
	"\nSTRUCTURE\nGroup_Start,User Events\nGroup_End,User Events\n\nMAPPING\n"
#define EVENTS(rows) "\nEVENTS\n" rows "\nDEPENDENCIES\n"
#define ORIGIN "Clock,CLOCK_MONOTONIC_RAW\nClock Origin (ns),5000000000\n"
#define LABELS "3,\n1,frame\n2,load, \"fast\"\n4,tip\n5,tail\n"
/* frame 1..11 holds 2..5 and 4..7; tail, 10..13, only overlaps it. */
#define RANGES                                                                                     \
	"1,0,1.000000,1,USER_RANGE,1,4\n2,0,2.000000,1,USER_RANGE,2,3\n"                           \
	"3,0,4.000000,1,USER_RANGE,2,3\n4,2,5.000000,1,USER_RANGE\n"                               \
	"5,3,7.000000,1,USER_RANGE\n6,0,8.000001,1,USER_MARKER,1\n7,0,9.000000,1,USER_MARKER\n"    \
	"8,0,10.000000,1,USER_RANGE,5,3\n"                                                         \
	"9,1,11.000000,1,USER_RANGE\n10,8,13.000000,1,USER_RANGE\n"
#define USER_EVENTS HEADER("") LABELS EVENTS(RANGES)
#define TRACE                                                                                      \
	HEADER("TraceID,8\nXRT Version,2.13\n")                                                    \
	"1,vadd\n2,1:1:1\n" EVENTS(                                                                \
		"20,0,0.500000,2,WRITE_BUFFER,4096,0x0,2,0x1\n21,20,1.500000,2,WRITE_BUFFER\n"     \
		"22,0,3.000000,4,KERNEL_ENQUEUE,1,2,1,0\n"                                         \
		"23,22,4.000000,4,KERNEL_ENQUEUE,1,2,1,0\n"                                        \
		"24,0,12.000000,4,KERNEL_ENQUEUE,1,2,1,0\n"                                        \
		"25,24,15.000000,4,KERNEL_ENQUEUE,1,2,1,0\n")

static const char summary[] =
	"Profile Summary\nTool version: 2021.1\nXRT build version: 2.12.4\n"
	"Target devices: u50-0\nFlow mode: System Run\n\n"
	"Compute Units: Stall Information\n"
	"Compute Unit,Execution Count,Running Time (ms),Intra-Kernel Dataflow Stalls (ms),"
	"External Memory Stalls (ms),Inter-Kernel Pipe Stalls (ms),\nvadd_1,2,4,0.2,1,0\n\n\n"
	"Kernel Execution (includes estimated device times)\n"
	"Kernel,Number Of Enqueues,Total Time (ms),Minimum Time (ms),Average Time (ms),Maximum "
	"Time (ms),\n"
	"vadd,2,4,1,2,3,\n\n"
	"Compute Unit Utilization\n"
	"Device,Compute Unit,Kernel,Global Work Size,Number Of Calls,Total Time (ms),Clock "
	"Frequency (MHz),\n"
	"u50-0,vadd_1,vadd,1:1:1,2,3.5,250,\nu50-0,vadd_1,vadd,8:1:1,2,3.5,250,\n\n"
	"Data Transfer: Kernels to Global Memory\n"
	"Device,Compute Unit/Port Name,Kernel Arguments,Memory Resources,Transfer Type,Number "
	"Of Transfers,"
	"Transfer Rate (MB/s),Average Bandwidth Utilization (%),Average Size (KB),Average "
	"Latency (ns),\nu50-0,vadd_1/gmem,a|b,HBM[0:3],READ,10,1.5e+03,N/A,0.512,40,\n\n"
	"Data Transfer: Host to Global Memory\n"
	"Context:Number of Devices,Transfer Type,Number Of Buffer Transfers,Average Buffer "
	"Size (KB),Total Time (ms),\n"
	"context0:1,WRITE,1,4.096,1,\n\n"
	"TITLE:Host Writes to Global Memory\nSECTION:Host Data Transfers,Writes\n"
	"COLUMN:<html>Number<br>of Writes</html>,int,How many, all told,\n"
	"COLUMN:<html>Total<br>Time (ms)</html>,float,Time,\nENTRY:3,0.9,\n\n"
	"User Level Events\nLabel,Count,\nready, set,2,\n,1,\n\n"
	"User Level Ranges\n"
	"Label,Tooltip,Count,Min Duration (ms),Max Duration (ms),Total Time Duration "
	"(ms),Average Duration (ms),\n"
	"frame,tip,1,10,10,10,10,\nframe,tip,2,1,3,4,2,\n\nGuidance Parameters\n"
	"Parameter,Element,Value,\n";

static struct prof_profile *events(const char *text)
{
	return load(FILES(TEXT("user_events.csv", text)), "");
}

static struct prof_profile *summary_with(const char *from, const char *to)
{
	return load(FILES(TEXT("summary.csv", replaced(summary, from, to))), "");
}

static const char *const saved_forms[][2] = {
	{ "\n", "\n" }, { "\n", "\r\n" }, { "\n", "\r" }, { "\n", "\n\n" }, { "\n", ",,,,\n" }
};

START_TEST(ranges_nest_and_overlap)
{
	struct prof_profile *profile =
		events(replaced(USER_EVENTS, saved_forms[_i][0], saved_forms[_i][1]));
	const struct prof_table *ranges = prof_get_table(profile, "ranges");

	expect_rows(profile, "ranges",
		    ROW("count=1", "host_ms=10", "min_ms=10", "self_ms=5", "tooltip=tip",
			EMPTY("launches")),
		    ROW("count=2", "host_ms=6", "min_ms=3", "self_ms=6", EMPTY("tooltip"),
			EMPTY("launches")),
		    ROW("count=1", "host_ms=3", "min_ms=3", "self_ms=3", EMPTY("tooltip"),
			EMPTY("launches")));
	/* Only the start of the second label is the same in every saved form. */
	ck_assert_pstr_eq(prof_cell_text(ranges, 0, "label"), "frame");
	ck_assert(span_starts(span_of(prof_cell_text(ranges, 1, "label")), "load, "));
	expect_rows(profile, "marks", ROW("label=frame", "count=1"),
		    ROW(EMPTY("label"), "count=1"));
	expect_quiet(profile);
}
END_TEST

START_TEST(a_label_may_imitate_a_section)
{
	expect_rows(events(replaced(USER_EVENTS, "5,tail", "5,ta\n\nEVENTS\nil")), "ranges",
		    ROW("label=frame"), ROW("label=load, \"fast\""),
		    ROW("label=ta\\x0a\\x0aEVENTS\\x0ail"));
	expect_rows(events(replaced(USER_EVENTS, "5,tail", "5,KERNEL_ENQUEUE")), "ranges",
		    ROW("count=1"), ROW("count=2"), ROW("count=1"));
}
END_TEST

START_TEST(unmatched_starts_and_ends_are_reported_not_guessed)
{
	struct prof_profile *profile = events(replaced(USER_EVENTS, "10,8,13", "10,0,13"));

	expect_rows(profile, "ranges", ROW("count=1", "unfinished=0", "host_ms=10"),
		    ROW("count=2", "unfinished=0", "host_ms=6"),
		    ROW("count=1", "unfinished=1", EMPTY("host_ms")));
	expect_warning(profile, "1 range never ended, the first labelled 'tail'");
	expect_warning(profile, "1 end has no start");
}
END_TEST

START_TEST(a_damaged_event_file_is_diagnosed)
{
	expect_warning(events(replaced(USER_EVENTS, "\nDEPENDENCIES\n", "11,0,14.0")), "cut-file");
	expect_error(events(HEADER("") LABELS), "cut-file");
	expect_error(events(replaced(USER_EVENTS, "8.000001", "8.00E+00")), "lossy-number");
	expect_error(events(replaced(USER_EVENTS, "8.000001", "soon")),
		     "malformed user_events.csv:22");
	expect_error(events(replaced(USER_EVENTS, "MARKER,1", "MARKER,77")), "MAPPING");
	expect_warning(events(replaced(USER_EVENTS, "1,frame", "1,Device Trace Buffer Full")),
		       "trace-overflow");
}
END_TEST

#define LAUNCHES                                                                                   \
	"0,1,k,5003000000,5004000000,0\n0,1,k,5004500000,5008500000,0\n0,1,k,5012000000,5012500000,0\n"

START_TEST(ranges_with_an_origin_hold_the_launches_that_start_in_them)
{
	const struct file *files =
		FILES(TEXT("profile.mon", LAUNCHES),
		      TEXT("user_events.csv", HEADER(ORIGIN) LABELS EVENTS(RANGES)));

	expect_rows(load(files, ""), "ranges", ROW("launches=2", "kernel_ms=5"),
		    ROW("launches=2", "kernel_ms=5"), ROW("launches=1", "kernel_ms=0.5"));
	expect_rows(load(files, "range=tail"), "kernels", ROW("launches=1", "host_ms=0.5"));
	expect_rows(load(files, "range=tail"), "ranges", ROW(EMPTY("launches")),
		    ROW(EMPTY("launches")), ROW("launches=1"));
	expect_note(load(FILES(TEXT("profile.mon", "0,1,k,1,2,0\n"), files[1]), ""),
		    "may be from another run");
	expect_error(load(files, "range=nope"), "nothing-selected");
}
END_TEST

START_TEST(ranges_without_an_origin_are_never_lined_up)
{
	const struct file *files =
		FILES(TEXT("profile.mon", LAUNCHES), TEXT("user_events.csv", USER_EVENTS));
	struct prof_profile *profile = load(files, "keep-launches=yes");

	expect_rows(profile, "ranges", ROW(EMPTY("launches")), ROW(EMPTY("launches")),
		    ROW(EMPTY("launches")));
	expect_rows(profile, "timeline", ROW("kind=kernel", "start_ms=0"),
		    ROW("kind=kernel", "start_ms=1.5"), ROW("kind=kernel", "start_ms=9"));
	expect_note(profile, "no-common-clock");
	expect_error(load(files, "range=tail"), "no-common-clock");
}
END_TEST

START_TEST(traces_give_launches_and_transfers)
{
	struct prof_profile *profile = load(
		FILES(TEXT("opencl_trace.csv", TRACE), TEXT("user_events.csv", USER_EVENTS)), "");
	const char *native = HEADER("XRT Version,2.13\n") "1,sync\n" EVENTS(
		"1,0,1.0,1,API_CALL,1\n1,0,1.5,2,API_CALL,1\n2,1,2.0,2,API_CALL,1\n"
		"2,1,3.0,1,API_CALL,1\n");

	expect_rows(profile, "kernels",
		    ROW("kernel=vadd", "launches=2", "host_ms=4", EMPTY("cycles")));
	expect_rows(profile, "transfers", ROW("operation=write", "host_ms=1", "bytes=4096"));
	expect_rows(profile, "ranges", ROW("launches=1"), ROW("launches=1"), ROW("launches=1"));
	expect_warning(
		load(FILES(TEXT("opencl_trace.csv", replaced(TRACE, "25,24,", "25,99,"))), ""),
		"1 end has no start");
	expect_rows(load(FILES(TEXT("native_trace.csv", native)), ""), "transfers",
		    ROW("operation=read", "count=1", "host_ms=0.5"));
}
END_TEST

START_TEST(a_trace_that_rolled_over_is_one_trace)
{
	const char *end = "25,24,15.000000,4,KERNEL_ENQUEUE,1,2,1,0\n";
	struct prof_profile *profile = load(
		FILES(TEXT("1-opencl_trace.csv",
			   pool_printf(
				   pool,
				   HEADER("TraceID,8\nXRT Version,2.13\n") "1,vadd\n" EVENTS("%s"),
				   end)),
		      TEXT("opencl_trace.csv", replaced(TRACE, end, ""))),
		"");

	expect_rows(profile, "kernels", ROW("launches=2", "host_ms=4"));
}
END_TEST

START_TEST(the_summary_is_read_by_column_name)
{
	struct prof_profile *profile = summary_with(saved_forms[_i][0], saved_forms[_i][1]);

	expect_rows(profile, "kernels",
		    ROW("kernel=vadd", "launches=2", "host_ms=4", "min_ms=1", "max_ms=3",
			EMPTY("stall_pct")));
	expect_rows(profile, "units",
		    ROW("unit=vadd_1", "launches=2", "device_ms=3.5", "clock_mhz=250",
			"dataflow_stall_pct=5", "memory_stall_pct=25", "pipe_stall_pct=0"));
	expect_rows(profile, "ports",
		    ROW("port=gmem", "op=read", "arguments=a|b", "bank=HBM[0:3]", "bytes=5120",
			"rate_mb_s=1500", EMPTY("peak_pct"), "latency_ns=160", "time_base=port"));
	expect_rows(profile, "transfers",
		    ROW("operation=write", "count=1", "host_ms=1", "bytes=4096"));
	expect_rows(profile, "marks", ROW("label=ready, set", "count=2"),
		    ROW(EMPTY("label"), "count=1"));
	expect_rows(profile, "ranges",
		    ROW("label=frame", "count=3", "host_ms=14", "min_ms=1", "max_ms=10",
			EMPTY("self_ms")));
	expect_rows(profile, "findings", ROW("kind=memory_stall", "kernel=vadd"));
	expect_quiet(profile);
}
END_TEST

START_TEST(the_summary_has_traps)
{
	const char *versions = "Tool version: 2021.1\nXRT build version: 2.12.4\n";

	expect_rows(summary_with(versions, "Tool version: 2020.2\nXRT build version: 2.8.0\n"),
		    "ports", ROW("latency_ns=40", "time_base=port"));
	expect_rows(summary_with(versions, "Tool version: 2019.1\n"), "ports",
		    ROW("latency_ns=40", "time_base=unit"));
	expect_rows(summary_with(versions, ""), "ports", ROW(EMPTY("latency_ns")));
	expect_rows(summary_with("Data Transfer: Host to", "Other: Host to"), "transfers",
		    ROW("count=3", "host_ms=0.9"));
	expect_rows(summary_with("Compute Units: Stall", "Other: Stall"), "units",
		    ROW(EMPTY("memory_stall_pct")));
	expect_no_rows(summary_with("vadd_1,2,4,0.2,1,0", "vadd_1,2,4,0.2,0.7,0"), "findings");
	expect_rows(summary_with("frame,tip,1", "frame,two\nlines,1"), "ranges",
		    ROW("count=3", "tooltip=two\\x0alines"));
	expect_rows(summary_with("frame,tip,2,1,3,4,2", "a,,2,5,5,5,2.5"), "ranges",
		    ROW("count=1", EMPTY("unfinished"), "mean_ms=10"),
		    ROW("count=2", "unfinished=1", "mean_ms=5"));
	expect_rows(summary_with("WRITE,1,4.096,1,", "WRITE,1,4.096,90,"), "findings",
		    ROW("kind=transfers"), ROW("kind=memory_stall"));
	expect_rows(
		summary_with("0.512,40,\n", "0.512,40,\nu50-1,vadd_1/gmem,,DDR,READ,0,0,0,0,0,\n"),
		"ports", ROW("rate_mb_s=1500"));
	expect_warning(summary_with("\nGuidance Parameters\nParameter,Element,Value,\n", ""),
		       "summary-ends-early");
	expect_warning(summary_with("frame,tip,1", "a, b,tip,1"), "ambiguous-label");
	expect_error(summary_with("READ,10,", "READ,1.37E+06,"), "lossy-number");
	expect_error(summary_with("vadd,2,4,1,2,3,", "vadd,2,4,"), "malformed");
	expect_warning(summary_with("2,\n\nGuidance Parameters\nParameter,Element,Value,\n", ""),
		       "cut-file");
	expect_error(load(FILES(TEXT("summary.csv", summary)), "launch=1"), "cannot-filter");
}
END_TEST

START_TEST(what_a_summary_and_a_trace_both_cover_counts_once)
{
	const struct file *files =
		FILES(TEXT("summary.csv", summary), TEXT("opencl_trace.csv", TRACE),
		      TEXT("user_events.csv", USER_EVENTS));
	struct prof_profile *profile = load(files, "");

	expect_rows(profile, "kernels", ROW("launches=2", "host_ms=4"));
	expect_rows(profile, "transfers", ROW("count=1", "host_ms=1", "bytes=4096"));
	expect_rows(profile, "ranges", ROW("count=1"), ROW("count=2"), ROW("count=1"));
	expect_rows(load(FILES(TEXT("summary.csv", replaced(summary, "4.096,1,", "4.096,N/A,")),
			       files[1]),
			 ""),
		    "transfers", ROW("host_ms=1"));
	expect_rows(load(FILES(files[0], TEXT("own.csv", HEADER(ORIGIN) "1,own\n" EVENTS(
								 "1,0,1.0,1,USER_MARKER,1\n"))),
			 ""),
		    "marks", ROW("count=2"), ROW("count=1"), ROW("count=1"));
	expect_rows(load(files, "launch=2"), "kernels", ROW("launches=1", "host_ms=3"));
	expect_rows(load(FILES(TEXT("a.csv", summary), TEXT("b.csv", summary)), ""), "ports",
		    ROW("count=20", "rate_mb_s=1500", "latency_ns=160"));
}
END_TEST

void add_tests(TCase *tests)
{
	add_loop(ranges_nest_and_overlap, COUNT_OF(saved_forms));
	add_test(a_label_may_imitate_a_section);
	add_test(unmatched_starts_and_ends_are_reported_not_guessed);
	add_test(a_damaged_event_file_is_diagnosed);
	add_test(ranges_with_an_origin_hold_the_launches_that_start_in_them);
	add_test(ranges_without_an_origin_are_never_lined_up);
	add_test(traces_give_launches_and_transfers);
	add_test(a_trace_that_rolled_over_is_one_trace);
	add_loop(the_summary_is_read_by_column_name, COUNT_OF(saved_forms));
	add_test(the_summary_has_traps);
	add_test(what_a_summary_and_a_trace_both_cover_counts_once);
}
