/* NAME.source: the source text, which later releases keep beside the .aocx rather than in it. */
#include "readers/intel/build/container_sections.h"
#include "readers/intel/intel.h"

static struct probe_result probe(const struct probe_input *probed)
{
	return mine_if(intel_elf_kind_of(probed->elf) == INTEL_ELF_SOURCE_TABLE, BY_SIGNATURE);
}

/* The text stays with the file until builds.c knows whose it is. */
static bool read_source_table(struct profile *profile, const struct probe_input *probed)
{
	return container_read_sources(profile->pool, probed->elf, &probed->file->sources);
}

const struct format intel_source_table_format = {
	.name = "Intel source table",
	INTEL_COMPANION,
	.probe = probe,
	.parse = read_source_table,
	.endings = ENDINGS(".source"),
};
