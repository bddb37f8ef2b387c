/* Readers for AMD/Xilinx XRT. Each logs why it returns false. */
#pragma once

#include "input/input.h"

/* The kind of XRT file that starts so, or INPUT_UNKNOWN. */
enum input_kind xrt_kind(struct span head);

/* A writer that rolls over goes on in 1-NAME, 2-NAME and so on. */
bool xrt_is_later_part(const struct input *input);
bool xrt_continues(const struct input *earlier, const struct input *input);

/* These read all the run's files of that kind. */
bool xrt_read_user_events(struct prof_profile *profile, struct run *run);
bool xrt_read_trace(struct prof_profile *profile, struct run *run, enum input_kind kind);

/* Comes after the run's traces, and counts nothing a second time. */
bool xrt_read_summary(struct prof_profile *profile, struct run *run, struct input *input);

/* Warns if a mark is one of those by which XRT or libprofmark says that it lost events. */
void xrt_check_mark(struct log *log, const char *file, const struct activity *mark);
