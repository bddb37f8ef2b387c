#include "support.h"

/* Two samples of 1,000 and 3,000 cycles at 100 MHz: 10 and 30 us. */
static const char document[] =
	"{'json_type': 'synthetic', 'versions': {'aocx_version': '2023.2'},\n"
	"'kernels': {'nodes': [{'name': '_ZTS3Add', 'compute_unit': '0', 'device_ids': ['0'], "
	"'command_queue_id': ['2'],\n"
	"'start_time': '1000000', 'end_time': '1050000', 'shared_counter_run_type': '-1',\n"
	"'sample_timestamps': ['1015000', '1050000'], 'total_cycles_between_samples': ['1000', "
	"'3000'], 'children': [\n"
	"{'type': 'moduleinst', 'name': 'load', 'sourcefiles': [{'filename': "
	"'/opt/c/bin/../include/sycl/accessor.hpp', 'line': '9',\n"
	" 'callsite': [{'filename': '/p/add.cpp', 'line': '61'}, {'filename': '/p/add.cpp', "
	"'line': '80'}]}],\n"
	" 'module_inst_details': {'mem_type': '__global', 'operation_type': 'read', "
	"'occupancy_samples': ['900', '300'],\n"
	" 'stall_samples': ['0', '2000'], 'activity_samples': ['900', '300'], "
	"'bandwidth_samples': ['800', '400'],\n"
	" 'bandwidth_eff_samples': ['1', '0.25'], 'average_burst_size': ['16', '2'], "
	"'cache_hit_samples': ['0', '0']}},\n"
	"{'type': 'moduleinst', 'name': 'i_iowr_bl_sums_unnamed_1', 'sourcefiles': "
	"[{'filename': '/p/add.cpp', 'line': '62', 'callsite': ''}],\n"
	" 'module_inst_details': {'mem_type': '__channel', 'operation_type': 'write', "
	"'occupancy_samples': ['100', '300'],\n"
	" 'activity_samples': ['100', '300'], 'bandwidth_samples': ['40', '40'], "
	"'average_channel_depth_samples': ['8', '4']}},\n"
	"{'type': 'moduleinst', 'name': 'loop', 'sourcefiles': [{'filename': '/p/add.cpp', "
	"'line': '60'}],\n"
	" 'module_inst_details': {'mem_type': '__loop', 'occupancy_samples': ['1000', '3000']}},\n"
	"{'type': 'extmem', 'name': 'DDR', 'interface': 'board', 'port': 'mem0', "
	"'global_used_bw': ['800', '400'],\n"
	" 'avg_read_burst': ['4', '4'], 'avg_write_burst': ['0', '0']}]}]},\n"
	"'boards': {'nodes': [{'board_type': 'b', 'children': [{'global_memory_name': 'DDR', "
	"'max_theoretical_globalmem_bw': '2000'}]}]},\n"
	"'memtransfers': {'nodes': [{'type_transfer': '.reprogram', 'device_id': '0', "
	"'start_time': '10', 'end_time': '510'}]},\n"
	"'channels': {'nodes': ''}, 'run_info': {'nodes': [{'fmax': '100'}]}}\n";

static struct file json(const char *name, const char *text)
{
	return TEXT(name, replaced(text, "'", "\""));
}

START_TEST(rates_become_amounts_before_samples_are_added)
{
	struct prof_profile *profile =
		load(FILES(json("profile.json", document)), "keep-launches=yes");

	/* 8,000 + 12,000 bytes, of which 8,000 + 3,000 are used, in 500 + 6,000 bursts' worth. */
	expect_cells(
		profile, "accesses",
		"line,memory,stall_pct,occupancy_pct,bytes,bandwidth_mb_s,efficiency_pct,burst,"
		"cache_hit_pct,channel,depth",
		"61,global,50,30,20000,500,55,3.076923,,,|62,channel,,10,1600,40,,,,sums,5|"
		"60,loop,,100,,,,,,,");
	expect_cells(profile, "kernels", "kernel,launches,host_ms,cycles,occupancy_pct,bytes",
		     "Add,1,0.05,4000,20,20000");
	expect_cells(profile, "memory", "port,bandwidth_mb_s,peak_pct,read_burst,write_burst",
		     "DDR_mem0,500,25,4,");
	expect_cells(profile, "samples", "cycles,bandwidth_mb_s", "1000,800|3000,400");
	expect_cells(profile, "transfers", "operation,host_ms", "reprogram,0.0005");
	expect_cells(profile, "counters", "value", "");
}
END_TEST

START_TEST(another_clock_changes_rates_and_not_amounts)
{
	expect_cells(load(FILES(json("profile.json", document)), "fmax=200"), "kernels",
		     "bytes,bandwidth_mb_s", "20000,1000");
}
END_TEST

START_TEST(compute_units_are_one_launch)
{
	const char *second =
		"'nodes': [{'name': '_ZTS3Add', 'compute_unit': '1', 'device_ids': ['0'], "
		"'command_queue_id': ['2'], 'start_time': '1000000',"
		"'end_time': '1050000', 'total_cycles_between_samples': ['4500']}, {'name'";

	expect_cells(
		load(FILES(json("profile.json", replaced(document, "'nodes': [{'name'", second))),
		     ""),
		"kernels", "launches,host_ms,cycles,stall_pct", "1,0.05,4500,50");
}
END_TEST

START_TEST(two_runs_add_up_and_the_mon_of_the_same_run_counts_once)
{
	struct prof_profile *both =
		load(FILES(json("profile.json", document),
			   TEXT("profile.mon",
				"0,0,.reprogram,10,510\n0,2,_ZTS3Add,1000000,1050000,-1,0\n")),
		     "");

	expect_cells(both, "kernels", "launches,cycles", "1,4000");
	expect_note(both, "counted-once");
	expect_cells(load(FILES(json("a.json", document), json("b.json", document)), ""), "kernels",
		     "kernel,launches,cycles", "Add,2,8000");
}
END_TEST

static const char *const faults[][3] = {
	{ "'0', '2000']", "'2000']",
	  "stall_samples of kernel _ZTS3Add does not have one entry for each sample" },
	{ "'0', '2000']", "'0', '-5']", "is negative" },
	{ "'0', '2000']", "'0', 'nan']", "no number" },
	{ "'nodes': [{'name'",
	  "'nodes': [{'name': '_ZTS3Add', 'total_cycles_between_samples': ['9']}, {'name'",
	  "lacks lists of samples" },
	{ "'end_time': '1050000'", "'end_time': '1.05E+6'", "end_time" },
	{ "'100'}]}}\n", "'10", "cut-file profile.json:19" },
	{ "'channels':", "channels", "malformed profile.json:19" },
};

START_TEST(a_fault_is_named)
{
	expect_error(
		load(FILES(json("profile.json", replaced(document, faults[_i][0], faults[_i][1]))),
		     ""),
		faults[_i][2]);
}
END_TEST

void add_tests(TCase *tests)
{
	add_test(rates_become_amounts_before_samples_are_added);
	add_test(another_clock_changes_rates_and_not_amounts);
	add_test(compute_units_are_one_launch);
	add_test(two_runs_add_up_and_the_mon_of_the_same_run_counts_once);
	add_loop(a_fault_is_named, COUNT_OF(faults));
}
