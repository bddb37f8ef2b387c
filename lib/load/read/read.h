/*
 * The third step of loading: reading what the plan says. Nothing here changes a file's status.
 *
 *   read.c     builds, runs, the compiler's report and the source, in that order
 *   runs.c     reads each run, and adds the runs up
 *   reports.c  reads the compiler's report, and relates it to the builds
 *
 * Each function logs why it returns false.
 */
#pragma once

#include "load/plan/plan.h"

void read_plan(struct profile *profile, const struct plan *plan);
/* Puts each build together from its files. It is part of read_plan(). */
bool complete_builds(struct profile *profile);
/* Adds each of them to the profile's runs, and sets its total. */
bool read_runs(struct profile *profile, const run_vec *runs);
/* Once any runs have been added up: sets the profile's `compiled`, if there is a report. */
bool read_compiled(struct profile *profile, const struct plan *plan);
