/* What the two commands that change a container share. */
#pragma once

#include "cli.h"
#include "intel/edit.h"

/* NULL, with an error, unless the file is ELF. */
const struct elf_file *open_container(struct cli *cli, const char *path);
/* Checks that exactly one of -o and --in-place says where the result goes. */
bool check_destination(struct cli *cli);
bool save_container(struct cli *cli, const struct elf_file *original,
		    struct section_content change);
