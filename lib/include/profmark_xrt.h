/* Include this in place of XRT's xrt_profile.h to send its four functions to libprofmark. */
#ifndef PROFMARK_XRT_H
#define PROFMARK_XRT_H

#include <stddef.h>

#include "profmark.h"

/* Each takes the arguments of the function that it stands for: see profmark.h. Since 1.0. */
#define xrtURStart prof_range_start
#define xrtUREnd prof_range_end
#define xrtUEMark prof_mark
/* Since 1.1. */
#define xrtUEMarkTimeNs prof_mark_at

#ifdef __cplusplus
/* In C++ the tooltip may be left out. Since 1.1. */
extern "C" void prof_range_start(unsigned id, const char *label, const char *tooltip = NULL);
#endif

#endif
