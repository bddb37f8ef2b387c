/* The synthesis reports of Vitis and Vivado HLS: their figures, their forms, and who calls whom. */
#include "api/handle.h"
#include "support.h"

/* ---- XML, from its parts ---- */

#define TAG(name, content) "<" name ">" content "</" name ">"
#define LATENCY(cycles) TAG("SummaryOfOverallLatency", TAG("Worst-caseLatency", #cycles))
#define ESTIMATE(ns) TAG("SummaryOfTimingAnalysis", TAG("EstimatedClockPeriod", #ns))
#define LOOPS(loops) TAG("SummaryOfLoopLatency", loops)
#define LOOP(label, trips, cycles, rest)                                                           \
	TAG(label, TAG("TripCount", trips) TAG("Latency", cycles) rest)
#define ITERATION(cycles) TAG("IterationLatency", #cycles)
#define II(cycles) TAG("PipelineII", #cycles)
#define CALLS(instance) TAG("InstanceList", TAG("Instance", instance))
#define MODULE(name, figures) TAG("Module", TAG("Name", name) TAG("PerformanceEstimates", figures))
#define INSTANCE(name, module, inner)                                                              \
	TAG("Instance", TAG("InstName", name) TAG("ModuleName", module) TAG("InstancesList", inner))

static struct file xml_of(const char *name, const char *release, const char *top,
			  const char *figures, const char *rest)
{
	return TEXT(name,
		    pool_printf(pool,
				"<profile><ReportVersion><Version>%s</Version></ReportVersion>"
				"<UserAssignments><Part>p1</Part><TopModelName>%s</TopModelName>"
				"<TargetClockPeriod>4.00</TargetClockPeriod></UserAssignments>"
				"<PerformanceEstimates>%s</PerformanceEstimates>%s</profile>",
				release, top, figures, rest));
}

static struct file old_top(const char *figures)
{
	return xml_of("csynth.xml", "2019.1", "top", figures, "");
}

static struct file old_module(const char *name, const char *figures)
{
	return xml_of(pool_printf(pool, "%s_csynth.xml", name), "2019.1", name, figures, "");
}

static struct file whole_kernel(const char *instances, const char *modules, const char *pragmas)
{
	return xml_of(
		"csynth.xml", "2022.1", "top", "",
		pool_printf(pool,
			    "<RTLDesignHierarchy><TopModule><ModuleName>top</ModuleName>"
			    "<InstancesList>%s</InstancesList></TopModule></RTLDesignHierarchy>"
			    "<ModuleInformation>%s</ModuleInformation>"
			    "<PragmaReport>%s</PragmaReport>",
			    instances, modules, pragmas));
}

static const struct compiled_kernel *kernel_of(const struct prof_profile *profile)
{
	return profile->model.compiled->kernels.items[0];
}

START_TEST(the_root_gives_cycles_and_clocks)
{
	const struct file report = old_top(ESTIMATE(5.000) TAG(
		"SummaryOfOverallLatency",
		TAG("Best-caseLatency", "0") TAG("Worst-caseLatency", "5587982288")
			TAG("Interval-max", "5587982289")));
	struct prof_profile *profile = load(FILES(report), "");

	expect_rows(profile, "timing",
		    ROW("min_cycles=0", "max_cycles=5587982288", "interval_cycles=5587982289",
			"target_ns=4", "estimated_ns=5", "meets_timing=no"));
	ck_assert_str_eq(prof_get_build(profile)->sdk, "Vivado HLS 2019.1");
	ck_assert_str_eq(profile->model.compiled->part, "p1");
	expect_note(profile, "has only the module top");
	expect_rows(load(FILES(edited(report, "5587982288", "undef")), ""), "timing",
		    ROW("min_cycles=0", EMPTY("max_cycles")));
}
END_TEST

static const struct {
	const char *figure, *cell;
} trip_counts[] = {
	{ "8", "trips=8" },
	{ "1 ~ 8", "trips=8" },
	{ "undef", EMPTY("trips") },
	{ TAG("range", TAG("min", "1") TAG("max", "8")), "trips=8" },
	{ "1 ~ ?", EMPTY("trips") },
	{ TAG("range", TAG("min", "1") TAG("max", "-1")), EMPTY("trips") },
};

