/* The records that TI's compilers add to an executable's DWARF, one for each counted function. */
#pragma once

#include "io/elf.h"

/* The strings live as long as the ELF file. */
struct function_record {
	const char *name;
	const char *path; /* of its compile unit; NULL if that has no name */
	uint64_t address; /* of its first counter */
	uint64_t counter_count;
};

typedef VEC(struct function_record) function_record_vec;

/* In the file's pool. Records that are incomplete are left out, and a stripped file has none. */
function_record_vec ti_function_records(const struct elf_file *file);
