/*
 * libprofmark's journal, whole and damaged, and runs of several processes. cli/tests/profmark.sh
 * has the files that real hosts leave.
 */
#include "journal_sketch.h"
#include "readers/format.h"
#include "readers/xrt/user/user.h"
#include "support.h"

#define HEADER "PID,7\nClock,CLOCK_MONOTONIC_RAW\nClock Origin (ns),1000\n"
#define RECORDS(...) ((const struct record[]){ __VA_ARGS__, { 0 } })
#define START(time, id, name, by)                                                                  \
	{                                                                                          \
		.ns = (time), .argument = (id), .label = (name), .thread = (by),                   \
		.kind = RECORD_START                                                               \
	}
#define END(time, id, by)                                                                          \
	{                                                                                          \
		.ns = (time), .argument = (id), .thread = (by), .kind = RECORD_END                 \
	}

enum {
	MS = 1000000
};

/* Where the parts of the example are. */
enum {
	LANE_COUNT = 3,
	STRING_LANE_HEAD = sizeof(struct journal_head),
	EVENT_LANE_HEAD = STRING_LANE_HEAD + sizeof(struct lane_head),
	STRING_CHUNK = STRING_LANE_HEAD + LANE_COUNT * sizeof(struct lane_head),
	EVENT_CHUNK = STRING_CHUNK + 2 * SKETCH_CHUNK_BYTES,
	FIRST_RECORD = EVENT_CHUNK + sizeof(struct chunk_head)
};

static struct prof_profile *load_journal(struct span bytes)
{
	return load(FILES({ "user_events.csv.journal", bytes }), "");
}

static struct span example_with(size_t offset, uint32_t word)
{
	const struct span example = example_journal(pool, HEADER);
	char *copy = pool_array(pool, char, example.size);

	memcpy(copy, example.at, example.size);
	memcpy(copy + offset, &word, sizeof word);
	return (struct span){ copy, example.size };
}

START_TEST(a_journal_gives_its_events_and_says_that_the_program_did_not_exit)
{
	struct prof_profile *profile = load_journal(example_journal(pool, HEADER));

	/* The copy lies inside the frame too, but is another thread's. */
	expect_rows(profile, "ranges", ROW("label=frame", "host_ms=10", "self_ms=7"),
		    ROW("label=load", "host_ms=3"), ROW("label=copy", "host_ms=4"));
	expect_rows(profile, "marks", ROW("label=done", "count=1"));
	expect_rows(profile, "inputs", ROW("kind=journal of ranges and marks", "status=read"));
	expect_warning(profile, "no-exit");
	ck_assert_int_eq(compare(profile, profile, "").verdict, PROF_UNDECIDED);
}
END_TEST

START_TEST(threads_may_hand_an_id_on_within_one_tick_of_the_clock)
{
	const uint32_t first = 1 + (uint32_t)_i, second = 2 - (uint32_t)_i;
	const struct record *records =
		RECORDS(START(MS, 9, 1, first), END(MS, 9, second), START(2 * MS, 9, 2, first),
			END(5 * MS, 9, first), START(5 * MS, 9, 2, second), END(6 * MS, 9, second));
	struct prof_profile *profile = load_journal(journal_sketch(pool, HEADER, "a|b", records));

	expect_rows(profile, "ranges", ROW("label=a", "host_ms=0", "unfinished=0"),
		    ROW("label=b", "count=2", "host_ms=4", "unfinished=0"));
}
END_TEST

START_TEST(a_loss_while_recording_is_reported)
{
	expect_warning(load_journal(example_with(offsetof(struct journal_head, lost_data), 1)),
		       "events-lost");
}
END_TEST

START_TEST(a_journal_that_lacks_any_of_its_events_is_refused)
{
	const struct span whole = example_journal(pool, HEADER);
	/* The last chunk has room for one more. */
	const size_t used = whole.size - sizeof(struct record);

	for (size_t size = strlen(HEADER); size < used; size++)
		expect_error(load_journal((struct span){ whole.at, size }), "cut-file");
}
END_TEST

