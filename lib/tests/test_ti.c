/* Synthetic executables and .pdat files, in both byte orders. */
#include "support.h"
#include "ti_sketch.h"

#define FUNCTIONS "/p/main.c:main:2 /p/util.c:sum:3 /p/util.c:unused:1"
#define FIRST "1 0 10 5 0 0"
#define SECOND "1 1 5 0 2 0"

static struct file program(bool big_endian, enum ti_flaw flaw)
{
	return (struct file){ "app.out", ti_sketch_program(pool, FUNCTIONS, big_endian, flaw) };
}

/* Parts between bars: H is the file's header, -N takes N bytes back, and anything else is a set. */
static struct file pdat(const char *parts, bool big_endian)
{
	struct text bytes = { .pool = pool };

	for (struct span rest = span_of(parts); rest.size;) {
		const char *part = span_copy(pool, span_cut(&rest, '|'));

		if (*part == 'H')
			text_append(&bytes, span_of("TI_PDD"));
		else if (*part == '-')
			bytes.size -= strtoul(part + 1, NULL, 10);
		else
			ti_sketch_set(&bytes, part, big_endian);
	}
	return (struct file){ "pprofout.pdat", text_span(&bytes) };
}

START_TEST(calls_are_each_functions_first_counter)
{
	const struct file *files = FILES(program(_i, TI_SOUND), pdat("H|" FIRST "|" SECOND, _i));
	struct prof_profile *profile = load(files, "");

	expect_cells(profile, "functions", "function,file,calls,counters,nonzero",
		     "sum,util.c,15,3,3|main,main.c,2,2,2|unused,util.c,0,1,0");
	expect_cells(profile, "datasets", "set,offset,byte_order,nonzero",
		     _i ? "1,6,big,3|2,61,big,4" : "1,6,little,3|2,61,little,4");
	expect_quiet(profile);
	expect_cells(load(files, "average=yes"), "functions", "calls", "7.5|1|0");
}
END_TEST

START_TEST(files_add_up_and_a_pdat_alone_gives_its_counters)
{
	const struct file *files =
		FILES(pdat("H|" FIRST, false), pdat("H|4294967295 1 5 0 2 0", true));

	expect_cells(load(files, ""), "counters", "index,value",
		     "0,4294967296|1,1|2,15|3,5|4,2|5,0");
	expect_note(load(files, ""), "counters-only");
}
END_TEST

static const struct {
	const char *parts, *diagnostic, *calls;
} symptoms[] = {
	{ "H|0 0 0 0 0 0", "pdat-all-zero", "0|0|0" },
	{ FIRST, "pdat-no-header", "10|1|0" },
	{ "H|" FIRST "|H|" SECOND, "pdat-joined", "15|2|0" },
	{ "H|" FIRST "|" SECOND "|-5", "damaged-set", "10|1|0" },
	{ "H|" FIRST "|" FIRST "|-20|" SECOND, "damaged-set", "15|2|0" },
	{ "H|" FIRST "|" FIRST "|-52|" SECOND, "damaged-set", "15|2|0" },
	{ "H|" FIRST "|H|-2", "damaged-set", "10|1|0" },
	{ "H|1 2 3|" FIRST, "mixed-sets", "10|1|0" },
	{ "H|" FIRST "|2 0 20 5 0 0", "growing-sets", "30|3|0" },
	{ "H|" FIRST " 0 0", "", "10|1|0" },
};

START_TEST(each_symptom_has_its_message_and_whole_sets_are_kept)
{
	struct prof_profile *profile =
		load(FILES(program(_i % 2, TI_SOUND), pdat(symptoms[_i / 2].parts, _i % 2)), "");
	const char *expected = symptoms[_i / 2].diagnostic,
		   *found = diagnostics(profile, PROF_NOTE);

	ck_assert_str_eq(span_copy(pool, (struct span){ found, strcspn(found, " ") }), expected);
	expect_cells(profile, "functions", "calls", symptoms[_i / 2].calls);
}
END_TEST

START_TEST(a_blank_pdat_says_to_get_printf_working)
{
	struct prof_profile *profile =
		load(FILES({ "pprofout.pdat", { (const char[64]){ 0 }, 64 } }), "");

	expect_error(profile, "holds only NUL bytes");
	expect_in(prof_get_diagnostic(profile, 0)->remedy, "printf");
	expect_error(load(FILES(TEXT("pprofout.pdat", "")), ""), "pdat-blank");
	expect_error(load(FILES(pdat("H", false)), ""), "pdat-blank");
	expect_error(load(FILES(pdat("H|" FIRST "|-4", false)), ""), "damaged-set");
	expect_error(load(FILES(program(false, TI_SOUND)), ""), "no-pdat");
}
END_TEST

START_TEST(an_executable_that_does_not_fit_says_why)
{
	const struct file data = pdat("H|" FIRST, false), wide = pdat("H|" FIRST, false);

	expect_error(load(FILES(program(false, TI_NO_SYMBOLS), data), ""), "stripped");
	expect_error(load(FILES(program(false, TI_NO_DEBUG_RECORDS), data), ""), "stripped");
	expect_error(load(FILES(program(false, TI_NOT_INSTRUMENTED), data), ""),
		     "not-instrumented");
	expect_error(
		load(FILES({ "app.out", { (const char[24]){ (char)0xc2, 0, 5 }, 24 } }, data), ""),
		"coff");
	expect_error(load(FILES(program(false, TI_SOUND), pdat("H|1 2 3", false)), ""),
		     "it has 3 counters (12 bytes), and app.out has 6");
	((char *)wide.bytes.at)[6 + 19] = 8;
	expect_error(load(FILES(wide), ""), "counter size of 8 bytes");
}
END_TEST

START_TEST(line_counts_take_the_busiest_statement_of_a_line)
{
	const char *counts = "\"C:\\p\\a.c\",\"main\",9,5,1,\"\"\n"
			     "\"C:\\p\\a.c\",\"main\",4,5,11,\"test, true\"\n"
			     "\"C:\\p\\a.c\",\"main\",4,20,10,\"\"\n";

	expect_cells(load(FILES(TEXT("a.csv", counts)), ""), "coverage", "file,line,function,count",
		     "a.c,4,main,11|a.c,9,main,1");
	expect_cells(load(FILES(TEXT("a.csv", counts), TEXT("b.csv", counts)), ""), "coverage",
		     "count", "22|2");
	expect_error(load(FILES(TEXT("a.csv", replaced(counts, ",10,", ",1E+1,"))), ""),
		     "malformed a.csv:3");
}
END_TEST

void add_tests(TCase *tests)
{
	add_loop(calls_are_each_functions_first_counter, 2);
	add_test(files_add_up_and_a_pdat_alone_gives_its_counters);
	add_loop(each_symptom_has_its_message_and_whole_sets_are_kept, 2 * COUNT_OF(symptoms));
	add_test(a_blank_pdat_says_to_get_printf_working);
	add_test(an_executable_that_does_not_fit_says_why);
	add_test(line_counts_take_the_busiest_statement_of_a_line);
}