START_TEST(of_a_range_the_upper_end_counts)
{
	const struct file report = old_top(LOOPS(LOOP("L", "TRIPS", "9", "")));

	expect_rows(load(FILES(edited(report, "TRIPS", trip_counts[_i].figure)), ""), "loops",
		    ROW(trip_counts[_i].cell));
}
END_TEST

START_TEST(a_loops_cycles_are_those_of_all_its_entries)
{
	const struct file report = whole_kernel(
		INSTANCE("sum_U0", "sum_s", ""),
		MODULE("sum_s", ESTIMATE(3.5) LATENCY(22) LOOPS(LOOP("terms", "20", "20", II(1))))
			MODULE("top", ESTIMATE(3.5) LATENCY(1250) LOOPS(LOOP(
					      "rows", "10", "1220",
					      ITERATION(122) LOOP("columns", "5", "120",
								  ITERATION(24) CALLS("sum_U0"))))),
		"");
	struct prof_profile *profile = load(FILES(report), "");

	expect_rows(profile, "loops", ROW("loop=top/rows", "cycles=1220"),
		    ROW("loop=top/columns", "cycles=1200", "impaired=0"),
		    ROW("loop=sum_s/terms", "depth=3", "trips=20", "cycles=1000", "share_pct=80"));
	ck_assert_str_eq(kernel_of(profile)->timing.critical_module, "sum_s");
	ck_assert_str_eq(prof_get_build(profile)->sdk, "Vitis HLS 2022.1");
	expect_rows(load(FILES(edited(report, "<TripCount>10<", "<TripCount>undef<")), ""), "loops",
		    ROW("cycles=1220"), ROW(EMPTY("cycles")), ROW(EMPTY("cycles")));
	expect_rows(load(FILES(edited(report, "Count>10<", "Count>9223372036854775808<")), ""),
		    "loops", ROW("cycles=1220"), ROW(EMPTY("cycles")), ROW(EMPTY("cycles")));
}
END_TEST

#define TYPED(type, interval)                                                                      \
	TAG("SummaryOfOverallLatency",                                                             \
	    TAG("Worst-caseLatency", "50") TAG("PipelineInitiationInterval", interval)             \
		    TAG("PipelineType", type))

START_TEST(stages_have_their_parent_and_their_kind)
{
	const struct file report = whole_kernel(
		INSTANCE("a_U0", "a", INSTANCE("grp_b_fu_1", "b", "")) INSTANCE("c_U0", "c", ""),
		MODULE("b", TYPED("yes", "2")) MODULE("a", TYPED("no", "9 ~ 50"))
			MODULE("c", TYPED("loop auto-rewind stp", "0"))
				MODULE("top", TYPED("dataflow", "51")),
		"");

	expect_rows(load(FILES(report), ""), "stages",
		    ROW("stage=top", EMPTY("parent"), "kind=dataflow", "interval_cycles=51"),
		    ROW("stage=a", "parent=top", "kind=sequential", "interval_cycles=50"),
		    ROW("stage=b", "parent=a", "kind=pipeline", "interval_cycles=2"),
		    ROW("stage=c", "parent=top", "kind=sequential", EMPTY("interval_cycles")));
}
END_TEST

#define PRAGMA "<Pragma type='pipeline' status='valid' parentFunction='blur' options='II=4'/>"

static bool is_first_ii_asked_for(struct file report)
{
	return kernel_of(load(FILES(report), ""))->loops.items[0].is_ii_asked_for;
}

