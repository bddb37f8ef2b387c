/* The marks by which XRT and libprofmark say that they lost events. */
#include "mark/format.h"
#include "readers/xrt/xrt.h"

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
