/* What rests on a build, clock or channel's end that does not fit is empty, and passes nothing. */
#include <math.h>

#include "support.h"

#define NO_DISK "disk-sources=no"
/* Each takes 10 us. */
#define GOOD "kernel good\nglobal read 32 k.cl:1 valid=500 stall=400 bytes=2000\nclock 1000\n"
#define WITH(counters) GOOD "kernel k\nglobal read 32 k.cl:2 " counters "\nclock 1000\n"

static void expect_no_verdict(struct prof_profile *profile, const char *options)
{
	ck_assert_int_eq(compare(profile, profile, options).verdict, PROF_UNDECIDED);
}

/* ---- The build ---- */

static const struct {
	const char *sketch, *warning;
} other_builds[] = {
	{ WITH("stall=1001"), "more stall than cycles at k.cl:2" },
	{ WITH("valid=1001"), "more events than cycles" },
	{ WITH("valid=10 hits=11"), "more cache hits than requests" },
	{ WITH("valid=10 unaligned=11"), "more unaligned requests" },
	{ WITH("beats=10 bursts=20"), "more bursts than beats" },
	{ WITH("bytes=32001"), "more bytes than its port" },
	{ WITH("valid=1") "port bank0_port0 10 20 0 0\n", "more bursts than beats at bank0_port0" },
	{ "memory 1000 1 256\n" WITH("bytes=20000"), "more traffic than the board's memory" },
	{ "memory 2000 2 256\n" WITH("valid=1") "port bank0_port0 500 50 0 0\n", "more traffic" },
	{ "fmax 80\n" WITH("valid=1"), "12.5 us against 10.0 us, so the build is not" },
};

START_TEST(one_kernel_gives_the_whole_build_away)
{
	struct prof_profile *profile =
		load_sketch(other_builds[_i].sketch, NO_DISK " keep-launches=yes");
	const expected_row only_time = ROW("host_ms=0.01", EMPTY("cycles"), EMPTY("device_ms"),
					   EMPTY("max_stall_pct"), EMPTY("bytes"));
	static const char *const tables[] = { "lines", "accesses", "memory", "groups", "findings" };

	expect_warning(profile, other_builds[_i].warning);
	expect_rows(profile, "kernels", only_time, only_time);
	expect_rows(profile, "launches", only_time, only_time);
	array_each(table, tables)
		expect_no_rows(profile, *table);
	expect_no_verdict(profile, "");
}
END_TEST

START_TEST(counts_at_their_limits_fit)
{
	expect_quiet(
		load_sketch("fmax 95\nmemory 3400 1 256\n" WITH(
				    "valid=1000 stall=1000 hits=1000 bytes=32000 beats=9 bursts=9"),
			    NO_DISK));
}
END_TEST

START_TEST(a_long_launch_does_not_hide_a_short_one)
{
	const char *counts = "0,1,good,1,90000001,4,5,0,0,1000000\n"
			     "0,1,good,90000002,90010002,4,6,8000,0,1000\n";
	const char *time = "0,1,good,1,900000001,4,5,0,0,1000000\n"
			   "0,1,good,900000002,905000002,4,5,0,0,1000000\n";

	expect_warning(load_rows(GOOD, counts, NO_DISK), "impossible-counts");
	expect_warning(load_rows(GOOD, time, NO_DISK " fmax=100"), "a launch of good");
}
END_TEST

START_TEST(nor_does_a_good_run_hide_a_bad_one)
{
	struct prof_profile *profile =
		load(FILES(build_of("app.aocx", "fmax 100\n" GOOD),
			   TEXT("a.mon", "0,1,good,1000,101000,4,500,500,500,1000\n"),
			   TEXT("b.mon", "0,1,good,1000,6000,4,500,500,500,1000\n")),
		     NO_DISK " keep-launches=yes");

	expect_warning(profile, "clock-too-slow b.mon");
	expect_rows(profile, "kernels", ROW("host_ms=0.105", EMPTY("device_ms")));
	expect_rows(profile, "launches", ROW("device_ms=0.01"), ROW(EMPTY("device_ms")));
}
END_TEST

START_TEST(a_launch_that_counted_nothing_leaves_no_sum_too_low)
{
	const char *rows = "0,1,good,1,10001,4,5,0,0,1000\n0,1,good,20000,30000,4,0,0,0,0\n";

	expect_rows(load_rows(GOOD, rows, ""), "kernels", ROW("host_ms=0.02", EMPTY("cycles")));
}
END_TEST

/* ---- The clock ---- */

static const struct {
	const char *option, *warning;
} other_clocks[] = {
	{ "fmax=80", "clock-too-slow" },
	{ "fmax=600", "moves more than the board's memory can" },
	{ "fmax=2400", "faster than any FPGA" },
};

