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

	expect_cells(profile, "accesses", "stall_pct,occupancy_pct,activity_pct,idle_pct",
		     "25,50,40,5|5,10,10,|,90,90,|60,30,30,|,100,,");
	expect_cells(profile, "accesses", "cache_hit_pct,unaligned_pct,depth,channel",
		     "25,1,,|,,,|,,,|,,2.5,out|,,,");
}
END_TEST

START_TEST(traffic_of_an_access)
{
	expect_cells(load_sketch(DESIGN, ""), "accesses",
		     "bytes,bytes_per_cycle,bandwidth_mb_s,efficiency_pct,burst",
		     "6400,3.2,640,50,4|800,0.4,80,100,1|,,,,|1200,0.6,120,,|,,,,");
}
END_TEST

START_TEST(a_line_has_means_maxima_and_summed_traffic)
{
	/* Useful bytes are 3200 + min(1600, 800) of 7200; 225 beats come in 75 bursts. */
	expect_cells(load_sketch(DESIGN, "kernel=k"), "lines",
		     "line,memory,op,accesses,stall_pct,max_stall_pct,occupancy_pct,"
		     "max_occupancy_pct,bytes,efficiency_pct,burst",
		     "1,global,read,2,15,25,30,50,7200,55.555556,3|2,local,write,1,,,90,90,,,|"
		     "3,channel,write,1,60,60,30,30,1200,,|4,loop,,1,,,100,100,,,");
}
END_TEST

START_TEST(a_kernel_leaves_out_loops_and_counts_only_global_bytes)
{
	expect_cells(load_sketch(DESIGN, ""), "kernels",
		     "cycles,device_ms,host_ms,stall_pct,occupancy_pct,max_occupancy_pct,idle_pct,"
		     "bytes,bandwidth_mb_s,time_base",
		     "2000,0.01,0.02,30,45,90,5,7200,720,device");
}
END_TEST

START_TEST(counters_are_summed_before_they_are_divided)
{
	expect_cells(load_rows("kernel k\nglobal read 32 k.cl:1 stall=0\nclock 0\n",
			       "0,1,k,10,20,2,90,100\n0,1,k,30,70,2,10,900\n", ""),
		     "kernels", "stall_pct,min_ms,mean_ms,max_ms", "10,0.00001,0.000025,0.00004");
}
END_TEST

START_TEST(without_a_clock_bandwidth_is_over_host_time)
{
	struct prof_profile *profile = load_sketch(KERNEL, "");

	expect_cells(profile, "kernels", "device_ms,bandwidth_mb_s,time_base", ",360,host");
	expect_note(profile, "no-clock");
	expect_cells(load_sketch(DESIGN, "fmax=400"), "kernels",
		     "device_ms,bandwidth_mb_s,time_base", "0.005,1440,device");
}
END_TEST

START_TEST(an_unfinished_launch_gives_no_rate_over_host_time)
{
	struct prof_profile *profile = load_sketch(KERNEL "launch 100 20100\nlaunch 30000 0\n", "");

	expect_cells(profile, "kernels", "launches,unfinished,host_ms,mean_ms,bytes,bandwidth_mb_s",
		     "2,1,0.02,0.02,14400,");
	expect_warning(profile, "unfinished");
}
END_TEST

START_TEST(a_port_takes_its_width_from_the_board_or_else_an_access)
{
	/* 400 beats of 64 bytes in 10 us, of one bank's 6400 MB/s. */
	expect_cells(load_sketch(DESIGN, ""), "memory",
		     "port,bandwidth_mb_s,peak_pct,read_burst,write_burst",
		     "bank1_port0,2560,40,15,2");
	expect_cells(load_sketch(KERNEL, "fmax=200"), "memory", "bandwidth_mb_s,peak_pct", "1280,");
}
END_TEST

START_TEST(each_memory_has_its_own_width_and_peak)
{
	expect_cells(load_sketch("fmax 100\nmemory 1000 1 256 DDR\nmemory 800 2 128 HBM_a\n"
				 "kernel my_function_k\nclock 1000\n"
				 "port DDR_bank0_port0 10 1 0 0\nport HBM_a_bank1_port2 10 1 0 0\n",
				 ""),
		     "memory", "port,bandwidth_mb_s,peak_pct,write_burst",
		     "DDR_bank0_port0,32,3.2,|HBM_a_bank1_port2,16,4,");
}
END_TEST

