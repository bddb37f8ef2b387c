/* Intel's profile.json, which gives rates for each sample where profile.mon gives counters. */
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

/* The documents here have single quotes, which need no backslash in C. */
static struct file json(const char *name, const char *text)
{
	return TEXT(name, replaced(text, "'", "\""));
}

START_TEST(rates_become_amounts_before_samples_are_added)
{
	struct prof_profile *profile =
		load(FILES(json("profile.json", document)), "keep-launches=yes");

	/* 8,000 + 12,000 bytes, of which 8,000 + 3,000 are used, in 500 + 6,000 bursts' worth. */
	expect_rows(profile, "accesses",
		    ROW("line=61", "memory=global", "stall_pct=50", "occupancy_pct=30",
			"bytes=20000", "bandwidth_mb_s=500", "efficiency_pct=55", "burst=3.076923",
			EMPTY("cache_hit_pct"), EMPTY("channel"), EMPTY("depth")),
		    ROW("line=62", "memory=channel", EMPTY("stall_pct"), "occupancy_pct=10",
			"bytes=1600", "bandwidth_mb_s=40", EMPTY("efficiency_pct"), EMPTY("burst"),
			EMPTY("cache_hit_pct"), "channel=sums", "depth=5"),
		    ROW("line=60", "memory=loop", EMPTY("stall_pct"), "occupancy_pct=100",
			EMPTY("bytes"), EMPTY("bandwidth_mb_s"), EMPTY("efficiency_pct"),
			EMPTY("burst"), EMPTY("cache_hit_pct"), EMPTY("channel"), EMPTY("depth")));
	expect_rows(profile, "kernels",
		    ROW("kernel=Add", "launches=1", "host_ms=0.05", "cycles=4000",
			"occupancy_pct=20", "bytes=20000"));
	expect_rows(profile, "memory",
		    ROW("port=DDR_mem0", "bandwidth_mb_s=500", "peak_pct=25", "read_burst=4",
			EMPTY("write_burst")));
	expect_rows(profile, "samples", ROW("cycles=1000", "bandwidth_mb_s=800"),
		    ROW("cycles=3000", "bandwidth_mb_s=400"));
	expect_rows(profile, "transfers", ROW("operation=reprogram", "host_ms=0.0005"));
	expect_no_rows(profile, "counters");
}
END_TEST

/* Unless a table needs the samples, the reader keeps only one value of a counter for them all. */
START_TEST(the_sums_are_the_same_whether_or_not_samples_are_kept)
{
	const struct file file = json("profile.json", replaced(document, "'400'", "'333.37'"));
	const char *const *names =
		COLUMN_NAMES("bytes", "stall_pct", "efficiency_pct", "burst", "depth");

	ck_assert_str_eq(table_text(load(FILES(file), ""), "accesses", names),
			 table_text(load(FILES(file), "keep-launches=yes"), "accesses", names));
}
END_TEST

START_TEST(large_counts_add_up_exactly)
{
	const char *large =
		replaced(document, "'1000', '3000'", "'9007199254740991', '4503599627370498'");
	const char *without_clock = replaced(large, "'fmax'", "'other'");

	expect_rows(load(FILES(json("profile.json", without_clock)), ""), "kernels",
		    ROW("cycles=13510798882111489"));
}
END_TEST

START_TEST(a_sum_of_samples_may_not_overflow)
{
	const size_t samples = 2049;
	struct text text = { .pool = pool };

	text_printf(&text,
		    "{'json_type': '', 'kernels': {'nodes': [{'name': 'k', 'start_time': '1', "
		    "'end_time': '2', 'total_cycles_between_samples': [");
	for (size_t i = 0; i < samples; i++)
		text_printf(&text, "'9007199254740991', ");
	text_printf(&text, "'0']}]}}");
	expect_error(load(FILES(json("profile.json", text.at)), ""), "overflow profile.json");
}
END_TEST

START_TEST(another_clock_changes_rates_and_not_amounts)
{
	struct prof_profile *profile = load(FILES(json("profile.json", document)), "fmax=200");

	expect_rows(profile, "kernels", ROW("bytes=20000", "bandwidth_mb_s=1000"));
}
END_TEST

START_TEST(compute_units_are_one_launch)
{
	const char *second =
		"'nodes': [{'name': '_ZTS3Add', 'compute_unit': '1', 'device_ids': ['0'], "
		"'command_queue_id': ['2'], 'start_time': '1000000',"
		"'end_time': '1050000', 'total_cycles_between_samples': ['4500']}, {'name'";
	const char *two_units = replaced(document, "'nodes': [{'name'", second);
	struct prof_profile *profile = load(FILES(json("profile.json", two_units)), "");

	expect_rows(profile, "kernels",
		    ROW("launches=1", "host_ms=0.05", "cycles=4500", "stall_pct=50"));
}
END_TEST

START_TEST(two_runs_add_up_and_the_mon_of_the_same_run_counts_once)
{
	struct prof_profile *both =
		load(FILES(json("profile.json", document),
			   TEXT("profile.mon",
				"0,0,.reprogram,10,510\n0,2,_ZTS3Add,1000000,1050000,-1,0\n")),
		     "");
	struct prof_profile *two_runs =
		load(FILES(json("a.json", document), json("b.json", document)), "");

	expect_rows(both, "kernels", ROW("launches=1", "cycles=4000"));
	expect_note(both, "counted-once");
	expect_rows(two_runs, "kernels", ROW("kernel=Add", "launches=2", "cycles=8000"));
}
END_TEST

