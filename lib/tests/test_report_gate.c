/* The gate without a board: time where cycles are known, each loop's where not, and usability. */
#include "support.h"

/* ---- Vitis: cycles and a clock ---- */

struct synthesis {
	const char *latency, *interval;
	double target_ns, estimated_ns;
	unsigned luts; /* of 1,000 */
};

static struct prof_profile *synthesised(struct synthesis design)
{
	const char *xml = pool_printf(
		pool,
		"<profile><ReportVersion><Version>2020.1</Version></ReportVersion><UserAssignments>"
		"<TopModelName>top</TopModelName><TargetClockPeriod>%g</TargetClockPeriod>"
		"</UserAssignments><PerformanceEstimates><SummaryOfTimingAnalysis>"
		"<EstimatedClockPeriod>%g</EstimatedClockPeriod></SummaryOfTimingAnalysis>"
		"<SummaryOfOverallLatency><Best-caseLatency>%s</Best-caseLatency>"
		"<Worst-caseLatency>%s</Worst-caseLatency><Interval-min>%s</Interval-min>"
		"<Interval-max>%s</Interval-max></SummaryOfOverallLatency></PerformanceEstimates>"
		"<AreaEstimates><Resources><LUT>%u</LUT></Resources>"
		"<AvailableResources><LUT>1000</LUT></AvailableResources></AreaEstimates></profile>",
		design.target_ns, design.estimated_ns, design.latency, design.latency,
		design.interval, design.interval, design.luts);

	return load(FILES(TEXT("csynth.xml", xml)), "");
}

static const struct synthesis usual = { "1000", "1001", 10, 7, 500 };

static const struct {
	struct synthesis candidate;
	const char *options;
	enum prof_verdict verdict;
} syntheses[] = {
	{ { "1050", "1051", 10, 7, 500 }, "", PROF_PASSED },
	{ { "1051", "1052", 10, 7, 500 }, "", PROF_FAILED },
	/* It is time that counts, and an estimate within the target changes none. */
	{ { "1900", "1901", 5, 4, 500 }, "", PROF_PASSED },
	{ { "600", "601", 20, 7, 500 }, "", PROF_FAILED },
	{ { "1000", "1001", 10, 9.9, 1000 }, "", PROF_PASSED },
	/* Later results, but many more of them. */
	{ { "1300", "2", 10, 7, 500 }, "", PROF_UNDECIDED },
	{ { "1300", "2", 10, 7, 500 }, "fail-on=timing.interval_ms:+5%", PROF_PASSED },
	{ { "1300", "2", 10, 7, 500 }, "fail-on=timing.latency_ms:+5%", PROF_FAILED },
	/* No gain and no rule makes up for a design that cannot be built. */
	{ { "10", "11", 10, 10.1, 500 }, "", PROF_FAILED },
	{ { "10", "11", 10, 7, 1001 }, "", PROF_FAILED },
	{ { "10", "11", 10, 7, 1001 }, "fail-on=timing.latency_ms:+5%", PROF_FAILED },
	/* Without cycles or loops, the clock alone. */
	{ { "undef", "undef", 10.9, 7, 500 }, "", PROF_PASSED },
	{ { "undef", "undef", 11.1, 7, 500 }, "", PROF_FAILED },
};

START_TEST(where_cycles_are_known_time_decides)
{
	ck_assert_int_eq(compare(synthesised(usual), synthesised(syntheses[_i].candidate),
				 syntheses[_i].options)
				 .verdict,
			 syntheses[_i].verdict);
}
END_TEST

START_TEST(a_design_that_could_not_be_built_before_may_improve)
{
	ck_assert_int_eq(compare(synthesised((struct synthesis){ "1000", "1001", 10, 30, 3000 }),
				 synthesised((struct synthesis){ "1000", "1001", 10, 20, 2000 }),
				 "")
				 .verdict,
			 PROF_PASSED);
}
END_TEST

/* ---- Saved reports, which can hold any figures ---- */

static struct prof_profile *saved(const char *tables)
{
	return load(
		FILES(TEXT("saved.json",
			   pool_printf(pool,
				       "{\"format\": \"prof-report\", \"format_version\": 1, "
				       "\"tables\": {\"schedules\": [{\"kernel\": \"top\"}], %s}}",
				       tables))),
		"");
}

/* The usual design, with these further cells. */
static struct prof_profile *with_timing(const char *cells)
{
	return saved(pool_printf(pool,
				 "\"timing\": [{\"kernel\": \"top\", \"max_cycles\": 1000, "
				 "\"target_ns\": 10, %s}]",
				 cells));
}

#define ESTIMATED_SLOW "\"estimated_ns\": 20, \"latency_ms\": 0.02, \"meets_timing\": \"no\""
#define ROUTED_FAST                                                                                \
	"\"estimated_ns\": 20, \"achieved_ns\": 9, \"latency_ms\": 0.01, \"meets_timing\": \"yes\""
#define ROUTED_SLOW                                                                                \
	"\"estimated_ns\": 7, \"achieved_ns\": 10.2, \"latency_ms\": 0.0102, \"meets_timing\": \"no\""
