/* A container is planned in memory, as a list of sections, and libelf then lays that list out. */
#include "readers/intel/build/container_write.h"

#include <errno.h>
#include <string.h>

enum {
	SECTION_ALIGNMENT = 128 /* as in the compiler's own files */
};

struct planned_section {
	GElf_Shdr header;
	struct span bytes;
};

struct plan {
	struct pool *pool;
	GElf_Ehdr header;
	VEC(struct planned_section) sections; /* without the null section, so ELF's 1 is our 0 */
};

static void plan_copy(struct plan *plan, const struct elf_file *original)
{
	plan->header = original->header;
	vec_each(section, &original->sections)
		*vec_push(plan->pool, &plan->sections) =
			(struct planned_section){ section->header, elf_raw(section) };
}

/* A container with only its table of section names. */
static void plan_empty(struct plan *plan)
{
	static const char names[] = "\0.shstrtab";

	plan->header = (GElf_Ehdr){
		.e_ident = { [EI_CLASS] = ELFCLASS32, [EI_DATA] = ELFDATA2LSB },
		.e_type = ET_NONE,
		.e_machine = EM_X86_64,
		.e_version = EV_CURRENT,
		.e_shstrndx = 1,
	};
	*vec_push(plan->pool, &plan->sections) = (struct planned_section){
		.header = { .sh_name = 1, .sh_type = SHT_STRTAB, .sh_flags = SHF_STRINGS },
		.bytes = { names, sizeof names },
	};
}

static bool has_name_table(const struct plan *plan)
{
	return plan->header.e_shstrndx > 0 && plan->header.e_shstrndx <= plan->sections.count;
}

/* Good until the next section is added. */
static struct planned_section *name_table(const struct plan *plan)
{
	return &plan->sections.items[plan->header.e_shstrndx - 1];
}

/* Appends the changes that the original has no section for. */
static void plan_additions(struct plan *plan, const struct elf_file *original,
			   const struct section_content *changes, size_t count)
{
	struct text names = { .pool = plan->pool };

	text_append(&names, name_table(plan)->bytes);
	for (size_t i = 0; i < count; i++) {
		const char *name = changes[i].name;
		const struct span name_with_nul = { name, strlen(name) + 1 };

		if (original && elf_find(original, name))
			continue;
		*vec_push(plan->pool, &plan->sections) = (struct planned_section){
			.header = { .sh_name = (GElf_Word)names.size, .sh_type = SHT_PROGBITS },
			.bytes = changes[i].bytes,
		};
		text_append(&names, name_with_nul);
	}
	name_table(plan)->bytes = text_span(&names);
}

/* Applies the other changes. Their bytes are plain, even where the old ones were compressed. */
static void plan_replacements(struct plan *plan, const struct elf_file *original,
			      const struct section_content *changes, size_t count)
{
	for (size_t i = 0; i < count; i++) {
		const struct elf_section *old = elf_find(original, changes[i].name);

		if (!old)
			continue;

		struct planned_section *planned =
			&plan->sections.items[old - original->sections.items];

		planned->bytes = changes[i].bytes;
		planned->header.sh_flags &= ~(GElf_Xword)SHF_COMPRESSED;
	}
}

static bool add_section(Elf *elf, struct planned_section *planned)
{
	Elf_Scn *section = elf_newscn(elf);

	if (!section)
		return false;

	Elf_Data *data = elf_newdata(section);

	if (!data)
		return false;
	data->d_buf = (void *)planned->bytes.at;
	data->d_size = planned->bytes.size;
	data->d_align = SECTION_ALIGNMENT;
	planned->header.sh_addralign = SECTION_ALIGNMENT;
	return gelf_update_shdr(section, &planned->header);
}

static bool write_plan(Elf *elf, struct plan *plan)
{
	if (!elf || !gelf_newehdr(elf, plan->header.e_ident[EI_CLASS]) ||
	    !gelf_update_ehdr(elf, &plan->header))
		return false;
	vec_each(section, &plan->sections)
		if (!add_section(elf, section))
			return false;
	return elf_update(elf, ELF_C_WRITE) >= 0;
}

/* Where a system call failed, errno says more than libelf does. */
static const char *cause_of_failure(void)
{
	const int latest_error = -1;

	if (errno)
		return strerror(errno);
	return elf_errmsg(latest_error);
}

const char *container_write(struct pool *pool, int fd, const struct elf_file *original,
			    const struct section_content *changes, size_t change_count)
{
	struct plan plan = { .pool = pool };

	if (original)
		plan_copy(&plan, original);
	else
		plan_empty(&plan);
	if (!has_name_table(&plan))
		return "the container has no usable table of section names";
	plan_additions(&plan, original, changes, change_count);
	if (original)
		plan_replacements(&plan, original, changes, change_count);
	elf_version(EV_CURRENT);
	errno = 0;

	Elf *elf = elf_begin(fd, ELF_C_WRITE, NULL);
	const char *failure = NULL;

	if (!write_plan(elf, &plan))
		failure = cause_of_failure();
	elf_end(elf);
	return failure;
}
