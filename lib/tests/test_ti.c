/* TI's profiles: synthetic executables and .pdat files in both byte orders, and line counts. */
#include "support.h"
#include "ti_sketch.h"

#define FUNCTIONS "/p/main.c:main:2 /p/util.c:sum:3 /p/util.c:unused:1"
/* Two data sets, each with the six counters of those functions. */
#define FIRST "1 0 10 5 0 0"
#define SECOND "1 1 5 0 2 0"

static const enum ti_byte_order byte_orders[] = { TI_LITTLE_ENDIAN, TI_BIG_ENDIAN };

static struct file program(enum ti_byte_order order, enum ti_flaw flaw)
{
	return (struct file){ "app.out", ti_sketch_program(pool, FUNCTIONS, order, flaw) };
}

/* Parts between bars: H is the file's header, -N takes N bytes back, and anything else is a set. */
static struct file pdat(const char *parts, enum ti_byte_order order)
{
	struct text bytes = { .pool = pool };

	for (struct span rest = span_of(parts); rest.size;) {
		const char *part = span_copy(pool, span_cut(&rest, '|'));

		if (*part == 'H')
			text_append(&bytes, span_of(TI_PDAT_HEADER));
		else if (*part == '-')
			bytes.size -= strtoul(part + 1, NULL, 10);
		else
			ti_sketch_set(&bytes, part, order);
	}
	return (struct file){ "pprofout.pdat", text_span(&bytes) };
}

START_TEST(calls_are_each_functions_first_counter)
{
	const enum ti_byte_order order = byte_orders[_i];
	const char *byte_order = order == TI_BIG_ENDIAN ? "byte_order=big" : "byte_order=little";
	const struct file *files =
		FILES(program(order, TI_SOUND), pdat("H|" FIRST "|" SECOND, order));
	struct prof_profile *profile = load(files, "");

	expect_rows(profile, "functions",
		    ROW("function=sum", "file=util.c", "calls=15", "counters=3", "nonzero=3"),
		    ROW("function=main", "file=main.c", "calls=2", "counters=2", "nonzero=2"),
		    ROW("function=unused", "file=util.c", "calls=0", "counters=1", "nonzero=0"));
	expect_rows(profile, "datasets", ROW("set=1", "offset=6", byte_order, "nonzero=3"),
		    ROW("set=2", "offset=61", byte_order, "nonzero=4"));
	expect_quiet(profile);
	expect_rows(load(files, "average=yes"), "functions", ROW("calls=7.5"), ROW("calls=1"),
		    ROW("calls=0"));
}
END_TEST

START_TEST(files_add_up_and_a_pdat_alone_gives_its_counters)
{
	const struct file *files = FILES(pdat("H|" FIRST, TI_LITTLE_ENDIAN),
					 pdat("H|4294967295 1 5 0 2 0", TI_BIG_ENDIAN));

	expect_rows(load(files, ""), "counters", ROW("index=0", "value=4294967296"),
		    ROW("index=1", "value=1"), ROW("index=2", "value=15"),
		    ROW("index=3", "value=5"), ROW("index=4", "value=2"),
		    ROW("index=5", "value=0"));
	expect_note(load(files, ""), "counters-only");
}
END_TEST

static const struct {
	const char *parts;
	const char *code; /* of the first diagnostic, or "" for none */
	expected_rows functions;
} symptoms[] = {
	{ .parts = "H|0 0 0 0 0 0",
	  .code = "pdat-all-zero",
	  .functions = ROWS(ROW("calls=0"), ROW("calls=0"), ROW("calls=0")) },
	{ .parts = FIRST,
	  .code = "pdat-no-header",
	  .functions = ROWS(ROW("calls=10"), ROW("calls=1"), ROW("calls=0")) },
	{ .parts = "H|" FIRST "|H|" SECOND,
	  .code = "pdat-joined",
	  .functions = ROWS(ROW("calls=15"), ROW("calls=2"), ROW("calls=0")) },
	{ .parts = "H|" FIRST "|" SECOND "|-5",
	  .code = "damaged-set",
	  .functions = ROWS(ROW("calls=10"), ROW("calls=1"), ROW("calls=0")) },
	{ .parts = "H|" FIRST "|" FIRST "|-20|" SECOND,
	  .code = "damaged-set",
	  .functions = ROWS(ROW("calls=15"), ROW("calls=2"), ROW("calls=0")) },
	{ .parts = "H|" FIRST "|" FIRST "|-52|" SECOND,
	  .code = "damaged-set",
	  .functions = ROWS(ROW("calls=15"), ROW("calls=2"), ROW("calls=0")) },
	{ .parts = "H|" FIRST "|H|-2",
	  .code = "damaged-set",
	  .functions = ROWS(ROW("calls=10"), ROW("calls=1"), ROW("calls=0")) },
	{ .parts = "H|1 2 3|" FIRST,
	  .code = "mixed-sets",
	  .functions = ROWS(ROW("calls=10"), ROW("calls=1"), ROW("calls=0")) },
	{ .parts = "H|" FIRST "|2 0 20 5 0 0",
	  .code = "growing-sets",
	  .functions = ROWS(ROW("calls=30"), ROW("calls=3"), ROW("calls=0")) },
	{ .parts = "H|" FIRST " 0 0",
	  .code = "",
	  .functions = ROWS(ROW("calls=10"), ROW("calls=1"), ROW("calls=0")) },
};