#define SIMULATED(outcome)                                                                         \
	"\"estimated_ns\": 7, \"latency_ms\": 0.01, \"simulation\": \"" outcome "\""

START_TEST(an_achieved_clock_is_compared_only_with_another)
{
	expect_diff_rows(compare(with_timing(ESTIMATED_SLOW), with_timing(ROUTED_FAST), "").diff,
			 WHERE("metric=latency_ms"), ROW("new=0.02", "verdict=same"));
	expect_diff_rows(compare(with_timing(ROUTED_SLOW), with_timing(ROUTED_FAST), "").diff,
			 WHERE("metric=latency_ms"), ROW("base=0.0102", "new=0.01"));
	expect_diff_rows(compare(synthesised(usual), with_timing(ROUTED_SLOW), "").diff,
			 WHERE("failed=true"), ROW("metric=achieved_ns", "rule=misses timing"));
}
END_TEST

START_TEST(a_simulation_that_newly_fails_fails_the_gate)
{
	struct prof_profile *failing = with_timing(SIMULATED("fail"));

	ck_assert_int_eq(compare(with_timing(SIMULATED("pass")), failing, "").verdict, PROF_FAILED);
	ck_assert_int_eq(compare(synthesised(usual), failing, "").verdict, PROF_FAILED);
	ck_assert_int_eq(compare(failing, failing, "").verdict, PROF_PASSED);
}
END_TEST

/* ---- No cycles ---- */

#define LOOP(name, ii, more)                                                                       \
	"{\"kernel\": \"top\", \"loop\": \"" name "\", \"depth\": 1, \"pipelined\": \"yes\", "     \
	"\"ii\": " #ii ", \"serial\": \"no\"" more "}"
#define UNPIPELINED(name)                                                                          \
	"{\"kernel\": \"top\", \"loop\": \"" name "\", \"depth\": 1, \"pipelined\": \"no\"}"

struct looped {
	const char *loops;
	unsigned clock_mhz;
};

static struct prof_profile *with_loops(struct looped design)
{
	return saved(pool_printf(
		pool, "\"timing\": [{\"kernel\": \"top\", \"clock_mhz\": %u}], \"loops\": [%s]",
		design.clock_mhz, design.loops));
}

static const struct {
	struct looped candidate;
	enum prof_verdict verdict;
} loop_changes[] = {
	{ { LOOP("a", 8, "") "," LOOP("b", 2, ""), 275 }, PROF_PASSED },
	{ { LOOP("a", 8, "") "," LOOP("b", 2, ""), 270 }, PROF_FAILED },
	{ { LOOP("a", 8, "") "," LOOP("b", 3, ""), 300 }, PROF_FAILED },
	{ { LOOP("a", 8, "") "," LOOP("b", 4, ", \"unroll\": 8"), 300 }, PROF_PASSED },
	{ { LOOP("a", 1, "") "," LOOP("b", 1, ""), 200 }, PROF_PASSED },
	{ { LOOP("a", 2, "") "," LOOP("b", 8, ""), 300 }, PROF_UNDECIDED },
	{ { LOOP("a", 8, "") "," UNPIPELINED("b"), 300 }, PROF_FAILED },
	{ { LOOP("a", 8, "") "," LOOP("b", 2, "") "," LOOP("c", 1, ""), 300 }, PROF_PASSED },
	{ { LOOP("a", 8, "") "," LOOP("b", 2, "") "," LOOP("c", 2, ""), 300 }, PROF_FAILED },
};

START_TEST(without_cycles_each_loops_time_for_an_item_decides)
{
	const struct looped base = { LOOP("a", 8, "") "," LOOP("b", 2, ""), 300 };

	ck_assert_int_eq(
		compare(with_loops(base), with_loops(loop_changes[_i].candidate), "").verdict,
		loop_changes[_i].verdict);
}
END_TEST

/* ---- Cycles that only one side knows, or only some loops ---- */

static struct prof_profile *with_cycles(const char *cells, const char *loops)
{
	return saved(pool_printf(pool, "\"timing\": [{\"kernel\": \"top\", %s}], \"loops\": [%s]",
				 cells, loops));
}

#define TRIPS(trips, cycles) ", \"trips\": " #trips ", \"cycles\": " #cycles
#define AT_LEAST(cycles) "\"min_cycles\": " #cycles

static const struct {
	const char *cells, *loops;
	enum prof_verdict verdict, in_reverse;
} unknown_latencies[] = {
	{ AT_LEAST(10), LOOP("a", 1, TRIPS(1024, 1028)), PROF_PASSED, PROF_PASSED },
	{ AT_LEAST(10), LOOP("a", 1, ""), PROF_PASSED, PROF_PASSED },
	{ AT_LEAST(10), LOOP("a", 2, ""), PROF_FAILED, PROF_PASSED },
	/* Unrolling shows only in the trips. */
	{ AT_LEAST(10), LOOP("a", 1, TRIPS(32768, 32771)), PROF_FAILED, PROF_PASSED },
	{ AT_LEAST(10), LOOP("a", 16, TRIPS(32, 516)), PROF_PASSED, PROF_FAILED },
	/* Even its shortest call is longer. */
	{ AT_LEAST(5000), LOOP("a", 1, ""), PROF_FAILED, PROF_PASSED },
};

