#include <math.h>

#include "diff/statistics.h"
#include "large.h"
#include "support.h"
#include "table/table.h"

static void free_diff(void *diff)
{
	prof_diff_free(diff);
}

static struct prof_diff *diff;

static enum prof_verdict compare(struct prof_profile *base, struct prof_profile *candidate,
				 const char *option, const char *value)
{
	diff = pool_defer(pool, free_diff, prof_diff_new());
	if (option)
		prof_diff_set_option(diff, option, value);
	return prof_diff_run(diff, base, candidate);
}

/* The rows of one table and metric; "" for the rows of things that came or went. */
static const char *comparisons(const char *table, const char *metric, const char *names)
{
	const struct prof_table *whole = prof_diff_get_table(diff);
	struct prof_table *view = table_empty_view(pool, whole);

	rows_each(row, whole)
		if (same_text(get_text(row, COL_TABLE), table) &&
		    same_text(or_empty(get_text(row, COL_METRIC)), metric))
			view_add(view, row);
	return cells_of(view, names);
}

static struct prof_profile *timings(const char *rows)
{
	return load(FILES(TEXT("profile.mon", rows)), "");
}

static struct prof_profile *counted(const char *clock, unsigned cycles, unsigned stall)
{
	return load_sketch(
		pool_printf(pool,
			    "%s\nkernel k\nglobal read 32 k.cl:1 stall=%u bytes=4000\nclock %u\n"
			    "launch 1000 101000\n",
			    clock, stall, cycles),
		"");
}

START_TEST(the_default_gate_is_five_percent_of_device_time)
{
	ck_assert_int_eq(
		compare(counted("fmax 100", 1000, 0), counted("fmax 100", 1050, 0), NULL, NULL),
		PROF_PASSED);
	ck_assert_int_eq(
		compare(counted("fmax 100", 1000, 0), counted("fmax 100", 1051, 0), NULL, NULL),
		PROF_FAILED);
	ck_assert_str_eq(
		comparisons("kernels", "device_ms", "base,new,change,change_pct,verdict,failed"),
		"0.01,0.01051,0.00051,5.1,worse,true");
	ck_assert_int_eq(
		compare(counted("fmax 100", 1000, 0), counted("fmax 90", 1000, 0), NULL, NULL),
		PROF_FAILED);
	ck_assert_str_eq(comparisons("kernels", "cycles", "verdict"), "same");
	expect_in(prof_diff_get_diagnostic(diff, 0)->cause, "the clock differs: 100 MHz -> 90 MHz");
}
END_TEST

START_TEST(different_time_bases_are_never_compared)
{
	ck_assert_int_eq(compare(counted("fmax 100", 1000, 0), counted("", 2000, 0), NULL, NULL),
			 PROF_PASSED);
	ck_assert_str_eq(comparisons("kernels", "host_ms", "verdict,rule"), "same,time:+5%");
	ck_assert_str_eq(comparisons("kernels", "bandwidth_mb_s", "verdict"), "");
	ck_assert_int_eq(compare(counted("fmax 100", 1000, 0), counted("", 1000, 0), "fail-on",
				 "kernels.bandwidth_mb_s:-5%"),
			 PROF_UNUSABLE);
}
END_TEST

START_TEST(amounts_are_per_launch_unless_asked)
{
	const char *once = "0,1,k,100,200,0\n", *twice = "0,1,k,100,200,0\n0,1,k,300,400,0\n";

	ck_assert_int_eq(compare(timings(once), timings(twice), NULL, NULL), PROF_PASSED);
	ck_assert_str_eq(comparisons("kernels", "host_ms", "verdict,new_each,new_total"),
			 "same,0.0001,0.0002");
	expect_in(prof_diff_get_diagnostic(diff, 0)->cause, "launch counts differ: 1 -> 2");
	ck_assert_int_eq(compare(timings(once), timings(twice), "per", "run"), PROF_FAILED);
}
END_TEST

static const struct {
	const char *rule;
	enum prof_verdict verdict;
} rules[] = {
	{ "lines.stall_pct:+9", PROF_FAILED },
	{ "lines.stall_pct:+10", PROF_PASSED },
	{ "lines.stall_pct:+99%", PROF_FAILED },
	{ "lines.stall_pct:+100%", PROF_PASSED },
	{ "lines.stall_pct:-0", PROF_PASSED },
	{ "kernels.bandwidth_mb_s:-199", PROF_FAILED },
	{ "kernels.bandwidth_mb_s:-50%", PROF_PASSED },
	{ "kernels.idle_pct:+1", PROF_UNUSABLE },
	{ "ranges.host_ms:+1", PROF_UNUSABLE },
	{ "kernels.kernel:+1", PROF_UNUSABLE },
	{ "kernels.cycles:5", PROF_UNUSABLE },
	{ "counters.value:+1", PROF_UNUSABLE },
};