START_TEST(a_pragma_tells_which_ii_was_asked_for)
{
	const char *one = MODULE("Blur_Pipeline_L", LOOPS(LOOP("L", "8", "32", II(4))));
	const char *two =
		MODULE("blur", LOOPS(LOOP("L", "8", "32", II(4)) LOOP("M", "8", "32", II(4))));

	ck_assert(is_first_ii_asked_for(whole_kernel("", one, PRAGMA)));
	ck_assert(!is_first_ii_asked_for(whole_kernel("", one, replaced(PRAGMA, "=4", "=2"))));
	ck_assert(!is_first_ii_asked_for(whole_kernel("", one, replaced(PRAGMA, "'v", "'inv"))));
	ck_assert(!is_first_ii_asked_for(whole_kernel("", two, PRAGMA)));
	ck_assert(is_first_ii_asked_for(whole_kernel("", two, PRAGMA PRAGMA)));
}
END_TEST

/* ---- Calls that only the cycles tell ---- */

#define CALLEE(name) old_module(name, LATENCY(100) LOOPS(LOOP("L", "49", "98", ITERATION(2))))
#define ROWS_AND_COLUMNS                                                                           \
	LOOP("rows", "8", "816", ITERATION(102)) LOOP("columns", "2", "204", ITERATION(102))

START_TEST(a_loop_that_calls_a_function_with_loops_is_not_innermost)
{
	const struct file top = old_top(
		LATENCY(1040) LOOPS(ROWS_AND_COLUMNS LOOP("copy", "8", "16", ITERATION(2))));

	expect_rows(load(FILES(top, CALLEE("f")), ""), "loops", ROW("loop=top/rows", "impaired=0"),
		    ROW("loop=f/L", "depth=2", "cycles=980", "impaired=1"),
		    ROW("loop=top/columns", "impaired=0"), ROW("loop=top/copy", "impaired=1"));
}
END_TEST

START_TEST(of_two_like_functions_neither_gets_the_others_calls)
{
	const struct file top = old_top(LATENCY(1024) LOOPS(ROWS_AND_COLUMNS));

	expect_rows(load(FILES(top, CALLEE("f"), CALLEE("g")), ""), "loops", ROW("impaired=0"),
		    ROW("loop=f/L", EMPTY("cycles")), ROW("loop=g/L", EMPTY("cycles")),
		    ROW("impaired=0"));
}
END_TEST

static const struct {
	const char *figures, *cell;
} callers[] = {
	{ LATENCY(102), "cycles=98" },
	{ LATENCY(180), "cycles=98" },
	{ LATENCY(306), "cycles=294" },
	{ LATENCY(350), EMPTY("cycles") },
};

START_TEST(the_callers_cycles_tell_how_often_it_calls)
{
	expect_rows(load(FILES(old_top(callers[_i].figures), CALLEE("f")), ""), "loops",
		    ROW(callers[_i].cell));
}
END_TEST

/* ---- Text ---- */

#define TREE sample_file("hls-text/csynth.rpt")
#define TOP sample_file("hls-text/filter_csynth.rpt")
#define INNER sample_file("hls-text/row_csynth.rpt")

START_TEST(each_form_of_text_gives_the_same_tables)
{
	const struct file *forms[] = { FILES(TREE), FILES(TOP, INNER), FILES(INNER, TREE, TOP),
				       FILES(edited(TREE, "\n", " \r\n")) };
	struct prof_profile *profile = load(forms[_i], "");

	expect_quiet(profile);
	expect_rows(profile, "timing",
		    ROW("kernel=filter", "max_cycles=1388", "interval_cycles=1389", "target_ns=5",
			"estimated_ns=3.4", "meets_timing=yes"));
	expect_rows(profile, "stages", ROW("stage=filter"),
		    ROW("stage=row", "parent=filter", "max_cycles=130"));
	expect_rows(profile, "loops", ROW("loop=filter/rows", "trips=10", "impaired=0"),
		    ROW("loop=row/Loop1", "depth=2", "ii=2", "cycles=1280"),
		    ROW("loop=filter/copy", "depth=1"),
		    ROW("loop=filter/words", "depth=2", "pipelined=no", "cycles=56"));
	expect_rows(profile, "area", ROW("resource=lut", "used=3000"), ROW("resource=ff"),
		    ROW("resource=ram", "used=10", "used_pct=10"), ROW("resource=dsp"));
	ck_assert(kernel_of(profile)->loops.items[1].is_ii_asked_for);
	ck_assert_str_eq(kernel_of(profile)->timing.critical_module, "row");
}
END_TEST

