/* Filling a compiler's report, and finding a profile's kernels in it. */
#include "model/compiled.h"

#include <math.h>

#include "base/text.h"
#include "model/sycl_names.h"

struct compiled *compiled_new(struct pool *pool, struct input *input)
{
	struct compiled *compiled = pool_make(pool, struct compiled);

	compiled->build = build_new(pool, input);
	return compiled;
}

struct compiled_kernel *compiled_add_kernel(struct pool *pool, struct compiled *compiled,
					    struct span name)
{
	struct compiled_kernel *kernel = pool_make(pool, struct compiled_kernel);

	kernel->name = span_copy(pool, name);
	*vec_push(pool, &compiled->kernels) = kernel;
	return kernel;
}

static bool has_figure_of_design(const struct compiled *compiled, struct area wanted)
{
	vec_each(area, &compiled->area)
		if (!area->kernel && area->basis == wanted.basis &&
		    same_text(area->resource, wanted.resource))
			return true;
	return false;
}

void compiled_add_area(struct pool *pool, struct compiled *compiled, struct area area)
{
	if (!isfinite(area.used) || area.used < 0 ||
	    (!area.kernel && has_figure_of_design(compiled, area)))
		return;
	/* Reports give 0 where they do not know. */
	if (!isfinite(area.available) || area.available <= 0)
		area.available = NAN;
	*vec_push(pool, &compiled->area) = area;
}

struct location compiled_location(struct pool *pool, struct compiled *compiled, const char *path,
				  uint64_t line)
{
	if (!line || !*or_empty(path) || same_text(path, "Unknown location"))
		return (struct location){ 0 };
	return (struct location){ .path = source_mention(pool, compiled->build, path),
				  .line = line };
}

/* How often a name occurs, and how many of those have been numbered. */
struct namesakes {
	size_t count, numbered;
};

static struct namesakes *namesakes_of(struct pool *pool, struct map *names, const char *key)
{
	void **slot = map_slot(pool, names, span_of(key));

	if (!*slot)
		*slot = pool_make(pool, struct namesakes);
	return *slot;
}

static const char *told_apart(struct pool *pool, const char *name, struct namesakes *namesakes)
{
	return namesakes->count > 1 ? pool_printf(pool, "%s #%zu", name, ++namesakes->numbered)
				    : name;
}

static const char *key_of(struct pool *pool, const struct area *area)
{
	return pool_printf(pool, "%s\n%s\n%d", or_empty(area->kernel), area->resource, area->basis);
}

void compiled_settle(struct pool *pool, struct compiled *compiled)
{
	SCRATCH_POOL(scratch, pool);
	struct map names = { 0 };

	vec_each(kernel, &compiled->kernels)
		namesakes_of(scratch, &names, (*kernel)->name)->count++;
	vec_each(area, &compiled->area)
		namesakes_of(scratch, &names, key_of(scratch, area))->count++;
	vec_each(area, &compiled->area)
		area->kernel = told_apart(pool, area->kernel,
					  namesakes_of(scratch, &names, key_of(scratch, area)));
	vec_each(item, &compiled->kernels) {
		struct compiled_kernel *kernel = *item;
		struct namesakes *namesakes = namesakes_of(scratch, &names, kernel->name);

		kernel->has_namesake = namesakes->count > 1;
		kernel->name = told_apart(pool, kernel->name, namesakes);
		for (size_t i = 1; i < kernel->loops.count; i++)
			kernel->loops.items[i - 1].has_inner |=
				kernel->loops.items[i].depth > kernel->loops.items[i - 1].depth;
	}
}

/* A report calls a SYCL kernel by less than its full name. */
const struct compiled_kernel *compiled_kernel_for(struct pool *pool,
						  const struct compiled *compiled, const char *name)
{
	SCRATCH_POOL(scratch, pool);
	const char *own_name = sycl_kernel_name(scratch, name, NAME_OWN);
	const struct compiled_kernel *found = NULL;
	size_t count = 0;

	vec_each(kernel, &compiled->kernels) {
		if ((*kernel)->has_namesake)
			continue;
		if (same_text((*kernel)->name, name))
			return *kernel;
		if (same_text(sycl_kernel_name(scratch, (*kernel)->name, NAME_OWN), own_name)) {
			found = *kernel;
			count++;
		}
	}
	return count == 1 ? found : NULL;
}
