/*
 * What the readers for AMD's XRT share.
 *
 *   summary.c      the profile summary, whose tables sheet.c takes apart
 *   trace.c        the host's traces of kernels and transfers
 *   user_events.c  the host program's ranges and marks, from XRT or from libprofmark
 *   vtf*.c         the file format that traces and user events have in common
 */
#pragma once

#include "readers/format.h"

/* Warns if a mark is one of those by which XRT or libprofmark says that it lost events. */
void xrt_check_mark(struct log *log, const char *file, const struct activity *mark);