START_TEST(a_wrong_fmax_takes_only_times_and_rates)
{
	struct prof_profile *profile =
		load_sketch("fmax 100\nmemory 1000 1 256\n" GOOD, other_clocks[_i].option);

	expect_warning(profile, other_clocks[_i].warning);
	expect_rows(profile, "kernels",
		    ROW("host_ms=0.01", "cycles=1000", "stall_pct=40", EMPTY("device_ms"),
			EMPTY("bandwidth_mb_s")));
	expect_rows(profile, "lines", ROW("bytes=2000", EMPTY("bandwidth_mb_s")));
	ck_assert(isnan(prof_get_build(profile)->clock_mhz));
	expect_no_verdict(profile, "");
}
END_TEST

/* ---- Channels ---- */

/* The writer has two channels on one line, and the second is always in order. */
static const char *pipeline(unsigned written, unsigned read)
{
	return pool_printf(pool,
			   "kernel in\nchannel write 32 k.cl:1 channel=c valid=%u stall=20\n"
			   "channel write 32 k.cl:1 channel=d valid=900 stall=10\nclock 10000\n"
			   "kernel out\nchannel read 32 k.cl:5 channel=c valid=%u stall=5000\n"
			   "channel read 32 k.cl:6 channel=d valid=900 stall=0\nclock 10000\n",
			   written, read);
}

START_TEST(the_end_that_counted_less_is_withheld)
{
	struct prof_profile *profile = load_sketch(pipeline(32, 5000), NO_DISK);

	expect_warning(profile, "in wrote 32 items to c, and out read 5,000");
	expect_rows(profile, "channels",
		    ROW("bytes=20000", EMPTY("write_stall_pct"), "read_stall_pct=50"),
		    ROW("bytes=3600", "write_stall_pct=0.1"));
	expect_rows(profile, "accesses", ROW(EMPTY("occupancy_pct"), EMPTY("bytes")),
		    ROW("occupancy_pct=9"), ROW("occupancy_pct=50"), ROW("occupancy_pct=9"));
	expect_rows(profile, "lines", ROW(EMPTY("bytes"), EMPTY("occupancy_pct")),
		    ROW("bytes=20000"), ROW("bytes=3600"));
	expect_no_rows(profile, "findings");
	expect_rows(load_sketch(pipeline(5000, 32), ""), "channels",
		    ROW("bytes=20000", "write_stall_pct=0.2", EMPTY("read_stall_pct")),
		    ROW("channel=d"));
}
END_TEST

START_TEST(that_stops_only_the_rules_that_it_could_fool)
{
	struct prof_profile *profile = load_sketch(pipeline(32, 5000), NO_DISK);

	ck_assert_int_eq(compare(profile, profile, "").verdict, PROF_PASSED);
	expect_no_verdict(profile, "fail-on=kernels.max_stall_pct:+5%");
}
END_TEST

START_TEST(ends_may_differ_for_a_reason)
{
	const char *unfinished_writer =
		replaced(pipeline(32, 5000), "kernel out", "launch 1 0\nkernel out");
	const char *polling = pipeline(32, 5000);
	const struct file xml = { "k.xml", sketch_parse(pool, span_of(polling)).xml };
	struct prof_profile *polled =
		load(FILES(edited(xml, "iord_bl_", "iord_nb_"), run_of("profile.mon", polling)),
		     NO_DISK);

	expect_quiet(load_sketch(pipeline(4990, 5000), NO_DISK));
	expect_quiet(load_sketch(pipeline(16, 0), NO_DISK));
	expect_rows(load_sketch(unfinished_writer, NO_DISK), "channels",
		    ROW("bytes=20000", "write_stall_pct=0.2"), ROW("channel=d"));
	expect_rows(polled, "channels", ROW("bytes=128", "write_stall_pct=0.2"), ROW("channel=d"));
}
END_TEST

void add_tests(TCase *tests)
{
	add_loop(one_kernel_gives_the_whole_build_away, COUNT_OF(other_builds));
	add_test(counts_at_their_limits_fit);
	add_test(a_long_launch_does_not_hide_a_short_one);
	add_test(nor_does_a_good_run_hide_a_bad_one);
	add_test(a_launch_that_counted_nothing_leaves_no_sum_too_low);
	add_loop(a_wrong_fmax_takes_only_times_and_rates, COUNT_OF(other_clocks));
	add_test(the_end_that_counted_less_is_withheld);
	add_test(that_stops_only_the_rules_that_it_could_fool);
	add_test(ends_may_differ_for_a_reason);
}
