/*
 * Merges the lanes by time. With a coarse clock, two threads may start and end a range in the same
 * tick. So a record that does not fit, such as an end without a start, lets the others of its tick
 * go first, for as long as any of them does fit.
 */
#include "replay.h"

static const struct record *record_of(const struct cursor *cursor)
{
	return &cursor->block[cursor->next];
}

static bool comes_before(const struct cursor *a, const struct cursor *b)
{
	if (record_of(a)->ns != record_of(b)->ns)
		return record_of(a)->ns < record_of(b)->ns;
	return a->put_off_at < b->put_off_at;
}

static void sift_down(struct replay *replay, size_t at)
{
	struct cursor **heap = replay->heap;

	for (size_t child; (child = 2 * at + 1) < replay->heap_count; at = child) {
		struct cursor *sinking = heap[at];

		if (child + 1 < replay->heap_count && comes_before(heap[child + 1], heap[child]))
			child++;
		if (!comes_before(heap[child], sinking))
			return;
		heap[at] = heap[child];
		heap[child] = sinking;
	}
}

/* Reads on if the block is used up. */
static bool has_record(struct replay *replay, struct cursor *cursor)
{
	if (cursor->next == cursor->count) {
		const size_t size = lane_read(&replay->source, &cursor->lane, cursor->block,
					      sizeof cursor->block);

		cursor->next = 0;
		cursor->count = size / sizeof(struct record);
	}
	return cursor->count && record_of(cursor)->ns <= replay->horizon_ns;
}

bool replay_catch_up(struct replay *replay, int fd, uint64_t horizon_ns)
{
	struct journal_source *source = &replay->source;

	replay->horizon_ns = horizon_ns;
	replay->heap_count = 0;
	if (!journal_source_open(source, fd))
		return false;
	replay->lost_data |= source->head.lost_data != 0;
	for (uint32_t lane = FIRST_EVENT_LANE; lane < source->head.lane_count; lane++) {
		struct cursor *cursor = &replay->cursors[lane];

		if (!lane_catch_up(source, &cursor->lane, lane))
			return false;
		if (cursor->lane.size % sizeof(struct record))
			return journal_source_fail(source, JOURNAL_DAMAGED);
		if (has_record(replay, cursor))
			replay->heap[replay->heap_count++] = cursor;
	}
	for (size_t at = replay->heap_count / 2; at--;)
		sift_down(replay, at);
	return !source->fault;
}

static bool fits(struct replay *replay, const struct record *record)
{
	if (record->kind != RECORD_START && record->kind != RECORD_END)
		return true;

	const bool is_open = open_ranges_has(&replay->open_ranges, (unsigned)record->argument);

	return is_open == (record->kind == RECORD_END);
}

static struct cursor *choose_cursor(struct replay *replay)
{
	const uint64_t id = replay->last_id + 1;

	while (replay->heap[0]->put_off_at != id && !fits(replay, record_of(replay->heap[0]))) {
		replay->heap[0]->put_off_at = id;
		sift_down(replay, 0);
	}
	return replay->heap[0];
}

static bool make_event(struct replay *replay, const struct record *record,
		       struct replayed_event *event)
{
	const unsigned range = (unsigned)record->argument;
	struct range_start start = { .event_id = ++replay->last_id, .thread = record->thread };

	*event = (struct replayed_event){ .id = replay->last_id,
					  .ns = record->ns,
					  .kind = record->kind,
					  .label = record->label,
					  .tooltip = record->tooltip,
					  .thread = record->thread };
	replay->last_ns = record->ns;
	switch (record->kind) {
	case RECORD_START:
		replay->lost_data |= !open_ranges_put(&replay->open_ranges, range, start);
		return true;
	case RECORD_END:
		if (open_ranges_take(&replay->open_ranges, range, &start)) {
			event->start_id = start.event_id;
			event->thread = start.thread;
		}
		return true;
	case RECORD_MARK_AT:
		event->kind = RECORD_MARK;
		event->ns = record->argument;
		return true;
	case RECORD_MARK:
		return true;
	default:
		return journal_source_fail(&replay->source, JOURNAL_DAMAGED);
	}
}

static bool next_record(struct replay *replay, struct replayed_event *event)
{
	if (!replay->heap_count || replay->source.fault)
		return false;

	struct cursor *cursor = choose_cursor(replay);
	const struct record *record = record_of(cursor);

	if (record->ns < cursor->last_ns)
		return journal_source_fail(&replay->source, JOURNAL_DAMAGED);
	if (!make_event(replay, record, event))
		return false;
	cursor->last_ns = record->ns;
	cursor->next++;
	cursor->put_off_at = 0;
	if (!has_record(replay, cursor))
		replay->heap[0] = replay->heap[--replay->heap_count];
	sift_down(replay, 0);
	return true;
}

bool replay_next(struct replay *replay, struct replayed_event *event)
{
	if (next_record(replay, event))
		return true;
	if (!replay_has_lost_data(replay) || replay->gave_loss_mark)
		return false;
	replay->gave_loss_mark = true;
	*event = (struct replayed_event){ .id = ++replay->last_id,
					  .ns = replay->last_ns,
					  .kind = RECORD_MARK,
					  .label = LOSS_LABEL_ID,
					  .thread = 1 };
	return true;
}
