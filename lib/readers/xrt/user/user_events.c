/* user_events.csv: the ranges and marks of the host program, from XRT or from libprofmark. */
#include "mark/format.h"
#include "model/self_time.h"
#include "readers/xrt/trace/vtf.h"
#include "readers/xrt/user/user.h"

#define JOURNAL_KIND "journal of ranges and marks"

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
	struct open_edges open_edges;
	VEC(struct numbered_range) range_list;
	struct map tooltips; /* copies that outlive the file */
	bool is_cut;
	bool has_raw_times;         /* as libprofmark's events have */
	const struct input *of_xrt; /* a file with events on XRT's own clock, or NULL */

	/* Of the file that is being read. */
	const struct input *input;
	uint64_t process;    /* its number in the run */
	struct maybe origin; /* of its times, on CLOCK_MONOTONIC_RAW */
};

static bool read_origin(struct user_events *events, const struct input *input)
{
	const struct span origin = vtf_header(input->head, PROFMARK_ORIGIN_KEY);

	events->origin = (struct maybe){ .known = false };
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

	void **slot = map_slot(events->open_edges.pool, &events->tooltips, span_of(tooltip));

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
	*vec_push(events->open_edges.pool, &events->range_list) = (struct numbered_range){
		.range = { .start = pair->start.ns,
			   .end = pair->end_ns,
			   .thread = pair->start.thread,
			   .label = label },
		.id = pair->start.key.id,
	};
	if (!durations_finish(&label->times, pair->end_ns - pair->start.ns))
		return refuse(&events->profile->log, PROBLEM_OVERFLOW, pair->start.place,
			      "the time of '%.60s' overflows 64 bits", label->name);
	return true;
}

static bool add_range_edge(struct user_events *events, const struct user_event *event)
{
	struct edge edge = {
		.key = { .id = event->id, .scope = events->process },
		.is_end = event->kind == RECORD_END,
		.ns = event->ns,
		.place = event->place,
		.thread = events->process << 32 | (uint32_t)event->thread,
	};
	struct pair pair;

	if (!edge.is_end) {
		edge.tooltip = keep_tooltip(events, event->tooltip);
		edge.subject = count_start(events, &events->run->ranges, event->label, &edge);
	}
	return !open_edges_add(&events->open_edges, &edge, &pair) || finish_range(events, &pair);
}

void xrt_check_mark(struct log *log, const char *file, const struct activity *mark)
{
	static const char *const overflows[] = {
		"Device Trace Buffer Full",
		"Device Trace FIFO Full",
		"Trace Buffer Overwrite Detected",
	};

	if (same_text(mark->name, PROFMARK_LOSS_LABEL))
		log_warning(log, PROBLEM_EVENTS_LOST, at_file(file),
			    "libprofmark ran into its limits or a full disk, so events or labels "
			    "are missing");
	array_each(overflow, overflows)
		if (same_text(mark->name, *overflow))
			log_warning(log, PROBLEM_TRACE_OVERFLOW, at_file(file),
				    "XRT reports '%s': its device trace is incomplete", mark->name);
}

static void add_mark(struct user_events *events, const struct user_event *event)
{
	struct edge mark = { .ns = event->ns };
	struct activity *label = count_start(events, &events->run->marks, event->label, &mark);

	mark.subject = label;
	if (label->times.count == 1)
		xrt_check_mark(&events->profile->log, events->input->name, label);
	keep_for_timeline(events, EVENT_MARK, &mark, (struct maybe){ .known = false });
}

bool user_events_add(struct user_events *events, struct user_event *event)
{
	if (!checked_add(&event->ns, events->origin.value))
		return refuse(&events->profile->log, PROBLEM_MALFORMED, event->place,
			      "the event's time overflows 64 bits on its clock");
	events->has_raw_times |= events->origin.known;
	if (!events->origin.known)
		events->of_xrt = events->input;
	if (event->kind != RECORD_MARK)
		return add_range_edge(events, event);
	add_mark(events, event);
	return true;
}