START_TEST(what_is_known_of_an_unknown_latency_counts)
{
	struct prof_profile *known = with_cycles(AT_LEAST(1030) ", \"max_cycles\": 1030",
						 LOOP("a", 1, TRIPS(1024, 1028)));
	struct prof_profile *unknown =
		with_cycles(unknown_latencies[_i].cells, unknown_latencies[_i].loops);

	ck_assert_int_eq(compare(known, unknown, "").verdict, unknown_latencies[_i].verdict);
	ck_assert_int_eq(compare(unknown, known, "").verdict, unknown_latencies[_i].in_reverse);
}
END_TEST

START_TEST(a_latency_that_is_lost_is_noted)
{
	const struct comparison comparison =
		compare(synthesised(usual),
			synthesised((struct synthesis){ "undef", "undef", 10, 7, 500 }), "");

	expect_in(prof_diff_get_diagnostic(comparison.diff, 0)->cause,
		  "only the baseline has the cycles of top");
}
END_TEST

#define INTEL_LOOP(name, depth, kind, serial)                                                      \
	"{\"kernel\": \"top\", \"loop\": \"" name "\", \"depth\": " #depth                         \
	", \"pipelined\": \"yes\", "                                                               \
	"\"ii\": 1, \"unroll\": 1, \"ii_kind\": \"" kind "\", \"serial\": \"" serial "\"}"

START_TEST(a_loop_that_is_no_longer_unrolled_does_not_pass)
{
	const struct looped flat = { INTEL_LOOP("B1", 1, "exact", "no"), 300 };
	const struct looped nest = {
		INTEL_LOOP("B1", 1, "at_least", "no") "," INTEL_LOOP("B2", 2, "exact", "no"), 300
	};

	expect_in(reason_of(compare(with_loops(flat), with_loops(nest), "")), "trade-off");
	ck_assert_int_eq(compare(with_loops(nest), with_loops(flat), "").verdict, PROF_PASSED);
	ck_assert_int_eq(compare(with_loops(nest), with_loops(nest), "").verdict, PROF_PASSED);
}
END_TEST

/* ---- Baselines from release 1.1 ---- */

static const struct {
	const char *base, *candidate;
	enum prof_verdict verdict;
} old_loops[] = {
	{ LOOP("top/a", 1, ""), LOOP("top/a", 1, "") "," LOOP("inner/b", 4, ""), PROF_UNDECIDED },
	{ LOOP("top/a", 1, ""), LOOP("top/a", 1, "") "," LOOP("top/b", 4, ""), PROF_FAILED },
	{ LOOP("row/a", 1, ""), LOOP("row/a", 1, "") "," LOOP("inner/b", 4, ""), PROF_FAILED },
	{ LOOP("B1", 1, ""), INTEL_LOOP("B1", 1, "at_least", "yes"), PROF_UNDECIDED },
	{ LOOP("B1", 1, ""), INTEL_LOOP("B1", 1, "at_least", "no"), PROF_PASSED },
	{ INTEL_LOOP("B1", 1, "at_least", "no"), INTEL_LOOP("B1", 1, "at_least", "yes"),
	  PROF_FAILED },
};

START_TEST(what_an_old_baseline_could_not_see_is_not_new)
{
	struct prof_profile *base = saved(pool_printf(pool, "\"loops\": [%s]", old_loops[_i].base));

	ck_assert_int_eq(
		compare(base, with_loops((struct looped){ old_loops[_i].candidate, 300 }), "")
			.verdict,
		old_loops[_i].verdict);
}
END_TEST

START_TEST(a_baseline_without_cycles_is_judged_by_its_loops)
{
	const struct comparison comparison =
		compare(saved("\"loops\": []"), synthesised(usual), "");

	ck_assert_int_eq(comparison.verdict, PROF_PASSED);
	expect_in(prof_diff_get_diagnostic(comparison.diff, 0)->cause, "saving it again");
	expect_in(reason_of(compare(saved("\"loops\": []"), with_timing(ESTIMATED_SLOW), "")),
		  "old-baseline");
}
END_TEST

void add_tests(TCase *tests)
{
	add_loop(where_cycles_are_known_time_decides, COUNT_OF(syntheses));
	add_test(a_design_that_could_not_be_built_before_may_improve);
	add_test(an_achieved_clock_is_compared_only_with_another);
	add_test(a_simulation_that_newly_fails_fails_the_gate);
	add_loop(without_cycles_each_loops_time_for_an_item_decides, COUNT_OF(loop_changes));
	add_loop(what_is_known_of_an_unknown_latency_counts, COUNT_OF(unknown_latencies));
	add_test(a_latency_that_is_lost_is_noted);
	add_test(a_loop_that_is_no_longer_unrolled_does_not_pass);
	add_loop(what_an_old_baseline_could_not_see_is_not_new, COUNT_OF(old_loops));
	add_test(a_baseline_without_cycles_is_judged_by_its_loops);
}
