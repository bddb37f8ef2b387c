/* The rows of profile.mon, as the runtime writes them and as people save them. */
#include <zlib.h>

#include "mon_example.h"

#define BYTE_ORDER_MARK "\xef\xbb\xbf"

/* What editors, spreadsheets, mail and other runtimes make of the same rows. */
static const struct {
	const char *from, *to;
} saved_forms[] = {
	{ .from = "\n", .to = "\r\n" },
	{ .from = "\n", .to = "\r" },
	{ .from = "\n", .to = "\n\n" },
	{ .from = "\n", .to = ",,,\n" },
	{ .from = "\n", .to = " \n" },
	{ .from = "\n", .to = "\n,,,,\n" },
	{ .from = ",", .to = ", " },
	{ .from = ",", .to = ";" },
	{ .from = ",", .to = "\t" },
	{ .from = ",k,", .to = ",\"k\"," },
	{ .from = ",700\n", .to = ",\"700\"\n" },
	{ .from = ",700\n", .to = ",700.0\n" },
	{ .from = "\n0", .to = " 0" },
	{ .from = "0,3,", .to = "0,-1,3," },
	{ .from = "0,2,k,1000,0", .to = BYTE_ORDER_MARK "0,2,k,1000,0" },
	{ .from = "0,2,k,1000,0",
	  .to = "Run of 3 May\n\ndevice,queue,name,start,end,n\n0,2,k,1000,0" },
	{ .from = "0,2,k,1000,0", .to = "2024-03-01\ndevice,queue,name,start,end,n 0,2,k,1000,0" },
	{ .from = "0,1,.mem_transfer,500,900", .to = "\"0,1,.mem_transfer,500,900\"" },
	{ .from = "0,2,k,3000", .to = "# second part\n0,2,k,3000" },
};

START_TEST(a_saved_form_reads_as_the_clean_one)
{
	const char *rows = replaced(CLEAN, saved_forms[_i].from, saved_forms[_i].to);
	struct prof_profile *profile = load_rows(DESIGN, rows, "");

	expect_clean_totals(profile);
	expect_quiet(profile);
	/* It is recognised by content too. */
	expect_clean_totals(load(FILES(TEXT("pasted.txt", rows), build_of("build", DESIGN)), ""));
}
END_TEST

static const struct {
	const char *from, *to;
	const char *error;
} damaged_forms[] = {
	{ .from = "3000",
	  .to = "3.00E+03",
	  .error = "lossy-number profile.mon:4: field 4, '3.00E+03'" },
	{ .from = ",30,", .to = ",-30,", .error = "profile.mon:4: field 7, '-30', is negative" },
	{ .from = ",30,", .to = ",18446744073709551616,", .error = "overflows 64 bits" },
	{ .from = ",30,", .to = ",,", .error = "field 7, '', is empty" },
	{ .from = ",30,", .to = ",3x,", .error = "is not a whole number" },
	{ .from = ",700\n", .to = ",\"1,700\"\n", .error = "thousands mark" },
	{ .from = ",700\n", .to = ",1 700\n", .error = "malformed profile.mon:4" },
	{ .from = ",20,1,200",
	  .to = ",20,1",
	  .error = "profile.mon:3: the row of k declares 3 counters and has 2" },
	{ .from = "3000,7000", .to = "3000,2999", .error = "before its start" },
	{ .from = "0,2,k,3000",
	  .to = "oops\n0,2,k,3000",
	  .error = "profile.mon:4: 'oops' is not a row" },
	{ .from = "0,2,k,1000,0", .to = "k,1000,0", .error = "malformed profile.mon:1" },
	{ .from = "0,2,k,3000", .to = "#VALUE!,2,k,3000", .error = "malformed profile.mon:4" },
	{ .from = "500,900", .to = "500,900,7", .error = "has fields after its end time" },
	{ .from = ",3,30,4,700",
	  .to = ",2,30,700",
	  .error = "other-build profile.mon:4: the profile is from another build: kernel k has 2 "
		   "counters here, and 3 in app.aocx" },
	{ .from = "k,3000",
	  .to = "j,3000",
	  .error = "kernel j, with 3 counters, is not in app.aocx (which has k with 3)" },
	{ .from = ",700\n", .to = ",18446744073709551400\n", .error = "overflow profile.mon:4" },
};

