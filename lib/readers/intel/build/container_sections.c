/* Which section holds what. The bitstream, which is nearly all of a container, is never read. */
#include "readers/intel/build/container_sections.h"

#include <inttypes.h>
#include <string.h>

#include "base/bounds.h"
#include "readers/intel/intel.h"

enum {
	MAX_NOTE_BYTES = MIB /* of the sections that hold a word or a short report */
};

/* ---- Telling the files apart ---- */

bool container_is_for_emulator(const struct elf_file *container)
{
	return elf_find_prefix(container, ".acl.emulator_object") ||
	       elf_find_prefix(container, ".acl.fast_emulator_object");
}

/* A source table declares nothing about itself, so it is known by its name or by what it lacks. */
static bool is_source_table(const struct elf_file *file)
{
	static const char *const marks_of_a_build[] = {
		".acl.board",
		".acl.fpga.bin",
		".acl.autodiscovery",
		".acl.quartus_report",
	};

	if (elf_find(file, XML_SECTION) || container_is_for_emulator(file))
		return false;
	if (input_has_ending(file->input, ".source"))
		return true;
	array_each(section, marks_of_a_build)
		if (elf_find(file, *section))
			return false;
	return elf_find(file, ".acl.nfiles") && !input_has_ending(file->input, ".aocx");
}

enum intel_elf_kind intel_elf_kind_of(const struct elf_file *file)
{
	if (!file)
		return INTEL_ELF_NONE;
	if (elf_find_prefix(file, BUNDLE_PREFIX))
		return INTEL_ELF_PROGRAM;
	if (!elf_find_prefix(file, ".acl."))
		return INTEL_ELF_NONE;
	if (is_source_table(file))
		return INTEL_ELF_SOURCE_TABLE;
	return INTEL_ELF_CONTAINER;
}

/* ---- Reading them ---- */

/* A short section as a trimmed string, which is empty if there is no such section. */
static bool read_string(struct pool *pool, const struct elf_file *file, const char *section,
			const char **string)
{
	struct span text;

	if (!elf_read(file, section, MAX_NOTE_BYTES, &text))
		return false;
	text.size = strnlen(text.at, text.size);
	*string = span_copy(pool, span_trim(text));
	return true;
}

/* An entry that lacks its text or a usable path is passed over. */
static bool read_source(struct pool *pool, const struct elf_file *file, uint64_t index,
			source_table *table, size_t *total_bytes)
{
	const char *path_section = pool_printf(file->pool, ".acl.file.%" PRIu64, index);
	const char *text_section = pool_printf(file->pool, ".acl.source.%" PRIu64, index);
	struct embedded_source source;

	if (!elf_find(file, path_section) || !elf_find(file, text_section))
		return true;
	if (!read_string(pool, file, path_section, &source.path) ||
	    !elf_read(file, text_section, MAX_SOURCE_BYTES, &source.text))
		return false;
	*total_bytes += strlen(source.path) + source.text.size;
	/* The text must outlive the open file. */
	source.text.at = span_copy(pool, source.text);
	if (*source.path && strlen(source.path) <= MAX_PATH_BYTES)
		*vec_push(pool, table) = source;
	return true;
}

bool container_read_sources(struct pool *pool, const struct elf_file *container,
			    source_table *table)
{
	const struct input *input = container->input;
	const char *count_text;
	uint64_t count = 0;
	size_t total_bytes = 0;

	if (!read_string(container->pool, container, ".acl.nfiles", &count_text))
		return false;
	if (*count_text && !span_to_u64(span_of(count_text), &count))
		return refuse(input->log, PROBLEM_MALFORMED, at_file(input->name),
			      "section .acl.nfiles holds '%.20s', not a number of files",
			      count_text);
	/* However many it claims, there cannot be more files than sections. */
	count = MIN(count, container->sections.count);
	for (uint64_t i = 0; i < count; i++) {
		if (!read_source(pool, container, i, table, &total_bytes))
			return false;
		if (total_bytes > MAX_SOURCE_TABLE_BYTES)
			return refuse(input->log, PROBLEM_TOO_LARGE, at_file(input->name),
				      "has more source text than the limit of %d MiB",
				      MAX_SOURCE_TABLE_BYTES / MIB);
	}
	return true;
}

static bool has_text(struct span section)
{
	return span_trim(section).size > 0;
}

/* Reads the counters, the board and the clock. Any of them may be absent. */
static bool read_design(struct pool *pool, const struct elf_file *file, struct build *build,
			struct span *fit)
{
	const struct input *input = file->input;
	struct span xml;
	struct span report;
	struct span board_spec;

	if (!elf_read(file, XML_SECTION, MAX_XML_BYTES, &xml) ||
	    !elf_read(file, ".acl.quartus_report", MAX_NOTE_BYTES, &report) ||
	    !elf_read(file, ".acl.board_spec.xml", MAX_XML_BYTES, &board_spec) ||
	    !read_string(pool, file, ".acl.board", &build->board) ||
	    !read_string(pool, file, ".acl.version", &build->sdk))
		return false;
	build->clock_mhz = quartus_clock_mhz(report);
	build->stands_with_its_clock = !isnan(build->clock_mhz);
	*fit = span_of(span_copy(pool, report));
	if (has_text(xml) && !profiler_xml_read(input->log, build, xml))
		return false;
	if (has_text(board_spec) && !board_spec_read(input->log, build, input->name, board_spec))
		return false;
	return true;
}

bool container_read_build(struct profile *profile, struct profile_file *file,
			  const struct elf_file *container)
{
	struct build *build = build_new(profile->pool, file->input);

	if (!container_read_sources(profile->pool, container, &build->sources) ||
	    !read_design(profile->pool, container, build, &file->report))
		return false;
	file->sources = build->sources;
	if (build_counter_count(build))
		*vec_push(profile->pool, &profile->builds) = build;
	return true;
}
