/* Adding up what starts and ends in XRT's traces, and keeping single events for the timeline. */
#include "readers/xrt/trace/tracker.h"

#include <inttypes.h>

#include "base/bounds.h"
#include "base/units.h"
#include "readers/xrt/xrt.h"

/* Below this share of the timeline's width, a shift between its lanes cannot be seen. */
#define VISIBLE_SHIFT_PCT 1.0

/* A subject with the sums that its events go to. */
struct known_subject {
	enum subject_kind kind; /* SUBJECT_IGNORED if the user's options leave it out */
	const char *name;       /* of a transfer, or of the device's lane on the timeline */
	struct reading reading; /* what all its events have in common */
	struct track *track;
	struct activity *call;
	struct traced_unit *unit;
	enum unit_stall stall;
};

struct tracker *tracker_new(struct pool *pool, struct profile *profile, struct run *run,
			    const char *file)
{
	struct tracker *tracker = pool_make(pool, struct tracker);

	*tracker = (struct tracker){
		.pool = pool,
		.profile = profile,
		.run = run,
		.recorder = recorder_new(pool, profile, run, HOST_CLOCK_PROCESS, file),
		.open_edges = { .pool = pool },
		.key = { .pool = pool },
		.launches = NO_INTERVAL,
		.executions = NO_INTERVAL,
		.host_events = NO_INTERVAL,
	};
	return tracker->recorder ? tracker : NULL;
}

/* ---- Subjects ---- */

/* Calls and the device's events do not say which launch they are of, so they cannot be picked. */
static bool is_left_out(const struct tracker *tracker, const struct subject *subject)
{
	const bool picks_launches = options_pick_launches(&tracker->profile->options);

	if (is_on_device(subject->kind))
		return picks_launches || !recorder_wants(tracker->recorder,
							 span_copy(tracker->pool, subject->kernel));
	return subject->kind == SUBJECT_CALL && picks_launches;
}

static struct traced_unit *unit_of(struct tracker *tracker, const struct subject *subject)
{
	struct pool *pool = tracker->profile->pool;
	const char *key = pool_printf(tracker->pool, "%" PRIu64 " %.*s", subject->device,
				      (int)subject->unit.size, subject->unit.at);
	void **slot = map_slot(tracker->pool, &tracker->units_by_key, span_of(key));

	if (!*slot) {
		struct traced_unit *unit = pool_make(tracker->pool, struct traced_unit);

		unit->name = span_copy(pool, subject->unit);
		unit->kernel = span_copy(pool, subject->kernel);
		*vec_push(tracker->pool, &tracker->units) = unit;
		*slot = unit;
	}
	return *slot;
}

/*
 * The unit's own port, as the summary names it. A memory port's monitor is "PORT-MEMORY
 * (ARGUMENTS)", perhaps with "UNIT/" before it. A stream's is "WRITER-READER", and the unit may be
 * either.
 */
static struct span port_of(const struct subject *subject, const char *unit)
{
	struct span rest = subject->name;
	struct span ends = span_trim(span_cut(&rest, '('));
	const struct span whole = ends, first = span_cut(&ends, '-');
	struct span writer = first, reader = ends;
	const bool writes = span_skip(&writer, unit) && span_skip(&writer, "/");
	const bool reads = span_skip(&reader, unit) && span_skip(&reader, "/");

	if (writes != reads)
		return writes ? writer : reader;
	return subject->kind == SUBJECT_PORT ? first : whole;
}

static const char *lane_name(struct pool *pool, const struct subject *subject)
{
	static const char *const stalls[UNIT_STALL_COUNT] = {
		[STALL_DATAFLOW] = "dataflow",
		[STALL_MEMORY] = "memory",
		[STALL_PIPE] = "pipe",
	};
	const char *unit = span_copy(pool, subject->unit);

	if (subject->kind == SUBJECT_STALL)
		return pool_printf(pool, "%s %s stall", unit, stalls[subject->stall]);
	if (subject->kind == SUBJECT_EXECUTION)
		return unit;
	if (!*unit)
		return pool_printf(pool, "%s %s", span_copy(pool, subject->name),
				   subject->activity);
	return pool_printf(pool, "%s/%s %s", unit, span_copy(pool, port_of(subject, unit)),
			   subject->activity);
}

static struct known_subject *new_subject(struct tracker *tracker, const struct subject *subject)
{
	struct pool *pool = tracker->profile->pool;
	struct known_subject *known = pool_make(tracker->pool, struct known_subject);
	const enum subject_kind kind =
		is_left_out(tracker, subject) ? SUBJECT_IGNORED : subject->kind;