static const struct {
	size_t offset;
	uint32_t word;
	const char *error;
} damages[] = {
	{ offsetof(struct journal_head, version), JOURNAL_VERSION + 1, "a later libprofmark" },
	{ offsetof(struct journal_head, chunk_bytes), 0, "is damaged" },
	{ offsetof(struct journal_head, chunk_bytes), SKETCH_CHUNK_BYTES + 1, "is damaged" },
	{ offsetof(struct journal_head, lane_count), 0, "is damaged" },
	{ offsetof(struct journal_head, lane_count), MOST_LANES + 1, "is damaged" },
	{ STRING_LANE_HEAD + offsetof(struct lane_head, size), UINT32_MAX, "is damaged" },
	{ EVENT_LANE_HEAD + offsetof(struct lane_head, size), 1, "is damaged" },
	{ EVENT_LANE_HEAD + offsetof(struct lane_head, first_chunk), 0, "is damaged" },
	{ EVENT_LANE_HEAD + offsetof(struct lane_head, first_chunk), UINT32_MAX, "is cut off" },
	{ EVENT_CHUNK + offsetof(struct chunk_head, next_chunk), EVENT_CHUNK, "is damaged" },
	{ FIRST_RECORD + offsetof(struct record, kind), 0, "is damaged" },
	{ FIRST_RECORD + offsetof(struct record, label), 99, "is damaged" },
	{ FIRST_RECORD + offsetof(struct record, tooltip), 99, "is damaged" },
	{ FIRST_RECORD + offsetof(struct record, ns), 3 * MS, "is damaged" },
};

START_TEST(a_damaged_journal_is_refused)
{
	expect_error(load_journal(example_with(damages[_i].offset, damages[_i].word)),
		     damages[_i].error);
}
END_TEST

static struct file csv_of(const char *name, const char *header, const char *events)
{
	const char *last_section = strstr(header, "Unfinished") ? "" : "\nDEPENDENCIES\n";

	return TEXT(name, pool_printf(pool,
				      "HEADER\nVTF File Version,1.1\n%s\nSTRUCTURE\n\nMAPPING\n"
				      "1,frame\n2,load\n\nEVENTS\n%s%s",
				      header, events, last_section));
}

static struct input *input_of(struct log *log, struct file file)
{
	struct input *input = input_from_memory(log, file.name, file.bytes);

	ck_assert(input && input_peek(input));
	return input;
}

/* As the files that a recording lists for one run are read. */
static const struct run *read_as_one_run(const struct file *files)
{
	struct profile *profile = pool_make(pool, struct profile);
	struct run *run = run_new(pool);
	static struct folder folder;

	profile_init(profile, pool, NULL);
	profile->options.detail = DETAIL_TIMES;
	for (; files->name; files++) {
		struct profile_file *file = pool_make(pool, struct profile_file);

		file->input = input_of(&profile->log, *files);
		file->folder = &folder;
		file->format = &xrt_user_events_format;
		*vec_push(pool, &profile->files) = file;
		*vec_push(pool, &run->files) = file;
	}
	ck_assert(xrt_user_events_format.read_run(profile, run, run->files.items[0]->input));
	ck_assert(!log_has(&profile->log, PROBLEM_SECOND_PROCESS));
	return run;
}

static void expect_range(const struct run *run, const char *label, uint64_t count,
			 uint64_t total_ms, uint64_t self_ms)
{
	const struct activity *range = map_get(&run->ranges.by_name, span_of(label));

	ck_assert_uint_eq(range->times.count, count);
	ck_assert_uint_eq(range->times.total_ns, total_ms * MS);
	ck_assert_uint_eq(range->self_ns.value, self_ms * MS);
}

#define FRAME_OF_10_MS "1,0,0.0,1,USER_RANGE,1,0\n2,1,10.0,1,USER_RANGE\n"
#define LOAD_OF_3_MS "1,0,2.0,1,USER_RANGE,2,0\n2,1,5.0,1,USER_RANGE\n"
#define LATER_CLOCK "Clock,CLOCK_MONOTONIC_RAW\nClock Origin (ns),1001000\n"

START_TEST(processes_add_up_and_keep_their_ids_and_threads_apart)
{
	const struct run *run = read_as_one_run(FILES(
		csv_of("user_events.csv", HEADER, FRAME_OF_10_MS "3,0,0.5,1,USER_RANGE,1,0\n"),
		csv_of("user_events.csv.7", "PID,7\n" LATER_CLOCK, LOAD_OF_3_MS),
		csv_of("user_events.csv.8", "PID,8\n" LATER_CLOCK,
		       LOAD_OF_3_MS "4,3,9.0,1,USER_RANGE\n")));

	/* The loads lie inside the first frame, and the last end has the id of the second. */
	expect_range(run, "frame", 2, 10, 10);
	expect_range(run, "load", 2, 6, 6);
	ck_assert_int_eq(run->range_clock, HOST_CLOCK_MONOTONIC_RAW);
	vec_each(range, &run->range_list)
		ck_assert_uint_eq(range->start, range->end - range->start == UINT64_C(3) * MS
							? 1000 + 3 * MS
							: 1000);
}
END_TEST

