/* The findings of a compiler's report: what blocks a design, and where its cycles go. */
#include "support.h"

#define ELEMENT(tag, content) "<" tag ">" content "</" tag ">"
#define LOOP(label, trips, cycles, rest)                                                           \
	ELEMENT(label, ELEMENT("TripCount", #trips) ELEMENT("Latency", #cycles) rest)
#define II(ii) ELEMENT("PipelineII", #ii)
#define CALLS(module) ELEMENT("InstanceList", ELEMENT("Instance", "grp_" module "_fu_1"))
#define PART(module, parts)                                                                        \
	ELEMENT("Instance", ELEMENT("ModuleName", module) ELEMENT("InstancesList", parts))

static const char *module(const char *name, const char *type, const char *cycles, const char *loops)
{
	return pool_printf(
		pool,
		"<Module><Name>%s</Name><PerformanceEstimates><SummaryOfOverallLatency>"
		"<Worst-caseLatency>%s</Worst-caseLatency><PipelineType>%s</PipelineType>"
		"<PipelineInitiationInterval>%s</PipelineInitiationInterval></SummaryOfOverallLatency>"
		"<SummaryOfLoopLatency>%s</SummaryOfLoopLatency></PerformanceEstimates></Module>",
		name, cycles, type, cycles, loops);
}

/* A kernel called top, at 100 MHz. */
struct design {
	const char *cycles, *loops;
	bool is_dataflow;
	const char *parts;
	const char *modules[4];
};

static struct file synthesis(struct design design)
{
	const char *type = design.is_dataflow ? "dataflow" : "no";
	struct text modules = { .pool = pool };

	array_each(other, design.modules)
		text_printf(&modules, "%s", or_empty(*other));

	const char *xml = pool_printf(
		pool,
		"<profile><ReportVersion><Version>2022.1</Version></ReportVersion><UserAssignments>"
		"<TopModelName>top</TopModelName><TargetClockPeriod>10</TargetClockPeriod>"
		"</UserAssignments><PerformanceEstimates><PipelineType>%s</PipelineType>"
		"<SummaryOfTimingAnalysis><EstimatedClockPeriod>7</EstimatedClockPeriod>"
		"</SummaryOfTimingAnalysis><SummaryOfOverallLatency>"
		"<Worst-caseLatency>%s</Worst-caseLatency></SummaryOfOverallLatency>"
		"</PerformanceEstimates><AreaEstimates><Resources><LUT>50</LUT></Resources>"
		"<AvailableResources><LUT>100</LUT></AvailableResources></AreaEstimates>"
		"<RTLDesignHierarchy><TopModule><ModuleName>top</ModuleName>"
		"<InstancesList>%s</InstancesList></TopModule></RTLDesignHierarchy>"
		"<ModuleInformation>%s%s</ModuleInformation></profile>",
		type, design.cycles, or_empty(design.parts), text_string(&modules),
		module("top", type, design.cycles, or_empty(design.loops)));

	return TEXT("csynth.xml", xml);
}

static struct prof_profile *synthesised(struct design design)
{
	return load(FILES(synthesis(design)), "");
}

static const char *words_of(struct prof_profile *profile)
{
	return table_text(profile, "findings", COLUMN_NAMES("evidence", "advice"));
}

#define NEST_AND_SLOW_LOOP                                                                         \
	LOOP("slow", 100, 800, II(8)) LOOP("rows", 90, 9180, LOOP("columns", 100, 100, II(1)))

START_TEST(a_long_nest_at_ii_1_comes_before_a_short_slow_loop)
{
	struct prof_profile *profile = synthesised((struct design){ "10000", NEST_AND_SLOW_LOOP });

	expect_rows(profile, "findings",
		    ROW("kind=long_loop", "at_stake_cycles=9000", "at_stake_pct=90",
			"at_stake_ms=0.09"),
		    ROW("kind=loop_ii", "at_stake_cycles=700"));
	expect_in(words_of(profile), "top/columns takes 9,000 cycles at II 1");
	expect_in(words_of(profile), "gives no cause");
	expect_rows(synthesised((struct design){ "20000", NEST_AND_SLOW_LOOP }), "findings",
		    ROW("kind=loop_ii"));
}
END_TEST

START_TEST(a_loop_has_one_finding)
{
	expect_rows(synthesised((struct design){ "410", LOOP("a", 100, 400, "") }), "findings",
		    ROW("kind=not_pipelined", "at_stake_cycles=300"));
	/* A pipeline would gain nothing here. */
	expect_rows(synthesised((struct design){ "110", LOOP("a", 100, 100, "") }), "findings",
		    ROW("kind=long_loop"));
}
END_TEST

START_TEST(a_loop_of_any_length_comes_before_a_bounded_one)
{
	const struct design design = { "undef",
				       LOOP("a", 10, 90, II(9)) LOOP("b", undef, undef, II(2)) };

	expect_rows(synthesised(design), "findings",
		    ROW("evidence=Loop top/b has II 2.", EMPTY("at_stake_cycles")),
		    ROW("at_stake_cycles=80", EMPTY("at_stake_pct")));
}
END_TEST

START_TEST(what_blocks_a_design_comes_first)
{
	const struct file fine = synthesis((struct design){ "810", LOOP("slow", 100, 800, II(8)) });
	const struct file late = edited(fine, "Period>7<", "Period>12.5<");
	struct prof_profile *profile = load(FILES(edited(late, "<LUT>50", "<LUT>101")), "");

	expect_rows(profile, "findings", ROW("kind=timing"), ROW("kind=full_resource"),
		    ROW("kind=loop_ii", "at_stake_ms=0.00875"));
	expect_in(words_of(profile), "80 MHz in place of 100");
	expect_in(words_of(profile), "does not fit");
	expect_in(words_of(load(FILES(edited(fine, "<LUT>50", "<LUT>100")), "")),
		  "may fail to fit");
}
END_TEST

static struct prof_profile *streaming(const char *second_cycles)
{
	return synthesised((struct design){
		"1010", .is_dataflow = true,
		.parts = PART("first", "") PART("second", "") PART("third", ""),
		.modules = { module("first", "no", "1000", LOOP("a", 250, 1000, II(4))),
			     module("second", "no", second_cycles, ""),
			     module("third", "no", "600", LOOP("c", 200, 600, II(3))) } });
}

START_TEST(a_stage_can_gain_only_until_another_is_the_slowest)
{
	expect_rows(streaming("700"), "findings", ROW("kind=slow_stage", "at_stake_cycles=310"),
		    ROW("kind=loop_ii", "at_stake_cycles=310"),
		    ROW("kind=loop_ii", "at_stake_cycles=10"));
	expect_in(words_of(streaming("700")), "Stage first sets the pace of top");
	expect_in(words_of(streaming("950")),
		  "1 more stage is about as slow. The rest take at most 600");
	expect_rows(streaming("undef"), "findings", ROW("kind=loop_ii"), ROW("kind=loop_ii"));
}
END_TEST

START_TEST(copies_of_a_loop_are_one_finding)
{
	const char *loop = LOOP("a", 10, 40, II(4));
	struct design design = {
		"1250",
		LOOP("rows", 10, 1240, CALLS("region")),
		.parts = PART("region", PART("f_1", "") PART("f_2", "") PART("g", "")),
		.modules = { module("f_1", "no", "40", loop), module("f_2", "no", "40", loop),
			     module("g", "no", "40", loop), module("region", "no", "122", "") },
	};

	expect_rows(synthesised(design), "findings", ROW("kind=long_loop"),
		    ROW("kind=loop_ii", "at_stake_cycles=600"),
		    ROW("kind=loop_ii", "at_stake_cycles=300"));
	expect_in(words_of(synthesised(design)), "the worst of 2 copies");

	/* Beside a slower stage, even both together have little to gain. */
	design.modules[2] = module("g", "no", "120", "");
	design.modules[3] = module("region", "dataflow", "122", "");
	expect_rows(synthesised(design), "findings", ROW("kind=long_loop"),
		    ROW("kind=slow_stage", "at_stake_cycles=820"),
		    ROW("kind=loop_ii", "at_stake_cycles=20"));
}
END_TEST

void add_tests(TCase *tests)
{
	add_test(a_long_nest_at_ii_1_comes_before_a_short_slow_loop);
	add_test(a_loop_has_one_finding);
	add_test(a_loop_of_any_length_comes_before_a_bounded_one);
	add_test(what_blocks_a_design_comes_first);
	add_test(a_stage_can_gain_only_until_another_is_the_slowest);
	add_test(copies_of_a_loop_are_one_finding);
}