static const struct {
	const char *from, *to;
	const char *error;
} faults[] = {
	{ .from = "'0', '2000']",
	  .to = "'2000']",
	  .error = "stall_samples of kernel _ZTS3Add does not have one entry for each sample" },
	{ .from = "'0', '2000']", .to = "'0', '-5']", .error = "is negative" },
	{ .from = "'0', '2000']", .to = "'0', '9007199254740993']", .error = "too large" },
	{ .from = "'0', '2000']", .to = "'0', 'nan']", .error = "no number" },
	{ .from = "'nodes': [{'name'",
	  .to = "'nodes': [{'name': '_ZTS3Add', 'total_cycles_between_samples': ['9']}, {'name'",
	  .error = "lacks lists of samples" },
	{ .from = "'end_time': '1050000'", .to = "'end_time': '1.05E+6'", .error = "end_time" },
	{ .from = "'100'}]}}\n", .to = "'10", .error = "cut-file profile.json:19" },
	{ .from = "'channels':", .to = "channels", .error = "malformed profile.json:19" },
};

START_TEST(a_fault_is_named)
{
	const char *faulty = replaced(document, faults[_i].from, faults[_i].to);

	expect_error(load(FILES(json("profile.json", faulty)), ""), faults[_i].error);
}
END_TEST

START_TEST(a_depth_weighs_by_requests_and_stalls_and_its_peak_is_no_sum)
{
	const struct file run = TEXT(
		"profile.json",
		"{\"json_type\": \"profiler\", \"kernels\": {\"nodes\": [{\"name\": \"k\","
		"\"command_queue_ids\": [\"4\"], \"start_time\": \"10\", \"end_time\": \"9000\","
		"\"total_cycles_between_samples\": [\"100\", \"100\"], \"children\": [{"
		"\"type\": \"moduleinst\", \"name\": \"w\", \"module_inst_details\": {"
		"\"mem_type\": \"__channel\", \"activity_samples\": [\"10\", \"10\"],"
		"\"stall_samples\": [\"0\", \"80\"], \"average_channel_depth_samples\": [\"1\", \"20\"],"
		"\"max_channel_depth_samples\": [\"20\", \"2\"]}}]}]}}");

	expect_rows(load(FILES(run, run), ""), "accesses", ROW("depth=18.1", "max_depth=20"));
	expect_rows(load(FILES(run), "keep-launches=yes"), "launches", ROW("queue=4"));
}
END_TEST

/* A launch of three samples, each of 10 us, with one store. */
static const char *launch_with_bursts(unsigned start, const char *rates, const char *bursts)
{
	return pool_printf(
		pool,
		"{'name': 'k', 'start_time': '%u00000', 'end_time': '%u30000', "
		"'total_cycles_between_samples': ['1000', '1000', '1000'], 'children': [{'type': "
		"'moduleinst', 'name': 's', 'module_inst_details': {'mem_type': '__global', "
		"'bandwidth_samples': [%s], 'average_burst_size': %s}}]}",
		start, start, rates, bursts);
}

static struct prof_profile *load_launches(const char *first, const char *second)
{
	const char *text = pool_printf(pool,
				       "{'json_type': '', 'kernels': {'nodes': [%s, %s]}, "
				       "'run_info': {'nodes': [{'fmax': '100'}]}}",
				       first, second);

	return load(FILES(json("profile.json", text)), "keep-launches=yes");
}

START_TEST(a_sample_without_traffic_has_no_burst_length)
{
	const char *idle = launch_with_bursts(1, "'0', '0', '0'", "''");
	const char *busy = launch_with_bursts(2, "'800', '0', '400'", "['16', '2']");
	const char *unpaired = launch_with_bursts(2, "'800', '100', '400'", "['16', '2']");
	struct prof_profile *profile = load_launches(idle, busy);

	expect_rows(profile, "samples", ROW(EMPTY("burst")), ROW(EMPTY("burst")),
		    ROW(EMPTY("burst")), ROW("burst=16"), ROW(EMPTY("burst")), ROW("burst=2"));
	expect_rows(profile, "accesses", ROW("bytes=12000", "burst=4.8"));
	expect_error(load_launches(idle, unpaired), "average_burst_size of kernel k");
}
END_TEST

START_TEST(stray_bytes_in_a_string_are_no_damage)
{
	const struct file stray = edited(json("profile.json", document), "add.cpp", "a\xe9\1@.cpp");
	char *bytes = span_copy(pool, stray.bytes);

	for (size_t i = 0; i < stray.bytes.size; i++)
		if (bytes[i] == '@')
			bytes[i] = '\0';
	expect_rows(load(FILES({ "profile.json", { bytes, stray.bytes.size } }), ""), "sources",
		    ROW("file=a\\xe9??.cpp"));
	expect_error(load(FILES(edited(stray, "\"4\"]", "\"4\"\1]")), ""), "malformed");
}
END_TEST

void add_tests(TCase *tests)
{
	add_test(rates_become_amounts_before_samples_are_added);
	add_test(the_sums_are_the_same_whether_or_not_samples_are_kept);
	add_test(large_counts_add_up_exactly);
	add_test(a_sum_of_samples_may_not_overflow);
	add_test(another_clock_changes_rates_and_not_amounts);
	add_test(compute_units_are_one_launch);
	add_test(two_runs_add_up_and_the_mon_of_the_same_run_counts_once);
	add_loop(a_fault_is_named, COUNT_OF(faults));
	add_test(a_depth_weighs_by_requests_and_stalls_and_its_peak_is_no_sum);
	add_test(a_sample_without_traffic_has_no_burst_length);
	add_test(stray_bytes_in_a_string_are_no_damage);
}
