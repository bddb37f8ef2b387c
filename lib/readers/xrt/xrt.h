/*
 * What the readers for AMD's XRT share. One process leaves many files, which overlap.
 *
 * Which files are of one process:
 *   stamp.c         what each file says of its process: PID and date
 *   run_summary.c   XRT's own list of a process's files
 *   grouping.c      sorts the files into processes
 *   conflicts.c     what speaks against two files being of one
 *   leftovers.c     keeps the latest process in each folder
 *   absent.c        files that are empty, or listed and not there
 *
 * Reading a process:
 *   process*.c      decide what is taken from which file, so that nothing counts twice
 *   host_trace.c    the OpenCL, low-overhead, native and HAL traces
 *   device_trace.c  the device's own trace
 *   timeline.c      the one trace of 2020.2 and earlier, which holds both sides
 *   tracker.c       pairs the starts and ends of all those, and adds them up
 *   summary*.c      the profile summary, whose tables sheet.c takes apart
 *   emulation.c     the stalls that hardware emulation reports
 *   missing.c       says why something was not measured
 *
 * Beside those:
 *   user_events.c   the host program's ranges and marks, from XRT or from libprofmark
 *   journal.c       the same from a program that uses libprofmark and has not exited
 *   processes.c     sorts a run's files of those two kinds by process
 *   profmark_files.c   what a file of libprofmark's is, and whether its twin supersedes it
 *   vtf*.c          the file format of the traces and of the user events
 *   setup.c         xrt.ini and the .xclbin, which explain a folder without measurements
 *   unread.c        XRT's files that have no reader
 */
#pragma once

#include "readers/format.h"

/* The reader of every format here but the user events. It reads all the run's files. */
bool xrt_read_process(struct profile *profile, struct run *run, struct input *first);

/* Numbers the processes in the profile's files. False, with an error, if it cannot be told. */
bool xrt_sort_into_processes(struct profile *profile);

/* The run's files of one format, with the parts of a file that rolled over in their order. */
file_vec xrt_files_of(struct pool *pool, const struct run *run, const struct format *format);
/* Warns if such parts have a gap. */
void xrt_check_no_part_is_missing(struct profile *profile, const file_vec *parts);

/* Warns if a mark is one of those by which XRT or libprofmark says that it lost events. */
void xrt_check_mark(struct log *log, const char *file, const struct activity *mark);
