/* What is said when an XRT run lacks something, or has files that are not read. */
#include "support.h"
#include "xrt_example.h"

#define NO_MONITORS                                                                                \
	"NUM_MONITORS,d|XCL_PERF_MON_ACCEL|0,0,\nNUM_MONITORS,d|XCL_PERF_MON_MEMORY|0,0,\n"
#define KERNELS "Kernel Execution\nKernel,Number Of Enqueues,Total Time (ms),\nk,1,2,\n\n"

static const struct {
	const char *release, *tables, *guidance, *said;
} summaries[] = {
	{ "2023.2", KERNELS, "XRT_INI_SETTING,device_trace,off,\n", "needs device_trace=coarse" },
	{ "2021.2", KERNELS, "XRT_INI_SETTING,data_transfer_trace,off,\n",
	  "needs data_transfer_trace=coarse" },
	{ "2023.2", KERNELS, "XRT_INI_SETTING,device_trace,fine,\n" NO_MONITORS,
	  "Link it with --profile.exec all:all and --profile.data all:all:all" },
	{ "2019.2", KERNELS, NO_MONITORS, "Link it with --profile_kernel exec:all:all" },
	{ "2023.2", "", "XRT_INI_SETTING,opencl_trace,0,\n", "need host_trace=true" },
	{ "2021.1", "", "XRT_INI_SETTING,opencl_summary,0,\n", "need opencl_summary=true" },
};

static const struct {
	const char *text, *said;
} settings[] = {
	{ "[Debug]\nopencl_trace=true\n", "switches profiling on" },
	{ "; mine\r\n[ Debug ] # ours\r\n device_trace = \"fine\"\r\n", "switches profiling on" },
	{ "[Debug]\n[Debug]\nhost_trace=1\n[Runtime]\nhost_trace=1", "switches profiling on" },
	{ "[Debug]\nprofile=true\n", "has profile, which XRT reads only up to 2021.2" },
	{ "[Debug]\ndata_transfer_trace=coarse\n", "reads only up to 2022.1" },
	{ "[Debug]\n# opencl_trace=true\ndevice_trace=off\n", "switches no profiling on" },
	{ "[Runtime]\nopencl_trace=true\n", "switches no profiling on" },
	{ "[debug]\nopencl_trace=true\n", "switches no profiling on" },
	{ "[Debug]\nopencl_trace=True\n", "'opencl_trace=True': it must be true" },
	{ "[Debug]\ndevice_trace=true\n", "it must be coarse" },
	{ "[Debug]\nopencl_trace=true # host\n", "a comment must have a line to itself" },
	{ "[Debug]\ndevice_trace=fine;all\n", "a comment must have a line to itself" },
	{ "[Debug]\nhost_trace=true\n[Debug]\n", "line 3 repeats the group [Debug]" },
	{ "[Debug]\nhost_trace=true\n[Runtime]\na=1\na=1\n", "line 5 repeats the key a" },
	{ "[Debug]\n// ours\nhost_trace=true\n", "whole file, since line 2 is no" },
	{ "[Debug\nhost_trace=true\n", "whole file, since line 1 is no" },
	{ "\xef\xbb\xbf[Debug]\nhost_trace=true\n", "line 1 starts with a byte order mark" },
};

static const struct {
	const char *name, *text, *said;
} unread_files[] = {
	{ "power_profile_u50.csv", "Target device: u50\ntimestamp,12v_aux_curr,\n20.5,0,\n",
	  "the card's power" },
	{ "aie_profile_edge.csv", "HEADER\nFile Version: ,1.0\nMETRIC_SETS\n", "the AI Engine" },
	{ "aie_trace_0_0.txt", "0x1234\n", "the AI Engine" },
	{ "profile_summary.csv", "DPU Summary\nKernel Name,Number Of Runs,\n", "Vitis AI" },
};

START_TEST(a_summary_says_which_switch_or_link_option_is_lacking)
{
	const char *summary = pool_printf(
		pool,
		"Profile Summary\nTool version: %s\nFlow mode: System Run\n\n%sGuidance Parameters\nParameter,Element,Value,\n%s\n",
		summaries[_i].release, summaries[_i].tables, summaries[_i].guidance);

	expect_note(load(FILES(TEXT("summary.csv", summary)), ""), summaries[_i].said);
}
END_TEST

START_TEST(a_unit_without_a_trace_monitor_is_named_as_such)
{
	const struct file untraced =
		edited(DEVICE_TRACE, "Unit scale_1,", "Unit scale_1 - No Trace,");
	const struct file mixed = edited(
		DEVICE_TRACE, "Group_End,scale_1\n",
		"Group_End,scale_1\nGroup_Start,Compute Unit sink_1 - No Trace,x\nGroup_End,sink_1\n");

	expect_note(load(FILES(OPENCL_TRACE, without_events(untraced)), ""),
		    "no monitors that trace");
	expect_note(load(FILES(mixed), ""), "nothing of the unit sink_1");
}
END_TEST

START_TEST(stalls_are_missed_only_by_those_who_asked_for_them)
{
	expect_note(load(FILES(SUMMARY), ""), "--profile.stall all:all");
	ck_assert_str_eq(
		diagnostics(load(FILES(edited(SUMMARY, "stall_trace,all", "stall_trace,off")), ""),
			    PROF_NOTE),
		"");
}
END_TEST

START_TEST(without_a_measurement_the_settings_say_why)
{
	const struct file xclbin = { "app.xclbin", { "xclbin2\0\xff\xff", 10 } };

	expect_error(load(FILES(xclbin, TEXT("xrt.ini", settings[_i].text)), ""),
		     settings[_i].said);
	expect_error(load(FILES(xclbin), ""), "no-xrt-profile app.xclbin");
}
END_TEST

START_TEST(a_known_file_that_is_not_read_is_called_that)
{
	const struct file file = TEXT(unread_files[_i].name, unread_files[_i].text);
	struct prof_profile *beside_a_run = load(FILES(file, SUMMARY), "");

	expect_error(load(FILES(file), ""), unread_files[_i].said);
	expect_note(beside_a_run, "which is not read");
	expect_quiet(beside_a_run);
}
END_TEST

void add_tests(TCase *tests)
{
	add_loop(a_summary_says_which_switch_or_link_option_is_lacking, COUNT_OF(summaries));
	add_test(a_unit_without_a_trace_monitor_is_named_as_such);
	add_test(stalls_are_missed_only_by_those_who_asked_for_them);
	add_loop(without_a_measurement_the_settings_say_why, COUNT_OF(settings));
	add_loop(a_known_file_that_is_not_read_is_called_that, COUNT_OF(unread_files));
}
