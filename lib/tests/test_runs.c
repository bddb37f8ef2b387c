/* How the rows of profile.mon become a run: filters, several files and builds, and the window. */
#include "base/bounds.h"
#include "mon_example.h"

/* Add is launched three times, on two devices. */
#define THREE_LAUNCHES                                                                             \
	"0,1,_ZTS3Add,100,200,0\n"                                                                 \
	"1,1,_ZTS3Add,100,400,0\n"                                                                 \
	"0,2,mul,150,250,0\n"                                                                      \
	"0,1,_ZTS3Add,500,1500,0\n"                                                                \
	"1,0,.reprogram,1,2\n"

START_TEST(filters_choose_rows)
{
	expect_rows(load_timings(THREE_LAUNCHES, ""), "kernels",
		    ROW("kernel=Add", "launches=3", "host_ms=0.0014", EMPTY("cycles")),
		    ROW("kernel=mul", "launches=1", "host_ms=0.0001", EMPTY("cycles")));
	expect_rows(load_timings(THREE_LAUNCHES, "kernel=A*"), "kernels", ROW("kernel=Add"));
	expect_rows(load_timings(THREE_LAUNCHES, "device=1"), "kernels",
		    ROW("kernel=Add", "host_ms=0.0003"));
	expect_no_rows(load_timings(THREE_LAUNCHES, "device=0"), "transfers");
	expect_rows(load_timings(THREE_LAUNCHES, "launch=2-"), "kernels",
		    ROW("kernel=Add", "host_ms=0.0013"));
	expect_rows(load_timings(THREE_LAUNCHES, "launch=1-2"), "kernels", ROW("host_ms=0.0004"),
		    ROW("host_ms=0.0001"));
	expect_error(load_timings(THREE_LAUNCHES, "kernel=div"), "nothing-selected");
	expect_error(load_timings(THREE_LAUNCHES, "launch=0"), "usage");
	expect_note(load_timings(THREE_LAUNCHES, ""), "timings-only");
}
END_TEST

START_TEST(several_files_add_up)
{
	const struct file *twice =
		FILES(build_of("app.aocx", DESIGN), TEXT("a.mon", CLEAN), TEXT("b.mon", CLEAN));
	const struct file *beyond_64_bits =
		FILES(TEXT("a.mon", "0,1,k,1,2,1,18446744073709551615\n"),
		      TEXT("b.mon", "0,1,k,1,2,1,1\n"));

	expect_rows(load(twice, ""), "kernels",
		    ROW("kernel=k", "launches=4", "host_ms=0.01", "cycles=2000", "occupancy_pct=6",
			"stall_pct=0.6"));
	expect_error(load(beyond_64_bits, ""), "overflow");
}
END_TEST

START_TEST(passes_in_files_of_their_own_are_one_run)
{
	struct prof_profile *profile = load(
		FILES(build_of("app.aocx", "kernel k\nlocal read 8 k.cl:1 shared=0\nclock 0\n"),
		      TEXT("0.mon", "0,1,.reprogram,1,5\n0,1,k,10,20,0,2,50,100\n"),
		      TEXT("1.mon", "0,1,.reprogram,31,35\n0,1,k,40,50,1,2,50,200\n")),
		"");

	expect_rows(profile, "kernels", ROW("launches=1", "occupancy_pct=50", "stall_pct=25"));
	expect_rows(profile, "transfers", ROW("count=1", "host_ms=0.000004"));
}
END_TEST

START_TEST(one_run_may_load_several_builds)
{
	const struct file first = build_of("a.aocx", DESIGN);
	const struct file second = build_of("b.aocx", "kernel k\nclock 0\n");
	const struct file other_counters = build_of("c.aocx", replaced(DESIGN, "stall", "idle"));
	const struct file other_source = build_of("c.aocx", replaced(DESIGN, "k.cl x", "k.cl y"));
	const struct file copy = build_of("copy.aocx", DESIGN);
	const struct file rows_of_first = TEXT("profile.mon", CLEAN);
	const struct file rows_of_both = TEXT("profile.mon", CLEAN "0,2,k,8000,9000,1,55\n");

	expect_rows(load(FILES(first, second, rows_of_both), ""), "kernels",
		    ROW("kernel=k (a.aocx)", "cycles=1000"), ROW("kernel=k (b.aocx)", "cycles=55"));
	expect_rows(load(FILES(rows_of_both), ""), "kernels", ROW("kernel=k", "launches=3"));
	expect_no_rows(load(FILES(rows_of_both), ""), "counters");
	expect_error(load(FILES(first, other_counters, rows_of_first), ""), "ambiguous-build");
	expect_error(load(FILES(first, other_source, rows_of_first), ""), "ambiguous-build");
	expect_clean_totals(load(FILES(first, copy, rows_of_first), ""));
}
END_TEST

