/* Compilers' reports: reading them, joining them with a profile, and gating on them. */
#include "xrt_example.h"

/* ---- Intel's loops.json, from its parts ---- */

#define AT(line)                                                                                                \
	"\"debug\": [[{\"filename\": \"/p/top.cl\", \"line\": 1}, {\"filename\": \"/p/k.cl\", \"line\": " #line \
	"}]]"
#define LOOP(name, line, pipelined, ii, details, inner)                                            \
	"{\"name\": \"" name "\", \"data\": [\"" pipelined "\", \"" ii                             \
	"\", \"n/a\"], " AT(line) ", \"details\": [" details "], \"children\": [" inner "]}"
#define KERNEL(name, details, loops)                                                               \
	"{\"name\": \"Kernel: " name "\", \"details\": [" details "], \"children\": [" loops "]}"
#define BRIEF(text) "{\"type\": \"brief\", \"text\": \"" text "\"}"
#define BLAMING(text, line)                                                                                     \
	"{\"type\": \"text\", \"text\": \"" text                                                                \
	"\", \"details\": [{\"text\": \"From: %L\", \"links\": [{\"filename\": \"/p/k.cl\", \"line\": \"" #line \
	"\"}]}]}"

#define GOOD LOOP("k.B2", 5, "Yes", "~1", BRIEF("II is an approximation."), "")
#define SLOW                                                                                       \
	LOOP("k.B2", 5, "Yes", "~4",                                                               \
	     BRIEF("Memory dependency") "," BLAMING("Compiler failed to schedule this loop", 6),   \
	     "")
#define OUTER(inner) LOOP("k.B1", 3, "No", "n/a", BRIEF("Out-of-order inner loop"), inner)
#define SERIAL(inner) LOOP("k.B1", 3, "Yes", ">=1", BRIEF("Serial exe: Data dependency"), inner)

static struct file loops_of(const char *kernels)
{
	return TEXT(
		"loops.json",
		pool_printf(
			pool,
			"{\"columns\": [\"\", \"Pipelined\", \"II\", \"Bottleneck\"], \"children\": [%s]}",
			kernels));
}

static struct prof_profile *report_of(const char *loops)
{
	return load(FILES(loops_of(pool_printf(pool, KERNEL("k", "", "%s"), loops))), "");
}

START_TEST(loops_have_their_nesting_and_their_causes)
{
	struct prof_profile *profile =
		report_of(OUTER(LOOP("Fully unrolled loop", 4, "n/a", "n/a", "", SLOW)) "," LOOP(
			"8X Partially unrolled k.B3", 9, "Yes", "1", "", ""));

	expect_rows(
		profile, "loops",
		ROW("loop=k.B1", "line=3", "depth=1", "pipelined=no", EMPTY("ii"), "impaired=0"),
		ROW("loop=k.B2", "file=k.cl", "depth=2", "ii=4", "ii_kind=approximate",
		    "cause=Memory dependency", "cause_lines=k.cl:6", "impaired=1"),
		ROW("loop=k.B3", "depth=1", "unroll=8", "ii_kind=exact", EMPTY("cause")));
	expect_rows(profile, "findings", ROW("kind=loop_ii", "line=5"));
	expect_rows(report_of(SERIAL(GOOD)), "findings", ROW("kind=serial_region", "line=3"));
	expect_rows(report_of(OUTER("")), "findings", ROW("kind=not_pipelined"));
	expect_quiet(profile);
}
END_TEST

START_TEST(an_nd_range_loop_has_no_ii)
{
	struct prof_profile *profile =
		load(FILES(loops_of(KERNEL("k", BRIEF("ND-Range"),
					   LOOP("k.B1", 3, "Yes", "52628672", "", "")))),
		     "");

	expect_rows(profile, "loops", ROW(EMPTY("ii"), EMPTY("pipelined")));
	expect_no_rows(profile, "findings");
}
END_TEST

START_TEST(kernels_that_share_a_name_stay_apart)
{
	expect_rows(load(FILES(loops_of(KERNEL("k", "", GOOD) "," KERNEL("k", "", SLOW))), ""),
		    "schedules", ROW("kernel=k #1", "worst_ii=1"),
		    ROW("kernel=k #2", "worst_ii=4", "impaired=1"));
}
END_TEST

START_TEST(what_is_not_understood_is_an_error)
{
	expect_error(report_of(LOOP("k.B1", 3, "Yes", "four", "", "")), "nor what its II is");
	expect_error(report_of("{"), "loops.json");
	expect_error(load(FILES(edited(loops_of(""), "\"II\"", "\"Latency\"")), ""),
		     "lacks the columns");
}
END_TEST

