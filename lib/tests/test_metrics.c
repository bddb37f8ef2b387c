/* Each formula, on numbers chosen so that the answers can be worked out by hand. */
#include "support.h"

/* 2,000 cycles at 200 MHz are 10 us; the host sees 20 us. */
#define KERNEL                                                                                     \
	"kernel k\n"                                                                               \
	"global read 32 k.cl:1 valid=1000 requests=800 stall=500 idle=100 bytes=6400 bursts=50 "   \
	"beats=200 hits=200 unaligned=8\n"                                                         \
	"global read 64 k.cl:1 valid=200 stall=100 bytes=800 bursts=25 beats=25\n"                 \
	"local write 32 k.cl:2 valid=1800\n"                                                       \
	"channel write 16 k.cl:3 channel=out valid=600 stall=1200 fill=1500\n"                     \
	"loop - 0 k.cl:4 valid=2000\n"                                                             \
	"clock 2000\n"                                                                             \
	"port bank1_port0 300 20 100 50\n"
#define DESIGN "fmax 200\nmemory 12800 2 512\n" KERNEL

START_TEST(shares_of_an_access)
{
	struct prof_profile *profile = load_sketch(DESIGN, "");

	expect_rows(
		profile, "accesses",
		/* the 32-bit load */
		ROW("stall_pct=25", "occupancy_pct=50", "activity_pct=40", "idle_pct=5"),
		/* the 64-bit load */
		ROW("stall_pct=5", "occupancy_pct=10", "activity_pct=10", EMPTY("idle_pct")),
		/* the local store */
		ROW(EMPTY("stall_pct"), "occupancy_pct=90", "activity_pct=90", EMPTY("idle_pct")),
		/* the channel */
		ROW("stall_pct=60", "occupancy_pct=30", "activity_pct=30", EMPTY("idle_pct")),
		/* the loop */
		ROW(EMPTY("stall_pct"), "occupancy_pct=100", EMPTY("activity_pct"),
		    EMPTY("idle_pct")));
	expect_rows(profile, "accesses",
		    /* the 32-bit load */
		    ROW("cache_hit_pct=25", "unaligned_pct=1", EMPTY("depth"), EMPTY("channel")),
		    /* the 64-bit load */
		    ROW(EMPTY("cache_hit_pct"), EMPTY("unaligned_pct"), EMPTY("depth"),
			EMPTY("channel")),
		    /* the local store */
		    ROW(EMPTY("cache_hit_pct"), EMPTY("unaligned_pct"), EMPTY("depth"),
			EMPTY("channel")),
		    /* the channel */
		    ROW(EMPTY("cache_hit_pct"), EMPTY("unaligned_pct"), "depth=2.5", "channel=out"),
		    /* the loop */
		    ROW(EMPTY("cache_hit_pct"), EMPTY("unaligned_pct"), EMPTY("depth"),
			EMPTY("channel")));
}
END_TEST

START_TEST(traffic_of_an_access)
{
	expect_rows(load_sketch(DESIGN, ""), "accesses",
		    /* the 32-bit load */
		    ROW("bytes=6400", "bytes_per_cycle=3.2", "bandwidth_mb_s=640",
			"efficiency_pct=50", "burst=4"),
		    /* the 64-bit load */
		    ROW("bytes=800", "bytes_per_cycle=0.4", "bandwidth_mb_s=80",
			"efficiency_pct=100", "burst=1"),
		    /* the local store */
		    ROW(EMPTY("bytes"), EMPTY("bytes_per_cycle"), EMPTY("bandwidth_mb_s"),
			EMPTY("efficiency_pct"), EMPTY("burst")),
		    /* the channel */
		    ROW("bytes=1200", "bytes_per_cycle=0.6", "bandwidth_mb_s=120",
			EMPTY("efficiency_pct"), EMPTY("burst")),
		    /* the loop */
		    ROW(EMPTY("bytes"), EMPTY("bytes_per_cycle"), EMPTY("bandwidth_mb_s"),
			EMPTY("efficiency_pct"), EMPTY("burst")));
}
END_TEST

