/*
 * The host's traces. XRT writes one for each of its interfaces that is switched on:
 *
 *   OpenCL        calls, transfers with their sizes, and launches with their kernels
 *   low-overhead  the same, without sizes and without the kernels' names
 *   native        calls and transfers; a launch is only a call of xrt::run::start
 *   HAL           the calls and transfers of the driver, which the other interfaces end up in
 */
#include "readers/xrt/process/process.h"
#include "readers/xrt/trace/vtf.h"

enum {
	NATIVE_READ_ROW = 2,
	NATIVE_WRITE_ROW = 3,

	/* Which of a start's details is what. */
	DETAIL_NAME = 0,
	DETAIL_BYTES = 0,
	DETAIL_COPY_BYTES = 1,
	/* OpenCL's own reads and writes have an address, a memory and a thread too. */
	DETAILS_OF_A_HAL_TRANSFER = 1
};

struct host_trace {
	struct process *process;
	const struct format *format;
	struct vtf *vtf;
};

/* Named as in the summary, so that the two are one row. NULL for what is no transfer. */
static const char *transfer_name(const struct host_trace *trace, const struct vtf_event *event)
{
	const bool is_native_event =
		trace->format == &xrt_native_trace_format && span_is(event->type, "API_CALL");
	struct span type = event->type;

	span_skip(&type, "LOP_");
	span_drop(&type, "_P2P");
	if (span_is(type, "READ_BUFFER") || (is_native_event && event->row == NATIVE_READ_ROW))
		return "read";
	if (span_is(type, "WRITE_BUFFER") || (is_native_event && event->row == NATIVE_WRITE_ROW))
		return "write";
	return span_is(type, "COPY_BUFFER") ? "copy" : NULL;
}

/* Fills in what a transfer's start says of its size. False, with an error, if that is no number. */
static bool read_size(const struct host_trace *trace, const struct vtf_event *event,
		      struct subject *subject, struct maybe *bytes)
{
	const bool is_copy = span_is(subject->name, "copy");
	const size_t detail = is_copy ? DETAIL_COPY_BYTES : DETAIL_BYTES;
	const bool has_sizes =
		!span_starts(event->type, "LOP_") && !span_is(event->type, "API_CALL");

	if (!has_sizes || detail >= event->detail_count)
		return true;
	/* A migration of several buffers logs the size of only one. */
	subject->bytes_may_be_more = trace->format == &xrt_opencl_trace_format && !is_copy;
	bytes->known = span_to_u64(event->details[detail], &bytes->value);
	if (!bytes->known)
		return refuse(trace->vtf->input->log, PROBLEM_MALFORMED, event->place,
			      "the size '%.*s' is not a whole number of bytes",
			      SPAN_QUOTE(event->details[detail]));
	return true;
}

/*
 * With the HAL trace on, its transfers land in the OpenCL trace too, inside those that cause them.
 */
static bool is_stray_hal_row(const struct host_trace *trace, const struct vtf_event *event)
{
	return trace->format == &xrt_opencl_trace_format &&
	       event->detail_count == DETAILS_OF_A_HAL_TRANSFER;
}

/*
 * SUBJECT_IGNORED if the event is not this trace's. The traces of a process share one list of
 * events, and each may have picked up the others'.
 */
static enum subject_kind kind_of(const struct host_trace *trace, const struct vtf_event *event)
{
	const bool is_of_opencl = same_text(trace->process->api, API_OPENCL);
	struct span type = event->type;

	if (span_is(type, is_of_opencl ? "OPENCL_API_CALL" : "API_CALL"))
		return transfer_name(trace, event) ? SUBJECT_TRANSFER : SUBJECT_CALL;
	if (span_skip(&type, "LOP_") != (trace->format == &xrt_lop_trace_format))
		return SUBJECT_IGNORED;
	if (transfer_name(trace, event))
		return SUBJECT_TRANSFER;
	return span_is(type, "KERNEL_ENQUEUE") ? SUBJECT_LAUNCH : SUBJECT_IGNORED;
}

