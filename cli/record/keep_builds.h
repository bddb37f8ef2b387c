/* Copying into a recording the builds that its command loaded. */
#pragma once

#include "record/recording.h"

/*
 * Keeps those of the builds that fit the run in that folder, and adds them to the manifest. It
 * warns if it cannot tell which those are. False, with an error, if a copy cannot be written, or if
 * the files of --build do not fit.
 */
bool builds_keep(struct cli *cli, struct recording *recording, const string_vec *builds,
		 const char *run_folder);
