/*
 * device_trace_N.csv: what the monitors on one device saw. An event says only which row of the
 * vendor's viewer it is on, and STRUCTURE says what each row is, by the groups that it lies in:
 *
 *	Group_Start,Compute Unit blur_1,Activity in accelerator blur:blur_1
 *	Dynamic_Row_Summary,1,Executions,...
 *	Group_Summary_Start,Stall,...
 *	Static_Row,3,External Memory Stall,...
 *	Group_End,Stall
 *	Group_Start,m_axi_gmem-DDR (in|out),...
 *	Static_Row,6,Read Channel,...
 */
#include "base/csv.h"
#include "readers/xrt/process/process.h"
#include "readers/xrt/trace/vtf.h"

/* The cells of a line of STRUCTURE. */
enum {
	CELL_KEYWORD,
	CELL_GROUP_NAME = 1,
	CELL_GROUP_DESCRIPTION,
	CELL_ROW_NUMBER = 1,
	CELL_ROW_NAME
};

/* What is still open when a unit ends is ended with it, perhaps half a cycle before it started. */
enum {
	LONGEST_CYCLE_NS = 1000
};

struct group {
	struct span name;
	struct span unit, kernel; /* that it is, or lies in; empty outside any */
};

struct device_trace {
	struct process *process;
	struct pool *pool;
	struct vtf *vtf;
	uint64_t device;
	VEC(struct group) open_groups;
	struct map groups_by_row; /* struct group, with the row's own name in 2020.2 */
};

static struct group innermost(const struct device_trace *trace)
{
	const struct group none = { span_of(""), span_of(""), span_of("") };

	return trace->open_groups.count ? *vec_last(&trace->open_groups) : none;
}

static void open_group(struct device_trace *trace, const span_vec *cells)
{
	struct group group = innermost(trace);
	struct span name = csv_cell(cells, CELL_GROUP_NAME);
	struct span description = csv_cell(cells, CELL_GROUP_DESCRIPTION);

	group.name = name;
	if (span_skip(&name, "Compute Unit ")) {
		if (span_drop(&name, " - No Trace"))
			*vec_push(trace->process->pool, &trace->process->setup.untraced_units) =
				span_copy(trace->process->pool, name);
		group.unit = name;
		if (span_skip(&description, "Activity in accelerator "))
			group.kernel = span_cut(&description, ':');
	}
	*vec_push(trace->pool, &trace->open_groups) = group;
}

/* In 2020.2 the group says only what kind of monitor it is, and the row names the port. */
static bool is_named_by_its_rows(struct span group)
{
	return span_is(group, "Read") || span_is(group, "Write") ||
	       span_is(group, "Stream Transfers");
}

static void add_row(struct device_trace *trace, const span_vec *cells)
{
	struct group *group = pool_make(trace->pool, struct group);
	uint64_t row;

	*group = innermost(trace);
	if (is_named_by_its_rows(group->name))
		group->name = csv_cell(cells, CELL_ROW_NAME);
	if (span_to_u64(csv_cell(cells, CELL_ROW_NUMBER), &row))
		*map_slot(trace->pool, &trace->groups_by_row, KEY_OF(row)) = group;
}

static void read_structure(struct device_trace *trace)
{
	span_vec cells = { 0 };

	vec_each(line, &trace->vtf->structure) {
		csv_split(trace->pool, *line, trace->vtf->separator, &cells);

		const struct span keyword = csv_cell(&cells, CELL_KEYWORD);

		if (span_is(keyword, "Group_Start") || span_is(keyword, "Group_Summary_Start"))
			open_group(trace, &cells);
		else if (span_is(keyword, "Group_End") && trace->open_groups.count)
			trace->open_groups.count--;
		else if (span_find(keyword, "_Row"))
			add_row(trace, &cells);
	}
}

static const struct device_event_type event_types[] = {
	{ "KERNEL", NULL, SUBJECT_EXECUTION },
	{ "KERNEL_STALL_DATAFLOW", "Intra-Kernel Dataflow Stall", SUBJECT_STALL, STALL_DATAFLOW },
	{ "KERNEL_STALL_EXT_MEM", "External Memory Stall", SUBJECT_STALL, STALL_MEMORY },
	{ "KERNEL_STALL_PIPE", "Inter-Kernel Pipe Stall", SUBJECT_STALL, STALL_PIPE },
	{ "KERNEL_READ", "Read", SUBJECT_PORT, .activity = "read" },
	{ "KERNEL_WRITE", "Write", SUBJECT_PORT, .activity = "write" },
	{ "KERNEL_STREAM_READ", "Stream_Read", SUBJECT_STREAM, .activity = "read" },
	{ "KERNEL_STREAM_READ_STALL", "Stream_Stall", SUBJECT_STREAM, .activity = "stall" },
	{ "KERNEL_STREAM_READ_STARVE", "Stream_Starve", SUBJECT_STREAM, .activity = "starve" },
	{ "KERNEL_STREAM_WRITE", "Stream_Write", SUBJECT_STREAM, .activity = "write" },
	{ "KERNEL_STREAM_WRITE_STALL", NULL, SUBJECT_STREAM, .activity = "stall" },
	{ "KERNEL_STREAM_WRITE_STARVE", NULL, SUBJECT_STREAM, .activity = "starve" },
};

