/* The functions of XRT's host interfaces. */
#pragma once

#include "model/run.h"

#define API_OPENCL "opencl"
#define API_NATIVE "native"
#define API_HAL "hal"

/* Finds the function among the run's calls, adding it if it is new. */
struct activity *xrt_call_named(struct pool *pool, struct run *run, struct span name,
				const char *api);
