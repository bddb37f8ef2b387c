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

	expect_cells(profile, "ranges", "count,host_ms,min_ms,self_ms,tooltip,launches",
		     "1,10,10,5,tip,|2,6,3,6,,|1,3,3,3,,");
	expect_in(cells(profile, "ranges", "label"), "frame|load, ");
	expect_cells(profile, "marks", "label,count", "frame,1|,1");
	expect_quiet(profile);
}
END_TEST

START_TEST(a_label_may_imitate_a_section)
{
	expect_cells(events(replaced(USER_EVENTS, "5,tail", "5,ta\n\nEVENTS\nil")), "ranges",
		     "label", "frame|load, \"fast\"|ta\\x0a\\x0aEVENTS\\x0ail");
	expect_cells(events(replaced(USER_EVENTS, "5,tail", "5,KERNEL_ENQUEUE")), "ranges", "count",
		     "1|2|1");
}
END_TEST

START_TEST(unmatched_starts_and_ends_are_reported_not_guessed)
{
	struct prof_profile *profile = events(replaced(USER_EVENTS, "10,8,13", "10,0,13"));

	expect_cells(profile, "ranges", "count,unfinished,host_ms", "1,0,10|2,0,6|1,1,");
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

	expect_cells(load(files, ""), "ranges", "launches,kernel_ms", "2,5|2,5|1,0.5");
	expect_cells(load(files, "range=tail"), "kernels", "launches,host_ms", "1,0.5");
	expect_cells(load(files, "range=tail"), "ranges", "launches", "||1");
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

	expect_cells(profile, "ranges", "launches", "||");
	expect_cells(profile, "timeline", "kind,start_ms", "kernel,0|kernel,1.5|kernel,9");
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

	expect_cells(profile, "kernels", "kernel,launches,host_ms,cycles", "vadd,2,4,");
	expect_cells(profile, "transfers", "operation,host_ms,bytes", "write,1,4096");
	expect_cells(profile, "ranges", "launches", "1|1|1");
	expect_warning(
		load(FILES(TEXT("opencl_trace.csv", replaced(TRACE, "25,24,", "25,99,"))), ""),
		"1 end has no start");
	expect_cells(load(FILES(TEXT("native_trace.csv", native)), ""), "transfers",
		     "operation,count,host_ms", "read,1,0.5");
}
END_TEST

START_TEST(a_trace_that_rolled_over_is_one_trace)
{
	const char *end = "25,24,15.000000,4,KERNEL_ENQUEUE,1,2,1,0\n";

	expect_cells(
		load(FILES(TEXT("1-opencl_trace.csv",
				pool_printf(
					pool,
					HEADER("TraceID,8\nXRT Version,2.13\n") "1,vadd\n" EVENTS(
						"%s"),
					end)),
			   TEXT("opencl_trace.csv", replaced(TRACE, end, ""))),
		     ""),
		"kernels", "launches,host_ms", "2,4");
}
END_TEST

START_TEST(the_summary_is_read_by_column_name)
{
	struct prof_profile *profile = summary_with(saved_forms[_i][0], saved_forms[_i][1]);

	expect_cells(profile, "kernels", "kernel,launches,host_ms,min_ms,max_ms,stall_pct",
		     "vadd,2,4,1,3,");
	expect_cells(
		profile, "units",
		"unit,launches,device_ms,clock_mhz,dataflow_stall_pct,memory_stall_pct,pipe_stall_pct",
		"vadd_1,2,3.5,250,5,25,0");
	expect_cells(profile, "ports",
		     "port,op,arguments,bank,bytes,rate_mb_s,peak_pct,latency_ns,time_base",
		     "gmem,read,a|b,HBM[0:3],5120,1500,,160,port");
	expect_cells(profile, "transfers", "operation,count,host_ms,bytes", "write,1,1,4096");
	expect_cells(profile, "marks", "label,count", "ready, set,2|,1");
	expect_cells(profile, "ranges", "label,count,host_ms,min_ms,max_ms,self_ms",
		     "frame,3,14,1,10,");
	expect_cells(profile, "findings", "kind,kernel", "memory_stall,vadd");
	expect_quiet(profile);
}
END_TEST

START_TEST(the_summary_has_traps)
{
	const char *versions = "Tool version: 2021.1\nXRT build version: 2.12.4\n";

	expect_cells(summary_with(versions, "Tool version: 2020.2\nXRT build version: 2.8.0\n"),
		     "ports", "latency_ns,time_base", "40,port");
	expect_cells(summary_with(versions, "Tool version: 2019.1\n"), "ports",
		     "latency_ns,time_base", "40,unit");
	expect_cells(summary_with(versions, ""), "ports", "latency_ns", "");
	expect_cells(summary_with("Data Transfer: Host to", "Other: Host to"), "transfers",
		     "count,host_ms", "3,0.9");
	expect_cells(summary_with("Compute Units: Stall", "Other: Stall"), "units",
		     "memory_stall_pct", "");
	expect_cells(summary_with("vadd_1,2,4,0.2,1,0", "vadd_1,2,4,0.2,0.7,0"), "findings", "kind",
		     "");
	expect_cells(summary_with("frame,tip,1", "frame,two\nlines,1"), "ranges", "count,tooltip",
		     "3,two\\x0alines");
	expect_cells(summary_with("frame,tip,2,1,3,4,2", "a,,2,5,5,5,2.5"), "ranges",
		     "count,unfinished,mean_ms", "1,,10|2,1,5");
	expect_cells(summary_with("WRITE,1,4.096,1,", "WRITE,1,4.096,90,"), "findings", "kind",
		     "transfers|memory_stall");
	expect_cells(
		summary_with("0.512,40,\n", "0.512,40,\nu50-1,vadd_1/gmem,,DDR,READ,0,0,0,0,0,\n"),
		"ports", "rate_mb_s", "1500");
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

	expect_cells(profile, "kernels", "launches,host_ms", "2,4");
	expect_cells(profile, "transfers", "count,host_ms,bytes", "1,1,4096");
	expect_cells(profile, "ranges", "count", "1|2|1");
	expect_cells(load(FILES(TEXT("summary.csv", replaced(summary, "4.096,1,", "4.096,N/A,")),
				files[1]),
			  ""),
		     "transfers", "host_ms", "1");
	expect_cells(load(FILES(files[0], TEXT("own.csv", HEADER(ORIGIN) "1,own\n" EVENTS(
								  "1,0,1.0,1,USER_MARKER,1\n"))),
			  ""),
		     "marks", "count", "2|1|1");
	expect_cells(load(files, "launch=2"), "kernels", "launches,host_ms", "1,3");
	expect_cells(load(FILES(TEXT("a.csv", summary), TEXT("b.csv", summary)), ""), "ports",
		     "count,rate_mb_s,latency_ns", "20,1500,160");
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
