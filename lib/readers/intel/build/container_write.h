/* Writing containers. This is for the program and the fixtures; the library does not promise it. */
#pragma once

#include "io/elf.h"

struct section_content {
	const char *name;
	struct span bytes;
};

/*
 * Writes a container to a seekable descriptor: the sections of `original` (which may be NULL), with
 * each change replacing the section of its name or else appended. Gives NULL, or why it failed.
 */
const char *container_write(struct pool *pool, int fd, const struct elf_file *original,
			    const struct section_content *changes, size_t change_count);
