/* Include this in place of XRT's xrt_profile.h to send its three calls to libprofmark. */
#ifndef PROFMARK_XRT_H
#define PROFMARK_XRT_H

#include "profmark.h"

#define xrtURStart prof_range_start
#define xrtUREnd prof_range_end
#define xrtUEMark prof_mark

#endif
