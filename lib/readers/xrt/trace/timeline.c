/*
 * timeline_trace.csv, of 2020.2 and earlier: the host's events and the device's in one file.
 *
 * After the preamble each row is a time, a name whose parts are joined by bars, a stage, and cells
 * that depend on the name, whatever the header says. Most rows are a START or an END; those of the
 * device's ports and stalls hold both times. A footer closes the file, unless the run was killed.
 */
#include "base/csv.h"
#include "base/units.h"
#include "io/lines.h"
#include "readers/xrt/process/process.h"

enum {
	CELL_TIME,
	CELL_NAME,
	CELL_STAGE,
	CELL_OBJECT, /* a buffer's address, or a kernel's */
	CELL_BYTES,
	CELL_EXECUTION_ID,
	CELL_SPAN_START = 9,
	CELL_SPAN_END,
	CELL_EVENT_ID,
	CELL_CALL_ID = 13
};

/* KERNEL|device|binary|kernel|local size|unit, or Kernel_Read|device|binary|kernel|unit|port|... */
enum {
	PART_TYPE,
	PART_DEVICE,
	PART_KERNEL = 3,
	PART_UNIT_OF_SPAN,
	PART_UNIT_OF_EXECUTION,
	PART_PORT = PART_UNIT_OF_EXECUTION,
	PART_COUNT
};

struct timeline {
	struct process *process;
	struct pool *pool;
	struct line_reader *lines;
	char separator;
	bool has_header, in_footer, has_whole_footer;
	struct map devices; /* their numbers, by name */

	/* The row in hand. */
	span_vec cells;
	struct span parts[PART_COUNT];
};

static struct span cell_at(const struct timeline *timeline, size_t index)
{
	return csv_cell(&timeline->cells, index);
}

static uint64_t device_of_row(struct timeline *timeline)
{
	return map_number(timeline->pool, &timeline->devices, timeline->parts[PART_DEVICE]);
}

/* The cell is milliseconds with ten digits, perhaps with a spreadsheet's decimal comma. */
static bool parse_time(struct span cell, uint64_t zero_ns, uint64_t *ns)
{
	const double longest_ms = 1e12;
	char text[32] = { 0 };
	double ms;

	if (cell.size >= sizeof text)
		return false;
	memcpy(text, cell.at, cell.size);
	if (strchr(text, ','))
		*strchr(text, ',') = '.';
	if (!span_to_real(span_of(text), &ms) || fabs(ms) > longest_ms || (ms < 0 && !zero_ns))
		return false;
	*ns = ms < 0 ? zero_ns - ms_to_ns(-ms) : zero_ns + ms_to_ns(ms);
	return true;
}

/* ---- Rows that are a start or an end ---- */

/* The oldest files have no ids. Then the rows of one subject pair in their order. */
static bool add_edge(struct timeline *timeline, const struct subject *subject, size_t id_cell)
{
	struct tracker *tracker = timeline->process->tracker;
	const struct span stage = cell_at(timeline, CELL_STAGE);
	const uint64_t zero_ns = subject->kind == SUBJECT_EXECUTION ? DEVICE_ZERO_NS : 0;
	struct edge edge = {
		.is_end = span_is(stage, "END"),
		.place = lines_place(timeline->lines),
	};

	/* QUEUE and SUBMIT come before it starts. */
	if (!is_wanted(timeline->process, subject->kind) ||
	    (!edge.is_end && !span_is(stage, "START")))
		return true;
	if (subject->kind == SUBJECT_TRANSFER)
		edge.bytes.known = span_to_u64(cell_at(timeline, CELL_BYTES), &edge.bytes.value);
	if (!parse_time(cell_at(timeline, CELL_TIME), zero_ns, &edge.ns))
		return refuse(timeline->lines->input->log, PROBLEM_MALFORMED, edge.place,
			      "the row does not start with a time in milliseconds");
	edge.subject = tracker_subject(tracker, subject);
	edge.key.scope = (uintptr_t)edge.subject;
	span_to_u64(cell_at(timeline, id_cell), &edge.key.id);
	return tracker_add(tracker, &edge);
}

