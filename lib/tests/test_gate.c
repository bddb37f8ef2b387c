/* Regressions that could slip past the gate: in noise, in a hang, in a queue, between kernels. */
#include "large.h"
#include "support.h"
#include "xrt_example.h"

/* A run for each of these times, in ns, of one launch. 0 ends them. */
static struct prof_profile *runs_taking(const uint64_t *ns)
{
	VEC(struct file) files = { 0 };

	for (; *ns; ns++)
		*vec_push(pool, &files) =
			TEXT("profile.mon",
			     pool_printf(pool, "0,1,k,1000,%.0f,0\n", 1000 + (double)*ns));
	vec_push(pool, &files);
	return load(files.items, "");
}

#define RUNS(...) runs_taking((const uint64_t[]){ __VA_ARGS__, 0 })

static const char *first_message(struct comparison comparison)
{
	const struct prof_diagnostic *first = prof_diff_get_diagnostic(comparison.diff, 0);

	return first ? pool_printf(pool, "%s: %s", first->code, first->cause) : "";
}

START_TEST(a_cold_run_in_the_baseline_hides_no_doubling)
{
	const struct comparison doubled =
		compare(RUNS(2500, 1000, 1010, 990), RUNS(2000, 2010, 1990, 2005), "");

	ck_assert_int_eq(doubled.verdict, PROF_FAILED);
	expect_diff_rows(doubled.diff, WHERE("table=kernels", "metric=host_ms"),
			 ROW("verdict=worse", "p_value=0.342857", "inconclusive=false"));
	ck_assert_int_eq(
		compare(RUNS(2500, 900, 1000, 1100), RUNS(1900, 2000, 2200, 2300), "").verdict,
		PROF_FAILED);
}
END_TEST

START_TEST(over_the_limit_but_within_the_noise_is_undecided)
{
	const struct comparison noisy =
		compare(RUNS(800, 950, 1050, 1200), RUNS(900, 1050, 1150, 1300), "");

	ck_assert_int_eq(noisy.verdict, PROF_UNDECIDED);
	expect_diff_rows(noisy.diff, WHERE("table=kernels", "metric=host_ms"),
			 ROW("change_pct=10", "failed=false", "inconclusive=true"));
	expect_in(reason_of(noisy), "inconclusive");
}
END_TEST

enum {
	TRIALS = 200,
	SEED = 2024
};

/* Spread evenly over 10 % either way. */
static double noisy_ns(double factor, uint64_t *random)
{
	const uint64_t shortest_ns = 90000000, spread_ns = 20000000;

	return factor * (double)(shortest_ns + next_random(random) % spread_ns);
}

/* Two launches that take about 100 ms together, and about as long a gap between them. */
static struct prof_profile *noisy_runs(size_t count, double kernel_factor, double gap_factor,
				       uint64_t *random)
{
	struct file *files = pool_array(pool, struct file, count + 1);

	for (size_t i = 0; i < count; i++) {
		const double launch_ns = noisy_ns(kernel_factor, random) / 2;
		const double second = 1 + launch_ns + noisy_ns(gap_factor, random);

		files[i] =
			TEXT("profile.mon", pool_printf(pool, "0,1,k,1,%.0f,0\n0,1,k,%.0f,%.0f,0\n",
							1 + launch_ns, second, second + launch_ns));
	}
	return load(files, "");
}

/* docs/ci.md quotes these. */
static const struct {
	size_t runs;
	double kernel_factor, gap_factor; /* by which the new side is slower */
	unsigned failed, undecided;
} trials[] = {
	{ 1, 1, 1, 48, 0 },    { 3, 1, 1, 46, 2 },     { 5, 1, 1, 0, 30 },
	{ 8, 1, 1, 3, 23 },    { 1, 1.1, 1, 134, 0 },  { 3, 1.1, 1, 145, 17 },
	{ 5, 1.1, 1, 89, 79 }, { 8, 1.1, 1, 157, 30 }, { 1, 1, 1.4, 184, 0 },
	{ 5, 1, 1.4, 200, 0 },
};

START_TEST(repeated_runs_are_quiet_on_noise_and_loud_on_a_regression)
{
	struct pool *outer = pool;
	uint64_t random = SEED;
	unsigned failed = 0, undecided = 0;

	for (unsigned trial = 0; trial < TRIALS; trial++) {
		/* A pool for each trial, so that the profiles do not pile up. */
		pool = pool_child(outer);

		struct prof_profile *base = noisy_runs(trials[_i].runs, 1, 1, &random);
		struct prof_profile *candidate = noisy_runs(
			trials[_i].runs, trials[_i].kernel_factor, trials[_i].gap_factor, &random);
		const enum prof_verdict verdict = compare(base, candidate, "").verdict;

		failed += verdict == PROF_FAILED;
		undecided += verdict == PROF_UNDECIDED;
		pool_free(pool);
	}
	pool = outer;
	ck_assert_msg(failed == trials[_i].failed && undecided == trials[_i].undecided,
		      "%u failed, and %u were undecided", failed, undecided);
}
END_TEST

