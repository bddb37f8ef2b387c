/*
 * A oneAPI executable, which carries its device images in sections called bundles. Each image is a
 * container, unless it is for the emulator. The linker joins the images of several compiles into
 * one bundle, with padding between.
 */
#include "readers/intel/build/container_sections.h"
#include "readers/intel/intel.h"

enum {
	MOST_PADDING_BYTES = 4096
};

static struct probe_result probe(const struct probe_input *probed)
{
	static const struct complaint report_only = {
		PROBLEM_REPORT_ONLY,
		"is the archive of a oneAPI build that stopped before linking, "
		"as a report-only build does: it cannot run, and has no counters"
	};

	if (elf_archive_has_section(probed->scratch, probed->file->input, BUNDLE_PREFIX))
		return known_but_not_read(BY_SIGNATURE, "oneAPI report-only archive", report_only);
	return mine_if(intel_elf_kind_of(probed->elf) == INTEL_ELF_PROGRAM, BY_SIGNATURE);
}

/* Moves *rest on to the start of the next image. False if there is none. */
static bool skip_padding(struct span *rest)
{
	const struct span within_reach = { rest->at, MIN(rest->size, MOST_PADDING_BYTES) };
	const char *start = span_find(within_reach, ELFMAG);

	if (!start)
		return false;
	*rest = span_between(start, span_end(*rest));
	return true;
}

static bool read_bundle(struct profile *profile, const struct probe_input *program,
			const struct elf_section *bundle, bool *has_emulator_image)
{
	struct span rest = elf_raw(bundle);

	while (skip_padding(&rest)) {
		if (is_opencl_binary(rest)) {
			*has_emulator_image = true;
			return true;
		}

		const struct elf_file *image = elf_file_inside(program->elf, rest);

		if (!image)
			return false;
		if (container_is_for_emulator(image))
			*has_emulator_image = true;
		else if (!container_read_build(profile, program->file, image))
			return false;
		/* At least past the magic number, so that the same image is not found again. */
		rest = span_between(rest.at + MAX(image->extent, SELFMAG), span_end(rest));
	}
	return true;
}

static bool read_program(struct profile *profile, const struct probe_input *probed)
{
	const size_t builds_before = profile->builds.count;
	bool has_emulator_image = false;

	vec_each(section, &probed->elf->sections) {
		const bool is_bundle = span_starts(span_of(section->name), BUNDLE_PREFIX);

		if (is_bundle && !read_bundle(profile, probed, section, &has_emulator_image))
			return false;
	}
	if (profile->builds.count > builds_before)
		return true;
	if (has_emulator_image)
		file_is_unsupported(probed->file, EMULATOR_KIND, EMULATOR_COMPLAINT);
	else
		intel_mark_unprofiled(probed->file);
	return true;
}

/* Emulator and report-only builds lie beside that for the board, and write no profile.mon. */
static bool is_needed(const struct profile *profile, const struct profile_file *file)
{
	const bool could_have_run = file->why_unsupported.problem == PROBLEM_NOT_PROFILED;

	return intel_build_is_needed(profile, file) &&
	       (could_have_run || !has_file_that(&profile->files, is_measurement_in_use));
}

const struct format intel_oneapi_program_format = {
	.name = "oneAPI executable, built with -Xsprofile",
	INTEL_BUILD,
	.is_needed = is_needed,
	.probe = probe,
	.parse = read_program,
};