START_TEST(the_ndjson_form_is_read)
{
	struct prof_profile *profile = load(FILES(ON_DISK(SAMPLES "/report-ndjson")), "");

	expect_rows(profile, "loops", ROW("loop=Adder.B1", "depth=1"), ROW("ii=4", "depth=2"));
	expect_rows(profile, "area",
		    ROW(EMPTY("kernel"), "resource=ff", "basis=estimated", "used_pct=10"),
		    ROW("resource=dsp", "used=4", EMPTY("available")),
		    ROW("kernel=Adder", "used=500"), ROW("used=4"),
		    ROW(EMPTY("kernel"), "basis=fitted", "used=1200"),
		    ROW("kernel=Adder", "basis=fitted", "used=700"));
	ck_assert_double_eq(prof_get_build(profile)->clock_mhz, 480.5);
}
END_TEST

#define FIT                                                                                        \
	TEXT("acl_quartus_report.txt",                                                             \
	     "Registers: 36,000\nDSP blocks: 90 / 100 ( 90 % )\nActual clock freq: 100\n")

START_TEST(the_fitters_text_gives_the_whole_designs_area)
{
	expect_rows(load(FILES(FIT), ""), "area",
		    ROW("resource=ff", "basis=fitted", "used=36000", EMPTY("used_pct")),
		    ROW("resource=dsp", "available=100", "used_pct=90"));
	expect_rows(load(FILES(FIT), ""), "findings",
		    ROW("evidence=A scarce resource, dsp, is 90.0% used."));
}
END_TEST

static const struct {
	const char *label, *cell;
} spellings[] = {
	{ "M10K blocks", "resource=ram" },
	{ "M20K blocks", "resource=ram" },
	{ "M9K blocks", "resource=ram" },
	{ "Total RAM Blocks", "resource=ram" },
	{ "Total DSP Blocks", "resource=dsp" },
	{ "DSP block 18-bit elements", "resource=dsp" },
	{ "Logic utilization (in ALMs)", "resource=alm" },
	{ "Combinational ALUTs", "resource=alut" },
	{ "Total registers", "resource=ff" },
};

START_TEST(each_familys_name_for_a_resource_is_known)
{
	const char *fit = pool_printf(pool,
				      "Memory bits: 9 / 99\n%s: 47 / 1,397 ( 3 %% ) ( 3 %% )\n"
				      "Actual clock freq: 100\n",
				      spellings[_i].label);
	const char *summary = pool_printf(
		pool,
		"{\"estimatedResources\": {\"columns\": [\"Kernel Name\", \"%s \", \"FFs\"], \"children\": "
		"[{\"name\": \"Total\", \"classes\": [], \"data\": [47, 5]}]}}",
		spellings[_i].label);

	expect_rows(load(FILES(TEXT("acl_quartus_report.txt", fit)), ""), "area",
		    ROW(spellings[_i].cell, "used=47", "available=1397"));
	expect_in(table_text(load(FILES(TEXT("summary.json", summary)), ""), "area",
			     COLUMN_NAMES("used")),
		  "47");
}
END_TEST

START_TEST(a_report_alone_is_no_run)
{
	struct prof_profile *profile = load(FILES(loops_of(KERNEL("k", "", SLOW)), FIT), "");

	ck_assert_uint_eq(prof_run_count(profile), 0);
	expect_rows(profile, "inputs", ROW("file=loops.json", EMPTY("run"), "status=read"),
		    ROW("file=acl_quartus_report.txt", EMPTY("run"), "status=read"));
	expect_no_rows(profile, "kernels");
	expect_error(load(FILES(FIT), "launch=1"), "has no launches");
}
END_TEST

/* ---- Vitis ---- */

#define CSYNTH sample_file("csynth.xml")

START_TEST(a_loop_in_a_module_of_its_own_is_still_an_inner_one)
{
	struct prof_profile *profile = load(FILES(CSYNTH), "");

	expect_rows(profile, "loops",
		    ROW("kernel=scale", "loop=scale/rows", "pipelined=no", "impaired=0"),
		    ROW("loop=row_Pipeline_VITIS_LOOP_7_2/VITIS_LOOP_7_2", "depth=2", "ii=3",
			"line=7", "cause=Resource Limitation", "cause_lines=scale.cpp:8"));
	expect_rows(
		profile, "findings",
		ROW("evidence=A scarce resource, ram, is estimated to be 90.0% used by this kernel."),
		ROW("kind=loop_ii"));
	expect_rows(load(FILES(edited(CSYNTH, "<TripCount>64</TripCount>", "")), ""), "loops",
		    ROW("loop=scale/rows", "impaired=1"));
	expect_rows(load(FILES(edited(CSYNTH, ">3</PipelineII",
				      "><range><min>2</min><max>9</max></range></PipelineII")),
			 ""),
		    "schedules", ROW("worst_ii=9"));
	expect_error(load(FILES(edited(CSYNTH, "</profile>", "")), ""), "is cut or damaged");
}
END_TEST