START_TEST(damage_is_refused_with_its_cause)
{
	const char *rows = replaced(CLEAN, damaged_forms[_i].from, damaged_forms[_i].to);

	expect_error(load_rows(DESIGN, rows, ""), damaged_forms[_i].error);
}
END_TEST

static const struct {
	const char *row;
	bool has_pass_field; /* the -1 before the number of counters, which all rows must then have
			      */
	size_t telling_digits; /* how many digits of the last field still show that it is cut */
} last_rows[] = {
	{ .row = "0,2,k,8000,9000,3,1,2,33" },
	{ .row = "0,2,k,8000,9000,-1,3,1,2,33", .has_pass_field = true },
	/* An end of 9, 90 or 900 lies before the start. */
	{ .row = "0,1,.mem_transfer,8000,9000", .telling_digits = 3 },
};

START_TEST(a_last_row_cut_anywhere_is_left_out)
{
	const char *row = last_rows[_i].row;
	const size_t last_field = (size_t)(strrchr(row, ',') - row) + 1;
	const size_t longest_cut = last_field + last_rows[_i].telling_digits;
	const char *whole_rows = CLEAN;

	if (last_rows[_i].has_pass_field)
		whole_rows = replaced(CLEAN, "0,3,", "0,-1,3,");
	for (size_t size = 1; size <= longest_cut; size++) {
		const char *rows = pool_printf(pool, "%s%.*s", whole_rows, (int)size, row);
		struct prof_profile *profile = load_rows(DESIGN, rows, "");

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
	/* Either the two counters 1 and 77, or pass 2 of the shared counters with the one
	 * counter 77. */
	const char *row = "0,1,k,10,20,2,1,77\n";
	const expected_rows one_counter = ROWS(ROW("value=77", "shared=2"));
	const expected_rows two_counters =
		ROWS(ROW("value=1", EMPTY("shared")), ROW("value=77", EMPTY("shared")));
	const char *build_with_one = "kernel k\nclock 0\n";
	const char *build_with_two = "kernel k\nlocal read 8 k.cl:1 valid=0\nclock 0\n";
	const char *rows_with_pass = pool_printf(pool, "%s0,1,j,30,40,-1,0\n", row);
	const char *rows_without_pass = pool_printf(pool, "%s0,1,j,30,40,0\n", row);

	expect_row_list(load_rows(build_with_one, row, ""), "counters", one_counter);
	expect_row_list(load_rows(build_with_two, row, ""), "counters", two_counters);
	expect_row_list(load_timings(rows_with_pass, ""), "counters", one_counter);
	expect_row_list(load_timings(rows_without_pass, ""), "counters", two_counters);
}
END_TEST

static struct span gzipped(struct span plain)
{
	const uInt room = 4096;
	const int with_gzip_header = 16;
	const int default_memory_level = 8;
	z_stream stream = { .next_in = (Bytef *)plain.at,
			    .avail_in = (uInt)plain.size,
			    .next_out = pool_alloc(pool, room, 1),
			    .avail_out = room };
	const char *start = (const char *)stream.next_out;

	deflateInit2(&stream, Z_DEFAULT_COMPRESSION, Z_DEFLATED, MAX_WBITS + with_gzip_header,
		     default_memory_level, Z_DEFAULT_STRATEGY);
	ck_assert_int_eq(deflate(&stream, Z_FINISH), Z_STREAM_END);
	deflateEnd(&stream);
	return (struct span){ start, room - stream.avail_out };
}

START_TEST(any_input_may_be_gzipped)
{
	const size_t trailer_bytes = 8;
	const struct file build = { "app.aocx.gz", gzipped(build_of("", DESIGN).bytes) };
	struct file rows = { "profile.mon.gz", gzipped(span_of(CLEAN)) };

	expect_clean_totals(load(FILES(build, rows), ""));
	/* The cut reaches into the compressed data. */
	rows.bytes.size -= trailer_bytes + 1;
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
	add_test(any_input_may_be_gzipped);
}