START_TEST(a_rule_replaces_the_time_rule)
{
	ck_assert_int_eq(compare(counted("fmax 100", 1000, 100), counted("fmax 100", 2000, 400),
				 "fail-on", rules[_i].rule),
			 rules[_i].verdict);
}
END_TEST

START_TEST(the_gate_is_never_green_on_missing_data)
{
	const char *both = "0,1,a,100,200,0\n0,1,b,300,400,0\n";

	ck_assert_int_eq(compare(timings("0,1,a,100,200,0\n"), timings(both), NULL, NULL),
			 PROF_PASSED);
	ck_assert_int_eq(compare(timings(both), timings("0,1,a,100,200,0\n"), "fail-on",
				 "kernels.host_ms:+50%"),
			 PROF_FAILED);
	ck_assert_str_eq(comparisons("kernels", "", "kernel,verdict,failed"), "b,removed,true");
	ck_assert_int_eq(
		compare(timings(both),
			load(FILES(TEXT("a.mon", both), TEXT("b.mon", "0,1,a,100,200,0\n")), ""),
			NULL, NULL),
		PROF_FAILED);
	ck_assert_int_eq(compare(timings(both), timings("0,1,c,100,200,0\n"), NULL, NULL),
			 PROF_UNUSABLE);
	ck_assert_int_eq(
		compare(timings(both), timings("0,1,a,100,200,0\n0,1,b,300,400,0"), NULL, NULL),
		PROF_UNUSABLE);
	ck_assert_int_eq(compare(timings(both),
				 timings("0,1,a,100,200,0\n0,1,b,300,400,0\n0,1,a,5"), NULL, NULL),
			 PROF_UNUSABLE);
	ck_assert_int_eq(
		compare(timings(both), timings("0,1,a,100,200,0\n0,1,b,300,0,0\n"), NULL, NULL),
		PROF_UNUSABLE);
	ck_assert_int_eq(compare(timings(both), timings(""), NULL, NULL), PROF_UNUSABLE);
	ck_assert_int_eq(compare(counted("fmax 100", 1000, 0),
				 load_rows("fmax 100\nkernel k\nclock 0\n", "0,1,k,1,2,1,0\n", ""),
				 NULL, NULL),
			 PROF_UNUSABLE);
	ck_assert_ptr_null(prof_diff_get_table(diff));
}
END_TEST

/* Each word is a line: r or w for what it does, then its text, then its stall. A dot is any other
 * line. */
static struct prof_profile *lines(const char *file, bool with_source, const char *words)
{
	struct text source = { .pool = pool }, accesses = { .pool = pool };
	unsigned line = 0;

	for (struct span rest = span_of(words); rest.size;) {
		const struct span word = span_cut(&rest, ' ');

		line++;
		text_printf(&source, "%c|", word.size > 1 ? word.at[1] : '.');
		if (word.size > 1)
			text_printf(&accesses, "global %s 32 %s:%u stall=%c\n",
				    word.at[0] == 'r' ? "read" : "write", file, line, word.at[2]);
	}
	return load_sketch(pool_printf(pool, "source %s %s\nkernel k\n%sclock 100\n",
				       with_source ? file : "other.h", source.at, accesses.at),
			   "");
}

static const struct {
	const char *base, *candidate;
	bool with_source;
	const char *pairs, *loose;
} edits[] = {
	{ "rA1 rB2 wC3", ". . rA1 . rB2 wC3", true, "1,1|2,2|3,3", "" },
	{ "rA1 rB2", "rB2 rA1", true, "2,2|1,1", "" },
	{ "rA1 rB2 rC3", "rA1 rX2 rC3", true, "1,1|2,2|3,3", "" },
	{ "rA1 rB2", "rN9 rA1 rB2", true, "1,1|2,2", "added" },
	{ "rA1 rB2 rC3", "rA1 wX2 rC3", true, "1,1|3,3", "added|removed" },
	{ "rA1 rB2 rC3", "rA1 rX8 rY9 rC3", true, "1,1|3,3", "added|added|removed" },
	{ "wP5 rA1 wQ6", "rA9 wP5 rA1 wQ6", true, "5,5|1,1|6,6", "added" },
	{ "rA1 rB2 wC3", ". . rA1 rB2 . wC3", false, "1,1|2,2|3,3", "" },
	{ "rA1 rB2 rC3", ". rA1 rB2 rC3 . rD9", false, "1,1|2,2|3,3", "added" },
	{ "rA1 . rB2 . . rC3", "rN9 . . . rA1 . rB2 . . rC3", false, "1,1|2,2|3,3", "added" },
};

