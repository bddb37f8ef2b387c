/* Applying --kernel to the finished tables of a saved report. */
#pragma once

#include "model/profile.h"

/* Leaves the table as near as it can be to what its run gives with the profile's --kernel. */
void saved_select_kernels(struct profile *profile, struct prof_table *table);
