/* NAME.source: the source text, which later releases keep beside the .aocx rather than in it. */
#include "readers/intel/container_sections.h"
#include "readers/intel/intel.h"

static struct claim probe(const struct specimen *specimen)
{
	return mine_if(intel_elf_kind_of(specimen->elf) == INTEL_ELF_SOURCE_TABLE, BY_SIGNATURE);
}

/* The text stays with the file until builds.c knows whose it is. */
static bool read_source_table(struct profile *profile, const struct specimen *specimen)
{
	return container_read_sources(profile->pool, specimen->elf, &specimen->file->sources);
}

const struct format intel_source_table_format = {
	.name = "Intel source table",
	INTEL_COMPANION,
	.probe = probe,
	.read_build = read_source_table,
	.endings = ENDINGS(".source"),
};
