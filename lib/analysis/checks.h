/* Checking that the figures of a profile can be believed. */
#pragma once

#include "analysis/survey.h"

/* Warns of what looks wrong in a profile that has been read. False if nothing is left to report. */
bool check_profile(const struct analysis *analysis);

/* The first line with more of something than there were cycles, or NULL. */
const struct line_survey *impossible_line(const struct kernel_survey *kernel);

/* A step of check_profile(): warns where the builds, their source and the runs do not fit. */
void check_builds(struct profile *profile, const struct run *total);