static struct comparison compare_files(struct file base, struct file candidate, const char *options)
{
	return compare(load(FILES(base), ""), load(FILES(candidate), ""), options);
}

static const struct {
	const char *whole, *last_end, *options;
} hangs[] = {
	{ TRACE, "25,24,15.000000,4,KERNEL_ENQUEUE,1,2,1,0\n", "" },
	{ TRACE, "21,20,1.500000,2,WRITE_BUFFER\n", "fail-on=wall:+5%" },
	{ USER_EVENTS, "5,3,7.000000,1,USER_RANGE\n", "" },
};

START_TEST(what_newly_never_ends_stops_the_gate)
{
	const struct file whole = TEXT("trace.csv", hangs[_i].whole);
	const struct file hung = edited(whole, hangs[_i].last_end, "");
	const struct comparison newly = compare_files(whole, hung, hangs[_i].options);

	ck_assert_int_eq(newly.verdict, PROF_UNDECIDED);
	expect_in(reason_of(newly), "never finished on the new side");
	ck_assert_int_eq(compare_files(hung, hung, "").verdict, PROF_PASSED);
}
END_TEST

static struct file summary_of_range(const char *figures)
{
	return TEXT("summary.csv",
		    pool_printf(pool,
				"Profile Summary\nXRT build version: 2.12.4\n\nUser Level Ranges\n"
				"Label,Tooltip,Count,Min Duration (ms),Max Duration (ms),"
				"Total Time Duration (ms),Average Duration (ms),\nframe,tip,%s,\n\n"
				"Guidance Parameters\nParameter,Element,Value,\n",
				figures));
}

START_TEST(a_summary_writes_a_hang_as_zeros)
{
	const struct comparison hung =
		compare_files(summary_of_range("1,10,10,10,10"), summary_of_range("1,0,0,0,0"), "");

	ck_assert_int_eq(hung.verdict, PROF_UNDECIDED);
	expect_in(reason_of(hung), "a range of frame never finished");
}
END_TEST

START_TEST(a_kernels_time_is_that_of_its_units)
{
	const struct file waited_longer = edited(SUMMARY, "scale,2,24,", "scale,2,96,");
	const struct comparison comparison = compare_files(SUMMARY, waited_longer, "");

	ck_assert_int_eq(comparison.verdict, PROF_PASSED);
	expect_diff_rows(comparison.diff, WHERE("table=kernels", "rule=time:+5%"),
			 ROW("metric=device_ms", "verdict=same"));
	expect_diff_rows(comparison.diff, WHERE("table=kernels", "metric=host_ms"),
			 ROW("change_pct=300", "failed=false"));
}
END_TEST

START_TEST(overlapping_enqueues_are_said_to_wait)
{
	const struct file in_turn = TEXT("opencl_trace.csv", TRACE);
	const struct file queued = edited(in_turn, "24,0,12.000000", "24,0,3.500000");

	expect_note(load(FILES(queued), ""), "queue-wait");
	expect_in(first_message(compare_files(queued, queued, "")), "includes waiting");
	ck_assert_str_eq(first_message(compare_files(in_turn, in_turn, "")), "");
}
END_TEST

#define BRISK "0,1,k,100,200,0\n0,1,k,200,300,0\n"
#define IDLING "0,1,k,100,200,0\n0,1,k,800,900,0\n"
#define SLOW_BUT_AT_ONCE "0,1,k,100,250,0\n0,2,k,100,250,0\n"
#define RENAMED_BRISK "0,1,other,100,200,0\n0,1,other,200,300,0\n"
#define RENAMED_IDLING "0,1,other,100,200,0\n0,1,other,800,900,0\n"