static bool add_call(struct timeline *timeline, struct span name)
{
	const struct subject call = { .kind = SUBJECT_CALL, .name = name, .api = API_OPENCL };

	return add_edge(timeline, &call, CELL_CALL_ID);
}

static bool add_transfer(struct timeline *timeline, const char *name)
{
	const struct subject transfer = {
		.kind = SUBJECT_TRANSFER,
		.name = span_of(name),
		/* A migration of several buffers logs the size of only one. */
		.bytes_may_be_more = !same_text(name, "copy"),
	};

	return add_edge(timeline, &transfer, CELL_EVENT_ID);
}

/* The host's launch has the word "all" where the device's execution has its unit. */
static bool add_kernel_row(struct timeline *timeline)
{
	const struct span unit = timeline->parts[PART_UNIT_OF_EXECUTION];
	struct subject subject = { .device = device_of_row(timeline) };

	if (span_is(unit, "all")) {
		subject.kind = SUBJECT_LAUNCH;
		subject.name = timeline->parts[PART_KERNEL];
		return add_edge(timeline, &subject, CELL_EVENT_ID);
	}
	subject.kind = SUBJECT_EXECUTION;
	subject.unit = unit;
	subject.kernel = timeline->parts[PART_KERNEL];
	return !unit.size || add_edge(timeline, &subject, CELL_EXECUTION_ID);
}

/* ---- Rows that are a whole span on the device ---- */

static bool add_span(struct timeline *timeline)
{
	const struct device_event_type *type =
		device_event_type_named(cell_at(timeline, CELL_STAGE));
	struct tracker *tracker = timeline->process->tracker;
	struct edge start = { .place = lines_place(timeline->lines) };
	struct edge end = { .place = start.place, .is_end = true };

	if (!type || !is_wanted(timeline->process, type->kind))
		return true;
	/* Real files have junk rows, without a unit or with an end before their start. */
	if (!timeline->parts[PART_UNIT_OF_SPAN].size ||
	    !parse_time(cell_at(timeline, CELL_SPAN_START), DEVICE_ZERO_NS, &start.ns) ||
	    !parse_time(cell_at(timeline, CELL_SPAN_END), DEVICE_ZERO_NS, &end.ns) ||
	    end.ns < start.ns)
		return true;

	const struct subject subject = {
		.kind = type->kind,
		.name = type->activity ? timeline->parts[PART_PORT] : span_of(""),
		.activity = type->activity,
		.device = device_of_row(timeline),
		.unit = timeline->parts[PART_UNIT_OF_SPAN],
		.kernel = timeline->parts[PART_KERNEL],
		.stall = type->stall,
	};

	start.subject = tracker_subject(tracker, &subject);
	start.key.scope = (uintptr_t)start.subject;
	end.key = start.key;
	return tracker_add(tracker, &start) && tracker_add(tracker, &end);
}

/* ---- The file ---- */

static bool add_row(struct timeline *timeline)
{
	struct span name = cell_at(timeline, CELL_NAME);

	if (timeline->cells.count <= CELL_STAGE)
		return refuse(timeline->lines->input->log, PROBLEM_MALFORMED,
			      lines_place(timeline->lines),
			      "the line is not a row of time, name and stage");
	array_each(part, timeline->parts)
		*part = span_cut(&name, '|');

	const struct span type = timeline->parts[PART_TYPE];

	if (span_is(type, "KERNEL"))
		return add_kernel_row(timeline);
	if (span_is(type, "READ_BUFFER"))
		return add_transfer(timeline, "read");
	if (span_is(type, "WRITE_BUFFER"))
		return add_transfer(timeline, "write");
	if (span_is(type, "COPY_BUFFER"))
		return add_transfer(timeline, "copy");
	if (span_starts(type, "Kernel_"))
		return add_span(timeline);
	return !span_starts(type, "cl") || add_call(timeline, type);
}

