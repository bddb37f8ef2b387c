/* Checking that the figures of a profile can be believed. */
#pragma once

#include "analysis/survey.h"

/* Warns of what looks wrong in a profile that has been read. False if nothing is left to report. */
bool check_profile(const struct analysis *analysis);

/* A step of check_profile(): warns where the builds, their source and the runs do not fit. */
void check_builds(struct profile *profile, const struct run *total);
