/* The compiler's output as a format: .aocx, and the .aoco and .aocr of its earlier stages. */
#include "readers/intel/build/container_sections.h"
#include "readers/intel/intel.h"

static struct probe_result probe(const struct probe_input *probed)
{
	const bool is_container = intel_elf_kind_of(probed->elf) == INTEL_ELF_CONTAINER;
	/* The fast emulator's .aocx is the bare image, with no container around it. */
	const bool is_for_emulator = is_container ? container_is_for_emulator(probed->elf)
						  : is_opencl_binary(probed->input->head);

	if (is_for_emulator)
		return known_but_not_read(BY_SIGNATURE, EMULATOR_KIND, EMULATOR_COMPLAINT);
	return mine_if(is_container, BY_SIGNATURE);
}

static bool read_container(struct profile *profile, const struct probe_input *probed)
{
	const size_t builds_before = profile->builds.count;
	struct input *input = probed->file->input;

	if (elf_is_followed_by_another(probed->elf))
		return refuse(input->log, PROBLEM_JOINED_FILES,
			      at_offset(input->name, probed->elf->extent),
			      "a second container follows the first, in the same file");
	if (!container_read_build(profile, probed->file, probed->elf))
		return false;
	if (profile->builds.count == builds_before)
		intel_mark_unprofiled(probed->file);
	return true;
}

static const char *source_table_of(struct pool *pool, const struct input *input)
{
	const struct span stem = span_between(input->name, span_end(input_stem(input)));

	return pool_printf(pool, "%s.source", span_copy(pool, stem));
}

const struct format intel_container_format = {
	.name = "Intel container, built with -profile",
	INTEL_BUILD,
	.is_needed = intel_build_is_needed,
	.probe = probe,
	.parse = read_container,
	.complete_builds = intel_complete_builds,
	.endings = ENDINGS(".aocx"),
	.companion_of = source_table_of,
};
