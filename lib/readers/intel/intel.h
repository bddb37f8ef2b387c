/*
 * What the readers for the Intel FPGA SDK for OpenCL and oneAPI share.
 *
 *   build/   containers, oneAPI executables and their loose parts; builds.c puts them together
 *   mon/     profile.mon; see mon.h
 *   json/    profile.json, which holds both a build and a run
 *   report/  the compiler's report folder (see report.h), and the fitter's report
 *
 * Each function logs why it returns false.
 */
#pragma once

#include <math.h>

#include "model/recorder.h"
#include "readers/format.h"

/* ---- What a file may leave unsaid: NULL or empty for text, and NAN for a number ---- */

static inline bool is_unset(const char *text)
{
	return !text || !*text;
}

static inline double positive_or_nan(double value)
{
	return value > 0 ? value : NAN;
}

/* False if either is NAN. */
static inline bool known_to_differ(double a, double b)
{
	return islessgreater(a, b);
}

/* ---- The parts of a build ---- */

/* Gives the build its layouts. */
bool profiler_xml_read(struct log *log, struct build *build, struct span text);
/* Gives the build its memories, and its board's name if it has none. `file` is for messages. */
bool board_spec_read(struct log *log, struct build *build, const char *file, struct span text);
/* NAN if the report names no kernel clock. */
double quartus_clock_mhz(struct span report);
/* Reads the fitter's report that each of the files holds. */
bool quartus_read_report(struct pool *pool, struct compiled *compiled, const file_vec *files);

/* ---- builds.c ---- */

/* The members that the descriptors of all Intel's builds have in common. */
#define INTEL_BUILD                                                                                \
	.role = FORMAT_BUILD, .read_report = quartus_read_report,                                  \
	.if_unused = "no run was read with this build",                                            \
	.if_alone = { PROBLEM_NO_PROFILE, "no profile.mon was given to go with this build" }
/* The same for the files that add to a build. */
#define INTEL_COMPANION                                                                            \
	.role = FORMAT_COMPANION, .read_report = quartus_read_report,                              \
	.if_unused = "adds nothing to a build that a run was read with"

/* Whether a build that has no counters is worth an error, though the user did not name it. */
bool intel_build_is_needed(const struct profile *profile, const struct profile_file *file);
/* For a build that turns out to have no counters. */
void intel_mark_unprofiled(struct profile_file *file);

/* Gives each build the loose files that belong to it, and merges the builds that are one. */
bool intel_complete_builds(struct profile *profile);
/* Gives the build the source table that most surely belongs to it, if there is one. */
void intel_attach_sources(const struct profile *profile, struct build *build);

/* ---- Measurements ---- */

/*
 * The runtime writes a start of 0 for what failed. Its clock counts from when the machine booted,
 * so an end within the first second is rather of a file whose times were shifted to start at 0.
 */
static inline bool intel_has_failed(const struct reading *reading)
{
	const uint64_t one_second = 1000000000;

	return reading->start == 0 && (!reading->finished || reading->end >= one_second);
}

/* 'aocl profile' leaves a profile.mon and the profile.json that it made from it. */
struct lesser_form intel_find_lesser_form(const struct profile *profile, struct profile_file *json);

/* The members that the descriptors of profile.mon and profile.json have in common. */
#define INTEL_MEASUREMENT                                                                          \
	.measures = MEASURES_LAUNCHES | MEASURES_COUNTERS | MEASURES_OPERATIONS,                   \
	.extent = WHOLE_RUN, .operations_switch = "ACL_PROFILE_TIMER=1"
