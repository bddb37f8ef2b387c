/* profile.mon, as the runtime writes it and as people save it. */
#include <zlib.h>

#include "base/bounds.h"
#include "support.h"

#define DESIGN                                                                                     \
	"fmax 1000\nsource k.cl x\nkernel k\nglobal read 32 k.cl:1 valid=0 stall=0\nclock 0\n"
#define CLEAN                                                                                      \
	"0,2,k,1000,0,3,10,1,100\n0,1,.mem_transfer,500,900\n0,2,k,1000,2000,3,20,1,200\n"         \
	"0,2,k,3000,7000,3,30,4,700\n"

static void expect_clean_totals(struct prof_profile *profile)
{
	expect_rows(profile, "kernels",
		    ROW("kernel=k", "launches=2", "host_ms=0.005", "cycles=1000", "occupancy_pct=6",
			"stall_pct=0.6"));
	expect_rows(profile, "transfers",
		    ROW("operation=mem_transfer", "count=1", "host_ms=0.0004"));
}

static const char *const saved_forms[][2] = {
	{ "\n", "\r\n" },
	{ "\n", "\r" },
	{ "\n", "\n\n" },
	{ "\n", ",,,\n" },
	{ "\n", " \n" },
	{ "\n", "\n,,,,\n" },
	{ ",", ", " },
	{ ",", ";" },
	{ ",", "\t" },
	{ ",k,", ",\"k\"," },
	{ ",700\n", ",\"700\"\n" },
	{ ",700\n", ",700.0\n" },
	{ "\n0", " 0" },
	{ "0,3,", "0,-1,3," },
	{ "0,2,k,1000,0", "\xef\xbb\xbf"
			  "0,2,k,1000,0" },
	{ "0,2,k,1000,0", "Run of 3 May\n\ndevice,queue,name,start,end,n\n0,2,k,1000,0" },
	{ "0,2,k,1000,0", "2024-03-01\ndevice,queue,name,start,end,n 0,2,k,1000,0" },
	{ "0,1,.mem_transfer,500,900", "\"0,1,.mem_transfer,500,900\"" },
	{ "0,2,k,3000", "# second part\n0,2,k,3000" },
};

START_TEST(a_saved_form_reads_as_the_clean_one)
{
	const char *rows = replaced(CLEAN, saved_forms[_i][0], saved_forms[_i][1]);
	struct prof_profile *profile = load_rows(DESIGN, rows, "");

	expect_clean_totals(profile);
	expect_quiet(profile);
	/* It is recognised by content too. */
	expect_clean_totals(load(FILES(TEXT("pasted.txt", rows), build_of("build", DESIGN)), ""));
}
END_TEST

static const char *const damaged_forms[][3] = {
	{ "3000", "3.00E+03", "lossy-number profile.mon:4: field 4, '3.00E+03'" },
	{ ",30,", ",-30,", "profile.mon:4: field 7, '-30', is negative" },
	{ ",30,", ",18446744073709551616,", "overflows 64 bits" },
	{ ",30,", ",,", "field 7, '', is empty" },
	{ ",30,", ",3x,", "is not a whole number" },
	{ ",700\n", ",\"1,700\"\n", "thousands mark" },
	{ ",700\n", ",1 700\n", "malformed profile.mon:4" },
	{ ",20,1,200", ",20,1", "profile.mon:3: the row of k declares 3 counters and has 2" },
	{ "3000,7000", "3000,2999", "before its start" },
	{ "0,2,k,3000", "oops\n0,2,k,3000", "profile.mon:4: 'oops' is not a row" },
	{ "0,2,k,1000,0", "k,1000,0", "malformed profile.mon:1" },
	{ "0,2,k,3000", "#VALUE!,2,k,3000", "malformed profile.mon:4" },
	{ "500,900", "500,900,7", "has fields after its end time" },
	{ ",3,30,4,700", ",2,30,700",
	  "other-build profile.mon:4: the profile is from another build: kernel k has 2 "
	  "counters here, and 3 in app.aocx" },
	{ "k,3000", "j,3000",
	  "kernel j, with 3 counters, is not in app.aocx (which has k with 3)" },
	{ ",700\n", ",18446744073709551400\n", "overflow profile.mon:4" },
};

