/* XRT's event files: the user's ranges and marks, and the traces of launches and transfers. */
#include "support.h"
#include "xrt_example.h"

static struct prof_profile *events(const char *text)
{
	return load(FILES(TEXT("user_events.csv", text)), "");
}

START_TEST(ranges_nest_and_overlap)
{
	struct prof_profile *profile =
		events(replaced(USER_EVENTS, saved_forms[_i].from, saved_forms[_i].to));
	const struct prof_table *ranges = prof_get_table(profile, "ranges");

	expect_rows(profile, "ranges",
		    ROW("count=1", "host_ms=10", "min_ms=10", "self_ms=5", "tooltip=tip",
			EMPTY("launches")),
		    ROW("count=2", "host_ms=6", "min_ms=3", "self_ms=6", EMPTY("tooltip"),
			EMPTY("launches")),
		    ROW("count=1", "host_ms=3", "min_ms=3", "self_ms=3", EMPTY("tooltip"),
			EMPTY("launches")));
	/* Only the start of the second label is the same in every saved form. */
	ck_assert_pstr_eq(prof_cell_text(ranges, 0, "label"), "frame");
	ck_assert(span_starts(span_of(prof_cell_text(ranges, 1, "label")), "load, "));
	expect_rows(profile, "marks", ROW("label=frame", "count=1"),
		    ROW(EMPTY("label"), "count=1"));
	expect_quiet(profile);
}
END_TEST

START_TEST(a_label_may_imitate_a_section)
{
	expect_rows(events(replaced(USER_EVENTS, "5,tail", "5,ta\n\nEVENTS\nil")), "ranges",
		    ROW("label=frame"), ROW("label=load, \"fast\""),
		    ROW("label=ta\\x0a\\x0aEVENTS\\x0ail"));
	expect_rows(events(replaced(USER_EVENTS, "5,tail", "5,KERNEL_ENQUEUE")), "ranges",
		    ROW("count=1"), ROW("count=2"), ROW("count=1"));
}
END_TEST

START_TEST(unmatched_starts_and_ends_are_reported_not_guessed)
{
	struct prof_profile *profile = events(replaced(USER_EVENTS, "10,8,13", "10,0,13"));

	expect_rows(profile, "ranges", ROW("count=1", "unfinished=0", "host_ms=10"),
		    ROW("count=2", "unfinished=0", "host_ms=6"),
		    ROW("count=1", "unfinished=1", EMPTY("host_ms")));
	expect_warning(profile, "1 range never ended, the first labelled 'tail'");
	expect_warning(profile, "1 end has no start");
}
END_TEST

START_TEST(a_damaged_event_file_is_diagnosed)
{
	expect_warning(events(replaced(USER_EVENTS, "\nDEPENDENCIES\n", "11,0,14.0")), "cut-file");
	expect_error(events(HEADER("") LABELS), "cut-file");
	expect_error(events(replaced(USER_EVENTS, "8.000001", "8.00E+00")), "lossy-number");
	expect_error(events(replaced(USER_EVENTS, "8.000001", "soon")),
		     "malformed user_events.csv:22");
	expect_error(events(replaced(USER_EVENTS, "MARKER,1", "MARKER,77")), "MAPPING");
	expect_error(events(replaced(USER_EVENTS, "MARKER,1", "MARKER,1.0")), "'1.0' is not");
	expect_warning(events(replaced(USER_EVENTS, "1,frame", "1,Device Trace Buffer Full")),
		       "trace-overflow");
}
END_TEST

/* They start 3, 4.5 and 12 ms after ORIGIN. */
#define LAUNCHES                                                                                   \
	"0,1,k,5003000000,5004000000,0\n"                                                          \
	"0,1,k,5004500000,5008500000,0\n"                                                          \
	"0,1,k,5012000000,5012500000,0\n"

