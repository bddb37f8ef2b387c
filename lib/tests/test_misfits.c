/* Files that can be read together, though they do not belong together; and rows of what failed. */
#include "xrt_example.h"

#define KERNEL                                                                                     \
	"kernel k\nglobal read 32 k.cl:2 valid=500\nglobal read 32 k.cl:3 valid=500\nglobal write 32 k.cl:4 valid=500\nclock 1000\n"
#define NO_DISK "disk-sources=no"

/* The kernel has accesses on lines 2, 3 and 4. */
static const struct {
	const char *lines;
	bool fits;
} sources[] = {
	{ "{|a;|b;|c;|}", true },      { "puts(\"/*\");|/* x */ a;|b; // y|*p = '\"';|}", true },
	{ "{|a;||c;|}", true },        { "{|// a||c;|}", false },
	{ "/*|a;|b;|*/ c;|}", false }, { "{|a;", false },
};

START_TEST(source_with_no_code_where_the_accesses_are_is_another_builds)
{
	struct prof_profile *profile =
		load_sketch(pool_printf(pool, "source k.cl %s\n" KERNEL, sources[_i].lines), "");

	if (sources[_i].fits) {
		expect_quiet(profile);
		return;
	}
	expect_warning(profile, "other-source");
	expect_rows(profile, "lines", ROW("occupancy_pct=50", EMPTY("source")),
		    ROW(EMPTY("source")), ROW(EMPTY("source")));
}
END_TEST

START_TEST(runs_of_different_builds_draw_a_warning)
{
	const char *other = "kernel k\nglobal read 32 k.cl:2 valid=500\nclock 1000\n";
	struct prof_profile *mixed =
		load(FILES(run_of("a.mon", KERNEL), run_of("b.mon", other)), "");

	expect_warning(mixed, "different-builds b.mon");
	ck_assert_int_eq(compare(mixed, mixed, "").verdict, PROF_UNDECIDED);
	expect_warning(load(FILES(build_of("a.aocx", KERNEL), build_of("b.aocx", other),
				  run_of("a.mon", KERNEL), run_of("b.mon", other)),
			    NO_DISK),
		       "different-builds b.mon");
	expect_quiet(load(FILES(run_of("a.mon", KERNEL), run_of("b.mon", KERNEL)), ""));
}
END_TEST

START_TEST(what_starts_at_0_has_failed)
{
	const char *good = "0,1,k,5000000000,5010000000,0\n";
	const char *rows =
		"0,1,.mem_transfer_write,0,4000000000\n0,1,k,5000000000,5010000000,0\n0,1,k,0,5020000000,0\n";
	struct prof_profile *profile = load_timings(rows, "keep-launches=yes");

	expect_warning(profile, "failed-operation profile.mon:1: 2 launches or operations");
	expect_rows(profile, "launches", ROW("start_ms=0", "host_ms=10"));
	expect_no_rows(profile, "transfers");
	ck_assert_int_eq(compare(load_timings(good, ""), profile, "").verdict, PROF_UNDECIDED);
}
END_TEST

START_TEST(times_that_were_shifted_to_0_have_not)
{
	expect_rows(load_timings("0,1,k,0,2000000,0\n", ""), "kernels", ROW("host_ms=2"));
}
END_TEST

START_TEST(inputs_says_what_became_of_each_file)
{
	const struct file *files =
		FILES(build_of("app.aocx", KERNEL), build_of("other.aocx", "kernel j\nclock 1\n"),
		      run_of("a.mon", KERNEL), TEXT("b.mon", "0,1,k,1,2,4,0,0,0,1\n0,1,k,3"));

	expect_rows(
		load(files, ""), "inputs", ROW("file=app.aocx", EMPTY("run"), "status=read"),
		ROW("file=other.aocx", "status=not_read", "reason=no run was read with this build"),
		ROW("file=a.mon", "kind=Intel profile.mon", "run=1", "status=read",
		    EMPTY("reason")),
		ROW("file=b.mon", "run=2", "status=damaged"));
	expect_rows(load(FILES(OPENCL_TRACE, LOP_TRACE), ""), "inputs", ROW("run=1", "status=read"),
		    ROW("run=1", "status=superseded"));
	expect_rows(load(FILES(sample_file("format-1.json")), ""), "inputs",
		    ROW("file=format-1.json", "kind=saved report"));
}
END_TEST

void add_tests(TCase *tests)
{
	add_loop(source_with_no_code_where_the_accesses_are_is_another_builds, COUNT_OF(sources));
	add_test(runs_of_different_builds_draw_a_warning);
	add_test(what_starts_at_0_has_failed);
	add_test(times_that_were_shifted_to_0_have_not);
	add_test(inputs_says_what_became_of_each_file);
}
