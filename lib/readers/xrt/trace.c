/* XRT's traces of the host: the launches and transfers of its OpenCL, native or HAL interface. */
#include <math.h>

#include "model/recorder.h"
#include "readers/xrt/vtf.h"

enum {
	NATIVE_READ_ROW = 2,
	NATIVE_WRITE_ROW = 3
};

/* Named as in the summary, so that the two are one row. NULL for what is no transfer. */
static const char *transfer_name(const struct vtf_event *event, const struct format *format)
{
	const bool is_native = event->type == VTF_API_CALL && format == &xrt_native_trace_format;

	if (event->type == VTF_READ || (is_native && event->row == NATIVE_READ_ROW))
		return "read";
	if (event->type == VTF_WRITE || (is_native && event->row == NATIVE_WRITE_ROW))
		return "write";
	return event->type == VTF_COPY ? "copy" : NULL;
}

static bool record(struct recorder *recorder, const struct vtf_event *event,
		   const struct format *format)
{
	const char *transfer = transfer_name(event, format);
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

static bool read_trace(struct profile *profile, struct run *run, const struct format *format)
{
	SCRATCH_POOL(scratch, profile->pool);
	struct vtf vtf;

	if (!vtf_read(scratch, run, format, &vtf))
		return false;

	const struct span version = vtf_header(vtf.first_file->head, "XRT Version");
	struct recorder *recorder =
		recorder_new(scratch, profile, run, HOST_CLOCK_PROCESS, vtf.first_file->name);

	if (!recorder)
		return false;
	if (version.size)
		identity_add(profile, NULL, pool_printf(scratch, "XRT %.*s", SPAN_QUOTE(version)),
			     NAN);
	vec_each(event, &vtf.events)
		if (!record(recorder, event, format))
			return recorder_refuse_overflow(recorder, event->place);
	vtf_warn_of_stray_ends(&profile->log, &vtf);
	return recorder_finish(recorder);
}

/* ---- The OpenCL trace ---- */

static struct claim probe_opencl(const struct specimen *specimen)
{
	return mine_if(vtf_kind_of(specimen) == VTF_OPENCL_TRACE, BY_SIGNATURE);
}

static bool read_opencl(struct profile *profile, struct run *run, struct input *input)
{
	(void)input;
	return read_trace(profile, run, &xrt_opencl_trace_format);
}

const struct format xrt_opencl_trace_format = {
	.name = "XRT OpenCL trace",
	.role = FORMAT_MEASUREMENT,
	.probe = probe_opencl,
	.read_run = read_opencl,
	.endings = ENDINGS("opencl_trace.csv"),
	.measures = MEASURES_LAUNCHES | MEASURES_TRANSFERS,
	.is_later_part = vtf_is_later_part,
	.continues = vtf_continues,
};

/* ---- The traces of the interfaces below it, which see the same transfers again ---- */

static bool pass_over(const struct input *input, const char *better_trace)
{
	log_note(input->log, PROBLEM_COUNTED_ONCE, at_file(input->name),
		 "is not read beside %s, whose transfers it repeats", better_trace);
	return true;
}

static struct claim probe_native(const struct specimen *specimen)
{
	return mine_if(vtf_kind_of(specimen) == VTF_NATIVE_TRACE, BY_SIGNATURE);
}

static bool read_native(struct profile *profile, struct run *run, struct input *input)
{
	if (file_in_use(&run->files, &xrt_opencl_trace_format))
		return pass_over(input, "an OpenCL trace");
	return read_trace(profile, run, &xrt_native_trace_format);
}

const struct format xrt_native_trace_format = {
	.name = "XRT native trace",
	.role = FORMAT_MEASUREMENT,
	.probe = probe_native,
	.read_run = read_native,
	.endings = ENDINGS("native_trace.csv"),
	.measures = MEASURES_TRANSFERS,
	.is_later_part = vtf_is_later_part,
	.continues = vtf_continues,
};

static struct claim probe_hal(const struct specimen *specimen)
{
	return mine_if(vtf_kind_of(specimen) == VTF_HAL_TRACE, BY_SIGNATURE);
}

static bool read_hal(struct profile *profile, struct run *run, struct input *input)
{
	if (file_in_use(&run->files, &xrt_opencl_trace_format))
		return pass_over(input, "an OpenCL trace");
	if (file_in_use(&run->files, &xrt_native_trace_format))
		return pass_over(input, "a native trace");
	return read_trace(profile, run, &xrt_hal_trace_format);
}

const struct format xrt_hal_trace_format = {
	.name = "XRT HAL trace",
	.role = FORMAT_MEASUREMENT,
	.probe = probe_hal,
	.read_run = read_hal,
	.measures = MEASURES_TRANSFERS,
	.is_later_part = vtf_is_later_part,
	.continues = vtf_continues,
};

/* ---- The traces that have no reader ---- */

static struct claim probe_other(const struct specimen *specimen)
{
	static const struct complaint device = { PROBLEM_NOT_READ,
						 "is XRT's device trace, which is not read" };
	static const struct complaint low_overhead = {
		PROBLEM_NOT_READ, "is XRT's low-overhead trace, which is not read"
	};
	static const struct complaint cut = { PROBLEM_CUT_FILE,
					      "the file is cut off before its EVENTS section" };

	switch (vtf_kind_of(specimen)) {
	case VTF_DEVICE_TRACE:
		return known_but_not_read(BY_SIGNATURE, "XRT device trace", device);
	case VTF_LOW_OVERHEAD_TRACE:
		return known_but_not_read(BY_SIGNATURE, "XRT low-overhead trace", low_overhead);
	case VTF_CUT_IN_HEADER:
		return mine_but_damaged(BY_SIGNATURE, cut);
	default:
		return not_mine();
	}
}

const struct format xrt_other_trace_format = {
	.name = "XRT trace",
	.role = FORMAT_MEASUREMENT,
	.probe = probe_other,
};
