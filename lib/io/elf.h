/* ELF files through libelf, which reads only the sections that are asked for. */
#pragma once

#include <gelf.h>

#include "base/map.h"
#include "io/input.h"

struct elf_section {
	const struct elf_file *file;
	const char *name;
	Elf_Scn *section;
	GElf_Shdr header;
};

struct elf_file {
	struct pool *pool;
	struct input *input;
	Elf *elf;
	GElf_Ehdr header;
	size_t size;   /* of the bytes that it was opened from */
	size_t extent; /* where the last thing in it ends, which may be sooner */
	VEC(struct elf_section) sections;
	struct map by_name;
};

/* What an OpenCL runtime for CPUs compiles to: ELF of type 0xff04, which libelf may refuse. */
bool is_opencl_binary(struct span head);
/* False for those. */
bool is_elf(struct span head);
/* It lives as long as the pool. NULL, with an error, for a file that is cut or damaged. */
struct elf_file *elf_file_open(struct pool *pool, struct input *input);
/* The same for a file that starts at these bytes of another, and lives as long as that. */
struct elf_file *elf_file_inside(const struct elf_file *outer, struct span bytes);

/* Whether another ELF file starts anywhere after the end of this one. */
bool elf_is_followed_by_another(const struct elf_file *file);

/* Whether the input is an ar archive, and a member has a section whose name starts so. */
bool elf_archive_has_section(struct pool *pool, struct input *input, const char *prefix);

/* The first section with this name, or whose name starts so. NULL if there is none. */
const struct elf_section *elf_find(const struct elf_file *file, const char *name);
const struct elf_section *elf_find_prefix(const struct elf_file *file, const char *prefix);
/* The bytes as they lie in the file. */
struct span elf_raw(const struct elf_section *section);
/* The content in this machine's byte order, for gelf_getsym() and the like. NULL if damaged. */
Elf_Data *elf_converted(const struct elf_section *section);
/* A string of the string table in the section of this index. NULL if there is none. */
const char *elf_string(const struct elf_file *file, size_t table, size_t offset);
/*
 * The bytes, unpacked if they are compressed; empty if there is no such section. False, with an
 * error, if they are damaged or more than the limit.
 */
bool elf_read(const struct elf_file *file, const char *name, size_t limit, struct span *bytes);
