/*
 * Opening a file checks that each of its sections lies inside it, so that a cut file is called so.
 *
 * libelf fails alike for a damaged file and for want of memory, and its error codes are private.
 * So errno is cleared before a call, and looked at if the call fails.
 */
#include "io/elf.h"

#include <ar.h>
#include <errno.h>
#include <unistd.h>

#include "base/bounds.h"

#define GZIP_MAGIC "\x1f\x8b"

/* ---- Opening ---- */

bool is_opencl_binary(struct span head)
{
	const size_t type_offset = EI_NIDENT;

	return span_starts(head, ELFMAG) && head.size > type_offset &&
	       span_starts(span_after(head, type_offset), "\x04\xff");
}

bool is_elf(struct span head)
{
	return span_starts(head, ELFMAG) && !is_opencl_binary(head);
}

static void end_elf(void *elf)
{
	elf_end(elf);
}

static bool refuse_cut(const struct elf_file *file, const char *what)
{
	pool_check_errno(file->pool);
	return refuse(file->input->log, PROBLEM_CUT_FILE, at_offset(file->input->name, file->size),
		      "the ELF file is cut off or damaged: it ends before %s", what);
}

/* Takes a part of the file into its extent. False if the part does not lie inside the file. */
static bool extend_over(struct elf_file *file, uint64_t offset, uint64_t length)
{
	if (offset > file->size || length > file->size - offset)
		return false;
	file->extent = MAX(file->extent, (size_t)(offset + length));
	return true;
}

static bool add_section(struct elf_file *file, Elf_Scn *handle, size_t names)
{
	struct elf_section *section = vec_push(file->pool, &file->sections);
	const GElf_Shdr *header = &section->header;

	section->file = file;
	section->section = handle;
	if (gelf_getshdr(handle, &section->header))
		section->name = elf_string(file, names, header->sh_name);
	if (!section->name)
		return refuse_cut(file, "the names of its sections");

	const bool has_bytes = header->sh_type != SHT_NOBITS && header->sh_size;

	if (has_bytes && !extend_over(file, header->sh_offset, header->sh_size))
		return refuse_cut(
			file, pool_printf(file->pool, "the end of section '%.60s'", section->name));
	return true;
}

static bool list_sections(struct elf_file *file)
{
	const GElf_Ehdr *header = &file->header;
	size_t names; /* the index of the section that holds them */

	errno = 0;
	if (!file->elf || !gelf_getehdr(file->elf, &file->header))
		return refuse_cut(file, "its header is complete");

	const uint64_t table_size = (uint64_t)header->e_shnum * header->e_shentsize;

	if (!extend_over(file, header->e_shoff, table_size) || elf_getshdrstrndx(file->elf, &names))
		return refuse_cut(file, "its table of sections");
	for (Elf_Scn *handle = elf_nextscn(file->elf, NULL); handle;
	     handle = elf_nextscn(file->elf, handle))
		if (!add_section(file, handle, names))
			return false;
	return true;
}

/* Of several sections with one name, the first counts. */
static void index_sections(struct elf_file *file)
{
	vec_each(section, &file->sections) {
		void **slot = map_slot(file->pool, &file->by_name, span_of(section->name));

		if (!*slot)
			*slot = section;
	}
}

/* Takes over what libelf has just opened, which is NULL if it failed. */
static struct elf_file *adopt(struct pool *pool, struct input *input, Elf *elf, size_t size)
{
	if (!elf)
		pool_check_errno(pool);
	pool_defer(pool, end_elf, elf);

	struct elf_file *file = pool_make(pool, struct elf_file);

	*file = (struct elf_file){ .pool = pool, .input = input, .elf = elf, .size = size };
	if (!list_sections(file))
		return NULL;
	index_sections(file);
	return file;
}

struct elf_file *elf_file_open(struct pool *pool, struct input *input)
{
	const int fd = input_seekable(pool, input);

	if (fd < 0)
		return NULL;

	const size_t size = (size_t)lseek(fd, 0, SEEK_END);

	elf_version(EV_CURRENT);
	errno = 0;
	return adopt(pool, input, elf_begin(fd, ELF_C_READ_MMAP_PRIVATE, NULL), size);
}

struct elf_file *elf_file_inside(const struct elf_file *outer, struct span bytes)
{
	char *image = (char *)bytes.at;

	/* libelf wants its headers aligned, and an embedded file need not be. */
	if ((uintptr_t)image % sizeof(uint64_t))
		image = span_copy(outer->pool, bytes);
	errno = 0;
	return adopt(outer->pool, outer->input, elf_memory(image, bytes.size), bytes.size);
}