START_TEST(autorun_kernels_share_one_row)
{
	const char *design =
		"kernel a autorun\nchannel read 8 k.cl:1 stall=0\nclock 0\nkernel b autorun\nclock 0\n";
	struct prof_profile *profile = load_rows(
		design, "0,0,Intel_Internal_Collect_Autorun_Profiling,10,20,3,25,100,200\n", "");

	expect_rows(profile, "kernels", ROW("kernel=a", "cycles=100", "stall_pct=25"),
		    ROW("kernel=b", "cycles=200", EMPTY("stall_pct")));
	expect_note(profile, "autorun kernels is inferred");
	expect_error(load_rows(design,
			       "0,0,Intel_Internal_Collect_Autorun_Profiling,10,20,2,25,100\n", ""),
		     "has 2 counters here, and 3");
}
END_TEST

static const struct {
	const char *rows;
	const char *warning;
} odd_runs[] = {
	{ .rows = "0,1,k,1,2,3,0,0,0\n", .warning = "all-zero" },
	{ .rows = "0,1,k,1,2,3,5,11,10\n", .warning = "k has more stall than cycles at k.cl:1" },
	{ .rows = "0,1,k,1,0,3,5,1,10\n", .warning = "unfinished" },
	{ .rows = "0,1,.reprogram,1,2\n", .warning = "no-kernels" },
	{ .rows = CLEAN "0,1,k,8000,9000,3,0,0,0\n",
	  .warning = "the clock counter is zero for a whole launch" },
	{ .rows = CLEAN "0,1,.reprogram,1,0\n", .warning = "a reprogram never finished" },
};

START_TEST(an_odd_run_is_diagnosed)
{
	expect_warning(load_rows(DESIGN, odd_runs[_i].rows, ""), odd_runs[_i].warning);
}
END_TEST

START_TEST(a_kernel_with_no_row_is_named)
{
	expect_warning(load_rows(DESIGN "kernel idle\nclock 0\n", CLEAN, ""),
		       "never-ran app.aocx:0: idle never ran");
	expect_quiet(load_rows(DESIGN "kernel idle\nclock 0\n", CLEAN, "kernel=k"));
}
END_TEST

/* Launches of 5 ns, one every 10 ns, between two other texts. */
static const char *many_launches(const char *before, size_t count, const char *after)
{
	struct text rows = { .pool = pool };

	text_printf(&rows, "%s", before);
	for (size_t i = 0; i < count; i++)
		text_printf(&rows, "0,1,short,%zu,%zu,0\n", 1000 + 10 * i, 1005 + 10 * i);
	text_printf(&rows, "%s", after);
	return rows.at;
}

START_TEST(a_long_launch_outlives_the_window)
{
	struct prof_profile *profile =
		load_timings(many_launches("0,2,long,1,0,0\n", 3 * (size_t)LAUNCH_WINDOW,
					   "0,2,long,1,9000001,0\n"),
			     "");

	expect_rows(profile, "kernels", ROW("kernel=long", "launches=1", "host_ms=9"),
		    ROW("kernel=short", "launches=196608", "host_ms=0.98304"));
	expect_quiet(profile);
}
END_TEST

START_TEST(a_row_beyond_the_window_is_warned_of)
{
	/* A second row of the very first launch. */
	const char *late = "0,1,short,1000,1007,0\n";

	expect_rows(load_timings(many_launches("", LAUNCH_WINDOW, late), ""), "kernels",
		    ROW("launches=65536", "max_ms=0.000007"));
	expect_warning(load_timings(many_launches("", LAUNCH_WINDOW + 1, late), ""),
		       "scattered-rows");
}
END_TEST

void add_tests(TCase *tests)
{
	add_test(filters_choose_rows);
	add_test(several_files_add_up);
	add_test(passes_in_files_of_their_own_are_one_run);
	add_test(one_run_may_load_several_builds);
	add_test(autorun_kernels_share_one_row);
	add_loop(an_odd_run_is_diagnosed, COUNT_OF(odd_runs));
	add_test(a_kernel_with_no_row_is_named);
	add_test(a_long_launch_outlives_the_window);
	add_test(a_row_beyond_the_window_is_warned_of);
}
