/* What the first lines of a VTF file say: which trace it is, and of which process. */
#pragma once

#include "readers/xrt/xrt.h"

enum vtf_kind {
	NOT_VTF,
	VTF_CUT_IN_HEADER, /* before it says what it is */
	VTF_USER_EVENTS,
	VTF_OPENCL_TRACE,
	VTF_LOW_OVERHEAD_TRACE,
	VTF_NATIVE_TRACE,
	VTF_HAL_TRACE,
	VTF_DEVICE_TRACE,
	VTF_VITIS_AI_TRACE,
	VTF_OTHER_TRACE /* of a file type that we do not know */
};

enum vtf_kind vtf_kind_of(const struct probe_input *probed);

/* The value of a header line, or an empty span. */
struct span vtf_header(struct span head, const char *key);
