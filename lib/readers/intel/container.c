/*
 * Intel's ELF files. A container (.aocx, .aoco, .aocr) has a section for each part of a build, a
 * source table (.source) has only those with source text, and a oneAPI executable embeds
 * containers.
 */
#include <inttypes.h>

#include "base/bounds.h"
#include "readers/intel/intel.h"

#define BUNDLE_PREFIX "__CLANG_OFFLOAD_BUNDLE__"

enum {
	MAX_NOTE_BYTES = MIB, /* the sections that hold a word or a short report */
	BUNDLE_PADDING = 4096
};

static bool read_word(struct pool *pool, const struct elf_file *file, const char *section,
		      const char **word)
{
	struct span text;

	if (!elf_read(file, section, MAX_NOTE_BYTES, &text))
		return false;
	text.size = strnlen(text.at, text.size);
	*word = span_copy(pool, span_trim(text));
	return true;
}

static bool read_source(struct pool *pool, const struct elf_file *file, uint64_t index,
			source_table *table)
{
	const char *path_section = pool_printf(file->pool, ".acl.file.%" PRIu64, index);
	const char *text_section = pool_printf(file->pool, ".acl.source.%" PRIu64, index);
	struct embedded_source source;

	if (!elf_find(file, path_section) || !elf_find(file, text_section))
		return true;
	if (!read_word(pool, file, path_section, &source.path) ||
	    !elf_read(file, text_section, MAX_SOURCE_BYTES, &source.text))
		return false;
	source.text.at = span_copy(pool, source.text);
	if (*source.path && strlen(source.path) <= MAX_PATH_BYTES)
		*vec_push(pool, table) = source;
	return true;
}

static bool read_sources(struct pool *pool, const struct elf_file *file, source_table *table)
{
	const char *text;
	uint64_t count = 0;

	if (!read_word(file->pool, file, ".acl.nfiles", &text))
		return false;
	if (*text && !span_to_u64(span_of(text), &count))
		return refuse(file->input->log, PROBLEM_MALFORMED, at_file(file->input->name),
			      "section .acl.nfiles holds '%.20s', not a number of files", text);
	for (uint64_t i = 0; i < MIN(count, file->sections.count); i++)
		if (!read_source(pool, file, i, table))
			return false;
	return true;
}

static bool read_sections(struct profile *profile, const struct elf_file *file, struct build *build)
{
	struct span xml, report, board;

	if (!elf_read(file, XML_SECTION, MAX_XML_BYTES, &xml) ||
	    !elf_read(file, ".acl.quartus_report", MAX_NOTE_BYTES, &report) ||
	    !elf_read(file, ".acl.board_spec.xml", MAX_XML_BYTES, &board) ||
	    !read_word(profile->pool, file, ".acl.board", &build->board) ||
	    !read_word(profile->pool, file, ".acl.version", &build->sdk))
		return false;
	build->clock_mhz = quartus_clock_mhz(report);
	return (!span_trim(xml).size || profiler_xml_read(file->input->log, build, xml)) &&
	       (!span_trim(board).size ||
		board_spec_read(file->input->log, build, file->input->name, board));
}

/* ---- Containers ---- */

static const char emulator_kind[] = "Intel emulator build";
static const struct complaint emulator_complaint = {
	PROBLEM_EMULATOR, "is an emulator build, which has no counters"
};

static bool is_emulator_build(const struct elf_file *file)
{
	return elf_find_prefix(file, ".acl.emulator_object");
}

/* A container or a source table. */
static bool has_own_sections(const struct elf_file *file)
{
	return file && elf_find_prefix(file, ".acl.") && !elf_find_prefix(file, BUNDLE_PREFIX);
}

static bool is_source_table(const struct elf_file *file)
{
	static const char *const marks_of_a_build[] = {
		".acl.board",
		".acl.fpga.bin",
		".acl.autodiscovery",
		".acl.quartus_report",
	};

	if (elf_find(file, XML_SECTION) || is_emulator_build(file))
		return false;
	if (input_has_ending(file->input, ".source"))
		return true;
	array_each(section, marks_of_a_build)
		if (elf_find(file, *section))
			return false;
	return elf_find(file, ".acl.nfiles") && !input_has_ending(file->input, ".aocx");
}

