/* The forms of Intel's report, the names and lines in it, and the finding on a slow clock. */
#include "support.h"

#define LOOP_LINES sample_file("loops.ndjson")
#define ATTRIBUTE_LINES sample_file("report-ndjson/loop_attr.ndjson")
#define SCRIPT sample_file("report-script/resources/report_data.js")
#define FIT_SCRIPT sample_file("report-script/resources/quartus_data.js")
#define INFO_SCRIPT sample_file("report-script/resources/product_data.js")

/* ---- An object on each line ---- */

START_TEST(lines_of_loops_have_causes_and_serial_regions)
{
	expect_rows(load(FILES(LOOP_LINES, ATTRIBUTE_LINES), ""), "loops",
		    ROW("loop=Fused loop Adder.B1", "line=7", "serial=yes", "trips=10"),
		    ROW("depth=2", "ii=4", "ii_kind=approximate", "cause=Memory dependency",
			EMPTY("trips")));
}
END_TEST

START_TEST(no_line_of_loops_is_lost_in_silence)
{
	const struct file located =
		edited(ATTRIBUTE_LINES, "\"type\":\"loop\"", "\"type\":\"loop\", \"debug\":[]");
	struct file cut = LOOP_LINES;

	cut.bytes = span_between(cut.bytes.at, span_find(cut.bytes, "{\"id\":4"));
	expect_error(load(FILES(cut, located), ""), "has 1 of the 2 loops");
	expect_error(load(FILES(edited(LOOP_LINES, "\"parent\":1", "\"parent\":4")), ""),
		     "lacks the parent");
}
END_TEST

START_TEST(lines_may_not_nest_without_end)
{
	struct text lines = { .pool = pool };

	text_append(&lines, LOOP_LINES.bytes);
	for (int id = 5; id < 100; id++)
		text_printf(&lines, "{\"id\":%d, \"parent\":%d}\n", id, id - 1);
	expect_error(load(FILES(TEXT("loops.ndjson", lines.at)), ""), "nested deeper");
}
END_TEST

/* ---- Scripts ---- */

START_TEST(a_folder_of_scripts_is_a_whole_report)
{
	struct prof_profile *profile = load(FILES(ON_DISK(SAMPLES "/report-script")), "");

	expect_rows(profile, "loops",
		    ROW("kernel=Fir<...>", "loop=Fir<...>.B1", "ii=6", "trips=64",
			"cause_lines=fir.cpp:3", "source=for (int i = 0; i < 64; i++)"));
	expect_rows(profile, "timing",
		    ROW("clock_mhz=100", "achieved_ns=10", EMPTY("meets_timing")),
		    ROW("kernel=const::'lambda'()", EMPTY("target_ns")));
	ck_assert_str_eq(prof_get_build(profile)->sdk, "2023.1.0");
	expect_quiet(profile);
}
END_TEST

/* Nor is a clock below the target one, since the design runs all the same. */
START_TEST(an_estimate_is_no_finding_once_there_is_a_fit)
{
	struct prof_profile *fitted = load(FILES(SCRIPT, FIT_SCRIPT), "");

	expect_rows(load(FILES(SCRIPT), ""), "findings", ROW("kind=full_resource"),
		    ROW("kind=loop_ii"));
	expect_rows(fitted, "findings", ROW("kind=loop_ii"));
	expect_in(table_text(fitted, "area", COLUMN_NAMES("used_pct")), "70");
}
END_TEST

START_TEST(older_scripts_have_their_json_in_strings)
{
	const struct file script = TEXT(
		"report_data.js",
		"var loopsJSON='{\"columns\":[\"\",\"Pipelined\",\"II\"],\"children\":[{\"name\":\"Kernel: k\\'\\\\\\\\\"}]}';\r\n"
		"var summaryJSON = '{\"estimatedResources\":{\"columns\":[\"\",\"FFs\"],"
		"\"children\":[{\"name\":\"Total\",\"classes\":[],\"data\":[5]}]}}'\r\n");

	expect_rows(load(FILES(script), ""), "schedules", ROW("kernel=k'\\"));
}
END_TEST