static enum prof_verdict verdict_on_calls(const char *parts, const char *options)
{
	struct prof_profile *profile = load(
		FILES(program(TI_LITTLE_ENDIAN, TI_SOUND), pdat(parts, TI_LITTLE_ENDIAN)), options);

	return compare(profile, profile, "fail-on=functions.calls:+5%").verdict;
}

START_TEST(calls_that_may_count_twice_pass_no_rule)
{
	ck_assert_int_eq(verdict_on_calls("H|" FIRST "|" SECOND, ""), PROF_PASSED);
	ck_assert_int_eq(verdict_on_calls("H|" FIRST "|" FIRST, ""), PROF_UNDECIDED);
	ck_assert_int_eq(verdict_on_calls("H|" FIRST "|" FIRST, "average=yes"), PROF_PASSED);
	ck_assert_int_eq(verdict_on_calls("H|" FIRST "|2 0 20 5 0 0", "average=yes"),
			 PROF_UNDECIDED);
}
END_TEST

START_TEST(each_symptom_has_its_message_and_whole_sets_are_kept)
{
	const size_t symptom = (size_t)_i / COUNT_OF(byte_orders);
	const enum ti_byte_order order = byte_orders[(size_t)_i % COUNT_OF(byte_orders)];
	struct prof_profile *profile =
		load(FILES(program(order, TI_SOUND), pdat(symptoms[symptom].parts, order)), "");
	const struct prof_diagnostic *first = prof_get_diagnostic(profile, 0);
	const char *first_code = first ? first->code : "";

	ck_assert_str_eq(first_code, symptoms[symptom].code);
	expect_row_list(profile, "functions", symptoms[symptom].functions);
}
END_TEST

START_TEST(a_blank_pdat_says_to_get_printf_working)
{
	static const char nuls[64] = { 0 };
	struct prof_profile *profile = load(FILES({ "pprofout.pdat", { nuls, sizeof nuls } }), "");

	expect_error(profile, "holds only NUL bytes");
	expect_in(prof_get_diagnostic(profile, 0)->remedy, "printf");
	expect_error(load(FILES(TEXT("pprofout.pdat", "")), ""), "pdat-blank");
	expect_error(load(FILES(pdat("H", TI_LITTLE_ENDIAN)), ""), "pdat-blank");
	expect_error(load(FILES(pdat("H|" FIRST "|-4", TI_LITTLE_ENDIAN)), ""), "damaged-set");
	expect_error(load(FILES(program(TI_LITTLE_ENDIAN, TI_SOUND)), ""), "no-pdat");
}
END_TEST

START_TEST(an_executable_that_does_not_fit_says_why)
{
	static const char coff_header[24] = { (char)0xc2, 0, 5 };
	const struct file coff = { "app.out", { coff_header, sizeof coff_header } };
	const struct file data = pdat("H|" FIRST, TI_LITTLE_ENDIAN);
	const struct file too_few = pdat("H|1 2 3", TI_LITTLE_ENDIAN);
	const struct file wide = pdat("H|" FIRST, TI_LITTLE_ENDIAN);
	const size_t counter_size_in_set = 19;

	expect_error(load(FILES(program(TI_LITTLE_ENDIAN, TI_NO_SYMBOLS), data), ""), "stripped");
	expect_error(load(FILES(program(TI_LITTLE_ENDIAN, TI_NO_DEBUG_RECORDS), data), ""),
		     "stripped");
	expect_error(load(FILES(program(TI_LITTLE_ENDIAN, TI_NOT_INSTRUMENTED), data), ""),
		     "not-instrumented");
	expect_error(load(FILES(coff, data), ""), "coff");
	expect_error(load(FILES(program(TI_LITTLE_ENDIAN, TI_SOUND), too_few), ""),
		     "it has 3 counters (12 bytes), and app.out has 6");
	((char *)wide.bytes.at)[strlen(TI_PDAT_HEADER) + counter_size_in_set] = 8;
	expect_error(load(FILES(wide), ""), "counter size of 8 bytes");
}
END_TEST

START_TEST(line_counts_take_the_busiest_statement_of_a_line)
{
	const char *counts = "\"C:\\p\\a.c\",\"main\",9,5,1,\"\"\n"
			     "\"C:\\p\\a.c\",\"main\",4,5,11,\"test, true\"\n"
			     "\"C:\\p\\a.c\",\"main\",4,20,10,\"\"\n";

	expect_rows(load(FILES(TEXT("a.csv", counts)), ""), "coverage",
		    ROW("file=a.c", "line=4", "function=main", "count=11"),
		    ROW("file=a.c", "line=9", "function=main", "count=1"));
	expect_rows(load(FILES(TEXT("a.csv", counts), TEXT("b.csv", counts)), ""), "coverage",
		    ROW("count=22"), ROW("count=2"));
	expect_error(load(FILES(TEXT("a.csv", replaced(counts, ",10,", ",1E+1,"))), ""),
		     "malformed a.csv:3");
}
END_TEST

