#include "io/elf.h"

#include <unistd.h>

bool is_elf(struct span head)
{
	return span_starts(head, ELFMAG);
}

static void end_elf(void *elf)
{
	elf_end(elf);
}

static bool refuse_cut(const struct elf_file *file, size_t size, const char *what)
{
	return refuse(file->input->log, PROBLEM_CUT_FILE, at_offset(file->input->name, size),
		      "the ELF file is cut off or damaged: it ends before %s", what);
}

static bool reach(struct elf_file *file, uint64_t offset, uint64_t length, size_t size)
{
	if (offset > size || length > size - offset)
		return false;
	file->extent = MAX(file->extent, (size_t)(offset + length));
	return true;
}

static bool list_sections(struct elf_file *file, size_t size)
{
	size_t names;

	if (!file->elf || !gelf_getehdr(file->elf, &file->header))
		return refuse_cut(file, size, "its header is complete");
	if (!reach(file, file->header.e_shoff,
		   (uint64_t)file->header.e_shnum * file->header.e_shentsize, size) ||
	    elf_getshdrstrndx(file->elf, &names))
		return refuse_cut(file, size, "its table of sections");
	for (Elf_Scn *section = NULL; (section = elf_nextscn(file->elf, section));) {
		struct elf_section *entry = vec_push(file->pool, &file->sections);

		entry->section = section;
		if (!gelf_getshdr(section, &entry->header) ||
		    !(entry->name = elf_strptr(file->elf, names, entry->header.sh_name)))
			return refuse_cut(file, size, "the names of its sections");
		if (entry->header.sh_type != SHT_NOBITS && entry->header.sh_size &&
		    !reach(file, entry->header.sh_offset, entry->header.sh_size, size))
			return refuse_cut(
				file, size,
				pool_printf(file->pool, "the end of section '%.60s'", entry->name));
	}
	vec_each(entry, &file->sections) {
		void **slot = map_slot(file->pool, &file->by_name, span_of(entry->name));

		if (!*slot)
			*slot = entry;
	}
	return true;
}

static struct elf_file *adopt(struct pool *pool, struct input *input, Elf *elf, size_t size)
{
	pool_defer(pool, end_elf, elf);

	struct elf_file *file = pool_make(pool, struct elf_file);

	*file = (struct elf_file){ .pool = pool, .input = input, .elf = elf };
	return list_sections(file, size) ? file : NULL;
}

struct elf_file *elf_file_open(struct pool *pool, struct input *input)
{
	const int fd = input_seekable(pool, input);

	if (fd < 0)
		return NULL;
	elf_version(EV_CURRENT);
	return adopt(pool, input, elf_begin(fd, ELF_C_READ_MMAP_PRIVATE, NULL),
		     (size_t)lseek(fd, 0, SEEK_END));
}

struct elf_file *elf_file_inside(const struct elf_file *outer, struct span bytes)
{
	/* libelf wants its headers aligned, and a bundle need not be. */
	char *image = (uintptr_t)bytes.at % sizeof(uint64_t) ? span_copy(outer->pool, bytes)
							     : (char *)bytes.at;

	return adopt(outer->pool, outer->input, elf_memory(image, bytes.size), bytes.size);
}

const struct elf_section *elf_find(const struct elf_file *file, const char *name)
{
	return map_get(&file->by_name, span_of(name));
}

const struct elf_section *elf_find_prefix(const struct elf_file *file, const char *prefix)
{
	vec_each(section, &file->sections)
		if (span_starts(span_of(section->name), prefix))
			return section;
	return NULL;
}

static struct span span_of_data(const Elf_Data *data)
{
	return data && data->d_buf ? (struct span){ data->d_buf, data->d_size } : span_of("");
}

struct span elf_raw(const struct elf_section *section)
{
	return span_of_data(elf_rawdata(section->section, NULL));
}

static bool refuse_size(const struct elf_file *file, const char *name, size_t limit)
{
	return refuse(file->input->log, PROBLEM_TOO_LARGE, at_file(file->input->name),
		      "section %s is larger than the limit of %zu MiB", name, limit >> 20);
}

static bool read_gzip(const struct elf_file *file, const char *name, size_t limit,
		      struct span *bytes)
{
	const char *label = pool_printf(file->pool, "%s(%s)", file->input->name, name);
	struct input *packed = input_from_memory(file->input->log, label, *bytes);

	if (!packed || !input_read_all(packed, limit, bytes))
		return false;
	bytes->at = span_copy(file->pool, *bytes);
	input_close(packed);
	return true;
}

bool elf_read(const struct elf_file *file, const char *name, size_t limit, struct span *bytes)
{
	const struct elf_section *section = elf_find(file, name);
	GElf_Chdr packing;

	*bytes = span_of("");
	if (!section)
		return true;
	if (section->header.sh_size > limit)
		return refuse_size(file, name, limit);
	if (gelf_getchdr(section->section, &packing)) {
		if (packing.ch_size > limit)
			return refuse_size(file, name, limit);
		if (elf_compress(section->section, 0, 0) < 0)
			return refuse(file->input->log, PROBLEM_MALFORMED,
				      at_file(file->input->name),
				      "section %s cannot be unpacked: %s", name, elf_errmsg(-1));
	}
	*bytes = span_of_data(elf_getdata(section->section, NULL));
	return !span_starts(*bytes, "\x1f\x8b") || read_gzip(file, name, limit, bytes);
}