START_TEST(a_line_has_means_maxima_and_summed_traffic)
{
	/* Useful bytes are 3200 + min(1600, 800) of 7200; 225 beats come in 75 bursts. */
	expect_rows(load_sketch(DESIGN, "kernel=k"), "lines",
		    ROW("line=1", "memory=global", "op=read", "accesses=2", "stall_pct=15",
			"max_stall_pct=25", "occupancy_pct=30", "max_occupancy_pct=50",
			"bytes=7200", "efficiency_pct=55.555556", "burst=3"),
		    ROW("line=2", "memory=local", "op=write", "accesses=1", EMPTY("stall_pct"),
			EMPTY("max_stall_pct"), "occupancy_pct=90", "max_occupancy_pct=90",
			EMPTY("bytes"), EMPTY("efficiency_pct"), EMPTY("burst")),
		    ROW("line=3", "memory=channel", "op=write", "accesses=1", "stall_pct=60",
			"max_stall_pct=60", "occupancy_pct=30", "max_occupancy_pct=30",
			"bytes=1200", EMPTY("efficiency_pct"), EMPTY("burst")),
		    ROW("line=4", "memory=loop", EMPTY("op"), "accesses=1", EMPTY("stall_pct"),
			EMPTY("max_stall_pct"), "occupancy_pct=100", "max_occupancy_pct=100",
			EMPTY("bytes"), EMPTY("efficiency_pct"), EMPTY("burst")));
}
END_TEST

START_TEST(a_kernel_leaves_out_loops_and_counts_only_global_bytes)
{
	expect_rows(load_sketch(DESIGN, ""), "kernels",
		    ROW("cycles=2000", "device_ms=0.01", "host_ms=0.02", "stall_pct=30",
			"occupancy_pct=45", "max_occupancy_pct=90", "idle_pct=5", "bytes=7200",
			"bandwidth_mb_s=720", "time_base=device"));
}
END_TEST

START_TEST(counters_are_summed_before_they_are_divided)
{
	struct prof_profile *profile =
		load_rows("kernel k\nglobal read 32 k.cl:1 stall=0\nclock 0\n",
			  "0,1,k,10,20,2,90,100\n0,1,k,30,70,2,10,900\n", "");

	expect_rows(profile, "kernels",
		    ROW("stall_pct=10", "min_ms=0.00001", "mean_ms=0.000025", "max_ms=0.00004"));
}
END_TEST

START_TEST(without_a_clock_bandwidth_is_over_host_time)
{
	struct prof_profile *profile = load_sketch(KERNEL, "");

	expect_rows(profile, "kernels",
		    ROW(EMPTY("device_ms"), "bandwidth_mb_s=360", "time_base=host"));
	expect_note(profile, "no-clock");
	expect_rows(load_sketch(DESIGN, "fmax=400"), "kernels",
		    ROW("device_ms=0.005", "bandwidth_mb_s=1440", "time_base=device"));
}
END_TEST

START_TEST(an_unfinished_launch_gives_no_rate_over_host_time)
{
	struct prof_profile *profile = load_sketch(KERNEL "launch 100 20100\nlaunch 30000 0\n", "");

	expect_rows(profile, "kernels",
		    ROW("launches=2", "unfinished=1", "host_ms=0.02", "mean_ms=0.02", "bytes=14400",
			EMPTY("bandwidth_mb_s")));
	expect_warning(profile, "unfinished");
}
END_TEST

START_TEST(a_port_takes_its_width_from_the_board_or_else_an_access)
{
	/* 400 beats of 64 bytes in 10 us, of one bank's 6400 MB/s. */
	expect_rows(load_sketch(DESIGN, ""), "memory",
		    ROW("port=bank1_port0", "bandwidth_mb_s=2560", "peak_pct=40", "read_burst=15",
			"write_burst=2"));
	expect_rows(load_sketch(KERNEL, "fmax=200"), "memory",
		    ROW("bandwidth_mb_s=1280", EMPTY("peak_pct")));
}
END_TEST

START_TEST(each_memory_has_its_own_width_and_peak)
{
	struct prof_profile *profile =
		load_sketch("fmax 100\nmemory 1000 1 256 DDR\nmemory 800 2 128 HBM_a\n"
			    "kernel my_function_k\nclock 1000\n"
			    "port DDR_bank0_port0 10 1 0 0\nport HBM_a_bank1_port2 10 1 0 0\n",
			    "");

	expect_rows(profile, "memory",
		    ROW("port=DDR_bank0_port0", "bandwidth_mb_s=32", "peak_pct=3.2",
			EMPTY("write_burst")),
		    ROW("port=HBM_a_bank1_port2", "bandwidth_mb_s=16", "peak_pct=4",
			EMPTY("write_burst")));
}
END_TEST

START_TEST(ports_that_count_nothing_are_empty_not_zero)
{
	struct prof_profile *profile =
		load_sketch(replaced(DESIGN, "300 20 100 50", "0 0 0 0"), "");

	expect_rows(profile, "memory",
		    ROW(EMPTY("bandwidth_mb_s"), EMPTY("peak_pct"), EMPTY("read_burst")));
	expect_note(profile, "silent-ports");
}
END_TEST

