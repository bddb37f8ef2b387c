/* Bringing the tables of an earlier release's saved report up to date, as it is read. */
#pragma once

#include "model/profile.h"

/* `release` saved the run and its parts. It is NULL for 1.0 and 1.1, which did not say. */
void saved_upgrade(struct profile *profile, const struct run *run, const char *release);