static bool add_line(struct user_events *events, const struct vtf *vtf,
		     const struct vtf_event *line)
{
	struct user_event event = { .id = line->id, .ns = line->ns, .place = line->place };

	/* Only libprofmark gives each thread a row. */
	if (events->origin.known)
		event.thread = line->row;
	if (span_is(line->type, "USER_MARKER")) {
		event.kind = RECORD_MARK;
		event.label = vtf_string(vtf, line, DETAIL_LABEL);
		event.tooltip = "";
		return event.label && user_events_add(events, &event);
	}
	if (!span_is(line->type, "USER_RANGE"))
		return true;
	/* The end of a range that never started has start id 0 too, so only its length tells. */
	if (!line->detail_count) {
		event.kind = RECORD_END;
		event.id = line->start_id;
		return user_events_add(events, &event);
	}
	event.kind = RECORD_START;
	event.label = vtf_string(vtf, line, DETAIL_LABEL);
	event.tooltip = event.label ? vtf_string(vtf, line, DETAIL_TOOLTIP) : NULL;
	return event.tooltip && user_events_add(events, &event);
}

static bool read_csv(struct pool *pool, struct input *input, struct user_events *events)
{
	struct vtf *vtf = vtf_open(pool, input);
	struct vtf_event line;

	if (!vtf)
		return false;
	vtf->is_unfinished = profmark_is_unfinished(input);
	while (vtf_next(vtf, &line))
		if (!add_line(events, vtf, &line))
			return false;
	events->is_cut |= vtf->is_cut;
	return !vtf->failed;
}

static void warn_of_no_exit(const struct input *input)
{
	const struct place place = at_file(input->name);

	if (is_journal(input))
		log_warning(input->log, PROBLEM_NO_EXIT, place,
			    "the program did not exit: it was killed, is still running, or could "
			    "not write its file. These are its events so far");
	else
		log_warning(input->log, PROBLEM_NO_EXIT, place,
			    "the program did not exit: it was killed or is still running. Without "
			    "its journal, all events since the last prof_flush() are missing");
}

static bool read_part(struct user_events *events, struct input *input)
{
	SCRATCH_POOL(scratch, events->profile->pool);

	events->input = input;
	if (!read_origin(events, input))
		return false;
	if (profmark_is_unfinished(input))
		warn_of_no_exit(input);

	const bool is_read = is_journal(input) ? read_journal(scratch, input, events)
					       : read_csv(scratch, input, events);

	/* A run may have more processes than we may have open files. */
	input_close(input);
	return is_read;
}