START_TEST(damage_is_refused_with_its_cause)
{
	expect_error(
		load_rows(DESIGN, replaced(CLEAN, damaged_forms[_i][0], damaged_forms[_i][1]), ""),
		damaged_forms[_i][2]);
}
END_TEST

static const char *const last_rows[] = { "0,2,k,8000,9000,3,1,2,33", "0,2,k,8000,9000,-1,3,1,2,33",
					 "0,1,.mem_transfer,8000,9000" };

START_TEST(a_last_row_cut_anywhere_is_left_out)
{
	const char *whole = _i == 1 ? replaced(CLEAN, "0,3,", "0,-1,3,") : CLEAN;
	const size_t last_field = (size_t)(strrchr(last_rows[_i], ',') - last_rows[_i]) + 1;

	for (size_t size = 1; size <= last_field + (_i == 2 ? 3 : 0); size++) {
		struct prof_profile *profile = load_rows(
			DESIGN, pool_printf(pool, "%s%.*s", whole, (int)size, last_rows[_i]), "");

		expect_warning(profile, "cut-row profile.mon:5");
		expect_clean_totals(profile);
	}
}
END_TEST

START_TEST(a_whole_last_row_without_a_newline_counts_with_a_warning)
{
	struct prof_profile *profile = load_rows(DESIGN, replaced(CLEAN, ",700\n", ",700"), "");

	expect_clean_totals(profile);
	expect_warning(profile, "no-last-newline profile.mon:4");
}
END_TEST

START_TEST(a_row_that_fits_both_shapes_is_decided_by_the_build_or_other_rows)
{
	const char *row = "0,1,k,10,20,2,1,77\n";

	expect_rows(load_rows("kernel k\nclock 0\n", row, ""), "counters",
		    ROW("value=77", "shared=2"));
	expect_rows(load_rows("kernel k\nlocal read 8 k.cl:1 valid=0\nclock 0\n", row, ""),
		    "counters", ROW("value=1", EMPTY("shared")), ROW("value=77", EMPTY("shared")));
	expect_rows(load_timings(pool_printf(pool, "%s0,1,j,30,40,-1,0\n", row), ""), "counters",
		    ROW("value=77", "shared=2"));
	expect_rows(load_timings(pool_printf(pool, "%s0,1,j,30,40,0\n", row), ""), "counters",
		    ROW("value=1", EMPTY("shared")), ROW("value=77", EMPTY("shared")));
}
END_TEST

#define THREE_LAUNCHES                                                                             \
	"0,1,_ZTS3Add,100,200,0\n1,1,_ZTS3Add,100,400,0\n0,2,mul,150,250,0\n"                      \
	"0,1,_ZTS3Add,500,1500,0\n1,0,.reprogram,1,2\n"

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
	expect_rows(load(FILES(build_of("app.aocx", DESIGN), TEXT("a.mon", CLEAN),
			       TEXT("b.mon", CLEAN)),
			 ""),
		    "kernels",
		    ROW("kernel=k", "launches=4", "host_ms=0.01", "cycles=2000", "occupancy_pct=6",
			"stall_pct=0.6"));
	expect_error(load(FILES(TEXT("a.mon", "0,1,k,1,2,1,18446744073709551615\n"),
				TEXT("b.mon", "0,1,k,1,2,1,1\n")),
			  ""),
		     "overflow");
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
	const struct file first = build_of("a.aocx", DESIGN),
			  second = build_of("b.aocx", "kernel k\nclock 0\n");
	const struct file rows = TEXT("profile.mon", CLEAN "0,2,k,8000,9000,1,55\n");

	expect_rows(load(FILES(first, second, rows), ""), "kernels",
		    ROW("kernel=k (a.aocx)", "cycles=1000"), ROW("kernel=k (b.aocx)", "cycles=55"));
	expect_rows(load(FILES(rows), ""), "kernels", ROW("kernel=k", "launches=3"));
	expect_no_rows(load(FILES(rows), ""), "counters");
	expect_error(load(FILES(first, build_of("c.aocx", replaced(DESIGN, "stall", "idle")),
				TEXT("profile.mon", CLEAN)),
			  ""),
		     "ambiguous-build");
	expect_error(load(FILES(first, build_of("c.aocx", replaced(DESIGN, "k.cl x", "k.cl y")),
				TEXT("profile.mon", CLEAN)),
			  ""),
		     "ambiguous-build");
	expect_clean_totals(
		load(FILES(first, build_of("copy.aocx", DESIGN), TEXT("profile.mon", CLEAN)), ""));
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