START_TEST(an_old_report_has_a_file_for_each_module)
{
	const char *module =
		"<profile><ReportVersion><Version>2017.4</Version></ReportVersion>"
		"<UserAssignments><TopModelName>top</TopModelName></UserAssignments>"
		"<PerformanceEstimates><SummaryOfLoopLatency><L1><TripCount>4</TripCount>"
		"<L1.1><TripCount>4</TripCount><PipelineII>2</PipelineII></L1.1></L1>"
		"</SummaryOfLoopLatency></PerformanceEstimates></profile>";
	const struct file top = TEXT("csynth.xml", module),
			  part = TEXT("part_csynth.xml", replaced(module, ">top<", ">part<"));

	expect_rows(load(FILES(part), ""), "loops", ROW("kernel=part", "loop=part/L1"),
		    ROW("ii=2", "depth=2"));
	expect_rows(load(FILES(top, RENAMED(top, "top_csynth.xml"), part), ""), "schedules",
		    ROW("kernel=top", "impaired=2"));
}
END_TEST

/* ---- Beside a profile ---- */

#define STARVED "kernel k\nglobal read 32 k.cl:6 valid=25000 stall=0\nclock 100000\n"

static struct prof_profile *profile_with(const char *sketch, struct file report)
{
	return load(FILES(build_of("app.aocx", sketch), run_of("profile.mon", sketch), report),
		    "disk-sources=no");
}

static const char *advice_of(struct prof_profile *profile)
{
	return table_text(profile, "findings", COLUMN_NAMES("advice"));
}

START_TEST(a_report_sharpens_the_advice_of_its_own_profile)
{
	struct prof_profile *stranger = profile_with(STARVED, loops_of(KERNEL("other", "", SLOW)));

	expect_in(advice_of(profile_with(STARVED, loops_of(KERNEL("k", "", SLOW)))),
		  "the loop at k.cl:5 has II 4 (memory dependency, at k.cl:6)");
	expect_in(advice_of(profile_with(STARVED, loops_of(KERNEL("k", "", GOOD)))),
		  "rules that cause out");
	expect_warning(stranger, "other-report");
	ck_assert_int_eq(compare(stranger, stranger, "").verdict, PROF_PASSED);
	ck_assert_int_eq(compare(stranger, stranger, "fail-on=schedules.worst_ii:+0").verdict,
			 PROF_UNDECIDED);
	expect_in(advice_of(stranger), "look for an initiation interval");
	expect_in(advice_of(load(FILES(SUMMARY, OPENCL_TRACE, CSYNTH), "")),
		  "The scarcest resource, ram, is estimated to be 90.0% used");
}
END_TEST

/* ---- The gate ---- */

#define UNKNOWN LOOP("k.B2", 5, "Yes", "n/a", "", "")

static const struct {
	const char *base, *candidate;
	enum prof_verdict verdict;
} changes[] = {
	{ SLOW, GOOD, PROF_PASSED },         { SLOW, SLOW, PROF_PASSED },
	{ GOOD, OUTER(GOOD), PROF_PASSED },  { GOOD, "", PROF_PASSED },
	{ GOOD, SLOW, PROF_FAILED },         { SLOW, SLOW "," SLOW, PROF_FAILED },
	{ GOOD, SERIAL(GOOD), PROF_FAILED }, { "", OUTER(""), PROF_FAILED },
	{ SLOW, UNKNOWN, PROF_FAILED },      { SLOW, OUTER(""), PROF_FAILED },
};

START_TEST(without_runs_the_gate_is_on_the_loops)
{
	ck_assert_int_eq(
		compare(report_of(changes[_i].base), report_of(changes[_i].candidate), "").verdict,
		changes[_i].verdict);
}
END_TEST