static struct file with_zeros(struct file file, size_t count)
{
	struct text bytes = { .pool = pool };

	text_append(&bytes, file.bytes);
	text_append(&bytes, (struct span){ pool_array(pool, char, count), count });
	return (struct file){ file.name, text_span(&bytes) };
}

START_TEST(zeros_after_whole_sets_are_padding)
{
	struct prof_profile *profile =
		load(FILES(with_zeros(pdat("H|" FIRST "|" SECOND, TI_LITTLE_ENDIAN), 501)), "");

	expect_quiet(profile);
	expect_rows(profile, "datasets", ROW("set=1"), ROW("set=2"));
	expect_note(load(FILES(with_zeros(pdat("H|5 0", TI_LITTLE_ENDIAN), 9)), ""), "pdat-padded");
}
END_TEST

START_TEST(a_raw_dump_is_read_if_the_executable_confirms_its_size)
{
	const size_t header_bytes = 31;
	const struct file executable = program(byte_orders[_i], TI_SOUND);
	struct file dump = pdat(FIRST, byte_orders[_i]);

	dump.bytes = span_after(dump.bytes, header_bytes);
	expect_rows(load(FILES(dump, executable), ""), "functions", ROW("calls=10"), ROW("calls=1"),
		    ROW("calls=0"));
	expect_note(load(FILES({ "ppdata.bin", dump.bytes }, executable), ""), "pdat-raw");
	expect_error(load(FILES(dump), ""), "raw dump of .ppdata");
	expect_error(load(FILES(with_zeros(dump, 4), executable), ""), "it has 28 bytes");
}
END_TEST

START_TEST(of_appended_line_counts_the_newest_count)
{
	/* The second set of a.c has gained line 5 and lost line 12. Line 7 is a macro. */
	const char *counts = "a.c,f,7,3,500\na.c,f,9,5,40\na.c,f,12,5,40\nb.c,g,1,1,8\n"
			     "a.c,f,5,3,1\na.c,f,7,3,20\na.c,f,7,3,2\na.c,f,9,5,0\n";
	struct prof_profile *profile = load(FILES(TEXT("counts.csv", counts)), "");

	expect_rows(profile, "coverage", ROW("line=5", "count=1"), ROW("line=7", "count=20"),
		    ROW("line=9", "count=0"), ROW("file=b.c", "count=8"));
	expect_note(profile, "has 2 data sets");
}
END_TEST

START_TEST(a_macro_may_come_first_and_statements_may_move)
{
	const char *macro = "a.c,f,7,3,5\na.c,f,7,3,2\na.c,f,9,5,1\n";
	const char *moved = "a.c,f,7,3,5\na.c,g,9,5,1\na.c,f,8,3,6\na.c,g,10,5,2\n";

	expect_rows(load(FILES(TEXT("c.csv", macro)), ""), "coverage", ROW("count=5"),
		    ROW("count=1"));
	expect_rows(load(FILES(TEXT("c.csv", moved)), ""), "coverage", ROW("line=8"),
		    ROW("line=10"));
}
END_TEST

static const char *const unclear_counts[] = {
	"a.c,f,7,3,5\na.c,new,2,1,9\na.c,f,7,3,6\n",
	"a.c,f,3,1,1\na.c,f,4,1,9\na.c,f,5,1,8\na.c,f,6,1,8\na.c,f,4,1,8\n",
	"a.c,f,3,1,1\nh.h,inlined,2,1,5\nb.c,g,3,1,1\nh.h,inlined,2,1,7\n",
};

START_TEST(rows_are_never_dropped_on_a_doubtful_guess)
{
	expect_warning(load(FILES(TEXT("c.csv", unclear_counts[_i])), ""), "unclear-sets");
}
END_TEST

void add_tests(TCase *tests)
{
	add_loop(calls_are_each_functions_first_counter, COUNT_OF(byte_orders));
	add_test(files_add_up_and_a_pdat_alone_gives_its_counters);
	add_test(calls_that_may_count_twice_pass_no_rule);
	add_loop(each_symptom_has_its_message_and_whole_sets_are_kept,
		 COUNT_OF(byte_orders) * COUNT_OF(symptoms));
	add_test(a_blank_pdat_says_to_get_printf_working);
	add_test(an_executable_that_does_not_fit_says_why);
	add_test(line_counts_take_the_busiest_statement_of_a_line);
	add_test(zeros_after_whole_sets_are_padding);
	add_loop(a_raw_dump_is_read_if_the_executable_confirms_its_size, COUNT_OF(byte_orders));
	add_test(of_appended_line_counts_the_newest_count);
	add_test(a_macro_may_come_first_and_statements_may_move);
	add_loop(rows_are_never_dropped_on_a_doubtful_guess, COUNT_OF(unclear_counts));
}