static void finish_unended(struct user_events *events)
{
	const struct unpaired_edges unpaired = open_edges_finish(&events->open_edges);
	const edge_vec unended = unpaired.starts, strays = unpaired.ends;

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
	if (strays.count)
		log_warning(&events->profile->log, PROBLEM_UNMATCHED_RANGE, strays.items[0].place,
			    "%zu %s no start, and %s left out", strays.count,
			    plural(strays.count, "end has", "ends have"),
			    plural(strays.count, "is", "are"));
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
static enum host_clock clock_of(const struct user_events *events)
{
	if (events->has_raw_times)
		return events->of_xrt ? HOST_CLOCK_UNKNOWN : HOST_CLOCK_MONOTONIC_RAW;
	if (!events->of_xrt)
		return HOST_CLOCK_UNKNOWN;

	const struct span process = vtf_header(events->of_xrt->head, "PID");

	vec_each(file, &events->run->files) {
		const struct span other = vtf_header((*file)->input->head, "PID");

		if (other.size && !span_equal(other, process))
			return HOST_CLOCK_UNKNOWN;
	}
	return HOST_CLOCK_PROCESS;
}

/* Events on two clocks would stand at made-up distances from each other. */
static void drop_timeline(struct user_events *events)
{
	events->run->events.count = 0;
	events->run->origin = UINT64_MAX;
	log_note(&events->profile->log, PROBLEM_NO_COMMON_CLOCK, at_file(events->of_xrt->name),
		 "is not on libprofmark's clock, so the ranges and marks of the two are not lined "
		 "up, and the timeline has neither");
}

/* A recorded run may have any number of processes, and XRT's file may roll over into several. */
static bool read_files(struct pool *pool, struct user_events *events)
{
	struct profile *profile = events->profile;
	const file_vec files = xrt_files_of(pool, events->run, &xrt_user_events_format);
	struct map processes = { 0 };

	/* A file by itself may have been numbered by a person. */
	if (files.count > 1)
		xrt_check_no_part_is_missing(profile, &files);
	vec_each(file, &files)
		map_number(pool, &processes, profmark_process_key(pool, (*file)->input));
	/* Someone who names the files expects only those. */
	vec_each(file, &files)
		if (!(*file)->named && !profmark_has_pid_appended((*file)->input))
			profmark_check_other_processes(pool, &profile->log, *file, &processes);
	vec_each(file, &files) {
		events->process =
			map_number(pool, &processes, profmark_process_key(pool, (*file)->input));
		if (!read_part(events, (*file)->input))
			return false;
	}
	return true;
}

static bool read_user_events(struct profile *profile, struct run *run, struct input *first)
{
	SCRATCH_POOL(scratch, profile->pool);
	struct user_events events = { .profile = profile, .run = run, .open_edges.pool = scratch };

	(void)first;
	if (!read_files(scratch, &events))
		return false;
	finish_unended(&events);
	list_ranges_as_they_started(&events);
	ranges_find_self_time(scratch, run);
	run->range_clock = clock_of(&events);
	if (events.of_xrt && events.has_raw_times)
		drop_timeline(&events);
	/* libprofmark's ranges are not those that XRT has in its summary. */
	run->labels_are_complete = events.of_xrt && !events.is_cut;
	return true;
}

static const char *why_only_if_named(const struct input *input)
{
	if (!profmark_has_pid_appended(input))
		return NULL;
	return "the file of a second process is read only if it is named or recorded";
}

static bool is_own_name(struct span name)
{
	span_drop(&name, PROFMARK_JOURNAL_ENDING);
	return span_ends(name, "user_events.csv") && xrt_is_own_name(name);
}

static const char *journal_of(struct pool *pool, const struct input *input)
{
	struct span path = span_of(input->name);

	span_drop(&path, ".gz");
	return pool_printf(pool, "%s" PROFMARK_JOURNAL_ENDING, span_copy(pool, path));
}

static struct lesser_form find_lesser_twin(const struct profile *profile, struct profile_file *file)
{
	SCRATCH_POOL(scratch, profile->pool);
	const char *name = basename(journal_of(scratch, file->input));
	struct profile_file *journal = file_beside(scratch, file, name);

	if (!journal)
		journal = file_beside(scratch, file, pool_printf(scratch, "%s.gz", name));
	if (!journal || !is_in_use_as(journal, file->format))
		return (struct lesser_form){ 0 };

	const struct complaint why = profmark_why_superseded(file->input, journal->input);

	if (why.cause)
		return (struct lesser_form){ file, why };
	return (struct lesser_form){ journal,
				     profmark_why_superseded(journal->input, file->input) };
}

static struct probe_result probe(const struct probe_input *probed)
{
	const struct complaint has_no_events = {
		PROBLEM_NOT_READ, "has no events, since libprofmark could not map it into memory"
	};

	if (span_starts(probed->input->head, PROFMARK_PLACEHOLDER))
		return known_but_not_read(BY_SIGNATURE, JOURNAL_KIND, has_no_events);
	if (is_journal(probed->input))
		return (struct probe_result){ .answer = MINE,
					      .evidence = BY_SIGNATURE,
					      .kind = JOURNAL_KIND };
	return mine_if(vtf_kind_of(probed) == VTF_USER_EVENTS, BY_SIGNATURE);
}

const struct format xrt_user_events_format = {
	.name = "user ranges and marks",
	.role = FORMAT_MEASUREMENT,
	.probe = probe,
	.parse = xrt_read_stamp,
	.read_run = read_user_events,
	.is_own_name = is_own_name,
	.companion_of = journal_of,
	.find_lesser_form = find_lesser_twin,
	.endings = ENDINGS("user_events.csv", "user_events.csv" PROFMARK_JOURNAL_ENDING),
	.why_only_if_named = why_only_if_named,
	.measures = MEASURES_RANGES,
	.extent = ANNOTATION,
};
