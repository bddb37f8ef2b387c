/*
 * A folder may describe a module up to four times, and no form has everything: only the text has
 * the II that was asked for or, up to 2020.1, who calls whom. The best form is taken, and the
 * others fill its gaps. A module that none calls is a kernel.
 */
#include "readers/vitis/merge.h"

#include "base/text.h"
#include "readers/vitis/calls.h"

struct merger {
	struct pool *pool;
	synthesis_file_vec tops;   /* the best file of each module that has one */
	struct map files, modules; /* by the module's name */
	module_vec module_list;
};

bool module_in_file_name(struct span name, struct span *module)
{
	*module = name;
	return (span_drop(module, "csynth.xml") || span_drop(module, "csynth.rpt")) &&
	       (!module->size || span_drop(module, "_"));
}

/* ---- Whether files belong together ---- */

static double used_of(const struct synthesis_file *file, const char *resource)
{
	vec_each(area, &file->area)
		if (same_text(area->resource, resource))
			return area->used;
	return NAN;
}

static bool are_of_one_build(const struct synthesis_file *a, const struct synthesis_file *b)
{
	const double rounding_ns = 0.01 + a->target_ns / 1000; /* of csynth.rpt's figures */

	/* The forms count a few cells differently. */
	if (a->form == b->form && fabs(used_of(a, "lut") - used_of(b, "lut")) > 0)
		return false;
	return may_be_same_module(a->top, b->top) &&
	       !(fabs(a->target_ns - b->target_ns) > rounding_ns);
}

bool check_same_build(const struct synthesis_file *file, const struct synthesis_file *other)
{
	const struct input *input = other->source->input;

	if (are_of_one_build(file, other))
		return true;
	log_error(input->log, PROBLEM_SEVERAL_REPORTS, at_file(input->name),
		  "and %s are the reports of different builds of %s", file->source->input->name,
		  file->top->name);
	log_set_remedy(input->log, "Name the one that you mean, as in: prof-report %s",
		       shell_word(input->log->pool, input->name));
	return false;
}

static bool has_name_from_compiler(const struct synthesis_file *file)
{
	struct span module;

	return module_in_file_name(input_plain_name(file->source->input), &module) &&
	       (!module.size || span_is(module, file->top->name));
}

/* Drops those of the other files that are renamed copies, or at odds with a named one. */
static void keep_with_named(struct pool *pool, synthesis_file_vec *files)
{
	struct map named = { 0 };
	size_t kept_count = 0;

	vec_each(file, files)
		if ((*file)->source->named)
			*map_slot(pool, &named, span_of((*file)->top->name)) = *file;
	vec_each(file, files) {
		const struct synthesis_file *rival = map_get(&named, span_of((*file)->top->name));

		if (!named.count || (*file)->source->named ||
		    (has_name_from_compiler(*file) && (!rival || are_of_one_build(rival, *file))))
			files->items[kept_count++] = *file;
	}
	files->count = kept_count;
}

/* ---- Filling gaps ---- */

static void fill_count(struct maybe *count, struct maybe other)
{
	if (!count->known)
		*count = other;
}

static void fill_text(const char **text, const char *other)
{
	if (!*text)
		*text = other;
}

/* NOLINTNEXTLINE(misc-no-recursion): the parsers bound the nesting of loops */
static void fill_loops(struct body *body, const struct body *other, bool takes_calls)
{
	for (size_t i = 0; i < MIN(body->loops.count, other->loops.count); i++) {
		struct module_loop *loop = body->loops.items[i];
		const struct module_loop *twin = other->loops.items[i];

		if (!same_text(loop->label, twin->label) || loop->ii != twin->ii)
			continue;
		loop->target_ii = MAX(loop->target_ii, twin->target_ii);
		fill_text(&loop->cause, twin->cause);
		if (takes_calls)
			loop->body.calls = twin->body.calls;
		fill_loops(&loop->body, &twin->body, takes_calls);
	}
}

static void fill_module(struct module *module, const struct module *other)
{
	fill_count(&module->min_cycles, other->min_cycles);
	fill_loops(&module->body, &other->body, !module->places_calls);
	module->places_calls |= other->places_calls;
	if (!module->lists_instances) {
		module->instances = other->instances;
		module->lists_instances = other->lists_instances;
	}
}

static void fill_file(struct synthesis_file *file, const struct synthesis_file *other)
{
	fill_text(&file->tool, other->tool);
	fill_text(&file->solution, other->solution);
	if (!file->ii_pragmas.count)
		file->ii_pragmas = other->ii_pragmas;
}

static void add_module(struct merger *merger, struct module *module)
{
	void **slot = map_slot(merger->pool, &merger->modules, span_of(module->name));

	if (!*slot)
		*slot = *vec_push(merger->pool, &merger->module_list) = module;
	else if (may_be_same_module(*slot, module))
		fill_module(*slot, module);
}

static bool add_file(struct merger *merger, struct synthesis_file *file)
{
	void **slot = map_slot(merger->pool, &merger->files, span_of(file->top->name));

	if (!*slot)
		*slot = *vec_push(merger->pool, &merger->tops) = file;
	else if (check_same_build(*slot, file))
		fill_file(*slot, file);
	else
		return false;
	vec_each(module, &file->modules)
		add_module(merger, *module);
	return true;
}

static int by_form(const void *left, const void *right)
{
	const struct synthesis_file *a = *(struct synthesis_file *const *)left;
	const struct synthesis_file *b = *(struct synthesis_file *const *)right;

	return a->form != b->form ? ORDER(a->form, b->form)
				  : ORDER(a->source->position, b->source->position);
}

/* ---- Which modules are kernels ---- */

static double size_of(const struct synthesis_file *file)
{
	return used_of(file, "lut") + used_of(file, "ff");
}

