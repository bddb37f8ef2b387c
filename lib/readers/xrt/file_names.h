/* What XRT puts into the names of its files. A name here is without its folder and any ".gz". */
#pragma once

#include "model/run.h"

/* A writer that rolls over goes on in 2-NAME, 3-NAME and so on. This is that number, or 0. */
uint64_t xrt_part_number(struct span name);
/* The N of device_trace_N.csv; unknown for any other name. */
struct maybe xrt_device_number(struct span name);
/* Whether XRT gives a file this name. If not, a person has renamed it. */
bool xrt_is_own_name(struct span name);