START_TEST(xrts_ranges_add_to_libprofmarks_but_share_no_clock_with_them)
{
	const struct run *run =
		read_as_one_run(FILES(csv_of("user_events.csv", HEADER, FRAME_OF_10_MS),
				      csv_of("xrt-user_events.csv", "PID,7\n", LOAD_OF_3_MS)));

	expect_range(run, "frame", 1, 10, 10);
	expect_range(run, "load", 1, 3, 3);
	ck_assert_int_eq(run->range_clock, HOST_CLOCK_UNKNOWN);
	ck_assert_uint_eq(run->events.count, 0);
}
END_TEST

START_TEST(a_file_of_xrts_without_events_does_not_cost_the_clock)
{
	const struct run *run =
		read_as_one_run(FILES(csv_of("user_events.csv", HEADER, FRAME_OF_10_MS),
				      csv_of("xrt-user_events.csv", "PID,7\n", "")));

	ck_assert_int_eq(run->range_clock, HOST_CLOCK_MONOTONIC_RAW);
	ck_assert_uint_eq(run->events.count, 1);
}
END_TEST

static const struct {
	const char *csv_header;
	bool csv_gives_way;
	enum problem problem;
} twins_of_the_example[] = {
	{ HEADER "Unfinished,yes\n", true, PROBLEM_COUNTED_ONCE },
	{ HEADER, false, PROBLEM_COUNTED_ONCE },
	{ "PID,7\n" LATER_CLOCK "Unfinished,yes\n", false, PROBLEM_LEFTOVER },
	{ "PID,7\n", false, PROBLEM_LEFTOVER },
};

START_TEST(exactly_one_of_two_twins_gives_way)
{
	struct log log = { .pool = pool };
	const struct input *csv =
		input_of(&log, csv_of("a", twins_of_the_example[_i].csv_header, ""));
	const struct input *journal =
		input_of(&log, (struct file){ "a.journal", example_journal(pool, HEADER) });
	const struct input *worse = twins_of_the_example[_i].csv_gives_way ? csv : journal;
	const struct input *better = worse == csv ? journal : csv;

	ck_assert(profmark_why_superseded(worse, better).cause);
	ck_assert_int_eq(profmark_why_superseded(worse, better).problem,
			 twins_of_the_example[_i].problem);
	ck_assert(!profmark_why_superseded(better, worse).cause);
}
END_TEST

START_TEST(the_extra_header_lines_of_release_1_1_are_ignored)
{
	const char *header = HEADER "Second Process,yes\nProcess Tag,7@55\nForked From,6@54\n";
	const char *longer = pool_printf(
		pool, "%sExit Time (ns),9\nStart Time (ns),8\nEarlier Process,5\n", header);
	struct prof_profile *csv = load(FILES(csv_of("user_events.csv", longer, LOAD_OF_3_MS)), "");

	expect_quiet(csv);
	expect_rows(csv, "ranges", ROW("label=load", "host_ms=3"));
	expect_rows(load_journal(example_journal(pool, header)), "marks",
		    ROW("label=done", "count=1"));
}
END_TEST

void add_tests(TCase *tests)
{
	add_test(a_journal_gives_its_events_and_says_that_the_program_did_not_exit);
	add_loop(threads_may_hand_an_id_on_within_one_tick_of_the_clock, 2);
	add_test(a_loss_while_recording_is_reported);
	add_test(a_journal_that_lacks_any_of_its_events_is_refused);
	add_loop(a_damaged_journal_is_refused, COUNT_OF(damages));
	add_test(processes_add_up_and_keep_their_ids_and_threads_apart);
	add_test(xrts_ranges_add_to_libprofmarks_but_share_no_clock_with_them);
	add_test(a_file_of_xrts_without_events_does_not_cost_the_clock);
	add_loop(exactly_one_of_two_twins_gives_way, COUNT_OF(twins_of_the_example));
	add_test(the_extra_header_lines_of_release_1_1_are_ignored);
}
