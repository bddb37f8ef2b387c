/* user_events.csv: the ranges and marks of the host program, from XRT or from libprofmark. */
#include "mark/format.h"
#include "model/self_time.h"
#include "readers/xrt/vtf.h"

/* Which of a start's details is what. */
enum {
	DETAIL_LABEL,
	DETAIL_TOOLTIP
};

struct numbered_range {
	struct range range;
	uint64_t id; /* of its start */
};

struct user_events {
	struct profile *profile;
	struct run *run;
	struct pairing pairing;
	VEC(struct numbered_range) range_list;
	struct map tooltips; /* copies that outlive the file */
	struct maybe origin; /* of the file's times, on CLOCK_MONOTONIC_RAW */
	bool is_cut;
};

static bool read_origin(struct user_events *events, const struct input *input)
{
	const struct span origin = vtf_header(input->head, PROFMARK_ORIGIN_KEY);

	if (!origin.size || !span_is(vtf_header(input->head, PROFMARK_CLOCK_KEY), PROFMARK_CLOCK))
		return true;
	events->origin.known = span_to_u64(origin, &events->origin.value);
	if (!events->origin.known)
		return refuse(input->log, PROBLEM_LOSSY_NUMBER, at_file(input->name),
			      "the clock origin, '%.*s', is no whole number of nanoseconds",
			      SPAN_QUOTE(origin));
	return true;
}

/* NULL for an empty one. */
static const char *keep_tooltip(struct user_events *events, const char *tooltip)
{
	if (!*tooltip)
		return NULL;

	void **slot = map_slot(events->pairing.pool, &events->tooltips, span_of(tooltip));

	if (!*slot)
		*slot = span_copy(events->profile->pool, span_of(tooltip));
	return *slot;
}

/* Counts a range or a mark under its label, which it gives. */
static struct activity *count_start(struct user_events *events, struct activities *labels,
				    const char *name, const struct edge *start)
{
	struct activity *label = activity_named(events->profile->pool, labels, span_of(name));

	label->times.count++;
	if (!label->tooltip)
		label->tooltip = start->tooltip;
	label->first_start = MIN(label->first_start, start->ns);
	events->run->origin = MIN(events->run->origin, start->ns);
	return label;
}

/* The end is unknown for a mark, and for a range that never ended. */
static void keep_for_timeline(struct user_events *events, enum event_kind kind,
			      const struct edge *start, struct maybe end)
{
	const struct activity *label = start->subject;

	if (events->profile->options.detail < DETAIL_TIMES)
		return;
	*vec_push(events->profile->pool, &events->run->events) = (struct event){
		.kind = kind,
		.name = label->name,
		.tooltip = start->tooltip,
		.start = start->ns,
		.end = end.known ? end.value : start->ns,
		.finished = end.known,
	};
}

static bool finish_range(struct user_events *events, const struct pair *pair)
{
	struct activity *label = pair->start.subject;

	keep_for_timeline(events, EVENT_RANGE, &pair->start, (struct maybe){ true, pair->end_ns });
	*vec_push(events->pairing.pool, &events->range_list) = (struct numbered_range){
		.range = { .start = pair->start.ns, .end = pair->end_ns, .label = label },
		.id = pair->start.key.id,
	};
	if (!durations_finish(&label->times, pair->end_ns - pair->start.ns))
		return refuse(&events->profile->log, PROBLEM_OVERFLOW, pair->start.place,
			      "the time of '%.60s' overflows 64 bits", label->name);
	return true;
}

static bool add_range_edge(struct user_events *events, const struct vtf *vtf,
			   const struct vtf_event *event)
{
	/* The end of a range that never started has start id 0 too, so only its length tells. */
	const bool is_end = !event->detail_count;
	struct edge edge = {
		.key = { .id = is_end ? event->start_id : event->id },
		.is_end = is_end,
		.ns = event->ns,
		.place = event->place,
	};
	struct pair pair;

	if (!is_end) {
		const char *label = vtf_string(vtf, event, DETAIL_LABEL);
		const char *tooltip = label ? vtf_string(vtf, event, DETAIL_TOOLTIP) : NULL;

		if (!tooltip)
			return false;
		edge.tooltip = keep_tooltip(events, tooltip);
		edge.subject = count_start(events, &events->run->ranges, label, &edge);
	}
	return !pairing_add(&events->pairing, &edge, &pair) || finish_range(events, &pair);
}

static bool add_mark(struct user_events *events, const struct vtf *vtf,
		     const struct vtf_event *event)
{
	const char *label = vtf_string(vtf, event, DETAIL_LABEL);
	struct edge mark = { .ns = event->ns };

	if (!label)
		return false;
	mark.subject = count_start(events, &events->run->marks, label, &mark);
	keep_for_timeline(events, EVENT_MARK, &mark, (struct maybe){ .known = false });
	return true;
}

