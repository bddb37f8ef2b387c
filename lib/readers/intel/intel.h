/*
 * What the readers for the Intel FPGA SDK for OpenCL and oneAPI share.
 *
 *   container.c       .aocx and its kin
 *   source_table.c    .source
 *   oneapi_program.c  oneAPI executables; these three read through container_sections.c
 *   profiler_xml.c    which counter measures what; in a container, or loose (loose_xml.c)
 *   board_spec.c      the board's memories
 *   quartus_report.c  the kernel clock
 *   builds.c          puts each build together from all of those
 *   mon_*.c           profile.mon; see mon.h
 *   profile_json.c    profile.json, which holds both a build and a run; with json_*.c
 *
 * Each function logs why it returns false.
 */
#pragma once

#include <math.h>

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

/* ---- builds.c ---- */

/* The members that the descriptors of all Intel's builds have in common. */
#define INTEL_BUILD                                                                                \
	.role = FORMAT_BUILD, .is_needed = intel_build_is_needed,                                  \
	.if_alone = { PROBLEM_NO_PROFILE, "no profile.mon was given to go with this build" }

/* Whether a build that has no counters is worth an error, though the user did not name it. */
bool intel_build_is_needed(const struct profile *profile, const struct input *input);
/* For a build that turns out to have no counters. */
void intel_mark_unprofiled(struct profile_file *file);

/* Gives each build the loose files that belong to it, and merges the builds that are one. */
bool intel_complete_builds(struct profile *profile);
/* Gives the build the source table that most surely belongs to it, if there is one. */
void intel_attach_sources(const struct profile *profile, struct build *build);

/* ---- Measurements ---- */

/* The members that the descriptors of profile.mon and profile.json have in common. */
#define INTEL_MEASUREMENT                                                                          \
	.measures = MEASURES_LAUNCHES | MEASURES_COUNTERS | MEASURES_OPERATIONS,                   \
	.extent = WHOLE_RUN, .operations_switch = "ACL_PROFILE_TIMER=1"