static struct file tree_of(const char *release, const char *table)
{
	return TEXT("csynth.rpt",
		    pool_printf(pool, "== Synthesis Summary Report of 'top'\n* Version: %s\n%s",
				release, table));
}

#define BORDER "+---------------+-----+--------+----+--------+---------+\n"
#define NARROW_TREE(rows)                                                                          \
	BORDER "|               |     |   Latency   |        |         |\n"                        \
	       "|Modules & Loops|Slack|(cycles)|(ns)|Interval|Pipelined|\n" BORDER rows BORDER

START_TEST(release_2020_2_lists_instances_and_reverses_the_slack)
{
	const char *table = NARROW_TREE("|+ top*|2.00|100|500.000|51|dataflow|\n"
					"| + load_U0|0.00|50|200.000|50|no|\n"
					"|  o L|-3.00|48|192.000|1|yes|\n"
					"| + grp_mix_fu_7|2.00|50|250.000|2|yes|\n");
	struct prof_profile *profile = load(FILES(tree_of("2020.2", table)), "");

	expect_rows(profile, "stages", ROW("stage=top", "kind=dataflow"), ROW("stage=load"),
		    ROW("stage=mix", "kind=pipeline"));
	expect_rows(profile, "timing", ROW("target_ns=4", "estimated_ns=5", "meets_timing=no"));
	ck_assert_str_eq(kernel_of(profile)->timing.critical_module, "mix");
}
END_TEST

START_TEST(release_2025_2_has_other_columns)
{
	const char *border = "+---------+--------------+---------+--------+----------+\n";
	const char *table =
		pool_printf(pool,
			    "%s| Modules |              |         |        |          |\n"
			    "| & Loops |Violation Type|Pipelined|Interval|   BRAM   |\n%s"
			    "|+ top|-|yes|-|213 (213%%)|\n"
			    "| o L|Resource Limitation|yes|3|-|\n%s",
			    border, border, border);
	struct prof_profile *profile = load(FILES(tree_of("2025.2", table)), "");

	expect_rows(profile, "stages", ROW("kind=sequential", EMPTY("max_cycles")));
	expect_rows(profile, "loops", ROW("ii=3", "cause=Resource Limitation"));
	expect_rows(profile, "area", ROW("used=213", EMPTY("available"), "used_pct=213"));
}
END_TEST

START_TEST(no_gate_passes_on_a_clock_that_may_be_missed)
{
	const char *table = NARROW_TREE("|+ top|-2.00|50|250.000|51|no|\n"
					"| o L|3.00|48|240.000|1|yes|\n");
	struct prof_profile *profile = load(FILES(tree_of("2022.1", table)), "");

	expect_rows(profile, "timing", ROW(EMPTY("target_ns"), "clock_mhz=200"));
	expect_warning(profile, "does not give its clock");
	ck_assert_int_eq(compare(profile, profile, "").verdict, PROF_UNDECIDED);
}
END_TEST

START_TEST(an_old_modules_text_has_no_units_and_no_cycle_between_calls)
{
	const char *text = "== Vivado HLS Report for 'top'\n* Version: 2016.1 (Build 1)\n"
			   "+-------+------+---------+\n| Clock |Target|Estimated|\n+-\n"
			   "|default| 10.00|     7.44|\n+-\n\n"
			   "+---+---+---+----+--------+\n|Latency|Interval|Pipeline|\n"
			   "|min|max|min| max|  Type  |\n+-\n| 40| 90| 40|  90|  none  |\n+-\n\n"
			   "+-----+------+---+\n| Name|DSP48E|LUT|\n+-\n|Total|     3|200|\n+-\n"
			   "|Available|30|2000|\n+-\n";
	struct prof_profile *profile = load(FILES(TEXT("top_csynth.rpt", text)), "");

	expect_rows(profile, "timing",
		    ROW("min_cycles=40", "max_cycles=90", "interval_cycles=91", "target_ns=10"));
	expect_rows(profile, "area", ROW("resource=lut"), ROW("resource=dsp", "used_pct=10"));
	ck_assert_str_eq(prof_get_build(profile)->sdk, "Vivado HLS 2016.1");
}
END_TEST

