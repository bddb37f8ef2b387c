/*
 * What the readers for AMD's XRT share. One process leaves many files, which overlap.
 *
 *   process/  decides what is taken from which file, so that nothing counts twice
 *   summary/  the profile summary, and the stalls that hardware emulation reports
 *   trace/    the host's and the device's traces, and the one timeline of 2020.2 and earlier
 *   user/     the host program's ranges and marks, from XRT or from libprofmark
 *
 *   stamp.c        what each file says of its process, from which the loader tells the runs apart
 *   run_summary.c  XRT's own list of a process's files
 *   setup.c        xrt.ini and the .xclbin, which explain a folder without measurements
 *   unread.c       XRT's files that have no reader
 */
#pragma once

#include "readers/format.h"

/* The members that the descriptors of the summary, the traces and the stalls have in common. */
#define XRT_MEASUREMENT                                                                            \
	.role = FORMAT_MEASUREMENT, .parse = xrt_read_stamp, .is_own_name = xrt_is_own_name,       \
	.read_run = xrt_read_process

bool xrt_read_stamp(struct profile *profile, const struct probe_input *probed);
/* It reads all the run's files but the user events. */
bool xrt_read_process(struct profile *profile, struct run *run, struct input *first);

/* Says which of the files in a run_summary are not beside it. */
void xrt_check_listed_files(struct profile *profile, const struct profile_file *list);
/* Warns if a mark is one of those by which XRT or libprofmark says that it lost events. */
void xrt_check_mark(struct log *log, const char *file, const struct activity *mark);

/* ---- file_names.c. A name here is without its folder and any ".gz". ---- */

/* A writer that rolls over goes on in 2-NAME, 3-NAME and so on. This is that number, or 0. */
uint64_t xrt_part_number(struct span name);
/* The N of device_trace_N.csv; unknown for any other name. */
struct maybe xrt_device_number(struct span name);
/* Whether XRT gives a file this name. If not, a person has renamed it. */
bool xrt_is_own_name(struct span name);
/* The run's files of one format, with the parts of a file that rolled over in their order. */
file_vec xrt_files_of(struct pool *pool, const struct run *run, const struct format *format);
/* Warns if such parts have a gap. */
void xrt_check_no_part_is_missing(struct profile *profile, const file_vec *parts);

/* ---- calls.c: the functions of XRT's host interfaces ---- */

#define API_OPENCL "opencl"
#define API_NATIVE "native"
#define API_HAL "hal"

/* Finds the function among the run's calls, adding it if it is new. */
struct activity *xrt_call_named(struct pool *pool, struct run *run, struct span name,
				const char *api);