START_TEST(lines_are_paired_across_edits_and_renames)
{
	compare(lines("/old/a.cl", edits[_i].with_source, edits[_i].base),
		lines("/new/b.cl", edits[_i].with_source, edits[_i].candidate), NULL, NULL);
	ck_assert_str_eq(comparisons("lines", "stall_pct", "base,new"), edits[_i].pairs);
	ck_assert_str_eq(comparisons("lines", "", "verdict"), edits[_i].loose);
}
END_TEST

/* Two samples with no ties, in which exactly u pairs are the wrong way round. */
static double p_for(size_t m, size_t n, size_t u)
{
	struct sample_set a = { pool_array(pool, double, m), m },
			  b = { pool_array(pool, double, n), n };

	for (size_t i = 0; i < n; i++)
		b.values[i] = (double)i + 1;
	for (size_t i = 0; i < m; u -= MIN(u, n), i++)
		a.values[i] = (double)MIN(u, n) + (double)(i + 1) / 1000;
	return mann_whitney_p(pool, a, b);
}

/* The standard table of the greatest U that is significant at 0.05, two-sided. */
static const size_t critical_u[][3] = {
	{ 4, 4, 0 },  { 4, 5, 1 },  { 5, 5, 2 },    { 6, 6, 5 },    { 7, 7, 8 },     { 8, 8, 13 },
	{ 5, 10, 8 }, { 9, 9, 17 }, { 10, 10, 23 }, { 15, 15, 64 }, { 20, 20, 127 },
};

START_TEST(p_values_agree_with_the_table_of_critical_values)
{
	const size_t *row = critical_u[_i];

	ck_assert_double_lt(p_for(row[0], row[1], row[2]), 0.05);
	ck_assert_double_gt(p_for(row[0], row[1], row[2] + 1), 0.05);
}
END_TEST

START_TEST(large_samples_are_close_to_the_table)
{
	ck_assert_double_eq_tol(p_for(30, 30, 317), 0.05, 0.002);
}
END_TEST

START_TEST(small_samples_are_exact_even_with_ties)
{
	ck_assert_double_eq_tol(p_for(4, 4, 0), 2.0 / 70, 1e-12);
	ck_assert_double_eq_tol(p_for(5, 5, 4), 2 * 12.0 / 252, 1e-12);
	/* Of the 70 ways to pick four from 1 1 1 2 2 2 2 2, five take all three 1s. */
	ck_assert_double_eq_tol(mann_whitney_p(pool,
					       (struct sample_set){ (double[]){ 1, 1, 1, 2 }, 4 },
					       (struct sample_set){ (double[]){ 2, 2, 2, 2 }, 4 }),
				10.0 / 70, 1e-12);
}
END_TEST

/* Runs whose time is spread evenly over 10 % either way. */
static struct prof_profile *noisy_runs(size_t count, double factor, uint64_t *random)
{
	struct file *files = pool_array(pool, struct file, count + 1);

	for (size_t i = 0; i < count; i++)
		files[i] =
			TEXT("profile.mon",
			     pool_printf(pool, "0,1,k,0,%.0f,0\n",
					 factor * (double)(900000 + next_random(random) % 200000)));
	return load(files, "");
}

static unsigned failures_in_200(size_t runs, double factor)
{
	struct pool *outer = pool;
	uint64_t random = 2024;
	unsigned failures = 0;

	for (unsigned trial = 0; trial < 200; trial++) {
		pool = pool_child(outer);

		struct prof_profile *base = noisy_runs(runs, 1, &random);

		failures +=
			compare(base, noisy_runs(runs, factor, &random), NULL, NULL) == PROF_FAILED;
		pool_free(pool);
	}
	pool = outer;
	return failures;
}

START_TEST(repeated_runs_are_quiet_on_noise_and_loud_on_a_regression)
{
	/* With this seed 63 and 0 fail. In theory five runs a side keep it under 2.5 %. */
	ck_assert_uint_ge(failures_in_200(1, 1), 30);
	ck_assert_uint_le(failures_in_200(5, 1), 5);
	ck_assert_uint_eq(failures_in_200(5, 1.25), 200);
}
END_TEST

void add_tests(TCase *tests)
{
	add_test(the_default_gate_is_five_percent_of_device_time);
	add_test(different_time_bases_are_never_compared);
	add_test(amounts_are_per_launch_unless_asked);
	add_loop(a_rule_replaces_the_time_rule, COUNT_OF(rules));
	add_test(the_gate_is_never_green_on_missing_data);
	add_loop(lines_are_paired_across_edits_and_renames, COUNT_OF(edits));
	add_loop(p_values_agree_with_the_table_of_critical_values, COUNT_OF(critical_u));
	add_test(large_samples_are_close_to_the_table);
	add_test(small_samples_are_exact_even_with_ties);
	add_test(repeated_runs_are_quiet_on_noise_and_loud_on_a_regression);
}
