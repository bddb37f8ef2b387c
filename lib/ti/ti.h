/* Readers for the profile data of TI's compilers. Each logs why it returns false. */
#pragma once

#include "input/elf.h"

bool is_pdat(struct span head);
bool is_ti_coff(struct span head);
bool is_coverage_csv(struct pool *pool, struct span head);

/* Sets the input's kind: any ELF file may be the one that wrote a .pdat. */
bool ti_read_program(struct prof_profile *profile, const struct elf_file *file);
/* Says why an INPUT_OTHER_PROGRAM or INPUT_COFF_PROGRAM is of no use. */
bool ti_refuse_program(const struct prof_profile *profile, const struct input *input);

bool pdat_read(struct prof_profile *profile, struct run *run, struct input *input);
bool coverage_read(struct prof_profile *profile, struct run *run, struct input *input);

/* The build that holds the source paths of TI's files. */
struct build *ti_build(struct prof_profile *profile, struct input *input);
