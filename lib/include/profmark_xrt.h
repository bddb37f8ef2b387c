/* Include this in place of XRT's xrt_profile.h to send its three calls to libprofmark. */
#ifndef PROFMARK_XRT_H
#define PROFMARK_XRT_H

#include "profmark.h"

/* Each takes the arguments of the function that it stands for: see profmark.h. Since 1.0. */
#define xrtURStart prof_range_start
#define xrtUREnd prof_range_end
#define xrtUEMark prof_mark

#endif