START_TEST(a_report_changes_no_gate_of_a_measured_run)
{
	const struct file good = loops_of(KERNEL("k", "", GOOD)),
			  slow = loops_of(KERNEL("k", "", SLOW));
	const struct file empty_run =
		TEXT("summary.csv",
		     "Profile Summary\n\nGuidance Parameters\nParameter,Element,Value,\n");

	ck_assert_int_eq(
		compare(profile_with(STARVED, good), profile_with(STARVED, slow), "").verdict,
		PROF_PASSED);
	ck_assert_int_eq(compare(profile_with(STARVED, good), profile_with(STARVED, slow),
				 "fail-on=loops.ii:+0")
				 .verdict,
			 PROF_FAILED);
	ck_assert_int_eq(compare(profile_with(STARVED, good), load(FILES(good), ""), "").verdict,
			 PROF_UNDECIDED);
	ck_assert_int_eq(
		compare(load(FILES(CSYNTH), ""), load(FILES(CSYNTH, empty_run), ""), "").verdict,
		PROF_UNDECIDED);
	ck_assert_int_eq(compare(load(FILES(FIT), ""), load(FILES(FIT), ""), "").verdict,
			 PROF_UNDECIDED);
	expect_error(load(FILES(build_of("app.aocx", STARVED), good), ""), "no-profile");
	expect_rows(load(FILES(build_of("app.aocx", STARVED), good), "compiler-report=yes"),
		    "loops", ROW("ii=1"));
}
END_TEST

START_TEST(a_loop_is_paired_with_the_nearest_of_its_depth)
{
	const struct comparison comparison =
		compare(report_of(LOOP("k.B1", 40, "Yes", "2", "", "")),
			report_of(LOOP("k.B1", 5, "Yes", "1", "", "") "," LOOP("k.B4", 44, "Yes",
									       "3", "", "")),
			"");

	expect_diff_rows(comparison.diff, WHERE("table=loops", "metric=ii"),
			 ROW("item=k.B4", "base=2", "new=3"));
}
END_TEST

START_TEST(a_new_kernel_may_bring_no_impaired_loop)
{
	const struct file with_good = loops_of(KERNEL("k", "", GOOD) "," KERNEL("j", "", GOOD));
	const struct file with_slow = loops_of(KERNEL("k", "", GOOD) "," KERNEL("j", "", SLOW));

	ck_assert_int_eq(compare(report_of(GOOD), load(FILES(with_good), ""), "").verdict,
			 PROF_PASSED);
	ck_assert_int_eq(compare(report_of(GOOD), load(FILES(with_slow), ""), "").verdict,
			 PROF_FAILED);
	expect_rows(load(FILES(with_slow), "kernel=j"), "loops", ROW("kernel=j", "ii=4"));
	expect_error(load(FILES(with_slow), "kernel=i"), "has no kernel that matches");
}
END_TEST

START_TEST(namesakes_are_numbered_as_they_stand_in_the_source)
{
	const struct file report = loops_of(KERNEL("k", "", SLOW) "," KERNEL("k", "", OUTER(GOOD)));

	expect_rows(load(FILES(report), ""), "schedules", ROW("kernel=k #2", "worst_ii=4"),
		    ROW("kernel=k #1"));
}
END_TEST

START_TEST(another_kernels_file_beside_csynth_xml_is_read)
{
	const struct file other = RENAMED(
		edited(CSYNTH, "<TopModelName>scale", "<TopModelName>other"), "other_csynth.xml");

	expect_rows(load(FILES(CSYNTH, other), ""), "schedules", ROW("kernel=scale"),
		    ROW("kernel=other"));
	expect_rows(load(FILES(CSYNTH, RENAMED(CSYNTH, "scale_csynth.xml")), ""), "schedules",
		    ROW("kernel=scale"));
}
END_TEST

void add_tests(TCase *tests)
{
	add_test(loops_have_their_nesting_and_their_causes);
	add_test(an_nd_range_loop_has_no_ii);
	add_test(kernels_that_share_a_name_stay_apart);
	add_test(what_is_not_understood_is_an_error);
	add_test(the_ndjson_form_is_read);
	add_test(the_fitters_text_gives_the_whole_designs_area);
	add_loop(each_familys_name_for_a_resource_is_known, COUNT_OF(spellings));
	add_test(a_report_alone_is_no_run);
	add_test(a_loop_in_a_module_of_its_own_is_still_an_inner_one);
	add_test(an_old_report_has_a_file_for_each_module);
	add_test(a_report_sharpens_the_advice_of_its_own_profile);
	add_loop(without_runs_the_gate_is_on_the_loops, COUNT_OF(changes));
	add_test(a_report_changes_no_gate_of_a_measured_run);
	add_test(a_loop_is_paired_with_the_nearest_of_its_depth);
	add_test(a_new_kernel_may_bring_no_impaired_loop);
	add_test(namesakes_are_numbered_as_they_stand_in_the_source);
	add_test(another_kernels_file_beside_csynth_xml_is_read);
}