static const char *const odd_runs[][2] = {
	{ "0,1,k,1,2,3,0,0,0\n", "all-zero" },
	{ "0,1,k,1,2,3,5,11,10\n", "k has more stall than cycles at k.cl:1" },
	{ "0,1,k,1,0,3,5,1,10\n", "unfinished" },
	{ "0,1,.reprogram,1,2\n", "no-kernels" },
	{ CLEAN "0,1,k,8000,9000,3,0,0,0\n", "the clock counter is zero for a whole launch" },
	{ CLEAN "0,1,.reprogram,1,0\n", "a reprogram never finished" },
};

START_TEST(an_odd_run_is_diagnosed)
{
	expect_warning(load_rows(DESIGN, odd_runs[_i][0], ""), odd_runs[_i][1]);
}
END_TEST

START_TEST(a_kernel_with_no_row_is_named)
{
	expect_warning(load_rows(DESIGN "kernel idle\nclock 0\n", CLEAN, ""),
		       "never-ran app.aocx:0: idle never ran");
	expect_quiet(load_rows(DESIGN "kernel idle\nclock 0\n", CLEAN, "kernel=k"));
}
END_TEST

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
	const char *late = "0,1,short,1000,1007,0\n";

	expect_rows(load_timings(many_launches("", LAUNCH_WINDOW, late), ""), "kernels",
		    ROW("launches=65536", "max_ms=0.000007"));
	expect_warning(load_timings(many_launches("", LAUNCH_WINDOW + 1, late), ""),
		       "scattered-rows");
}
END_TEST

static struct span gzipped(struct span plain)
{
	const uInt room = 4096;
	z_stream stream = { .next_in = (Bytef *)plain.at,
			    .avail_in = (uInt)plain.size,
			    .next_out = pool_alloc(pool, room, 1),
			    .avail_out = room };
	const char *start = (const char *)stream.next_out;

	deflateInit2(&stream, Z_DEFAULT_COMPRESSION, Z_DEFLATED, MAX_WBITS + 16, 8,
		     Z_DEFAULT_STRATEGY);
	ck_assert_int_eq(deflate(&stream, Z_FINISH), Z_STREAM_END);
	deflateEnd(&stream);
	return (struct span){ start, room - stream.avail_out };
}

START_TEST(any_input_may_be_gzipped)
{
	const struct file build = { "app.aocx.gz", gzipped(build_of("", DESIGN).bytes) };
	struct file rows = { "profile.mon.gz", gzipped(span_of(CLEAN)) };

	expect_clean_totals(load(FILES(build, rows), ""));
	rows.bytes.size -= 9;
	expect_error(load(FILES(build, rows), ""), "cut-file");
}
END_TEST

void add_tests(TCase *tests)
{
	add_loop(a_saved_form_reads_as_the_clean_one, COUNT_OF(saved_forms));
	add_loop(damage_is_refused_with_its_cause, COUNT_OF(damaged_forms));
	add_loop(a_last_row_cut_anywhere_is_left_out, COUNT_OF(last_rows));
	add_test(a_whole_last_row_without_a_newline_counts_with_a_warning);
	add_test(a_row_that_fits_both_shapes_is_decided_by_the_build_or_other_rows);
	add_test(filters_choose_rows);
	add_test(several_files_add_up);
	add_test(passes_in_files_of_their_own_are_one_run);
	add_test(one_run_may_load_several_builds);
	add_test(autorun_kernels_share_one_row);
	add_loop(an_odd_run_is_diagnosed, COUNT_OF(odd_runs));
	add_test(a_kernel_with_no_row_is_named);
	add_test(a_long_launch_outlives_the_window);
	add_test(a_row_beyond_the_window_is_warned_of);
	add_test(any_input_may_be_gzipped);
}
