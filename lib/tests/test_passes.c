/* A build with shared counters is run four times. That is one run, without the pauses between. */
#include "support.h"

#define DESIGN "fmax 100\nkernel k\nglobal read 32 k.cl:1 shared=0\nclock 0\n"

/* 10 ms: a write of 1, a gap of 0.5, the kernel for 8, and a read of 0.5. Then a long pause. */
static const char *pass_rows(unsigned pass)
{
	const unsigned second = pass + 2;

	return pool_printf(pool,
			   "0,1,.mem_transfer_write,%u000000000,%u001000000\n"
			   "0,1,k,%u001500000,%u009500000,%u,2,400000,800000\n"
			   "0,1,.mem_transfer_read,%u009500000,%u010000000\n",
			   second, second, second, second, pass, second, second);
}

static const char *joined(unsigned a, unsigned b)
{
	return pool_printf(pool, "%s%s", pass_rows(a), pass_rows(b));
}

static void expect_one_pass_of_time(struct prof_profile *profile)
{
	expect_rows(profile, "summary",
		    ROW("span_ms=10", "busy_ms=8", "idle_ms=0.5", "transfer_ms=1.5"));
	expect_rows(profile, "findings",
		    ROW("kind=memory_stall", "at_stake_ms=4", "at_stake_pct=40"));
	expect_rows(profile, "launches", ROW("occupancy_pct=50"), ROW("stall_pct=50"),
		    ROW("idle_pct=50"), ROW("activity_pct=50"));
}

START_TEST(in_one_file_in_any_order)
{
	const char *in_order = pool_printf(pool, "%s%s", joined(0, 1), joined(2, 3));

	expect_one_pass_of_time(load_rows(DESIGN, in_order, "keep-launches=yes"));
	expect_rows(load_rows(DESIGN, pool_printf(pool, "%s%s", joined(3, 1), joined(0, 2)), ""),
		    "summary", ROW("span_ms=10"));
}
END_TEST

START_TEST(in_several_files)
{
	const struct file build = build_of("app.aocx", DESIGN);

	expect_one_pass_of_time(
		load(FILES(build, TEXT("0.mon", pass_rows(0)), TEXT("1.mon", pass_rows(1)),
			   TEXT("2.mon", pass_rows(2)), TEXT("3.mon", pass_rows(3))),
		     "keep-launches=yes"));
	expect_one_pass_of_time(
		load(FILES(build, TEXT("a.mon", joined(0, 1)), TEXT("b.mon", joined(2, 3))),
		     "keep-launches=yes"));
}
END_TEST

START_TEST(passes_that_overlap_have_no_wall_time)
{
	expect_no_rows(load_rows(DESIGN, "0,1,k,10,2000,0,2,5,9\n0,1,k,20,2010,1,2,5,9\n", ""),
		       "summary");
}
END_TEST

void add_tests(TCase *tests)
{
	add_test(in_one_file_in_any_order);
	add_test(in_several_files);
	add_test(passes_that_overlap_have_no_wall_time);
}