/* ---- Archives ---- */

static bool member_has_section(Elf *member, const char *prefix)
{
	size_t names;
	GElf_Shdr header;

	if (elf_kind(member) != ELF_K_ELF || elf_getshdrstrndx(member, &names))
		return false;
	for (Elf_Scn *section = elf_nextscn(member, NULL); section;
	     section = elf_nextscn(member, section))
		if (gelf_getshdr(section, &header) &&
		    span_starts(span_of(elf_strptr(member, names, header.sh_name)), prefix))
			return true;
	return false;
}

bool elf_archive_has_section(struct pool *pool, struct input *input, const char *prefix)
{
	const int fd = span_starts(input->head, ARMAG) ? input_seekable(pool, input) : -1;
	Elf_Cmd command = ELF_C_READ_MMAP;
	bool found = false;

	if (fd < 0)
		return false;
	elf_version(EV_CURRENT);
	errno = 0;

	Elf *archive = pool_defer(pool, end_elf, elf_begin(fd, command, NULL));

	for (Elf *member; archive && !found && (member = elf_begin(fd, command, archive));) {
		found = member_has_section(member, prefix);
		command = elf_next(member);
		elf_end(member);
	}
	if (!found)
		pool_check_errno(pool);
	return found;
}

/* ---- Sections ---- */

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

const char *elf_string(const struct elf_file *file, size_t table, size_t offset)
{
	errno = 0;

	const char *string = elf_strptr(file->elf, table, offset);

	if (!string)
		pool_check_errno(file->pool);
	return string;
}

static Elf_Data *fetch_data(const struct elf_section *section,
			    Elf_Data *(*fetch)(Elf_Scn *section, Elf_Data *previous))
{
	errno = 0;

	Elf_Data *data = fetch(section->section, NULL);

	/* A failed conversion still gives the data, with no buffer. */
	if (!data || !data->d_buf)
		pool_check_errno(section->file->pool);
	return data;
}

static struct span span_of_data(const Elf_Data *data)
{
	if (!data || !data->d_buf)
		return span_of("");
	return (struct span){ data->d_buf, data->d_size };
}

struct span elf_raw(const struct elf_section *section)
{
	return span_of_data(fetch_data(section, elf_rawdata));
}

Elf_Data *elf_converted(const struct elf_section *section)
{
	return fetch_data(section, elf_getdata);
}

/* ---- Unpacking ---- */

static bool refuse_size(const struct elf_section *section, size_t limit)
{
	const struct input *input = section->file->input;

	return refuse(input->log, PROBLEM_TOO_LARGE, at_file(input->name),
		      "section %s is larger than the limit of %zu MiB", section->name, limit / MIB);
}

/* Undoes ELF's own compression, if the section has it. libelf then gives the unpacked bytes. */
static bool decompress(const struct elf_section *section, size_t limit)
{
	const struct elf_file *file = section->file;
	const int no_compression = 0;
	GElf_Chdr packing;

	errno = 0;
	if (!gelf_getchdr(section->section, &packing)) {
		pool_check_errno(file->pool);
		return true;
	}
	if (packing.ch_size > limit)
		return refuse_size(section, limit);
	if (elf_compress(section->section, no_compression, 0) >= 0)
		return true;
	pool_check_errno(file->pool);
	return refuse(file->input->log, PROBLEM_MALFORMED, at_file(file->input->name),
		      "section %s cannot be unpacked: %s", section->name, elf_errmsg(-1));
}

/* Replaces the bytes, which are a gzip file, with its content. */
static bool gunzip(const struct elf_section *section, size_t limit, struct span *bytes)
{
	const struct elf_file *file = section->file;
	const char *label = pool_printf(file->pool, "%s(%s)", file->input->name, section->name);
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

	*bytes = span_of("");
	if (!section)
		return true;
	if (section->header.sh_size > limit)
		return refuse_size(section, limit);
	if (!decompress(section, limit))
		return false;
	*bytes = span_of_data(elf_converted(section));
	if (span_starts(*bytes, GZIP_MAGIC))
		return gunzip(section, limit, bytes);
	return true;
}

bool elf_is_followed_by_another(const struct elf_file *file)
{
	const char *bytes = file->extent < file->size ? elf_rawfile(file->elf, NULL) : NULL;

	return bytes && span_find(span_between(bytes + file->extent, bytes + file->size), ELFMAG);
}
