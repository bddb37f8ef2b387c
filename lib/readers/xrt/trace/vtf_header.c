/*
 * Telling XRT's traces apart. The types of their events cannot: a HAL trace repeats the OpenCL
 * trace's. A device trace declares a file type of its own, and a host trace names its first group.
 */
#include "base/csv.h"
#include "readers/xrt/trace/vtf.h"

#define HOST_FILE_TYPE "0"
#define DEVICE_FILE_TYPE "1"

/* The second cell of the first line that starts with the key, above the section `end`. */
static struct span first_value(struct span head, const char *key, const char *end)
{
	for (struct span line; span_next_line(&head, &line);) {
		const char separator = csv_separator(line);
		const struct span name = csv_cut(&line, separator);

		if (span_is(name, key))
			return csv_cut(&line, separator);
		if (span_is(name, end) || span_is(name, "MAPPING"))
			break;
	}
	return span_of("");
}

struct span vtf_header(struct span head, const char *key)
{
	return first_value(head, key, "STRUCTURE");
}

/* For a file whose first group is not one that we know: each writer has its own header lines. */
static enum vtf_kind kind_by_header_keys(struct span head)
{
	if (!vtf_header(head, "XRT Version").size)
		return VTF_USER_EVENTS;
	if (span_find(head, "OpenCL") || vtf_header(head, "TraceID").size)
		return VTF_OPENCL_TRACE;
	return VTF_NATIVE_TRACE;
}

enum vtf_kind vtf_kind_of(const struct probe_input *probed)
{
	static const struct {
		const char *name;
		enum vtf_kind kind;
	} first_groups[] = {
		{ "User and Internal Events", VTF_USER_EVENTS },
		{ "OpenCL Host Trace", VTF_OPENCL_TRACE },
		{ "Native API Host Trace", VTF_NATIVE_TRACE },
		{ "HAL Host Trace", VTF_HAL_TRACE },
		{ "Low Overhead OpenCL Host Trace", VTF_LOW_OVERHEAD_TRACE },
	};
	const struct span head = probed->text;

	if (!span_find(head, "HEADER") || !vtf_header(head, "VTF File Version").size)
		return NOT_VTF;

	const struct span file_type = vtf_header(head, "VTF File Type");

	if (span_is(file_type, DEVICE_FILE_TYPE))
		return VTF_DEVICE_TRACE;
	if (file_type.size && !span_is(file_type, HOST_FILE_TYPE))
		return VTF_OTHER_TRACE;

	const struct span first_group = first_value(head, "Group_Start", "MAPPING");
	const bool is_all_there_is = probed->input->head.size < INPUT_HEAD_BYTES;

	array_each(group, first_groups)
		if (span_is(first_group, group->name))
			return group->kind;
	if (span_find(head, ",VART_RUNNER"))
		return VTF_VITIS_AI_TRACE;
	if (is_all_there_is && !span_find(head, "MAPPING") && !span_find(head, "EVENTS"))
		return VTF_CUT_IN_HEADER;
	return kind_by_header_keys(head);
}
