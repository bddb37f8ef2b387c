/* What XRT puts into the names of its files. */
#pragma once

#include "io/input.h"
#include "model/run.h"

/* A writer that rolls over goes on in 1-NAME, 2-NAME and so on. This is that number, or 0. */
uint64_t xrt_part_number(const struct input *input);
/* The file's name without its folder, its part number and any ".gz". */
struct span xrt_base_name(const struct input *input);
/* The N of device_trace_N.csv; unknown for any other name. */
struct maybe xrt_device_number(const struct input *input);
/* Whether XRT gives a file this name. If not, a person has renamed it. */
bool xrt_has_own_name(const struct input *input);