	*known = (struct known_subject){
		.kind = kind,
		.name = is_on_device(kind) ? lane_name(pool, subject)
					   : span_copy(tracker->pool, subject->name),
		.reading = { .device = subject->device,
			     .queue = subject->queue,
			     .bytes_may_be_more = subject->bytes_may_be_more },
		.stall = subject->stall,
	};
	if (kind == SUBJECT_LAUNCH)
		known->track = recorder_track(tracker->recorder, subject->name, NULL, 0);
	if (kind == SUBJECT_CALL)
		known->call = xrt_call_named(pool, tracker->run, subject->name, subject->api);
	if (kind == SUBJECT_EXECUTION || kind == SUBJECT_STALL)
		known->unit = unit_of(tracker, subject);
	return known;
}

struct known_subject *tracker_subject(struct tracker *tracker, const struct subject *subject)
{
	const uint64_t numbers[] = { subject->kind, subject->device, subject->queue, subject->stall,
				     subject->bytes_may_be_more };

	tracker->key.size = 0;
	text_append(&tracker->key, KEY_OF(numbers));
	text_append(&tracker->key, subject->unit);
	text_append(&tracker->key, span_of("\n"));
	text_append(&tracker->key, subject->name);
	text_append(&tracker->key, span_of("\n"));
	text_append(&tracker->key, span_of(subject->activity));

	void **slot = map_slot(tracker->pool, &tracker->subjects, text_span(&tracker->key));

	if (!*slot)
		*slot = new_subject(tracker, subject);
	return *slot;
}

/* ---- Events ---- */

static struct reading reading_of(const struct edge *start)
{
	const struct known_subject *known = start->subject;
	struct reading reading = known->reading;

	reading.start = start->ns;
	return reading;
}

static void add_lane_event(const struct tracker *tracker, const struct pair *pair)
{
	static const enum event_kind kinds[] = {
		[SUBJECT_EXECUTION] = EVENT_EXECUTION,
		[SUBJECT_STALL] = EVENT_STALL,
		[SUBJECT_PORT] = EVENT_PORT,
		[SUBJECT_STREAM] = EVENT_STREAM,
	};
	const struct known_subject *known = pair->start.subject;
	struct run *run = tracker->run;

	if (tracker->profile->options.detail < DETAIL_TIMES)
		return;
	*vec_push(tracker->profile->pool, &run->events) = (struct event){
		.kind = kinds[known->kind],
		.name = known->name,
		.device = known->reading.device,
		.start = pair->start.ns,
		.end = pair->end_ns,
		.finished = true,
	};
}

static bool add_device_pair(struct tracker *tracker, const struct pair *pair)
{
	const struct known_subject *known = pair->start.subject;
	const uint64_t ns = pair->end_ns - pair->start.ns;

	add_lane_event(tracker, pair);
	if (known->kind == SUBJECT_STALL) {
		struct maybe *stall_ns = &known->unit->stall_ns[known->stall];

		stall_ns->known = true;
		return checked_add(&stall_ns->value, ns);
	}
	if (known->kind != SUBJECT_EXECUTION)
		return true;
	interval_widen(&tracker->executions, pair->start.ns, pair->end_ns);
	union_add(tracker->pool, &known->unit->busy,
		  (struct interval){ pair->start.ns, pair->end_ns });
	known->unit->executions.count++;
	return durations_finish(&known->unit->executions, ns);
}

static bool add_transfer(struct tracker *tracker, const struct edge *start, struct reading reading)
{
	const struct known_subject *known = start->subject;

	return recorder_add_operation(tracker->recorder, span_of(known->name), &reading,
				      start->bytes);
}

static bool add_pair(struct tracker *tracker, const struct pair *pair)
{
	const struct known_subject *known = pair->start.subject;
	struct reading reading = reading_of(&pair->start);

	reading.end = pair->end_ns;
	reading.finished = true;
	switch (known->kind) {
	case SUBJECT_IGNORED:
		return true;
	case SUBJECT_LAUNCH:
		interval_widen(&tracker->launches, reading.start, reading.end);
		interval_widen(&tracker->host_events, reading.start, reading.end);
		return recorder_add_launch(tracker->recorder, known->track, &reading);
	case SUBJECT_TRANSFER:
		interval_widen(&tracker->host_events, reading.start, reading.end);
		return add_transfer(tracker, &pair->start, reading);
	case SUBJECT_CALL:
		return durations_finish(&known->call->times, reading.end - reading.start);
	default:
		return add_device_pair(tracker, pair);
	}
}

