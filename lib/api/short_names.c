/* Choosing for each kernel and pipe the shortest of its author's names that no other has. */
#include "api/handle.h"
#include "model/demangle.h"
#include "model/sycl_names.h"

/* The names of one kind of thing. */
struct name_set {
	struct pool *pool;
	const char *(*shorten)(struct pool *pool, const char *name, enum name_length length);
	string_vec names;
	struct map seen;
};

static void add_name(struct name_set *set, const char *name)
{
	if (!name)
		return;
	name = clean_string(set->pool, name);
	if (map_mark(set->pool, &set->seen, span_of(name)))
		*vec_push(set->pool, &set->names) = name;
}

/* With the build, a name does not depend on which of its kernels ran or were chosen. */
static void add_names_of_build(struct name_set *kernels, struct name_set *pipes,
			       const struct build *build)
{
	vec_each(layout, &build->layouts) {
		add_name(kernels, demangled(kernels->pool, (*layout)->name));
		vec_each(access, &(*layout)->accesses)
			add_name(pipes, (*access)->channel);
	}
}

static void add_names_in_tables(struct name_set *kernels, struct name_set *pipes,
				const table_vec *tables)
{
	vec_each(table, tables)
		rows_each(row, *table) {
			add_name(kernels, get_text(row, COL_KERNEL));
			add_name(pipes, get_text(row, COL_CHANNEL));
		}
}

static void add_names_of_run(struct name_set *kernels, struct name_set *pipes,
			     const struct run *run)
{
	vec_each(kernel, &run->kernels)
		add_name(kernels, (*kernel)->name);
	add_names_in_tables(kernels, pipes, &run->saved_tables);
}

/* The set of the short forms of that length that several names have. */
static struct map shared_forms(struct pool *pool, const struct name_set *set,
			       enum name_length length)
{
	struct map seen = { 0 }, shared = { 0 };

	vec_each(name, &set->names) {
		const struct span form = span_of(set->shorten(pool, *name, length));

		if (!map_mark(pool, &seen, form))
			map_mark(pool, &shared, form);
	}
	return shared;
}

static void add_renames(const struct name_set *set, struct renames *renames)
{
	SCRATCH_POOL(scratch, set->pool);
	struct map shared[NAME_FULL];

	for (enum name_length length = 0; length < NAME_FULL; length++)
		shared[length] = shared_forms(scratch, set, length);
	vec_each(name, &set->names)
		for (enum name_length length = 0; length < NAME_FULL; length++) {
			const char *form = set->shorten(set->pool, *name, length);

			if (map_get(&shared[length], span_of(form)))
				continue;
			if (!same_text(form, *name))
				renames_add(set->pool, renames, *name, form);
			break;
		}
}

struct renames short_names_of(struct pool *pool, const struct prof_profile *const *profiles,
			      size_t count)
{
	struct name_set kernels = { .pool = pool, .shorten = sycl_kernel_name };
	struct name_set pipes = { .pool = pool, .shorten = sycl_pipe_name };
	struct renames renames = { 0 };

	for (size_t i = 0; i < count; i++) {
		const struct profile *model = &profiles[i]->model;

		vec_each(build, &model->builds)
			if ((*build)->used)
				add_names_of_build(&kernels, &pipes, *build);
		vec_each(run, &model->runs)
			add_names_of_run(&kernels, &pipes, *run);
		if (model->total)
			add_names_of_run(&kernels, &pipes, model->total);
		if (model->compiled)
			add_names_in_tables(&kernels, &pipes, &model->compiled->saved_tables);
	}
	add_renames(&kernels, &renames);
	add_renames(&pipes, &renames);
	return renames;
}

struct renames short_names_in(struct pool *pool, const struct prof_table *table)
{
	struct name_set kernels = { .pool = pool, .shorten = sycl_kernel_name };
	struct renames renames = { 0 };

	rows_each(row, table)
		add_name(&kernels, get_text(row, COL_KERNEL));
	add_renames(&kernels, &renames);
	return renames;
}
