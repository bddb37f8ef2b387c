/* The variables that switch profiling on. Each runtime passes over those of the others. */
#pragma once

#include "cli.h"

enum {
	SHARED_COUNTER_PASSES = 4
};

/* Sets them in this process, for the command to inherit. Both paths must be absolute. */
void environment_prepare(const struct cli *cli, const char *xrt_ini, const char *run_folder,
			 unsigned pass);