START_TEST(ranges_with_an_origin_hold_the_launches_that_start_in_them)
{
	const struct file *files =
		FILES(TEXT("profile.mon", LAUNCHES),
		      TEXT("user_events.csv", HEADER(ORIGIN) LABELS EVENTS(RANGES)));

	expect_rows(load(files, ""), "ranges", ROW("launches=2", "kernel_ms=5"),
		    ROW("launches=2", "kernel_ms=5"), ROW("launches=1", "kernel_ms=0.5"));
	expect_rows(load(files, "range=tail"), "kernels", ROW("launches=1", "host_ms=0.5"));
	expect_rows(load(files, "range=tail"), "ranges", ROW(EMPTY("launches")),
		    ROW(EMPTY("launches")), ROW("launches=1"));
	expect_note(load(FILES(TEXT("profile.mon", "0,1,k,1,2,0\n"), files[1]), ""),
		    "may be from another run");
	expect_error(load(files, "range=nope"), "nothing-selected");
}
END_TEST

START_TEST(ranges_without_an_origin_are_never_lined_up)
{
	const struct file *files =
		FILES(TEXT("profile.mon", LAUNCHES), TEXT("user_events.csv", USER_EVENTS));
	struct prof_profile *profile = load(files, "keep-launches=yes");

	expect_rows(profile, "ranges", ROW(EMPTY("launches")), ROW(EMPTY("launches")),
		    ROW(EMPTY("launches")));
	expect_rows(profile, "timeline", ROW("kind=kernel", "start_ms=0"),
		    ROW("kind=kernel", "start_ms=1.5"), ROW("kind=kernel", "start_ms=9"));
	expect_note(profile, "no-common-clock");
	expect_error(load(files, "range=tail"), "no-common-clock");
}
END_TEST

START_TEST(traces_give_launches_and_transfers)
{
	struct prof_profile *profile = load(
		FILES(TEXT("opencl_trace.csv", TRACE), TEXT("user_events.csv", USER_EVENTS)), "");
	const char *native = HEADER("XRT Version,2.13\n") "1,sync\n" EVENTS(
		"1,0,1.0,1,API_CALL,1\n1,0,1.5,2,API_CALL,1\n2,1,2.0,2,API_CALL,1\n"
		"2,1,3.0,1,API_CALL,1\n");

	expect_rows(profile, "kernels",
		    ROW("kernel=vadd", "launches=2", "host_ms=4", EMPTY("cycles")));
	expect_rows(profile, "transfers", ROW("operation=write", "host_ms=1", "bytes=4096"));
	expect_rows(profile, "ranges", ROW("launches=1"), ROW("launches=1"), ROW("launches=1"));
	expect_warning(
		load(FILES(TEXT("opencl_trace.csv", replaced(TRACE, "25,24,", "25,99,"))), ""),
		"1 event has no start");
	expect_rows(load(FILES(TEXT("native_trace.csv", native)), ""), "transfers",
		    ROW("operation=read", "count=1", "host_ms=0.5"));
}
END_TEST

START_TEST(a_trace_that_rolled_over_is_one_trace)
{
	/* The last launch starts in the first file and ends in the second. */
	const char *end = "25,24,15.000000,4,KERNEL_ENQUEUE,1,2,1,0\n";
	const char *first = replaced(TRACE, end, "");
	const char *second = pool_printf(
		pool, HEADER("TraceID,8\nXRT Version,2.13\n") "1,vadd\n" EVENTS("%s"), end);
	struct prof_profile *profile = load(
		FILES(TEXT("2-opencl_trace.csv", second), TEXT("opencl_trace.csv", first)), "");

	expect_rows(profile, "kernels", ROW("launches=2", "host_ms=4"));
	expect_quiet(profile);
	expect_warning(
		load(FILES(TEXT("3-opencl_trace.csv", second), TEXT("opencl_trace.csv", first)),
		     ""),
		"missing-part 3-opencl_trace.csv");
}
END_TEST

void add_tests(TCase *tests)
{
	add_loop(ranges_nest_and_overlap, COUNT_OF(saved_forms));
	add_test(a_label_may_imitate_a_section);
	add_test(unmatched_starts_and_ends_are_reported_not_guessed);
	add_test(a_damaged_event_file_is_diagnosed);
	add_test(ranges_with_an_origin_hold_the_launches_that_start_in_them);
	add_test(ranges_without_an_origin_are_never_lined_up);
	add_test(traces_give_launches_and_transfers);
	add_test(a_trace_that_rolled_over_is_one_trace);
}
