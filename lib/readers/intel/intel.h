/*
 * What the readers for the Intel FPGA SDK for OpenCL and oneAPI share.
 *
 *   container.c     .aocx and its kin, .source, and oneAPI executables
 *   profiler_xml.c  which counter measures what; in a container, or loose (loose_xml.c)
 *   board.c         the board's memories and the kernel clock
 *   builds.c        puts each build together from all of those
 *   mon_*.c         profile.mon; see mon.h
 *   profile_json.c  profile.json, which holds both a build and a run
 *
 * Each function logs why it returns false.
 */
#pragma once

#include "readers/format.h"

#define XML_SECTION ".acl.profiler.xml"

bool profiler_xml_read(struct log *log, struct build *build, struct span text);
bool board_spec_read(struct log *log, struct build *build, const char *file, struct span text);
/* NAN if the report names no kernel clock. */
double quartus_clock_mhz(struct span report);

/* ---- builds.c ---- */

/* The members that the descriptors of all Intel's builds have in common. */
#define INTEL_BUILD                                                                                \
	.role = FORMAT_BUILD, .is_needed = intel_build_is_needed,                                  \
	.if_alone = { PROBLEM_NO_PROFILE, "no profile.mon was given to go with this build" }

bool intel_build_is_needed(const struct profile *profile, const struct input *input);
/* For a build that turns out to have no counters. */
void intel_build_is_unprofiled(struct profile_file *file);

/* Gives each build the loose files that belong to it, and merges the builds that are one. */
bool intel_complete_builds(struct profile *profile);
void intel_attach_sources(const struct profile *profile, struct build *build);

/* ---- Measurements ---- */

/* The members that the descriptors of profile.mon and profile.json have in common. */
#define INTEL_MEASUREMENT                                                                          \
	.measures = MEASURES_LAUNCHES | MEASURES_COUNTERS | MEASURES_OPERATIONS,                   \
	.extent = WHOLE_RUN, .operations_switch = "ACL_PROFILE_TIMER=1"
