/* What follows the end of a document, or lies in a table that we do not know, is never dropped. */
#include "xrt_example.h"

static const char *const documents[] = { "xrt-run/summary.csv", "xrt-run/opencl_trace.csv",
					 "user_events.csv", "timeline_trace.csv" };

static struct file followed_by(struct file file, struct span more)
{
	struct text text = { .pool = pool };

	text_append(&text, file.bytes);
	text_append(&text, more);
	return (struct file){ file.name, text_span(&text) };
}

START_TEST(no_document_may_follow_another)
{
	const struct file first = sample_file(documents[_i]);

	array_each(second, documents)
		expect_error(load(FILES(followed_by(first, sample_file(*second).bytes)), ""),
			     "joined-files");
	expect_error(load(FILES(followed_by(first, span_of("0,1,k,10,20,0\n"))), ""),
		     "joined-files");
	expect_error(load(FILES(followed_by(first, sample_file("profile.json").bytes)), ""),
		     "joined-files");
}
END_TEST

START_TEST(a_remark_may_follow)
{
	expect_quiet(load(FILES(followed_by(sample_file(documents[_i]),
					    span_of("\n# run 3, cold\nEnd of file\n"))),
			  ""));
}
END_TEST

START_TEST(a_table_that_comes_twice_is_refused)
{
	expect_error(load(FILES(followed_by(EMULATED_STALLS, EMULATED_STALLS.bytes)), ""),
		     "starts another file");
}
END_TEST

START_TEST(a_trace_that_is_cut_in_its_strings_does_not_swallow_the_next)
{
	expect_error(load(FILES(TEXT("t.csv", HEADER("") LABELS USER_EVENTS)), ""), "joined-files");
}
END_TEST

#define UNKNOWN_TABLE "Widget Summary\nWidget,Runs,\nw,1,\n\n"

START_TEST(an_unknown_table_is_named)
{
	struct prof_profile *profile = load(
		FILES(edited(SUMMARY, "Guidance Parameters", UNKNOWN_TABLE "Guidance Parameters")),
		"");

	expect_quiet(profile);
	expect_note(profile, "has a table 'Widget Summary', which is not read");
}
END_TEST

START_TEST(a_summary_of_only_unknown_tables_is_no_clean_report)
{
	const char *summary = "Profile Summary\n\n" UNKNOWN_TABLE
			      "Guidance Parameters\nParameter,Element,Value,\n";

	ck_assert_str_eq(
		diagnostics(load(FILES(TEXT("s.csv", summary)), ""), PROF_NOTE),
		"no-known-table s.csv:0: has only tables that are not read: 'Widget Summary'\n");
}
END_TEST

START_TEST(doubled_quotes_are_undone)
{
	const char *table =
		"User Level Ranges\nLabel,Tooltip,Count,Min Duration (ms),Max Duration (ms),"
		"Total Time Duration (ms),\n\"say \"\"hi\"\", twice\",\"a \"\"tip\"\"\",1,5,5,5,\n\n";
	const char *events = replaced(
		HEADER("") "1,\"say \"\"hi\"\", twice\"\n" EVENTS("1,0,1.0,1,USER_MARKER,1\n"),
		"HEADER\n", "HEADER,,\n");

	expect_rows(
		load(FILES(TEXT("s.csv", pool_printf(pool, "Profile Summary\n\n%s", table))), ""),
		"ranges", ROW("label=say \"hi\", twice", "tooltip=a \"tip\""));
	expect_rows(load(FILES(TEXT("u.csv", events)), ""), "marks",
		    ROW("label=say \"hi\", twice"));
	expect_rows(load(FILES(TEXT("c.csv", "\"a.c\",\"operator\"\"\"\"_k\",7,3,1,\"\"\n")), ""),
		    "coverage", ROW("function=operator\"\"_k"));
}
END_TEST

START_TEST(user_events_that_lack_a_part_are_data_loss)
{
	expect_warning(load(FILES(TEXT("user_events.csv", USER_EVENTS),
				  TEXT("3-user_events.csv", HEADER("") LABELS EVENTS(""))),
			    ""),
		       "missing-part 3-user_events.csv");
}
END_TEST

START_TEST(rows_of_other_files_are_noticed)
{
	const struct file counts = TEXT("c.csv", "\"a.c\",\"f\",7,3,1,\"\"\n");
	const struct file build = build_of("app.aocx", "kernel k\nclock 1\n");
	const struct file joined[] = {
		followed_by(SUMMARY, span_of("scale,2,24,10,12,14,\n")),
		followed_by(SUMMARY, EMULATED_STALLS.bytes),
		followed_by(counts, SUMMARY.bytes),
		followed_by(EMULATED_STALLS, span_of("0,1,k,10,20,0\n")),
		followed_by(EMULATED_STALLS, sample_file("profile.json").bytes),
		followed_by(build, build.bytes),
	};

	array_each(file, joined)
		expect_error(load(FILES(*file), ""), "joined-files");
}
END_TEST

START_TEST(a_date_or_a_users_number_is_no_part)
{
	expect_quiet(load(FILES(RENAMED(OPENCL_TRACE, "20250102-opencl_trace.csv")), ""));
	expect_quiet(load(FILES(RENAMED(OPENCL_TRACE, "2-base.csv")), ""));
}
END_TEST

void add_tests(TCase *tests)
{
	add_loop(no_document_may_follow_another, COUNT_OF(documents));
	add_loop(a_remark_may_follow, COUNT_OF(documents));
	add_test(a_table_that_comes_twice_is_refused);
	add_test(a_trace_that_is_cut_in_its_strings_does_not_swallow_the_next);
	add_test(an_unknown_table_is_named);
	add_test(a_summary_of_only_unknown_tables_is_no_clean_report);
	add_test(doubled_quotes_are_undone);
	add_test(user_events_that_lack_a_part_are_data_loss);
	add_test(rows_of_other_files_are_noticed);
	add_test(a_date_or_a_users_number_is_no_part);
}