/*
 * The module within which all others of the folder lie, or NULL. It is that of an old csynth.xml. A
 * solution from before 2017.4 has none, but its top's area includes every other module's.
 */
static const char *owner_of_folder(const synthesis_file_vec *files)
{
	const struct synthesis_file *largest = NULL;

	vec_each(file, files) {
		if (has_whole_kernel(*file))
			return NULL;
		if (span_is(input_plain_name((*file)->source->input), "csynth.xml"))
			return (*file)->top->name;
		if (span_ends(span_of((*file)->source->input->folder), "/syn/report") &&
		    (!largest || size_of(*file) > size_of(largest)))
			largest = *file;
	}
	return largest ? largest->top->name : NULL;
}

/* The names of the modules that any file has within another. */
static struct map inner_modules(struct pool *pool, const synthesis_file_vec *files)
{
	struct map inner = { 0 };

	vec_each(file, files)
		vec_each(module, &(*file)->modules) {
			if (*module != (*file)->top)
				map_mark(pool, &inner, span_of((*module)->name));
			vec_each(call, &(*module)->instances)
				map_mark(pool, &inner, span_of(call->module_name));
		}
	return inner;
}

/* The best file of each kernel, once. */
static synthesis_file_vec choose_kernels(const struct merger *merger,
					 const synthesis_file_vec *files, const char *owner)
{
	struct pool *pool = merger->pool;
	struct map passed = inner_modules(pool, files), named = { 0 };
	synthesis_file_vec chosen = { 0 };

	vec_each(file, files)
		if ((*file)->source->named)
			*map_slot(pool, &named, span_of((*file)->top->name)) = *file;
	vec_each(file, &merger->tops) {
		const struct span name = span_of((*file)->top->name);
		const bool is_top = owner ? span_is(name, owner) : map_mark(pool, &passed, name);

		if (is_top && (!named.count || map_get(&named, name)))
			*vec_push(pool, &chosen) = *file;
	}
	if (chosen.count)
		return chosen;
	/* Only inner modules were named, and each then stands for a kernel. */
	vec_each(file, &merger->tops)
		if (!named.count || map_get(&named, span_of((*file)->top->name)))
			*vec_push(pool, &chosen) = *file;
	return chosen;
}

/* The modules that are known to be the kernel's, even if nothing says who calls them. */
static module_vec members_of(const struct merger *merger, const struct synthesis_file *file,
			     const char *owner)
{
	module_vec members = { 0 };

	if (same_text(file->top->name, owner))
		return merger->module_list;
	vec_each(module, &file->modules)
		if (file->form == KERNEL_XML)
			*vec_push(merger->pool, &members) =
				map_get(&merger->modules, span_of((*module)->name));
	return members;
}

static bool merge_group(struct pool *pool, const synthesis_file_vec *files, synthesis_vec *kernels)
{
	struct merger merger = { .pool = pool };

	vec_each(file, files)
		if (!add_file(&merger, *file))
			return false;

	const char *owner = owner_of_folder(files);
	const synthesis_file_vec chosen = choose_kernels(&merger, files, owner);

	vec_each(module, &merger.module_list)
		place_calls(pool, *module, &merger.modules);
	vec_each(file, &chosen) {
		const module_vec members = members_of(&merger, *file, owner);
		struct module *best = map_get(&merger.modules, span_of((*file)->top->name));

		if (may_be_same_module(best, (*file)->top))
			(*file)->top = best;
		*vec_push(pool, kernels) = (struct synthesis){
			.file = *file,
			.strays = place_strays(pool, (*file)->top, &members),
			.is_lone_module = files->count == 1 && (*file)->form == MODULE_XML,
		};
	}
	vec_each(module, &merger.module_list)
		count_calls(pool, *module);
	return true;
}

/* ---- Several kernels in one folder ---- */

typedef VEC(synthesis_file_vec *) group_vec;

/*
 * Two kernels may each have a module of one name, so each whole kernel's files are merged apart.
 * Those of no such kernel go with the first.
 */
static group_vec groups_of(struct pool *pool, const synthesis_file_vec *files)
{
	struct map by_top = { 0 }, by_module = { 0 };
	group_vec groups = { 0 };

	*vec_push(pool, &groups) = pool_make(pool, synthesis_file_vec);
	vec_each(file, files) {
		const struct span top = span_of((*file)->top->name);

		if (!has_whole_kernel(*file) || map_get(&by_top, top))
			continue;
		if (by_top.count)
			*vec_push(pool, &groups) = pool_make(pool, synthesis_file_vec);
		*map_slot(pool, &by_top, top) = *vec_last(&groups);
		vec_each(module, &(*file)->modules)
			*map_slot(pool, &by_module, span_of((*module)->name)) = *vec_last(&groups);
	}
	vec_each(file, files) {
		const struct span top = span_of((*file)->top->name);
		synthesis_file_vec *group = map_get(&by_top, top);

		if (!group)
			group = map_get(&by_module, top);
		if (!group)
			group = groups.items[0];
		*vec_push(pool, group) = *file;
	}
	return groups;
}

static bool has_named_file(const synthesis_file_vec *files)
{
	vec_each(file, files)
		if ((*file)->source->named)
			return true;
	return false;
}

bool merge_files(struct pool *pool, synthesis_file_vec *files, synthesis_vec *kernels)
{
	keep_with_named(pool, files);
	vec_sort(files, by_form);

	const group_vec groups = groups_of(pool, files);
	const bool is_any_named = has_named_file(files);

	vec_each(group, &groups)
		if ((!is_any_named || has_named_file(*group)) &&
		    !merge_group(pool, *group, kernels))
			return false;
	return true;
}