static const struct {
	const char *candidate, *options;
	enum prof_verdict verdict;
} wall_rules[] = {
	{ IDLING, "", PROF_PASSED },
	{ IDLING, "fail-on=time:+5%", PROF_PASSED },
	{ IDLING, "fail-on=wall:+5%", PROF_FAILED },
	{ IDLING, "fail-on=wall:+300%", PROF_PASSED },
	{ SLOW_BUT_AT_ONCE, "fail-on=wall:+5%", PROF_PASSED },
	{ SLOW_BUT_AT_ONCE, "fail-on=wall:+5% fail-on=time:+5%", PROF_FAILED },
	{ BRISK "0,1,added,300,0,0\n", "", PROF_UNDECIDED },
	{ BRISK "0,1,.mem_transfer,300,0\n", "fail-on=wall:+5%", PROF_UNDECIDED },
	{ RENAMED_BRISK, "", PROF_UNDECIDED },
	{ RENAMED_BRISK, "fail-on=wall:+5%", PROF_PASSED },
	{ RENAMED_IDLING, "fail-on=wall:+5%", PROF_FAILED },
	{ "0,1,other,100,200,0\n0,1,other,200,0,0\n", "fail-on=wall:+5%", PROF_UNDECIDED },
};

START_TEST(the_wall_time_has_a_rule_of_its_own)
{
	const struct comparison comparison =
		compare(load_timings(BRISK, ""), load_timings(wall_rules[_i].candidate, ""),
			wall_rules[_i].options);

	ck_assert_int_eq(comparison.verdict, wall_rules[_i].verdict);
}
END_TEST

START_TEST(a_run_that_stopped_early_does_not_pass_for_short)
{
	const struct comparison comparison = compare(load_timings(BRISK "0,1,last,300,400,0\n", ""),
						     load_timings(BRISK, ""), "fail-on=wall:+5%");

	ck_assert_int_eq(comparison.verdict, PROF_FAILED);
}
END_TEST

START_TEST(a_unit_that_ran_only_some_launches_is_checked_by_itself)
{
	const struct file partly = edited(SUMMARY, "scale,2,24,", "scale,3,24,");
	const struct comparison comparison = compare_files(partly, partly, "");

	expect_diff_rows(comparison.diff, WHERE("rule=time:+5%"),
			 ROW("table=kernels", "metric=host_ms"),
			 ROW("table=units", "metric=device_ms"));
}
END_TEST

START_TEST(a_unit_of_which_release_1_0_saved_a_part_is_not_trusted)
{
	const struct file saved = TEXT(
		"old.json",
		"{\"format\": \"prof-report\", \"format_version\": 1, \"tables\": {"
		"\"kernels\": [{\"kernel\": \"scale\", \"launches\": 2, \"host_ms\": 24}], "
		"\"units\": [{\"unit\": \"scale_1\", \"kernel\": \"scale\", \"launches\": 70, \"device_ms\": 1}]}}");

	ck_assert_int_eq(compare_files(saved, SUMMARY, "").verdict, PROF_PASSED);
}
END_TEST

START_TEST(a_baseline_of_release_1_1_gets_the_device_time_of_its_units)
{
	const struct file saved = TEXT(
		"old.json",
		"{\"format\": \"prof-report\", \"format_version\": 1, \"tables\": {"
		"\"kernels\": [{\"kernel\": \"scale\", \"launches\": 2, \"host_ms\": 96}], "
		"\"units\": [{\"unit\": \"scale_1\", \"kernel\": \"scale\", \"launches\": 2, \"device_ms\": 20}]}}");
	const struct comparison comparison = compare_files(saved, SUMMARY, "");

	ck_assert_int_eq(comparison.verdict, PROF_FAILED);
	expect_diff_rows(comparison.diff, WHERE("table=kernels", "rule=time:+5%"),
			 ROW("metric=device_ms", "change_pct=10"));
	expect_diff_rows(comparison.diff, WHERE("metric=device_mean_ms"), ROW("base=10", "new=11"));
}
END_TEST

void add_tests(TCase *tests)
{
	add_test(a_cold_run_in_the_baseline_hides_no_doubling);
	add_test(over_the_limit_but_within_the_noise_is_undecided);
	add_loop(repeated_runs_are_quiet_on_noise_and_loud_on_a_regression, COUNT_OF(trials));
	add_loop(what_newly_never_ends_stops_the_gate, COUNT_OF(hangs));
	add_test(a_summary_writes_a_hang_as_zeros);
	add_test(a_kernels_time_is_that_of_its_units);
	add_test(overlapping_enqueues_are_said_to_wait);
	add_loop(the_wall_time_has_a_rule_of_its_own, COUNT_OF(wall_rules));
	add_test(a_run_that_stopped_early_does_not_pass_for_short);
	add_test(a_unit_that_ran_only_some_launches_is_checked_by_itself);
	add_test(a_unit_of_which_release_1_0_saved_a_part_is_not_trusted);
	add_test(a_baseline_of_release_1_1_gets_the_device_time_of_its_units);
}