static void add_footer_line(struct timeline *timeline)
{
	const struct span key = cell_at(timeline, 0), value = cell_at(timeline, 1);

	timeline->in_footer = true;
	if (span_is(key, "Footer"))
		timeline->has_whole_footer = span_is(value, "end");
	if (span_is(key, "Target") && timeline->process->flow == FLOW_UNKNOWN)
		timeline->process->flow = flow_named(value);
}

/* False, with an error, if the line shows that another file was joined to this one. */
static bool check_line_belongs(const struct timeline *timeline, struct span line, bool is_header)
{
	struct log *log = timeline->lines->input->log;
	const struct place place = lines_place(timeline->lines);

	if (is_header && timeline->has_header)
		return refuse(log, PROBLEM_JOINED_FILES, place,
			      "a second trace starts here, in the same file");
	if (!is_header && !timeline->has_header && csv_is_table_row(line))
		return refuse(log, PROBLEM_JOINED_FILES, place,
			      "'%.*s' comes before the start of the trace", SPAN_QUOTE(line));
	if (timeline->has_whole_footer && !csv_is_remark(line, timeline->separator))
		return refuse(log, PROBLEM_JOINED_FILES, place,
			      "'%.*s' follows the end of the trace", SPAN_QUOTE(line));
	return true;
}

static bool add_line(struct timeline *timeline, struct span line)
{
	if (!timeline->has_header)
		timeline->separator = csv_separator(line);
	csv_split(timeline->pool, line, timeline->separator, &timeline->cells);

	const struct span first = cell_at(timeline, 0);
	const bool is_header = span_is(first, "Time_msec");

	if (!check_line_belongs(timeline, line, is_header))
		return false;
	/* Cells are read by their position. */
	if (is_header && !span_is(cell_at(timeline, CELL_NAME), "Name"))
		return refuse(timeline->lines->input->log, PROBLEM_MALFORMED,
			      lines_place(timeline->lines), "the second column is not 'Name'");
	if (!timeline->has_header)
		timeline->has_header = is_header;
	else if (timeline->in_footer || span_is(first, "Footer"))
		add_footer_line(timeline);
	else if (timeline->cells.count && timeline->lines->is_whole)
		return add_row(timeline);
	return true;
}

static bool check_whole(const struct timeline *timeline)
{
	const struct input *input = timeline->lines->input;
	const unsigned release = preamble_release(input->head);
	const bool never_has_a_footer = release != RELEASE_UNKNOWN && release < RELEASE_2017_1;

	if (!timeline->has_header)
		return refuse(input->log, PROBLEM_CUT_FILE, at_file(input->name),
			      "the timeline is cut off before its first row");
	if (!timeline->has_whole_footer && !(never_has_a_footer && timeline->lines->is_whole))
		log_warning(input->log, PROBLEM_CUT_FILE, lines_place(timeline->lines),
			    "the timeline ends without its footer, as that of a killed run does, "
			    "so events are missing");
	return true;
}

bool read_timeline(struct process *process, const struct profile_file *file)
{
	SCRATCH_POOL(scratch, process->pool);
	struct timeline timeline = {
		.process = process,
		.pool = scratch,
		.lines = lines_open(scratch, file->input),
	};

	if (!timeline.lines)
		return false;
	process->setup.release = preamble_release(file->input->head);
	while (lines_next(timeline.lines))
		if (!add_line(&timeline, timeline.lines->text))
			return false;
	return !timeline.lines->failed && check_whole(&timeline);
}

static struct probe_result probe(const struct probe_input *probed)
{
	return mine_if(preamble_has_title(probed->text, "Timeline Trace"), BY_SIGNATURE);
}

const struct format xrt_timeline_format = {
	.name = "XRT timeline",
	XRT_MEASUREMENT,
	.probe = probe,
	.endings = ENDINGS("timeline_trace.csv"),
	.measures = MEASURES_LAUNCHES | MEASURES_TRANSFERS | MEASURES_ENQUEUES,
};