START_TEST(ports_that_count_nothing_are_empty_not_zero)
{
	struct prof_profile *profile =
		load_sketch(replaced(DESIGN, "300 20 100 50", "0 0 0 0"), "");

	expect_cells(profile, "memory", "bandwidth_mb_s,peak_pct,read_burst", ",,");
	expect_note(profile, "silent-ports");
}
END_TEST

START_TEST(each_compute_unit_has_its_own_clock)
{
	struct prof_profile *profile = load_sketch(
		"fmax 100\nkernel k\nglobal read 32 k.cl:1 stall=100 bytes=1000\nclock 1000\n"
		"unit 1\nglobal read 32 k.cl:1 stall=100 bytes=1000\nclock 4000\n",
		"");

	expect_cells(profile, "accesses", "compute_unit,stall_pct,bandwidth_mb_s",
		     "0,10,100|1,2.5,25");
	expect_cells(profile, "kernels", "cycles,stall_pct,bytes,bandwidth_mb_s",
		     "4000,6.25,2000,50");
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

	expect_cells(
		profile, "kernels",
		"launches,cycles,bytes,occupancy_pct,stall_pct,idle_pct,activity_pct,efficiency_pct",
		"1,1000,4000,50,25,10,5,25");
	expect_cells(profile, "transfers", "count,host_ms", "1,0.000004");
	expect_note(profile, "shared counters is inferred");
}
END_TEST

START_TEST(merged_and_inlined_accesses_stand_on_the_users_first_line)
{
	expect_cells(
		load_sketch(
			"kernel k\nglobal read 32 k.cl:7,k.cl:8,k.cl:8,u.h:2 valid=1\n"
			"global read 32 /opt/x/include/sycl/a.hpp:90</usr/include/b.h:4<k.cl:12<k.cl:30 valid=1\n"
			"global read 32 u.h:5<k.cl:13 valid=1\n"
			"constant read 32 k.cl:14 valid=1 bytes=8\nclock 10\n",
			""),
		"accesses", "file,line,other_lines,memory,bytes",
		"k.cl,7,8 u.h:2,global,|k.cl,12,,global,|u.h,5,,global,|k.cl,14,,constant,8");
}
END_TEST

START_TEST(unknown_counters_are_kept_with_one_warning)
{
	struct prof_profile *profile = load_sketch(
		"kernel k\nglobal read 32 k.cl:1 profile_new=7 profile_i_stall_count=3 valid=5\n"
		"global read 32 k.cl:1 profile_new=8\nclock 10\n",
		"disk-sources=no");

	expect_cells(
		profile, "counters", "index,tag,value",
		"0,profile_new,7|1,profile_i_stall_count,3|2,valid,5|3,profile_new,8|4,clock,10");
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

	expect_cells(profile, "samples", "launch,sample,cycles,device_ms,stall_pct,end_ms",
		     "1,1,100,0.001,10,|1,2,400,0.004,25,|1,3,500,0.005,0,4|2,1,50,0.0005,50,5|"
		     "2,2,50,0.0005,10,8");
	expect_cells(profile, "launches", "launch,device,queue,start_ms,host_ms,cycles,stall_pct",
		     "1,0,3,2,2,1000,11|2,1,4,3,5,100,30");
	expect_cells(profile, "summary", "span_ms,busy_ms,overlap_ms,idle_ms,transfer_ms",
		     "8,6,1,1,1");
}
END_TEST

START_TEST(bytes_beyond_64_bits_do_not_wrap)
{
	expect_cells(load_sketch("kernel k\nglobal read 32 k.cl:1 bytes=9223372036854775808\n"
				 "global read 32 k.cl:1 bytes=9223372036854775808\nclock 10\n",
				 ""),
		     "kernels", "bytes", "18446744073709551616");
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
	add_test(bytes_beyond_64_bits_do_not_wrap);
}