/* Fills in what the subject's kind leaves open. False, with an error, if the start is damaged. */
static bool describe_start(const struct host_trace *trace, const struct vtf_event *event,
			   struct subject *subject, struct maybe *bytes)
{
	if (subject->kind == SUBJECT_TRANSFER) {
		subject->name = span_of(transfer_name(trace, event));
		if (is_stray_hal_row(trace, event))
			subject->kind = SUBJECT_IGNORED;
		return read_size(trace, event, subject, bytes);
	}

	const char *name = span_is(event->type, "LOP_KERNEL_ENQUEUE")
				   ? UNNAMED_KERNEL
				   : vtf_string(trace->vtf, event, DETAIL_NAME);

	subject->name = span_of(name);
	return name != NULL;
}

static bool add_event(const struct host_trace *trace, const struct vtf_event *event)
{
	struct tracker *tracker = trace->process->tracker;
	struct edge edge = vtf_edge(event);
	struct subject subject = { .kind = kind_of(trace, event),
				   .queue = event->row,
				   .api = trace->process->api };

	if (subject.kind == SUBJECT_IGNORED || !is_wanted(trace->process, subject.kind))
		return true;
	/* In older native traces a call and its transfer share an id, but not a row. */
	if (trace->format == &xrt_native_trace_format)
		edge.key.scope = event->row;
	if (!edge.is_end) {
		if (!describe_start(trace, event, &subject, &edge.bytes))
			return false;
		edge.subject = tracker_subject(tracker, &subject);
	}
	return tracker_add(tracker, &edge);
}

bool read_host_trace(struct process *process, const struct profile_file *file)
{
	SCRATCH_POOL(scratch, process->pool);
	const struct host_trace trace = {
		.process = process,
		.format = file->format,
		.vtf = vtf_open(scratch, file->input),
	};
	struct vtf_event event;

	if (!trace.vtf)
		return false;
	while (vtf_next(trace.vtf, &event))
		if (!add_event(&trace, &event))
			return false;
	process->has_cut_trace |= trace.vtf->is_cut;
	return !trace.vtf->failed;
}

/* ---- The formats ---- */

static struct probe_result probe_opencl(const struct probe_input *probed)
{
	return mine_if(vtf_kind_of(probed) == VTF_OPENCL_TRACE, BY_SIGNATURE);
}

const struct format xrt_opencl_trace_format = {
	.name = "XRT OpenCL trace",
	XRT_MEASUREMENT,
	.probe = probe_opencl,
	.endings = ENDINGS("opencl_trace.csv"),
	.telltale = "VTF File Type", /* as in all traces of its kind */
	.measures = MEASURES_LAUNCHES | MEASURES_TRANSFERS | MEASURES_ENQUEUES,
};

static struct probe_result probe_low_overhead(const struct probe_input *probed)
{
	return mine_if(vtf_kind_of(probed) == VTF_LOW_OVERHEAD_TRACE, BY_SIGNATURE);
}

/* Its launches cannot be picked: the third of each kernel means nothing without their names. */
const struct format xrt_lop_trace_format = {
	.name = "XRT low-overhead trace",
	XRT_MEASUREMENT,
	.probe = probe_low_overhead,
	.endings = ENDINGS("lop_trace.csv"),
	.measures = MEASURES_TRANSFERS,
};

static struct probe_result probe_native(const struct probe_input *probed)
{
	return mine_if(vtf_kind_of(probed) == VTF_NATIVE_TRACE, BY_SIGNATURE);
}

const struct format xrt_native_trace_format = {
	.name = "XRT native trace",
	XRT_MEASUREMENT,
	.probe = probe_native,
	.endings = ENDINGS("native_trace.csv"),
	.measures = MEASURES_TRANSFERS,
};

static struct probe_result probe_hal(const struct probe_input *probed)
{
	return mine_if(vtf_kind_of(probed) == VTF_HAL_TRACE, BY_SIGNATURE);
}

const struct format xrt_hal_trace_format = {
	.name = "XRT HAL trace",
	XRT_MEASUREMENT,
	.probe = probe_hal,
	.endings = ENDINGS("hal_host_trace.csv"),
	.measures = MEASURES_TRANSFERS,
};
