#include <errno.h>

#include "readers/intel/container_write.h"

enum {
	SECTION_ALIGNMENT = 128
};

struct planned_section {
	GElf_Shdr header;
	struct span bytes;
};

struct plan {
	struct pool *pool;
	GElf_Ehdr header;
	VEC(struct planned_section) sections;
};

static void plan_copy(struct plan *plan, const struct elf_file *original)
{
	plan->header = original->header;
	vec_each(section, &original->sections)
		*vec_push(plan->pool, &plan->sections) =
			(struct planned_section){ section->header, elf_raw(section) };
}

static void plan_empty(struct plan *plan)
{
	static const char names[] = "\0.shstrtab";

	plan->header = (GElf_Ehdr){ .e_ident = { [EI_CLASS] = ELFCLASS32, [EI_DATA] = ELFDATA2LSB },
				    .e_type = ET_NONE,
				    .e_machine = EM_X86_64,
				    .e_version = EV_CURRENT,
				    .e_shstrndx = 1 };
	*vec_push(plan->pool, &plan->sections) = (struct planned_section){
		{ .sh_name = 1, .sh_type = SHT_STRTAB, .sh_flags = SHF_STRINGS },
		{ names, sizeof names }
	};
}

static void plan_additions(struct plan *plan, const struct elf_file *original,
			   const struct section_content *changes, size_t count)
{
	struct text names = { .pool = plan->pool };

	text_append(&names, plan->sections.items[plan->header.e_shstrndx - 1].bytes);
	for (const struct section_content *change = changes; change < changes + count; change++) {
		if (original && elf_find(original, change->name))
			continue;
		*vec_push(plan->pool, &plan->sections) = (struct planned_section){
			{ .sh_name = (GElf_Word)names.size, .sh_type = SHT_PROGBITS }, change->bytes
		};
		text_append(&names, (struct span){ change->name, strlen(change->name) + 1 });
	}
	plan->sections.items[plan->header.e_shstrndx - 1].bytes = text_span(&names);
}

static bool add_section(Elf *elf, struct planned_section *planned)
{
	Elf_Scn *section = elf_newscn(elf);
	Elf_Data *data = section ? elf_newdata(section) : NULL;

	if (!data)
		return false;
	data->d_buf = (void *)planned->bytes.at;
	data->d_size = planned->bytes.size;
	data->d_align = planned->header.sh_addralign = SECTION_ALIGNMENT;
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

const char *container_write(struct pool *pool, int fd, const struct elf_file *original,
			    const struct section_content *changes, size_t change_count)
{
	struct plan plan = { .pool = pool };

	if (original)
		plan_copy(&plan, original);
	else
		plan_empty(&plan);
	if (!plan.header.e_shstrndx || plan.header.e_shstrndx > plan.sections.count)
		return "the container has no usable table of section names";
	plan_additions(&plan, original, changes, change_count);
	for (size_t i = 0; original && i < change_count; i++) {
		const struct elf_section *old = elf_find(original, changes[i].name);

		if (!old)
			continue;
		plan.sections.items[old - original->sections.items].bytes = changes[i].bytes;
		plan.sections.items[old - original->sections.items].header.sh_flags &=
			~(GElf_Xword)SHF_COMPRESSED;
	}
	elf_version(EV_CURRENT);
	errno = 0;

	Elf *elf = elf_begin(fd, ELF_C_WRITE, NULL);
	const char *failure = write_plan(elf, &plan) ? NULL
			      : errno                ? strerror(errno)
						     : elf_errmsg(-1);

	elf_end(elf);
	return failure;
}
