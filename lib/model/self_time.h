/* The self time of the host program's ranges: what is left without the ranges inside them. */
#pragma once

#include "model/run.h"

/* Gives each label the time of its ranges that no range of their thread, wholly inside, covers. */
void ranges_find_self_time(struct pool *scratch, struct run *run);
