/* Autorun kernels: they count from when the device is set up, and are judged by their neighbours.
 */
#include "support.h"

/* src feeds the autorun kernel fft, which feeds snk. The sketch's own values are not used. */
#define SRC                                                                                        \
	"kernel src\nglobal read 32 k.cl:10 valid=0 stall=0\nchannel write 32 k.cl:12 channel=a valid=0 stall=0\nclock 0\n"
#define FFT                                                                                        \
	"kernel fft autorun\nchannel read 32 k.cl:20 channel=a valid=0 stall=0\nchannel write 32 k.cl:25 channel=b valid=0 stall=0\nclock 0\n"
#define SNK                                                                                        \
	"kernel snk\nchannel read 32 k.cl:40 channel=b valid=0 stall=0\nglobal write 32 k.cl:42 valid=0 stall=0\nclock 0\n"
#define PIPELINE "fmax 100\n" SRC FFT SNK

#define AUTORUN_ROW "0,0,Intel_Internal_Collect_Autorun_Profiling,"
#define NO_DISK "disk-sources=no"

/* The stalls, in the 1,000 cycles for which src and snk run. fft counts 100 times as long. */
struct stalls {
	unsigned src_memory, src_write, fft_read, fft_write, snk_read, snk_memory;
};

static struct prof_profile *load_pipeline(struct stalls stalls)
{
	const unsigned idle_cycles = 99000;

	return load_rows(PIPELINE,
			 pool_printf(pool,
				     "0,1,src,1990000,2000000,5,250,%u,250,%u,1000\n"
				     "0,2,snk,1990000,2000000,5,250,%u,250,%u,1000\n" AUTORUN_ROW
				     "1000000,2000000,5,250,%u,250,%u,100000\n",
				     stalls.src_memory, stalls.src_write, stalls.snk_read,
				     stalls.snk_memory, idle_cycles + stalls.fft_read,
				     stalls.fft_write),
			 NO_DISK);
}

START_TEST(between_a_blocked_feeder_and_a_starved_consumer_it_is_the_bottleneck)
{
	expect_rows(load_pipeline((struct stalls){ .src_write = 740, .snk_read = 750 }), "findings",
		    ROW("kind=bottleneck", "kernel=fft"), ROW("kind=symptom", "kernel=snk"));
}
END_TEST

START_TEST(it_passes_the_blame_on_to_a_feeder_that_is_not_blocked)
{
	expect_rows(load_pipeline((struct stalls){ .src_memory = 740, .snk_read = 750 }),
		    "findings", ROW("kind=bottleneck", "kernel=src", "line=10"),
		    ROW("kind=symptom", "kernel=snk"), ROW("kind=memory_stall", "kernel=src"));
}
END_TEST

START_TEST(it_passes_the_blame_on_to_a_consumer_that_blocks_it)
{
	const struct stalls stalls = { .src_write = 740, .fft_write = 740, .snk_memory = 740 };

	expect_rows(load_pipeline(stalls), "findings",
		    ROW("kind=bottleneck", "kernel=snk", "line=42"),
		    ROW("kind=symptom", "kernel=src"), ROW("kind=memory_stall", "kernel=snk"));
}
END_TEST

START_TEST(its_row_is_no_kernel_time)
{
	const char *rows = AUTORUN_ROW "1000000,2000000,5,250,99000,250,0,100000\n"
				       "0,1,src,1990000,2000000,5,250,0,250,0,1000\n";
	struct prof_profile *profile = load_rows(PIPELINE, rows, "keep-launches=yes");

	expect_rows(profile, "kernels",
		    ROW("kernel=fft", "autorun=yes", "cycles=100000", EMPTY("host_ms"),
			EMPTY("device_ms")),
		    ROW("kernel=src", EMPTY("autorun"), "host_ms=0.01"));
	expect_rows(profile, "summary", ROW("span_ms=0.01", "busy_ms=0.01"));
	expect_rows(profile, "timeline", ROW("name=src"));

	profile = load_timings(rows, "keep-launches=yes");
	expect_rows(profile, "summary", ROW("busy_ms=0.01"));
	expect_note(profile, "holds the counters of all autorun kernels");
}
END_TEST

START_TEST(a_longer_wait_for_the_host_is_no_regression)
{
	const char *rows = AUTORUN_ROW "1000000,2000000,5,250,99000,250,0,100000\n"
				       "0,1,src,1990000,2000000,5,250,0,250,0,1000\n";
	const char *later =
		replaced(replaced(rows, ",1000000,", ",500000,"), ",100000\n", ",150000\n");

	ck_assert_int_eq(compare(load_rows(PIPELINE, rows, ""), load_rows(PIPELINE, later, ""),
				 "fail-on=kernels.cycles:+2%")
				 .verdict,
			 PROF_PASSED);
}
END_TEST

START_TEST(one_that_was_never_read_is_named)
{
	expect_note(load_rows(PIPELINE, "0,1,src,1990000,2000000,5,250,0,250,0,1000\n", ""),
		    "autorun-not-read app.aocx:0: has the autorun kernel fft");
}
END_TEST

START_TEST(a_build_may_count_only_in_its_autorun_kernels)
{
	const char *rows = AUTORUN_ROW "1000000,2000000,5,250,99000,250,0,100000\n"
				       "0,1,src,1990000,2000000,0\n";
	struct prof_profile *profile = load_rows("fmax 100\n" FFT, rows, NO_DISK);

	expect_quiet(profile);
	expect_rows(profile, "kernels", ROW("kernel=fft", "max_stall_pct=99"),
		    ROW("kernel=src", "host_ms=0.01"));
	expect_note(profile, "only-autorun");
	expect_error(load_rows("fmax 100\n" FFT, "0,1,src,1990000,2000000,1,5\n", ""),
		     "other-build");
}
END_TEST

void add_tests(TCase *tests)
{
	add_test(between_a_blocked_feeder_and_a_starved_consumer_it_is_the_bottleneck);
	add_test(it_passes_the_blame_on_to_a_feeder_that_is_not_blocked);
	add_test(it_passes_the_blame_on_to_a_consumer_that_blocks_it);
	add_test(its_row_is_no_kernel_time);
	add_test(a_longer_wait_for_the_host_is_no_regression);
	add_test(one_that_was_never_read_is_named);
	add_test(a_build_may_count_only_in_its_autorun_kernels);
}
