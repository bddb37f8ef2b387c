#include <inttypes.h>

#include "base/bounds.h"
#include "intel/intel.h"

#define BUNDLE_PREFIX "__CLANG_OFFLOAD_BUNDLE__"

enum {
	MAX_NOTE_BYTES = MIB, /* the sections that hold a word or a short report */
	BUNDLE_PADDING = 4096
};

bool is_intel_elf(const struct elf_file *file)
{
	return elf_find_prefix(file, ".acl.") || elf_find_prefix(file, BUNDLE_PREFIX);
}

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

bool container_read_sources(struct pool *pool, const struct elf_file *file, source_table *table)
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

static bool read_build(struct prof_profile *profile, const struct elf_file *file,
		       struct build *build)
{
	struct span xml, report, board;

	if (!elf_read(file, XML_SECTION, MAX_XML_BYTES, &xml) ||
	    !elf_read(file, ".acl.quartus_report", MAX_NOTE_BYTES, &report) ||
	    !elf_read(file, ".acl.board_spec.xml", MAX_XML_BYTES, &board) ||
	    !read_word(profile->pool, file, ".acl.board", &build->board) ||
	    !read_word(profile->pool, file, ".acl.version", &build->sdk))
		return false;
	build->clock_mhz = quartus_clock_mhz(report);
	return (!span_trim(xml).size || profiler_xml_read(&profile->log, build, xml)) &&
	       (!span_trim(board).size ||
		board_spec_read(&profile->log, build, file->input->name, board));
}

static bool is_source_table(const struct elf_file *file)
{
	static const char *const marks_of_a_build[] = {
		XML_SECTION,          ".acl.board",          ".acl.fpga.bin",
		".acl.autodiscovery", ".acl.quartus_report",
	};

	if (input_has_ending(file->input, ".source"))
		return true;
	array_each(section, marks_of_a_build)
		if (elf_find(file, *section))
			return false;
	return elf_find(file, ".acl.nfiles") && !input_has_ending(file->input, ".aocx");
}

static bool read_container(struct prof_profile *profile, const struct elf_file *file,
			   enum input_kind *kind)
{
	struct build *build = build_new(profile->pool, file->input);

	if (elf_find_prefix(file, ".acl.emulator_object")) {
		*kind = INPUT_EMULATOR_BUILD;
		return true;
	}
	if (!container_read_sources(profile->pool, file, &build->sources) ||
	    !read_build(profile, file, build))
		return false;
	file->input->sources = build->sources;
	if (build_counter_count(build)) {
		*kind = INPUT_CONTAINER;
		*vec_push(profile->pool, &profile->builds) = build;
	} else {
		*kind = is_source_table(file) ? INPUT_SOURCE_TABLE : INPUT_UNPROFILED_BUILD;
	}
	return true;
}

/* The linker joins the images of several compiles into one section, with padding between. */
static bool read_bundle(struct prof_profile *profile, const struct elf_file *program,
			struct span rest)
{
	struct input *input = program->input;
	const char *start;

	while ((start = span_find((struct span){ rest.at, MIN(rest.size, BUNDLE_PADDING) },
				  ELFMAG))) {
		const struct elf_file *image =
			elf_file_inside(program, span_between(start, span_end(rest)));
		enum input_kind kind;

		if (!image || !read_container(profile, image, &kind))
			return false;
		if (kind == INPUT_CONTAINER)
			input->kind = INPUT_ONEAPI_PROGRAM;
		else if (kind == INPUT_EMULATOR_BUILD && input->kind != INPUT_ONEAPI_PROGRAM)
			input->kind = kind;
		rest = span_between(start + MAX(image->extent, SELFMAG), span_end(rest));
	}
	return true;
}

bool intel_read_elf(struct prof_profile *profile, const struct elf_file *file)
{
	if (!elf_find_prefix(file, BUNDLE_PREFIX))
		return read_container(profile, file, &file->input->kind);
	file->input->kind = INPUT_UNPROFILED_BUILD;
	vec_each(section, &file->sections)
		if (span_starts(span_of(section->name), BUNDLE_PREFIX) &&
		    !read_bundle(profile, file, elf_raw(section)))
			return false;
	return true;
}