/* Reads one container, and adds its build to the profile if that has counters. */
static bool read_image(struct profile *profile, struct profile_file *file,
		       const struct elf_file *image)
{
	struct build *build = build_new(profile->pool, file->input);

	if (!read_sources(profile->pool, image, &build->sources) ||
	    !read_sections(profile, image, build))
		return false;
	file->sources = build->sources;
	if (build_counter_count(build))
		*vec_push(profile->pool, &profile->builds) = build;
	return true;
}

static struct claim probe_container(const struct specimen *specimen)
{
	if (!has_own_sections(specimen->elf) || is_source_table(specimen->elf))
		return not_mine();
	if (is_emulator_build(specimen->elf))
		return known_but_not_read(BY_SIGNATURE, emulator_kind, emulator_complaint);
	return mine_if(true, BY_SIGNATURE);
}

static bool read_container(struct profile *profile, const struct specimen *specimen)
{
	const size_t builds_before = profile->builds.count;

	if (!read_image(profile, specimen->file, specimen->elf))
		return false;
	if (profile->builds.count == builds_before)
		intel_build_is_unprofiled(specimen->file);
	return true;
}

const struct format intel_container_format = {
	.name = "Intel container, built with -profile",
	INTEL_BUILD,
	.probe = probe_container,
	.read_build = read_container,
	.relate_files = intel_complete_builds,
	.endings = ENDINGS(".aocx"),
	.companion = &intel_source_table_format,
	.companion_endings = ENDINGS(".source", ".source.gz"),
};

/* ---- Source tables ---- */

static struct claim probe_source_table(const struct specimen *specimen)
{
	return mine_if(has_own_sections(specimen->elf) && is_source_table(specimen->elf),
		       BY_SIGNATURE);
}

static bool read_source_table(struct profile *profile, const struct specimen *specimen)
{
	return read_sources(profile->pool, specimen->elf, &specimen->file->sources);
}

const struct format intel_source_table_format = {
	.name = "Intel source table",
	.role = FORMAT_COMPANION,
	.probe = probe_source_table,
	.read_build = read_source_table,
	.endings = ENDINGS(".source"),
};

/* ---- oneAPI executables ---- */

static struct claim probe_program(const struct specimen *specimen)
{
	return mine_if(specimen->elf && elf_find_prefix(specimen->elf, BUNDLE_PREFIX),
		       BY_SIGNATURE);
}

/* The linker joins the images of several compiles into one section, with padding between. */
static bool read_bundle(struct profile *profile, const struct specimen *program, struct span rest,
			bool *has_emulator_image)
{
	const char *start;

	while ((start = span_find((struct span){ rest.at, MIN(rest.size, BUNDLE_PADDING) },
				  ELFMAG))) {
		const struct elf_file *image =
			elf_file_inside(program->elf, span_between(start, span_end(rest)));

		if (!image)
			return false;
		if (is_emulator_build(image))
			*has_emulator_image = true;
		else if (!read_image(profile, program->file, image))
			return false;
		rest = span_between(start + MAX(image->extent, SELFMAG), span_end(rest));
	}
	return true;
}

static bool read_program(struct profile *profile, const struct specimen *specimen)
{
	const size_t builds_before = profile->builds.count;
	bool has_emulator_image = false;

	vec_each(section, &specimen->elf->sections)
		if (span_starts(span_of(section->name), BUNDLE_PREFIX) &&
		    !read_bundle(profile, specimen, elf_raw(section), &has_emulator_image))
			return false;
	if (profile->builds.count > builds_before)
		return true;
	if (has_emulator_image)
		file_is_not_read(specimen->file, emulator_kind, emulator_complaint);
	else
		intel_build_is_unprofiled(specimen->file);
	return true;
}

const struct format intel_oneapi_program_format = {
	.name = "oneAPI executable, built with -Xsprofile",
	INTEL_BUILD,
	.probe = probe_program,
	.read_build = read_program,
};