static bool add_event(struct user_events *events, const struct vtf *vtf, struct vtf_event *event)
{
	if (!checked_add(&event->ns, events->origin.value))
		return refuse(vtf->input->log, PROBLEM_MALFORMED, event->place,
			      "the event's time overflows 64 bits on its clock");
	if (span_is(event->type, "USER_RANGE"))
		return add_range_edge(events, vtf, event);
	return !span_is(event->type, "USER_MARKER") || add_mark(events, vtf, event);
}

static bool read_part(struct user_events *events, struct input *input)
{
	SCRATCH_POOL(scratch, events->profile->pool);
	struct vtf *vtf = vtf_open(scratch, input);
	struct vtf_event event;

	if (!vtf || !read_origin(events, input))
		return false;
	while (vtf_next(vtf, &event))
		if (!add_event(events, vtf, &event))
			return false;
	events->is_cut |= vtf->is_cut;
	return !vtf->failed;
}

static void finish_unended(struct user_events *events)
{
	struct log strays = { .pool = events->pairing.pool };
	const edge_vec unended = pairing_finish(&events->pairing, &strays);

	vec_each(start, &unended)
		keep_for_timeline(events, EVENT_RANGE, start, (struct maybe){ .known = false });
	if (unended.count) {
		const struct activity *first_label = unended.items[0].subject;

		log_warning(&events->profile->log, PROBLEM_UNMATCHED_RANGE, unended.items[0].place,
			    "%zu %s never ended, the first labelled '%.60s'; such a range is "
			    "counted and has no time",
			    unended.count, plural(unended.count, "range", "ranges"),
			    first_label->name);
	}
	log_append(&events->profile->log, &strays);
}

static int by_id(const void *left, const void *right)
{
	const struct numbered_range *a = left, *b = right;

	return ORDER(a->id, b->id);
}

/*
 * Ranges come in as they end. Of two with the same times, the one that started first is the outer.
 */
static void list_ranges_as_they_started(struct user_events *events)
{
	vec_sort(&events->range_list, by_id);
	vec_each(numbered, &events->range_list)
		*vec_push(events->profile->pool, &events->run->range_list) = numbered->range;
}

/* XRT's clock starts at 0 in each process, so only a trace of the same process shares it. */
static enum host_clock clock_of(const struct user_events *events, const struct input *input)
{
	const struct span process = vtf_header(input->head, "PID");

	if (events->origin.known)
		return HOST_CLOCK_MONOTONIC_RAW;
	vec_each(file, &events->run->files) {
		const struct span other = vtf_header((*file)->input->head, "PID");

		if (other.size && !span_equal(other, process))
			return HOST_CLOCK_UNKNOWN;
	}
	return HOST_CLOCK_PROCESS;
}

static bool read_user_events(struct profile *profile, struct run *run, struct input *first)
{
	SCRATCH_POOL(scratch, profile->pool);
	const file_vec parts = xrt_files_of(scratch, run, &xrt_user_events_format);
	struct user_events events = { .profile = profile, .run = run, .pairing.pool = scratch };

	/* A file by itself may have been numbered by a person. */
	if (parts.count > 1)
		xrt_check_no_part_is_missing(profile, &parts);
	vec_each(part, &parts)
		if (!read_part(&events, (*part)->input))
			return false;
	finish_unended(&events);
	list_ranges_as_they_started(&events);
	ranges_find_self_time(scratch, run);
	run->range_clock = clock_of(&events, first);
	/* libprofmark's ranges are not those that XRT has in its summary. */
	run->labels_are_complete = !events.origin.known && !events.is_cut;
	vec_each(mark, &run->marks.list)
		xrt_check_mark(&profile->log, first->name, *mark);
	return true;
}

static struct claim probe(const struct specimen *specimen)
{
	return mine_if(vtf_kind_of(specimen) == VTF_USER_EVENTS, BY_SIGNATURE);
}

/* A forked child's file ends in its PID, and may be left over from any run. */
static const char *why_only_if_named(const struct input *input)
{
	if (!is_digit(input->name[strlen(input->name) - 1]))
		return NULL;
	return "the file of a forked process is read only if it is named";
}

const struct format xrt_user_events_format = {
	.name = "user ranges and marks",
	.role = FORMAT_MEASUREMENT,
	.probe = probe,
	.read_run = read_user_events,
	.endings = ENDINGS("user_events.csv"),
	.why_only_if_named = why_only_if_named,
	.measures = MEASURES_RANGES,
	.extent = ANNOTATION,
};
