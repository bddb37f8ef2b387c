/* Looking into Intel's containers and changing them, for the commands sections and fix-paths. */
#include "api/handle.h"
#include "io/plain.h"
#include "load/load.h"
#include "readers/intel/build/container_write.h"
#include "readers/intel/build/fix_paths.h"

static const struct container *describe(struct pool *pool, const struct elf_file *elf)
{
	const struct input *input = elf->input;
	struct container *container = pool_make(pool, struct container);

	*container = (struct container){
		.name = input->name,
		.status = input->status,
		.is_program = elf->header.e_type != ET_NONE || elf->header.e_phnum,
		.is_plain_file =
			input->given_fd < 0 && S_ISREG(input->status.st_mode) && !input->gzipped,
		.elf = elf,
	};
	vec_each(section, &elf->sections)
		*vec_push(pool, &container->sections) = (struct section){
			.name = section->name,
			.size = section->header.sh_size,
			.offset = section->header.sh_offset,
			.holds_section_names =
				elf_ndxscn(section->section) == elf->header.e_shstrndx,
		};
	return container;
}

const struct container *container_open(struct log *log, const char *path)
{
	struct input *input = input_from_path(log, path);

	if (!input_peek(input))
		return NULL;
	if (!is_elf(input->head)) {
		if (input_check_plain(input))
			log_error(log, PROBLEM_UNKNOWN_FILE, at_file(input->name),
				  "is not a container: it has no ELF header");
		return NULL;
	}

	const struct elf_file *elf = elf_file_open(log->pool, input);

	return elf ? describe(log->pool, elf) : NULL;
}

const struct section *container_find(const struct container *container, const char *name)
{
	vec_each(section, &container->sections)
		if (same_text(section->name, name))
			return section;
	return NULL;
}

struct span container_section_bytes(const struct container *container,
				    const struct section *section)
{
	return elf_raw(&container->elf->sections.items[section - container->sections.items]);
}

const char *container_write_changed(const struct container *container, int fd, const char *section,
				    struct span bytes)
{
	const struct section_content change = { section, bytes };

	return container_write(container->elf->pool, fd, container->elf, &change, 1);
}

/* ---- Mending paths ---- */

static const struct path_repair *describe_repair(struct pool *pool, const struct path_fixes *fixes)
{
	struct path_repair *repair = pool_make(pool, struct path_repair);

	repair->container = fixes->build->input->name;
	repair->section = fixes->section;
	repair->bytes = fixes->xml;
	vec_each(fix, &fixes->changed)
		*vec_push(pool, &repair->changed) = (struct path_outcome){
			.recorded = (*fix)->from, .respelled = (*fix)->to, .places = (*fix)->count
		};
	vec_each(path, &fixes->build->paths)
		if (!(*path)->table_spelling)
			*vec_push(pool, &repair->left) = (struct path_outcome){
				.recorded = (*path)->recorded,
				.is_ambiguous = (*path)->origin == ORIGIN_AMBIGUOUS,
			};
	return repair;
}

struct repair_call {
	struct profile *model;
	const struct path_repair *result;
};

static bool repair_paths(void *context)
{
	struct repair_call *call = context;
	struct path_fixes fixes;

	if (!load_builds(call->model) || !fix_container_paths(call->model, &fixes))
		return false;
	call->result = describe_repair(call->model->pool, &fixes);
	return true;
}

const struct path_repair *profile_repair_paths(struct prof_profile *profile)
{
	struct repair_call call = { .model = &profile->model };

	if (guarded_while_open(profile, repair_paths, &call))
		profile->state = PROFILE_CLOSED;
	return call.result;
}