START_TEST(each_compute_unit_has_its_own_clock)
{
	struct prof_profile *profile =
		load_sketch("fmax 100\nkernel k\n"
			    "global read 32 k.cl:1 stall=100 bytes=1000\nclock 1000\n"
			    "unit 1\nglobal read 32 k.cl:1 stall=100 bytes=1000\nclock 4000\n",
			    "");

	expect_rows(profile, "accesses",
		    ROW("compute_unit=0", "stall_pct=10", "bandwidth_mb_s=100"),
		    ROW("compute_unit=1", "stall_pct=2.5", "bandwidth_mb_s=25"));
	expect_rows(profile, "kernels",
		    ROW("cycles=4000", "stall_pct=6.25", "bytes=2000", "bandwidth_mb_s=50"));
	expect_note(profile, "several compute units is inferred");
}
END_TEST

START_TEST(shared_counters_are_four_views_of_one_run)
{
	struct prof_profile *profile =
		load_rows("fmax 100\nkernel k\nglobal read 32 k.cl:1 shared=0 bytes=0\nclock 0\n",
			  "0,1,.mem_transfer,1,5\n0,1,k,10,10010,0,3,500,4000,1000\n"
			  "0,1,.mem_transfer,20001,20005\n0,1,k,20010,40010,1,3,500,4000,2000\n"
			  "0,1,.mem_transfer,50001,50005\n0,1,k,50010,90010,2,3,400,4000,4000\n"
			  "0,1,.mem_transfer,99001,99005\n0,1,k,99010,149010,3,3,250,4000,5000\n",
			  "");

	expect_rows(profile, "kernels",
		    ROW("launches=1", "cycles=1000", "bytes=4000", "occupancy_pct=50",
			"stall_pct=25", "idle_pct=10", "activity_pct=5", "efficiency_pct=25"));
	expect_rows(profile, "transfers", ROW("count=1", "host_ms=0.000004"));
	expect_note(profile, "shared counters is inferred");
}
END_TEST

START_TEST(merged_and_inlined_accesses_stand_on_the_users_first_line)
{
	struct prof_profile *profile = load_sketch(
		"kernel k\nglobal read 32 k.cl:7,k.cl:8,k.cl:8,u.h:2 valid=1\n"
		"global read 32 /opt/x/include/sycl/a.hpp:90</usr/include/b.h:4<k.cl:12<k.cl:30 valid=1\n"
		"global read 32 u.h:5<k.cl:13 valid=1\n"
		"constant read 32 k.cl:14 valid=1 bytes=8\nclock 10\n",
		"");

	expect_rows(
		profile, "accesses",
		ROW("file=k.cl", "line=7", "other_lines=8 u.h:2", "memory=global", EMPTY("bytes")),
		ROW("file=k.cl", "line=12", EMPTY("other_lines"), "memory=global", EMPTY("bytes")),
		ROW("file=u.h", "line=5", EMPTY("other_lines"), "memory=global", EMPTY("bytes")),
		ROW("file=k.cl", "line=14", EMPTY("other_lines"), "memory=constant", "bytes=8"));
}
END_TEST

START_TEST(unknown_counters_are_kept_with_one_warning)
{
	struct prof_profile *profile = load_sketch(
		"kernel k\nglobal read 32 k.cl:1 profile_new=7 profile_i_stall_count=3 valid=5\n"
		"global read 32 k.cl:1 profile_new=8\nclock 10\n",
		"disk-sources=no");

	expect_rows(profile, "counters", ROW("index=0", "tag=profile_new", "value=7"),
		    ROW("index=1", "tag=profile_i_stall_count", "value=3"),
		    ROW("index=2", "tag=valid", "value=5"),
		    ROW("index=3", "tag=profile_new", "value=8"),
		    ROW("index=4", "tag=clock", "value=10"));
	ck_assert_str_eq(
		diagnostics(profile, PROF_WARNING),
		"unknown-counter app.aocx:0: has counters of an unknown kind, which no metric "
		"uses: profile_new\n");
}
END_TEST

