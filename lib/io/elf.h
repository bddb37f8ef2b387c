/* ELF files through libelf, which reads only the sections that are asked for. */
#pragma once

#include <gelf.h>

#include "base/map.h"
#include "io/input.h"

struct elf_section {
	const char *name;
	Elf_Scn *section;
	GElf_Shdr header;
};

struct elf_file {
	struct pool *pool;
	struct input *input;
	Elf *elf;
	GElf_Ehdr header;
	size_t extent; /* where the last thing in it ends */
	VEC(struct elf_section) sections;
	struct map by_name;
};

bool is_elf(struct span head);
/* These live as long as the pool. NULL, with an error, for a file that is cut or damaged. */
struct elf_file *elf_file_open(struct pool *pool, struct input *input);
struct elf_file *elf_file_inside(const struct elf_file *outer, struct span bytes);

const struct elf_section *elf_find(const struct elf_file *file, const char *name);
const struct elf_section *elf_find_prefix(const struct elf_file *file, const char *prefix);
/* The bytes as they lie in the file. */
struct span elf_raw(const struct elf_section *section);
/* The bytes, unpacked if they are compressed; empty if there is no such section. */
bool elf_read(const struct elf_file *file, const char *name, size_t limit, struct span *bytes);
