/* The journal of a program that uses libprofmark and has not exited. mark/replay.h merges it. */
#include "base/bounds.h"
#include "mark/format.h"
#include "readers/xrt/user/user.h"

struct journal_reader {
	struct input *input;
	struct replay replay;
	string_vec strings; /* by id */
};

static bool check_sound(const struct journal_reader *journal)
{
	static const struct complaint complaints[] = {
		[JOURNAL_UNREADABLE] = { PROBLEM_CANNOT_READ, "the journal cannot be read" },
		[JOURNAL_CUT] = { PROBLEM_CUT_FILE, "the journal is cut off" },
		[JOURNAL_DAMAGED] = { PROBLEM_MALFORMED, "the journal is damaged" },
		[JOURNAL_OTHER_VERSION] = { PROBLEM_MALFORMED,
					    "the journal is from a later libprofmark, or from a "
					    "machine with another byte order" },
	};
	const enum journal_fault fault = journal->replay.source.fault;

	if (fault == JOURNAL_SOUND)
		return true;
	return refuse(journal->input->log, complaints[fault].problem, at_file(journal->input->name),
		      "%s; if you move it away, the file beside it is read as far as the last "
		      "prof_flush()",
		      complaints[fault].cause);
}

/* A last string without its NUL was still being written, and no event has it. */
static void list_strings(struct pool *pool, struct journal_reader *journal, struct text *bytes)
{
	size_t start = 0;

	*vec_push(pool, &journal->strings) = "";
	for (size_t i = 0; i < bytes->size; i++) {
		/* As in user_events.csv, so that a label is the same from either file. */
		if (bytes->at[i] == '\n' || bytes->at[i] == '\r')
			bytes->at[i] = ' ';
		if (bytes->at[i])
			continue;
		*vec_push(pool, &journal->strings) = bytes->at + start;
		start = i + 1;
	}
}

static void read_strings(struct pool *pool, struct journal_reader *journal)
{
	const size_t step_bytes = 1 << 16;
	struct journal_source *source = &journal->replay.source;
	struct lane_reader lane = { 0 };
	struct text bytes = { .pool = pool };
	size_t size;

	if (!lane_catch_up(source, &lane, STRING_LANE))
		return;
	if (lane.size > MAX_TRACE_STRINGS_BYTES) {
		journal_source_fail(source, JOURNAL_DAMAGED);
		return;
	}
	do {
		size = lane_read(source, &lane, text_reserve(&bytes, step_bytes), step_bytes);
		bytes.size += size;
	} while (size);
	list_strings(pool, journal, &bytes);
}

/* NULL if there is none with that id. */
static const char *string_of(const struct journal_reader *journal, uint32_t id)
{
	if (id == LOSS_LABEL_ID)
		return PROFMARK_LOSS_LABEL;
	return id < journal->strings.count ? journal->strings.items[id] : NULL;
}

static bool add_event(struct journal_reader *journal, const struct replayed_event *replayed,
		      struct user_events *events)
{
	struct user_event event = {
		.kind = replayed->kind,
		.id = replayed->kind == RECORD_END ? replayed->start_id : replayed->id,
		.ns = replayed->ns,
		.thread = replayed->thread,
		.label = string_of(journal, replayed->label),
		.tooltip = string_of(journal, replayed->tooltip),
		.place = at_file(journal->input->name),
	};

	if (!event.label || !event.tooltip)
		journal_source_fail(&journal->replay.source, JOURNAL_DAMAGED);
	return check_sound(journal) && user_events_add(events, &event);
}

bool read_journal(struct pool *pool, struct input *input, struct user_events *events)
{
	struct journal_reader *journal = pool_make(pool, struct journal_reader);
	const int fd = input_seekable(pool, input);
	struct replayed_event event;

	if (fd < 0)
		return false;
	journal->input = input;
	/* The strings come second, so that they cover the events even if the program is running. */
	if (replay_catch_up(&journal->replay, fd, UINT64_MAX))
		read_strings(pool, journal);
	while (replay_next(&journal->replay, &event) && !journal->replay.source.fault)
		if (!add_event(journal, &event, events))
			return false;
	return check_sound(journal);
}
