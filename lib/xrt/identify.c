#include "base/csv.h"
#include "mark/format.h"
#include "xrt/vtf.h"

struct span vtf_header(struct span head, const char *key)
{
	for (struct span line; span_next_line(&head, &line);) {
		const char separator = csv_separator(line);
		const struct span name = csv_cut(&line, separator);

		if (span_is(name, key))
			return csv_cut(&line, separator);
		if (span_is(name, "STRUCTURE") || span_is(name, "MAPPING"))
			break;
	}
	return span_of("");
}

static bool has_summary_title(struct span head)
{
	const unsigned lines_to_try = 10;
	struct span line;

	for (unsigned i = 0; i < lines_to_try && span_next_line(&head, &line); i++) {
		const struct span title = csv_cut(&line, csv_separator(line));

		if (span_is(title, "Profile Summary") || span_is(title, "SDAccel Profile Summary"))
			return true;
	}
	return false;
}

static bool has_opencl_event(struct span head)
{
	for (struct span line; span_next_line(&head, &line);) {
		const char separator = csv_separator(line);
		struct span cell = csv_cut(&line, separator);
		unsigned numbers = 0;

		for (; cell.size && is_digit(cell.at[0]); numbers++)
			cell = csv_cut(&line, separator);
		if (numbers == 4 &&
		    (span_is(cell, "KERNEL_ENQUEUE") || span_is(cell, "OPENCL_API_CALL") ||
		     span_ends(cell, "_BUFFER")))
			return true;
	}
	return false;
}

enum input_kind xrt_kind(struct span head)
{
	if (has_summary_title(head))
		return INPUT_XRT_SUMMARY;
	if (!span_find(head, "HEADER") || !vtf_header(head, "VTF File Version").size)
		return INPUT_UNKNOWN;
	if (has_opencl_event(head))
		return INPUT_OPENCL_TRACE;
	if (!vtf_header(head, "XRT Version").size)
		return INPUT_USER_EVENTS;
	return span_find(head, "OpenCL") || vtf_header(head, "TraceID").size ? INPUT_OPENCL_TRACE
									     : INPUT_NATIVE_TRACE;
}

bool xrt_is_later_part(const struct input *input)
{
	const char *name = basename(input->name);
	const size_t digits = strspn(name, "0123456789");

	return digits && name[digits] == '-' && vtf_header(input->head, "VTF File Version").size;
}

bool xrt_continues(const struct input *earlier, const struct input *input)
{
	return xrt_is_later_part(input) &&
	       (!xrt_is_later_part(earlier) || input->kind != INPUT_USER_EVENTS) &&
	       same_text(earlier->folder, input->folder) &&
	       span_equal(vtf_header(earlier->head, "PID"), vtf_header(input->head, "PID"));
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