START_TEST(a_module_without_its_file_is_still_a_stage)
{
	struct prof_profile *alone = load(FILES(TOP), "");
	struct prof_profile *without_cycles = load(FILES(edited(TOP, "1388", "   ?")), "");

	expect_rows(alone, "stages", ROW("stage=filter"), ROW("stage=row", "max_cycles=130"));
	expect_rows(alone, "loops", ROW("loop=filter/rows", "impaired=0"), ROW("depth=1"),
		    ROW("depth=2"));
	expect_note(alone, "lacks the loops of row");
	expect_note(load(FILES(TOP, edited(INNER, "130", "999")), ""), "lacks the loops of row");
	ck_assert_int_eq(compare(alone, alone, "").verdict, PROF_PASSED);
	ck_assert_int_eq(compare(without_cycles, without_cycles, "").verdict, PROF_UNDECIDED);
}
END_TEST

static const struct {
	const char *from, *to, *error;
} faults[] = {
	{ "|   o Loop 1", "|     o Loop 1", "indented below nothing" },
	{ "| o copy", "| x copy", "no module or loop" },
	{ "| o copy", "|+ copy", "no module or loop" },
	{ "| o copy", "|| o copy", "does not fit its table's headings" },
	{ " 2|", " x|", "an II that is no number" },
	{ "& Loops", "& Other", "no table of modules and loops" },
	{ "== Pragma Report", "== Vitis HLS Report for 'row'", "several reports in it" },
};

START_TEST(damaged_text_is_an_error)
{
	expect_error(load(FILES(edited(TREE, faults[_i].from, faults[_i].to)), ""),
		     faults[_i].error);
}
END_TEST

START_TEST(a_damaged_heading_does_not_lose_a_modules_loops)
{
	expect_error(load(FILES(edited(INNER, "Loop Name", "Loop N?me")), ""), "table of loops");
	expect_error(load(FILES(edited(INNER, "Pipelined", "Pipe?ined")), ""), "table of loops");
}
END_TEST

START_TEST(text_that_is_cut_within_its_tables_is_an_error)
{
	const struct file whole = _i ? TOP : TREE;
	const char *last_row = span_find_last(whole.bytes, _i ? "|Available" : "|  o words");

	for (const char *cut = last_row; cut > whole.bytes.at + 200; cut -= 37) {
		const struct file part = { whole.name, span_between(whole.bytes.at, cut) };

		expect_error(load(FILES(part), ""), whole.name);
	}
}
END_TEST

void add_tests(TCase *tests)
{
	add_test(the_root_gives_cycles_and_clocks);
	add_loop(of_a_range_the_upper_end_counts, COUNT_OF(trip_counts));
	add_test(a_loops_cycles_are_those_of_all_its_entries);
	add_test(stages_have_their_parent_and_their_kind);
	add_test(a_pragma_tells_which_ii_was_asked_for);
	add_test(a_loop_that_calls_a_function_with_loops_is_not_innermost);
	add_test(of_two_like_functions_neither_gets_the_others_calls);
	add_loop(the_callers_cycles_tell_how_often_it_calls, COUNT_OF(callers));
	add_loop(each_form_of_text_gives_the_same_tables, 4);
	add_test(release_2020_2_lists_instances_and_reverses_the_slack);
	add_test(release_2025_2_has_other_columns);
	add_test(no_gate_passes_on_a_clock_that_may_be_missed);
	add_test(an_old_modules_text_has_no_units_and_no_cycle_between_calls);
	add_test(a_module_without_its_file_is_still_a_stage);
	add_loop(damaged_text_is_an_error, COUNT_OF(faults));
	add_test(a_damaged_heading_does_not_lose_a_modules_loops);
	add_loop(text_that_is_cut_within_its_tables_is_an_error, 2);
}
