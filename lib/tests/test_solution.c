/* The side files of an HLS solution. Each test changes a copy of the synthetic hls-solution. */
#include <ftw.h>
#include <math.h>
#include <stdio.h>
#include <unistd.h>

#include "api/handle.h"
#include "base/bounds.h"
#include "readers/vitis/side/side_files.h"
#include "support.h"

#define SOLUTION SAMPLES "/hls-solution"
#define XML "syn/report/csynth.xml"
#define TEXT_REPORT "syn/report/blur_csynth.rpt"
#define COSIM "sim/report/blur_cosim.rpt"
#define EXPORT "impl/report/verilog/export_impl.xml"
#define OLD_EXPORT "impl/report/verilog/blur_export.xml"
#define SUMMARY "impl/verilog/report/blur_timing_routed.rpt"
#define LOG "hls-solution.log"

static void write_file(const char *path, struct span bytes)
{
	for (const char *slash = strchr(path, '/'); slash; slash = strchr(slash + 1, '/'))
		mkdir(span_copy(pool, span_between(path, slash)), 0700);

	FILE *file = fopen(path, "w");

	ck_assert(file && fwrite(bytes.at, 1, bytes.size, file) == bytes.size && !fclose(file));
}

static const char *text_of(const char *path)
{
	return span_copy(pool, read_whole_file(path));
}

static void edit(const char *path, const char *from, const char *to)
{
	write_file(path, span_of(replaced(text_of(path), from, to)));
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *place)
{
	(void)status, (void)type, (void)place;
	return remove(path);
}

