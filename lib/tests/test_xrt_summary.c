/* XRT's summary.csv, alone and beside the traces of the same run. */
#include "support.h"
#include "xrt_example.h"

static const char summary[] =
	"Profile Summary\nTool version: 2021.1\nXRT build version: 2.12.4\n"
	"Target devices: u50-0\nFlow mode: System Run\n\n"
	"Compute Units: Stall Information\n"
	"Compute Unit,Execution Count,Running Time (ms),Intra-Kernel Dataflow Stalls (ms),"
	"External Memory Stalls (ms),Inter-Kernel Pipe Stalls (ms),\nvadd_1,2,3.5,0.175,0.875,0\n\n\n"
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

static struct prof_profile *summary_with(const char *from, const char *to)
{
	return load(FILES(TEXT("summary.csv", replaced(summary, from, to))), "");
}

START_TEST(the_summary_is_read_by_column_name)
{
	struct prof_profile *profile = summary_with(saved_forms[_i].from, saved_forms[_i].to);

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

START_TEST(a_ports_latency_and_time_base_depend_on_the_version)
{
	const char *versions = "Tool version: 2021.1\nXRT build version: 2.12.4\n";

	expect_rows(summary_with(versions, "Tool version: 2020.2\nXRT build version: 2.8.0\n"),
		    "ports", ROW("latency_ns=40", "time_base=port"));
	expect_rows(summary_with(versions, "Tool version: 2019.1\n"), "ports",
		    ROW("latency_ns=40", "time_base=unit"));
	expect_rows(summary_with(versions, ""), "ports", ROW(EMPTY("latency_ns")));
}
END_TEST

START_TEST(a_summary_may_lack_sections_and_have_odd_rows)
{
	expect_rows(summary_with("Data Transfer: Host to", "Other: Host to"), "transfers",
		    ROW("count=3", "host_ms=0.9"));
	expect_rows(summary_with("Compute Units: Stall", "Other: Stall"), "units",
		    ROW(EMPTY("memory_stall_pct")));
	expect_rows(summary_with("vadd_1,2,3.5,0.175,0.875,0", "vadd_1,2,3.5,0.175,0.6,0"),
		    "findings", ROW("kind=device_bound"));
	expect_rows(summary_with("frame,tip,1", "frame,two\nlines,1"), "ranges",
		    ROW("count=3", "tooltip=two\\x0alines"));
	expect_rows(summary_with("frame,tip,2,1,3,4,2", "a,,2,5,5,5,2.5"), "ranges",
		    ROW("count=1", EMPTY("unfinished"), "mean_ms=10"),
		    ROW("count=2", "unfinished=1", "mean_ms=5"));
	expect_rows(summary_with("WRITE,1,4.096,1,", "WRITE,1,4.096,90,"), "findings",
		    ROW("kind=transfer_bound"), ROW("kind=transfers"), ROW("kind=memory_stall"));
	expect_rows(
		summary_with("0.512,40,\n", "0.512,40,\nu50-1,vadd_1/gmem,,DDR,READ,0,0,0,0,0,\n"),
		"ports", ROW("rate_mb_s=1500"));
}
END_TEST

START_TEST(what_a_summary_cannot_give_is_diagnosed)
{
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
	const struct file whole_summary = TEXT("summary.csv", summary);
	const struct file untimed_summary =
		TEXT("summary.csv", replaced(summary, "4.096,1,", "4.096,N/A,"));
	const struct file trace = TEXT("opencl_trace.csv", TRACE);
	const struct file own_marks =
		TEXT("own.csv", HEADER(ORIGIN) "1,own\n" EVENTS("1,0,1.0,1,USER_MARKER,1\n"));
	const struct file *files =
		FILES(whole_summary, trace, TEXT("user_events.csv", USER_EVENTS));
	const struct file *two_summaries = FILES(TEXT("a.csv", summary), TEXT("b.csv", summary));
	struct prof_profile *profile = load(files, "");

	expect_rows(profile, "kernels", ROW("launches=2", "host_ms=4"));
	expect_rows(profile, "transfers", ROW("count=1", "host_ms=1", "bytes=4096"));
	expect_rows(profile, "ranges", ROW("count=1"), ROW("count=2"), ROW("count=1"));
	expect_rows(load(FILES(untimed_summary, trace), ""), "transfers", ROW("host_ms=1"));
	expect_rows(load(FILES(whole_summary, own_marks), ""), "marks", ROW("count=2"),
		    ROW("count=1"), ROW("count=1"));
	expect_rows(load(files, "launch=2"), "kernels", ROW("launches=1", "host_ms=3"));
	expect_rows(load(two_summaries, ""), "ports",
		    ROW("count=20", "rate_mb_s=1500", "latency_ns=160"));
}
END_TEST

void add_tests(TCase *tests)
{
	add_loop(the_summary_is_read_by_column_name, COUNT_OF(saved_forms));
	add_test(a_ports_latency_and_time_base_depend_on_the_version);
	add_test(a_summary_may_lack_sections_and_have_odd_rows);
	add_test(what_a_summary_cannot_give_is_diagnosed);
	add_test(what_a_summary_and_a_trace_both_cover_counts_once);
}
