/* opencl_trace.csv and native_trace.csv: kernel runs and transfers. */
#include <math.h>

#include "model/recorder.h"
#include "xrt/vtf.h"

enum {
	NATIVE_READ_ROW = 2,
	NATIVE_WRITE_ROW = 3
};

/* Named as in the summary, so that the two are one row. NULL for what is no transfer. */
static const char *transfer_name(const struct vtf_event *event, enum input_kind kind)
{
	const bool is_native = event->type == VTF_API_CALL && kind == INPUT_NATIVE_TRACE;

	if (event->type == VTF_READ || (is_native && event->row == NATIVE_READ_ROW))
		return "read";
	if (event->type == VTF_WRITE || (is_native && event->row == NATIVE_WRITE_ROW))
		return "write";
	return event->type == VTF_COPY ? "copy" : NULL;
}

static bool record(struct recorder *recorder, const struct vtf_event *event, enum input_kind kind)
{
	const char *transfer = transfer_name(event, kind);
	const struct reading reading = {
		.queue = event->row,
		.start = event->start,
		.end = event->end,
		.finished = event->finished,
	};

	if (event->type == VTF_KERNEL)
		return recorder_add_launch(recorder,
					   recorder_track(recorder, span_of(event->name), NULL, 0),
					   &reading);
	return !transfer ||
	       recorder_add_operation(recorder, span_of(transfer), &reading, event->bytes);
}

bool xrt_read_trace(struct prof_profile *profile, struct run *run, enum input_kind kind)
{
	SCRATCH_POOL(scratch, profile->pool);
	struct vtf vtf;

	if (!vtf_read(scratch, run, kind, &vtf))
		return false;

	const struct span version = vtf_header(vtf.first_file->head, "XRT Version");
	struct recorder *recorder =
		recorder_new(scratch, profile, run, HOST_CLOCK_XRT, vtf.first_file->name);

	if (!recorder)
		return false;
	if (version.size)
		identity_add(profile, NULL, pool_printf(scratch, "XRT %.*s", SPAN_QUOTE(version)),
			     NAN);
	vec_each(event, &vtf.events)
		if (!record(recorder, event, kind))
			return recorder_refuse_overflow(recorder, event->place);
	vtf_warn_of_stray_ends(&profile->log, &vtf);
	return recorder_finish(recorder);
}
