/* Readers for the Intel FPGA SDK for OpenCL and oneAPI. Each logs why it returns false. */
#pragma once

#include "input/elf.h"

#define XML_SECTION ".acl.profiler.xml"

/* Containers (.aocx, .aoco, .aocr, .source), and oneAPI executables that embed them. */
bool is_intel_elf(const struct elf_file *file);
/* Sets the input's kind, and adds its builds to the profile. */
bool intel_read_elf(struct prof_profile *profile, const struct elf_file *file);
bool container_read_sources(struct pool *pool, const struct elf_file *file, source_table *table);

bool intel_read_loose_xml(struct prof_profile *profile, struct input *input);
bool profiler_xml_read(struct log *log, struct build *build, struct span text);
bool board_spec_read(struct log *log, struct build *build, const char *file, struct span text);
/* NAN if the report names no kernel clock. */
double quartus_clock_mhz(struct span report);

/* Gives each build the loose files that belong to it, and merges the builds that are one. */
bool intel_complete_builds(struct prof_profile *profile);
void intel_attach_sources(const struct prof_profile *profile, struct build *build);
/* After the runs are read: the identity of the builds that they used. */
void intel_describe_builds(struct prof_profile *profile);

enum mon_shape {
	MON_SHAPE_UNKNOWN,
	MON_SHAPE_PLAIN, /* ...,end,N,counters */
	MON_SHAPE_SHARED /* ...,end,shared,N,counters */
};

struct mon_peek {
	bool is_mon;
	uint64_t first_start;
	enum mon_shape shape;
};

/* What the first bytes of a file say, if it is a profile.mon. */
struct mon_peek mon_peek(struct pool *pool, struct span head);
bool mon_read(struct prof_profile *profile, struct run *run, struct input *input);

bool profile_json_read(struct prof_profile *profile, struct run *run, struct input *input);
