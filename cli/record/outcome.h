/* Telling the user of a run that failed or left nothing. */
#pragma once

#include "record/find_builds.h"

/* An empty file is none, and neither is one of the program's own that has a profile's name. */
bool has_left_profile(const struct cli *cli, const char *run_folder);
/* Logs the likely causes of a run that left nothing, for the tool chains that may be in use. */
void explain_nothing(struct cli *cli, const struct found_builds *builds, const char *run_folder);