START_TEST(a_script_that_cannot_be_read_says_why)
{
	struct file cut = SCRIPT;

	expect_error(
		load(FILES(TEXT("report_data.js", "var loopsJSON={\n\"functions\":[]\n};")), ""),
		"before 17.1");
	cut.bytes = span_between(cut.bytes.at, span_find(cut.bytes, "var summaryJSON"));
	expect_error(load(FILES(cut), ""), "lacks the variable summaryJSON");
	cut.bytes.size += strlen("var summaryJSON={");
	expect_error(load(FILES(cut), ""), "cut off");
	expect_rows(load(FILES(edited(SCRIPT, "\"content\":", "content:")), ""), "loops",
		    ROW("ii=6", EMPTY("source")));
}
END_TEST

/* ---- Names and lines ---- */

static const struct {
	const char *label, *symbol, *cell;
} names[] = {
	{ ">", "k0_ZTS3FirI4TapsIiEE", "kernel=Fir<...>" },
	{ "8>", "ZTSN3dsp3FirIiLi8EEE", "kernel=Fir<... 8>" },
	{ "int)", "_Z4taskii", "kernel=task(... int)" },
	{ ">", "ZTS3FirI\", \"Kernel\": \"ZTS3IirI", "kernel=unnamed<...>" },
	{ ">", "ZTS99", "kernel=unnamed<...>" },
	{ "Fir<8>", "ZTS3FirILi8EE", "kernel=Fir<8>" },
};

START_TEST(a_name_that_was_cut_gets_its_stem_back)
{
	const struct file script =
		edited(SCRIPT, ">\"", pool_printf(pool, "%s\"", names[_i].label));
	const char *viewer =
		pool_printf(pool, "{\"type\": \"kernel\", \"Kernel\": \"%s\"}", names[_i].symbol);
	const char *row = pool_printf(
		pool, "\"children\":[{\"compiler_name\":\"%s\", \"name\":", names[_i].symbol);

	expect_rows(load(FILES(script, TEXT("mav.json", viewer)), ""), "loops",
		    ROW(names[_i].cell));
	if (!strchr(names[_i].symbol, '"'))
		expect_rows(load(FILES(edited(script, "\"children\":[{\"name\":", row)), ""),
			    "loops", ROW(names[_i].cell));
}
END_TEST

START_TEST(a_kernel_is_compared_whether_or_not_its_stem_is_known)
{
	const struct file small = edited(SCRIPT, "1040", "900");
	struct prof_profile *named = load(FILES(small, FIT_SCRIPT), "");

	ck_assert_int_eq(compare(named, load(FILES(small), ""), "").verdict, PROF_PASSED);
	ck_assert_int_eq(compare(named, load(FILES(edited(small, "~6", "~9")), ""), "").verdict,
			 PROF_FAILED);
}
END_TEST

START_TEST(a_culprit_is_the_users_last_line_in_its_chain)
{
	const struct file deep = edited(
		edited(SCRIPT, "(%L > %L)", "(%L > %L > %L > %L, %L, %L)"), "\"line\":\"3\"}",
		"\"line\":\"3\"}, {\"filename\":\"/p/fir.cpp\", \"line\":\"9\"}, "
		"{\"filename\":\"/usr/include/c++/vector\", \"line\":\"50\"}, "
		"{\"filename\":\"/usr/include/c++/vector\", \"line\":\"60\"}, "
		"{\"filename\":\"/p/fir.cpp\", \"line\":\"11\"}");

	expect_rows(load(FILES(deep), ""), "loops", ROW("cause_lines=fir.cpp:9 fir.cpp:11"));
	expect_rows(load(FILES(edited(SCRIPT, "/p/", "/opt/intel/")), ""), "loops",
		    ROW("line=2", "cause_lines=fir.cpp:3"));
}
END_TEST

START_TEST(the_fit_of_release_19_is_read_though_it_is_no_json)
{
	struct prof_profile *profile = load(
		FILES(TEXT(
			"quartus.json",
			"{\"quartusFitClockSummary\": {\"children\":[{\"data\":[\"Kernel fmax\": 253.00 ,\"2x\": 506]}]},"
			"\"quartusFitResourceUsageSummary\": {\"columns\":[\"\", \"ALMs\"], \"children\":["
			"{\"name\":\"Full design (all kernels)\",\"data\":[\"ALMs\": 9 ]},"
			"{\"name\":\"k\",\"data\":[\"ALMs\": 7.5 ]}]}}")),
		"");

	expect_rows(profile, "area", ROW("kernel=k", "resource=alm", "basis=fitted", "used=7.5"));
	ck_assert_double_eq(prof_get_build(profile)->clock_mhz, 253);
}
END_TEST

