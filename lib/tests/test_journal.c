/* libprofmark's journal, whole and damaged. cli/tests/profmark.sh has those that real hosts leave.
 */
#include "journal_sketch.h"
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
	ck_assert_int_eq(compare(profile, profile, "").verdict, PROF_UNUSABLE);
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

void add_tests(TCase *tests)
{
	add_test(a_journal_gives_its_events_and_says_that_the_program_did_not_exit);
	add_loop(threads_may_hand_an_id_on_within_one_tick_of_the_clock, 2);
	add_test(a_loss_while_recording_is_reported);
	add_test(a_journal_that_lacks_any_of_its_events_is_refused);
	add_loop(a_damaged_journal_is_refused, COUNT_OF(damages));
}
