/* The copy is a file of the same kind as its original, so the same reader makes the same of it. */
#include "readers/intel/build/container_copy.h"

#include <errno.h>
#include <sys/mman.h>
#include <unistd.h>

#include "base/bounds.h"
#include "model/source_path.h"
#include "readers/intel/build/container_sections.h"
#include "readers/intel/build/container_write.h"

struct copier {
	struct pool *pool;
	source_table disk_sources;
};

typedef VEC(struct section_content) content_vec;

static const char changed[] = "the build has changed since it was read";

static const struct elf_file *open_quietly(struct pool *pool, const char *path)
{
	struct log *unheard = pool_make(pool, struct log);

	unheard->pool = pool;

	struct input *input = input_from_path(unheard, path);

	return input_peek(input) && is_elf(input->head) ? elf_file_open(pool, input) : NULL;
}

bool container_can_copy(struct pool *pool, const struct input *input)
{
	SCRATCH_POOL(scratch, pool);

	return intel_elf_kind_of(open_quietly(scratch, input->name)) != INTEL_ELF_NONE;
}

/* ---- Source ---- */

/* The user will go on to edit those files, and the recording's lines must stay what they were. */
static source_table sources_from_disk(struct pool *pool, const struct profile *profile)
{
	source_table table = { 0 };

	vec_each(file, &profile->source_files) {
		struct text text = { .pool = pool };

		if ((*file)->origin != ORIGIN_DISK)
			continue;
		vec_each(line, &(*file)->lines) {
			text_append(&text, *line);
			text_append(&text, span_of("\n"));
		}
		*vec_push(pool, &table) =
			(struct embedded_source){ (*file)->path.text, text_span(&text) };
	}
	return table;
}

static void add_sources(struct pool *pool, content_vec *contents, const source_table *table,
			size_t *count)
{
	vec_each(source, table) {
		*vec_push(pool, contents) =
			(struct section_content){ pool_printf(pool, ".acl.file.%zu", *count),
						  span_of(source->path) };
		*vec_push(pool, contents) =
			(struct section_content){ pool_printf(pool, ".acl.source.%zu", *count),
						  source->text };
		++*count;
	}
}

/* ---- Containers ---- */

static bool is_data_section(const char *name)
{
	static const char *const endings[] = {
		".xml",           ".json",           ".board",     ".version",
		".autodiscovery", ".compileoptions", ".rand_hash", ".quartus_report",
	};

	array_each(ending, endings)
		if (span_ends(span_of(name), *ending))
			return true;
	return false;
}

static const char *copy_container(const struct copier *copier, const struct elf_file *container,
				  const source_table *sources, int fd)
{
	struct pool *pool = copier->pool;
	content_vec contents = { 0 };
	size_t source_count = 0;
	struct span bytes;

	/* One that cannot be read is not needed, or the build would not have loaded. */
	vec_each(section, &container->sections)
		if (is_data_section(section->name) &&
		    elf_read(container, section->name, MAX_XML_BYTES, &bytes))
			*vec_push(pool, &contents) =
				(struct section_content){ section->name, bytes };
	add_sources(pool, &contents, sources, &source_count);
	add_sources(pool, &contents, &copier->disk_sources, &source_count);
	*vec_push(pool, &contents) =
		(struct section_content){ ".acl.nfiles",
					  span_of(pool_printf(pool, "%zu", source_count)) };
	return container_write(pool, fd, NULL, contents.items, contents.count);
}

/* ---- oneAPI executables ---- */

static const char *append_image(const struct copier *copier, const struct elf_file *image,
				struct text *bundle)
{
	source_table sources = { 0 };

	if (!container_read_sources(copier->pool, image, &sources))
		return changed;

	/* libelf writes only to a descriptor. */
	const int fd = memfd_create("image", MFD_CLOEXEC);

	if (fd < 0)
		return strerror(errno);

	const char *failure = copy_container(copier, image, &sources, fd);
	const size_t size = (size_t)lseek(fd, 0, SEEK_END);

	if (!failure && pread(fd, text_reserve(bundle, size), size, 0) != (ssize_t)size)
		failure = strerror(errno);
	if (!failure)
		bundle->size += size;
	close(fd);
	return failure;
}

/* An image for the emulator is no ELF that can be opened, and ends the bundle. */
static const char *append_images(const struct copier *copier, const struct elf_section *section,
				 struct text *bundle)
{
	struct span rest = elf_raw(section);
	const char *failure = NULL;

	for (const char *start; !failure && (start = span_find(rest, ELFMAG));) {
		rest = span_between(start, span_end(rest));

		const struct elf_file *image = elf_file_inside(section->file, rest);

		if (!image)
			break;
		if (elf_find(image, XML_SECTION) && !container_is_for_emulator(image))
			failure = append_image(copier, image, bundle);
		rest = span_after(rest, MAX(image->extent, SELFMAG));
	}
	return failure;
}

static const char *copy_program(const struct copier *copier, const struct elf_file *program, int fd)
{
	struct text bundle = { .pool = copier->pool };
	const char *failure = NULL;

	vec_each(section, &program->sections)
		if (!failure && span_starts(span_of(section->name), BUNDLE_PREFIX))
			failure = append_images(copier, section, &bundle);
	if (failure)
		return failure;

	const struct section_content content = { BUNDLE_PREFIX "sycl", text_span(&bundle) };

	return container_write(copier->pool, fd, NULL, &content, 1);
}

const char *container_copy(const struct profile *profile, const struct build *build, int fd)
{
	SCRATCH_POOL(scratch, profile->pool);
	const struct copier copier = { scratch, sources_from_disk(scratch, profile) };
	const struct elf_file *original = open_quietly(scratch, build->input->name);

	if (!original)
		return changed;
	if (intel_elf_kind_of(original) == INTEL_ELF_PROGRAM)
		return copy_program(&copier, original, fd);
	return copy_container(&copier, original, &build->sources, fd);
}