const struct device_event_type *device_event_type_named(struct span name)
{
	array_each(type, event_types)
		if (span_is(name, type->name) || (type->old_name && span_is(name, type->old_name)))
			return type;
	return NULL;
}

/* NULL, with an error, if the event is on no row that it could be on. */
static struct known_subject *subject_of(const struct device_trace *trace,
					const struct vtf_event *event,
					const struct device_event_type *type)
{
	const struct group *group = map_get(&trace->groups_by_row, KEY_OF(event->row));
	const bool needs_a_unit = !type->activity;

	if (!group || (needs_a_unit && !group->unit.size)) {
		log_error(trace->vtf->input->log, PROBLEM_MALFORMED, event->place,
			  "the event is on a row that the STRUCTURE section has for no such event");
		return NULL;
	}

	/* The names in the event itself are looked up wrongly by XRT, and may be another unit's. */
	const struct subject subject = {
		.kind = type->kind,
		.name = needs_a_unit ? span_of("") : group->name,
		.activity = type->activity,
		.device = trace->device,
		.unit = group->unit,
		.kernel = group->kernel,
		.stall = type->stall,
	};

	return tracker_subject(trace->process->tracker, &subject);
}

static bool add_event(struct device_trace *trace, struct map *subjects,
		      const struct vtf_event *event)
{
	const struct device_event_type *type = device_event_type_named(event->type);
	struct edge edge = vtf_edge(event);

	if (!type)
		return true;
	edge.key.scope = trace->device;
	if (type->kind != SUBJECT_EXECUTION)
		edge.slack_ns = LONGEST_CYCLE_NS;
	if (!edge.is_end) {
		const uint64_t key[] = { event->row, (uint64_t)(type - event_types) };
		void **subject = map_slot(trace->pool, subjects, KEY_OF(key));

		if (!*subject)
			*subject = subject_of(trace, event, type);
		if (!*subject)
			return false;
		edge.subject = *subject;
	}
	return tracker_add(trace->process->tracker, &edge);
}

bool read_device_trace(struct process *process, const struct profile_file *file)
{
	SCRATCH_POOL(scratch, process->pool);
	struct device_trace trace = {
		.process = process,
		.pool = scratch,
		.vtf = vtf_open(scratch, file->input),
		.device = xrt_device_number(input_plain_name(file->input)).value,
	};
	struct map subjects = { 0 }; /* by row and type */
	struct vtf_event event;

	if (!trace.vtf)
		return false;
	if (process->setup.release == RELEASE_UNKNOWN)
		process->setup.release =
			parse_release(vtf_header(file->input->head, "Tool Version"));
	trace.vtf->zero_ns = DEVICE_ZERO_NS;
	read_structure(&trace);
	while (vtf_next(trace.vtf, &event))
		if (!add_event(&trace, &subjects, &event))
			return false;
	return !trace.vtf->failed;
}

static struct probe_result probe(const struct probe_input *probed)
{
	static const struct complaint unused = {
		PROBLEM_NOT_READ,
		"is empty, as XRT leaves the trace of a device that it did not use"
	};
	static const struct complaint cut = { PROBLEM_CUT_FILE,
					      "is cut off before it says what it is" };

	if (!probed->input->head.size && xrt_device_number(input_plain_name(probed->input)).known)
		return known_but_not_read(BY_SHAPE, "XRT device trace, empty", unused);
	if (xrt_device_number(input_plain_name(probed->input)).known &&
	    span_starts(probed->text, "HEADER") && !span_find(probed->text, "VTF File Type"))
		return mine_but_damaged(BY_SHAPE, cut);
	return mine_if(vtf_kind_of(probed) == VTF_DEVICE_TRACE, BY_SIGNATURE);
}

const struct format xrt_device_trace_format = {
	.name = "XRT device trace",
	XRT_MEASUREMENT,
	.probe = probe,
};