/* ---- Beside a profile ---- */

/* It takes 10 ms. */
static struct prof_profile *run_with(int clock_mhz, int stalls, struct file report,
				     struct file info)
{
	const char *sketch = pool_printf(
		pool,
		"fmax %d\nkernel k\nglobal read 32 /p/fir.cpp:3 valid=500000 stall=%d\nclock %d\n"
		"launch 1000000000 1010000000\n",
		clock_mhz, stalls, clock_mhz * 10000);

	return load(
		FILES(build_of("app.aocx", sketch), run_of("profile.mon", sketch), report, info),
		"disk-sources=no");
}

#define SCRIPT_OF_K edited(SCRIPT, ">\"", "k\"")

static const char *findings_of(struct prof_profile *profile)
{
	return table_text(profile, "findings", COLUMN_NAMES("kind", "at_stake_ms", "evidence"));
}

START_TEST(a_clock_far_below_its_target_is_a_finding)
{
	const char *slow = findings_of(run_with(100, 0, SCRIPT_OF_K, INFO_SCRIPT));

	expect_in(slow, "run at 100 MHz, and the compiler aimed at 240 MHz");
	expect_in(slow, "5.83");
	/* Two fifths of the time go to memory, whatever the clock. */
	expect_in(findings_of(run_with(100, 400000, SCRIPT_OF_K, INFO_SCRIPT)), "3.5");
	ck_assert(!strstr(findings_of(run_with(200, 0, SCRIPT_OF_K, INFO_SCRIPT)), "timing"));
	ck_assert(!strstr(findings_of(run_with(100, 0, edited(SCRIPT, ">\"", "j\""), INFO_SCRIPT)),
			  "timing"));
}
END_TEST

START_TEST(no_more_is_at_stake_than_the_family_can_reach)
{
	const struct file board = TEXT(
		"board_spec.xml",
		"<board><device device_model=\"5csxfc6_dm.xml\"/><global_mem name=\"m\"/></board>");
	const struct file none = { 0 };
	const char *slow = findings_of(run_with(75, 0, board, none));

	expect_in(slow, "aims at 240 MHz by default. A good design reaches about 150 MHz");
	expect_in(slow, "at_stake_ms='5'");
	ck_assert(!strstr(findings_of(run_with(130, 0, board, none)), "timing"));
	ck_assert(!strstr(findings_of(run_with(75, 0, none, none)), "timing"));
}
END_TEST

START_TEST(a_report_lends_its_source_only_to_its_own_profile)
{
	expect_rows(run_with(200, 0, SCRIPT_OF_K, INFO_SCRIPT), "lines",
		    ROW("file=fir.cpp", "source=taps[i] = taps[n];"));
	expect_rows(run_with(200, 0, SCRIPT, INFO_SCRIPT), "lines", ROW(EMPTY("source")));
}
END_TEST

void add_tests(TCase *tests)
{
	add_test(lines_of_loops_have_causes_and_serial_regions);
	add_test(no_line_of_loops_is_lost_in_silence);
	add_test(lines_may_not_nest_without_end);
	add_test(a_folder_of_scripts_is_a_whole_report);
	add_test(an_estimate_is_no_finding_once_there_is_a_fit);
	add_test(older_scripts_have_their_json_in_strings);
	add_test(a_script_that_cannot_be_read_says_why);
	add_loop(a_name_that_was_cut_gets_its_stem_back, COUNT_OF(names));
	add_test(a_kernel_is_compared_whether_or_not_its_stem_is_known);
	add_test(a_culprit_is_the_users_last_line_in_its_chain);
	add_test(the_fit_of_release_19_is_read_though_it_is_no_json);
	add_test(a_clock_far_below_its_target_is_a_finding);
	add_test(no_more_is_at_stake_than_the_family_can_reach);
	add_test(a_report_lends_its_source_only_to_its_own_profile);
}