static void remove_folder(void *path)
{
	nftw(path, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
}

static void enter_copy(void)
{
	static const char *const files[] = { XML, TEXT_REPORT, COSIM, EXPORT, SUMMARY, LOG };
	char *folder = mkdtemp(pool_printf(pool, "%s/prof-report-XXXXXX", P_tmpdir));

	ck_assert(folder && !chdir(folder));
	pool_defer(pool, remove_folder, folder);
	array_each(file, files)
		write_file(*file, read_whole_file(path_in(pool, SOLUTION, *file)));
}

static struct prof_profile *load_path(const char *path)
{
	return load(FILES(ON_DISK(path)), "disk-sources=no");
}

static enum prof_verdict verdict_on_copy(void)
{
	return compare(load_path(SOLUTION), load_path("."), "").verdict;
}

static const struct compiled_kernel *kernel_of(const struct prof_profile *profile)
{
	return profile->model.compiled->kernels.items[0];
}

static const char *files_of(struct prof_profile *profile)
{
	return table_text(profile, "inputs", COLUMN_NAMES("file", "status", "reason"));
}

/* ---- Finding them ---- */

static const char *const spellings[] = { ".", "syn/report", XML, "syn/report/../report/./" };

START_TEST(any_name_of_the_report_gives_the_whole_solution)
{
	enter_copy();

	struct prof_profile *profile = load_path(spellings[_i]);

	expect_quiet(profile);
	expect_rows(profile, "timing",
		    ROW("simulation=pass", "simulated_cycles=640", "achieved_ns=8.25"));
	expect_rows(profile, "area", ROW("kernel=blur", "basis=estimated", "used=3000"),
		    ROW("kernel=blur", "basis=fitted", "resource=lut", "used=1200"));
	expect_in(files_of(profile), "blur_cosim.rpt");
	expect_in(files_of(profile), LOG);
}
END_TEST

START_TEST(a_kept_copy_of_the_report_has_no_side_files)
{
	enter_copy();
	write_file("syn/report/before.xml", read_whole_file(XML));
	expect_rows(load_path("syn/report/before.xml"), "timing",
		    ROW(EMPTY("simulation"), EMPTY("achieved_ns")));
}
END_TEST

static const char *const side_files[] = { COSIM, EXPORT, SUMMARY, LOG };

START_TEST(a_side_file_by_itself_points_to_its_solution)
{
	const char *path = path_in(pool, SOLUTION, side_files[_i]);

	expect_error(load_path(path), "side-file");
	expect_error(load(FILES(ON_DISK(path)), "compiler-report=yes"), "side-file");
}
END_TEST

START_TEST(a_file_from_windows_reads_the_same)
{
	enter_copy();
	array_each(file, side_files)
		write_file(*file, span_of(pool_printf(pool, "\xEF\xBB\xBF%s",
						      replaced(text_of(*file), "\n", " \r\n"))));

	struct prof_profile *profile = load_path(".");

	expect_quiet(profile);
	expect_rows(profile, "timing", ROW("simulated_cycles=640", "achieved_ns=8.25"));
	ck_assert_uint_eq(kernel_of(profile)->loops.items[1].culprits.count, 2);
}
END_TEST

/* ---- Leftovers ---- */

static const struct {
	const char *text;
	double seconds; /* after 14:00:00 on 2 March 2026 */
} dates[] = {
	{ "Mon Mar  2 14:00:01 2026", 1 },
	{ "Mon Mar 02 14:00:02 +0800 2026.", 2 },
	{ "Mon Mar  2 14:00:03     2026.", 3 },
	{ "Mon 02 Mar 2026 02:00:04 PM -03.", 4 },
	{ "Mon Mar  2 12:00:00 AM EST 2026.", -14 * 3600 },
	{ "2026年 03月 02日 星期一 14:00:05 CST.", 5 },
	{ "2026-03-02 14:00:06", 6 },
	{ "Mar 02 Abr 2026 14:00:00", NAN },
	{ "02/03/2026 14:00:00", NAN },
	{ "", NAN },
};

START_TEST(a_date_is_read_only_if_it_is_certain)
{
	const double seconds = heading_date(span_of(dates[_i].text)) - 1772460000;

	ck_assert(isnan(dates[_i].seconds) ? isnan(seconds) : seconds == dates[_i].seconds);
}
END_TEST

START_TEST(steps_from_before_the_synthesis_are_left_out)
{
	enter_copy();
	edit(TEXT_REPORT, "14:00:00", "14:10:00");
	expect_rows(load_path("."), "timing", ROW(EMPTY("simulation"), "achieved_ns=8.25"));
	edit(TEXT_REPORT, "14:10:00", "15:00:00");

	struct prof_profile *profile = load_path(".");

	expect_quiet(profile);
	expect_note(profile, "is left out: it is dated before the synthesis");
	expect_rows(profile, "timing", ROW(EMPTY("simulated_cycles"), EMPTY("achieved_ns")));
	expect_rows(profile, "area", ROW("basis=estimated"));
	expect_in(files_of(profile), "stale");
}
END_TEST

static const struct {
	const char *from, *to, *reason;
} other_exports[] = {
	{ "\"blur\"", "\"sharpen\"", "another top function" },
	{ "xc7z020", "xc7z010", "another part" },
	{ ">impl<", ">synth<", "before routing" },
};

START_TEST(an_export_of_something_else_is_not_taken)
{
	enter_copy();
	remove(SUMMARY);
	edit(EXPORT, other_exports[_i].from, other_exports[_i].to);

	struct prof_profile *profile = load_path(".");

	expect_rows(profile, "timing", ROW(EMPTY("achieved_ns")));
	expect_rows(profile, "area", ROW("basis=estimated"));
	expect_in(files_of(profile), other_exports[_i].reason);
}
END_TEST

static void write_old_export(const char *path, unsigned slices, const char *target)
{
	write_file(
		path,
		span_of(pool_printf(
			pool,
			"<profile><AreaReport><Resources><SLICE>%u</SLICE></Resources></AreaReport>"
			"<TimingReport><TargetClockPeriod>%s</TargetClockPeriod>"
			"<AchievedClockPeriod>7</AchievedClockPeriod></TimingReport></profile>",
			slices, target)));
}

START_TEST(an_old_export_is_judged_by_what_it_has_and_what_lies_beside_it)
{
	enter_copy();
	remove(EXPORT);
	write_old_export(OLD_EXPORT, 400, "10");
	expect_rows(load_path("."), "timing", ROW("achieved_ns=7"));
	edit(SUMMARY, "14:30:00", "13:30:00");
	expect_rows(load_path("."), "timing", ROW(EMPTY("achieved_ns")));
	remove(SUMMARY);
	expect_rows(load_path("."), "timing", ROW("achieved_ns=7"));
	write_old_export(OLD_EXPORT, 0, "10");
	expect_rows(load_path("."), "timing", ROW(EMPTY("achieved_ns")));
	write_old_export(OLD_EXPORT, 400, "8");
	expect_note(load_path("."), "another clock");
}
END_TEST

START_TEST(of_two_languages_the_later_routing_counts)
{
	enter_copy();
	write_file("impl/report/vhdl/export_impl.xml",
		   span_of(replaced(replaced(text_of(EXPORT), "14:31", "14:50"), "8.250", "6")));
	expect_rows(load_path("."), "timing", ROW("achieved_ns=6"));
	edit(EXPORT, "14:31", "14:59");
	expect_rows(load_path("."), "timing", ROW("achieved_ns=8.25"));
}
END_TEST

/* ---- Verdicts ---- */

static const struct {
	const char *file, *from, *to;
	enum prof_verdict verdict;
} changes[] = {
	{ COSIM, "  640|", "  650|", PROF_PASSED },
	{ COSIM, "  640|", "  700|", PROF_FAILED },
	{ COSIM, "Pass", "Fail", PROF_FAILED },
	{ COSIM, "VHDL|        NA", "VHDL|      Fail", PROF_FAILED },
	{ COSIM, "Pass", "Fai1", PROF_UNDECIDED },
	{ COSIM, "  640|", "  6A0|", PROF_UNDECIDED },
	{ COSIM, "Verilog", "Veri", PROF_UNDECIDED },
	{ EXPORT, "8.250", "10.250", PROF_FAILED },
	{ EXPORT, "8.250", "fast", PROF_UNDECIDED },
	{ SUMMARY, " 0.125", "-0.125", PROF_UNDECIDED },
	{ SUMMARY, " 4.500", "-4.500", PROF_UNDECIDED },
};

START_TEST(the_gate_hears_of_each_step)
{
	enter_copy();
	edit(changes[_i].file, changes[_i].from, changes[_i].to);
	ck_assert_int_eq(verdict_on_copy(), changes[_i].verdict);
}
END_TEST

static const struct {
	const char *file, *from, *to;
} failures[] = {
	{ COSIM, "Pass", "Fail" },
	{ EXPORT, "8.250", "10.250" },
	{ SUMMARY, " 1.750", "-0.250" },
};

START_TEST(a_failure_that_is_cut_anywhere_never_passes)
{
	const char *path = failures[_i].file;

	enter_copy();
	remove(same_text(path, SUMMARY) ? EXPORT : SUMMARY);
	edit(path, failures[_i].from, failures[_i].to);
	ck_assert_int_eq(verdict_on_copy(), PROF_FAILED);

	const struct span whole = read_whole_file(path);

	for (size_t size = 0; size < whole.size; size += THINNING) {
		write_file(path, (struct span){ whole.at, size });
		ck_assert_msg(verdict_on_copy() != PROF_PASSED, "passes with %zu bytes", size);
	}
}
END_TEST

/* ---- The log ---- */

START_TEST(the_last_synthesis_explains_each_loop)
{
	struct prof_profile *profile = load_path(SOLUTION);
	const struct compiled_kernel *kernel = kernel_of(profile);
	const struct loop *loops = kernel->loops.items;

	expect_rows(profile, "loops", ROW("cause=Limited memory ports on array 'In'"),
		    ROW("cause=Carried dependence on array 'sums'"), ROW(EMPTY("cause")));
	ck_assert(loops[0].culprits.count == 1 && loops[0].culprits.items[0].line == 13);
	ck_assert(loops[1].culprits.count == 2 && loops[1].culprits.items[1].line == 21);
	ck_assert(!loops[0].is_ii_asked_for && !loops[1].is_ii_asked_for);
	ck_assert(loops[2].is_ii_asked_for);
	ck_assert_str_eq(kernel->timing.critical_module, "weigh");
	ck_assert_uint_eq(kernel->timing.critical_line.line, 5);
}
END_TEST

static void append_to_log(const char *lines)
{
	write_file(LOG, span_of(pool_printf(pool, "%s%s", text_of(LOG), lines)));
}

START_TEST(a_synthesis_that_was_stopped_does_not_count)
{
	enter_copy();
	append_to_log("INFO: [HLS 200-42] -- Implementing module 'weigh'\n");
	ck_assert(kernel_of(load_path("."))->loops.items[2].is_ii_asked_for);
}
END_TEST

START_TEST(a_log_that_ends_with_another_synthesis_explains_nothing)
{
	enter_copy();
	append_to_log(
		"INFO: [HLS 200-10] -- Scheduling module 'blur'\n"
		"INFO: [SCHED 204-61] Pipelining loop 'taps'.\n"
		"INFO: [SCHED 204-61] Pipelining result: Target II: 1, Final II: 5, Depth: 9.\n");

	struct prof_profile *profile = load_path(".");

	expect_note(profile, "other-synthesis");
	expect_rows(profile, "loops", ROW(EMPTY("cause")), ROW(EMPTY("cause")),
		    ROW(EMPTY("cause")));
}
END_TEST

START_TEST(a_log_past_the_limit_costs_only_the_causes)
{
	struct text log = { .pool = pool };

	enter_copy();
	for (int i = 0; i <= MAX_LOOPS; i++)
		text_printf(&log, "INFO: [HLS 200-42] -- Implementing module 'm%d'\n", i);
	write_file(LOG, text_span(&log));
	expect_note(load_path("."), "exceeds the limit");
	ck_assert_int_eq(verdict_on_copy(), PROF_PASSED);
}
END_TEST

void add_tests(TCase *tests)
{
	add_loop(any_name_of_the_report_gives_the_whole_solution, COUNT_OF(spellings));
	add_test(a_kept_copy_of_the_report_has_no_side_files);
	add_loop(a_side_file_by_itself_points_to_its_solution, COUNT_OF(side_files));
	add_test(a_file_from_windows_reads_the_same);
	add_loop(a_date_is_read_only_if_it_is_certain, COUNT_OF(dates));
	add_test(steps_from_before_the_synthesis_are_left_out);
	add_loop(an_export_of_something_else_is_not_taken, COUNT_OF(other_exports));
	add_test(an_old_export_is_judged_by_what_it_has_and_what_lies_beside_it);
	add_test(of_two_languages_the_later_routing_counts);
	add_loop(the_gate_hears_of_each_step, COUNT_OF(changes));
	add_loop(a_failure_that_is_cut_anywhere_never_passes, COUNT_OF(failures));
	add_test(the_last_synthesis_explains_each_loop);
	add_test(a_synthesis_that_was_stopped_does_not_count);
	add_test(a_log_that_ends_with_another_synthesis_explains_nothing);
	add_test(a_log_past_the_limit_costs_only_the_causes);
}
