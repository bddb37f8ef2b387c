/*
 * Intel's ELF files, which hold no code but a section for each part of a build. A container (.aocx,
 * .aoco, .aocr) may have all of those sections, a source table (.source) has only the ones with
 * source text, and a oneAPI executable embeds containers.
 */
#pragma once

#include "readers/format.h"

#define XML_SECTION ".acl.profiler.xml"
/* A oneAPI executable has its containers in sections whose names start so. */
#define BUNDLE_PREFIX "__CLANG_OFFLOAD_BUNDLE__"

enum intel_elf_kind {
	INTEL_ELF_NONE,
	INTEL_ELF_CONTAINER,
	INTEL_ELF_SOURCE_TABLE,
	INTEL_ELF_PROGRAM
};

/* The file may be NULL. */
enum intel_elf_kind intel_elf_kind_of(const struct elf_file *file);

bool container_is_for_emulator(const struct elf_file *container);
/* What to call such a container, and why it is of no use. */
#define EMULATOR_KIND "Intel emulator build"
#define EMULATOR_COMPLAINT                                                                         \
	((struct complaint){ PROBLEM_EMULATOR, "is an emulator build, which has no counters" })

/* Adds the embedded source files to the table. Logs why it returns false. */
bool container_read_sources(struct pool *pool, const struct elf_file *container,
			    source_table *table);
/*
 * Reads a container that is `file` or lies inside it, and adds its build to the profile if that has
 * counters. Logs why it returns false.
 */
bool container_read_build(struct profile *profile, struct profile_file *file,
			  const struct elf_file *container);
