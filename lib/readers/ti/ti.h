/*
 * What the readers for the profile data of TI's compilers share.
 *
 *   pdat.c           the counters, without any names
 *   program.c        the executable, which says whose each counter is
 *   debug_records.c  the part of it that is in DWARF
 *   coverage.c       the counts for each line that the compiler derives from both
 */
#pragma once

#include "readers/format.h"

/* The build that holds the source paths of TI's files. The first call makes it. */
struct build *ti_build(struct profile *profile, struct input *input);