/* A launch is announced at its start, since launches are numbered in that order. */
static bool add_start(struct tracker *tracker, const struct edge *start)
{
	const struct known_subject *known = start->subject;
	const struct reading reading = reading_of(start);

	if (known->kind == SUBJECT_CALL)
		known->call->times.count++;
	if (known->kind == SUBJECT_LAUNCH || known->kind == SUBJECT_TRANSFER)
		interval_widen(&tracker->host_events, start->ns, start->ns);
	if (known->kind == SUBJECT_LAUNCH)
		return recorder_start_launch(tracker->recorder, known->track, &reading);
	return true;
}

bool tracker_add(struct tracker *tracker, const struct edge *edge)
{
	struct pair pair;

	if (tracker->subjects.count > MAX_NAMES)
		return refuse(&tracker->profile->log, PROBLEM_TOO_LARGE, edge->place,
			      "the limit is %d kernels, calls and monitors", MAX_NAMES);
	if (!edge->is_end && !add_start(tracker, edge))
		return recorder_refuse_overflow(tracker->recorder, edge->place);
	if (open_edges_add(&tracker->open_edges, edge, &pair) && !add_pair(tracker, &pair))
		return recorder_refuse_overflow(tracker->recorder, edge->place);
	return true;
}

bool tracker_end_trace(struct tracker *tracker)
{
	const struct unpaired_edges unpaired = open_edges_finish(&tracker->open_edges);
	const size_t strays = unpaired.ends.count;

	if (strays)
		log_warning(&tracker->profile->log, PROBLEM_UNMATCHED_EVENT,
			    unpaired.ends.items[0].place, "%zu %s no start, and %s left out",
			    strays, plural(strays, "event has", "events have"),
			    plural(strays, "is", "are"));
	/* Launches and calls were counted when they started. */
	vec_each(start, &unpaired.starts) {
		const struct known_subject *known = start->subject;

		if (known->kind == SUBJECT_EXECUTION)
			known->unit->has_unfinished = true;
		if (known->kind == SUBJECT_TRANSFER &&
		    !add_transfer(tracker, start, reading_of(start)))
			return recorder_refuse_overflow(tracker->recorder, start->place);
	}
	tracker->open_edges = (struct open_edges){ .pool = tracker->pool };
	return true;
}

static bool is_device_event(const struct event *event)
{
	return event->kind >= EVENT_EXECUTION;
}

/*
 * Puts the device's events on the host's clock. If some would lie before its start, all move later
 * by that much. Gives what was taken off their times.
 */
static uint64_t place_device_events(struct run *run)
{
	uint64_t zero_ns = DEVICE_ZERO_NS;

	vec_each(event, &run->events)
		if (is_device_event(event))
			zero_ns = MIN(zero_ns, event->start);
	vec_each(event, &run->events)
		if (is_device_event(event)) {
			event->start -= zero_ns;
			event->end -= zero_ns;
			run->origin = MIN(run->origin, event->start);
		}
	return zero_ns;
}

/* A unit can run only while its launch does, so whatever sticks out is the clock's error. */
static void note_shifted_lanes(const struct tracker *tracker, uint64_t zero_ns)
{
	const struct interval host = tracker->launches;

	if (!host.end || !tracker->executions.end)
		return;

	const struct interval device = { tracker->executions.start - zero_ns,
					 tracker->executions.end - zero_ns };
	const uint64_t early_ns = host.start - MIN(host.start, device.start);
	const uint64_t late_ns = device.end - MIN(device.end, host.end);
	const uint64_t shift_ns = MAX(early_ns, late_ns);
	const uint64_t width_ns = tracker->host_events.end - tracker->host_events.start;

	if (100 * ratio(shift_ns, width_ns) >= VISIBLE_SHIFT_PCT)
		log_note(&tracker->profile->log, PROBLEM_SHIFTED_CLOCK, NOWHERE,
			 "the device's clock is off: its lanes are shifted at least %s too %s",
			 show_ms(tracker->pool, ns_to_ms(shift_ns)),
			 early_ns > late_ns ? "early" : "late");
}

bool tracker_finish(struct tracker *tracker)
{
	if (tracker->profile->options.detail >= DETAIL_TIMES)
		note_shifted_lanes(tracker, place_device_events(tracker->run));
	return recorder_finish(tracker->recorder);
}