START_TEST(samples_give_the_cycles_between_two_readings)
{
	struct prof_profile *profile =
		load_rows("fmax 100\nkernel k\nglobal read 32 k.cl:1 stall=0\nclock 0\n",
			  "0,1,.mem_transfer,1000000,2000000\n0,3,k,3000000,0,2,10,100\n"
			  "0,3,k,3000000,0,2,100,400\n0,3,k,3000000,5000000,2,0,500\n"
			  "1,4,k,4000000,9000000,2,5,50\n1,4,k,4000000,6000000,2,25,50\n",
			  "keep-launches=yes");

	expect_rows(profile, "samples",
		    ROW("launch=1", "sample=1", "cycles=100", "device_ms=0.001", "stall_pct=10",
			EMPTY("end_ms")),
		    ROW("launch=1", "sample=2", "cycles=400", "device_ms=0.004", "stall_pct=25",
			EMPTY("end_ms")),
		    ROW("launch=1", "sample=3", "cycles=500", "device_ms=0.005", "stall_pct=0",
			"end_ms=4"),
		    ROW("launch=2", "sample=1", "cycles=50", "device_ms=0.0005", "stall_pct=50",
			"end_ms=5"),
		    ROW("launch=2", "sample=2", "cycles=50", "device_ms=0.0005", "stall_pct=10",
			"end_ms=8"));
	expect_rows(profile, "launches",
		    ROW("launch=1", "device=0", "queue=3", "start_ms=2", "host_ms=2", "cycles=1000",
			"stall_pct=11"),
		    ROW("launch=2", "device=1", "queue=4", "start_ms=3", "host_ms=5", "cycles=100",
			"stall_pct=30"));
	expect_rows(profile, "summary",
		    ROW("span_ms=8", "busy_ms=6", "overlap_ms=1", "idle_ms=1", "transfer_ms=1"));
}
END_TEST

START_TEST(bytes_beyond_53_bits_keep_every_digit)
{
	/* 2^53 + 1 is the first number that a double lacks. */
	struct prof_profile *profile =
		load_sketch("kernel k\nglobal read 32 k.cl:1 bytes=9007199254740993\n"
			    "global read 32 k.cl:1 bytes=2\n"
			    "channel write 24 k.cl:2 channel=c valid=9007199254740993\n"
			    "channel write 24 k.cl:3 channel=c valid=2\nclock 10000000000000000\n",
			    "");

	expect_rows(profile, "accesses", ROW("bytes=9007199254740993"), ROW("bytes=2"),
		    ROW("bytes=27021597764222979"), ROW("bytes=6"));
	expect_rows(profile, "kernels", ROW("bytes=9007199254740995"));
	expect_rows(profile, "channels", ROW("bytes=27021597764222985"));
}
END_TEST

START_TEST(bytes_beyond_64_bits_do_not_wrap)
{
	/* Twice 2^63. */
	struct prof_profile *profile = load_sketch(
		"kernel k\nglobal read 32 k.cl:1 bytes=9223372036854775808\n"
		"global read 32 k.cl:1 bytes=9223372036854775808\nclock 1000000000000000000\n",
		"");

	expect_rows(profile, "kernels", ROW("bytes=18446744073709551616"));
}
END_TEST

START_TEST(newer_channel_modules_add_their_fill_when_stalled_too)
{
	const char *design =
		"kernel k\nchannel write 32 k.cl:1 requests=10 stall=990 fill=20000\nclock 1000\n";
	const struct file old = { "k.xml", sketch_parse(pool, span_of(design)).xml };
	const struct file new =
		edited(old, "attribute=\"__channel", "module=\"hld_iowr\" attribute=\"__channel");

	expect_rows(load(FILES(old, run_of("p.mon", design)), ""), "accesses", ROW("depth=2000"));
	expect_rows(load(FILES(new, run_of("p.mon", design)), ""), "accesses",
		    ROW("depth=20", EMPTY("max_depth")));
}
END_TEST

void add_tests(TCase *tests)
{
	add_test(shares_of_an_access);
	add_test(traffic_of_an_access);
	add_test(a_line_has_means_maxima_and_summed_traffic);
	add_test(a_kernel_leaves_out_loops_and_counts_only_global_bytes);
	add_test(counters_are_summed_before_they_are_divided);
	add_test(without_a_clock_bandwidth_is_over_host_time);
	add_test(an_unfinished_launch_gives_no_rate_over_host_time);
	add_test(a_port_takes_its_width_from_the_board_or_else_an_access);
	add_test(each_memory_has_its_own_width_and_peak);
	add_test(ports_that_count_nothing_are_empty_not_zero);
	add_test(each_compute_unit_has_its_own_clock);
	add_test(shared_counters_are_four_views_of_one_run);
	add_test(merged_and_inlined_accesses_stand_on_the_users_first_line);
	add_test(unknown_counters_are_kept_with_one_warning);
	add_test(samples_give_the_cycles_between_two_readings);
	add_test(bytes_beyond_53_bits_keep_every_digit);
	add_test(bytes_beyond_64_bits_do_not_wrap);
	add_test(newer_channel_modules_add_their_fill_when_stalled_too);
}
