/* Filling a compiler's report, and finding a profile's kernels in it. */
#include "model/compiled.h"

#include <math.h>

#include "base/text.h"
#include "model/sycl_names.h"

struct compiled *compiled_new(struct pool *pool, const file_vec *files)
{
	struct compiled *compiled = pool_make(pool, struct compiled);

	compiled->build = build_new(pool, files->items[0]->input);
	vec_each(file, files) {
		*vec_push(pool, &compiled->files) = *file;
		*vec_push(pool, &compiled->build->other_inputs) = (*file)->input;
	}
	return compiled;
}

struct compiled_kernel *compiled_add_kernel(struct pool *pool, struct compiled *compiled,
					    struct span name)
{
	struct compiled_kernel *kernel = pool_make(pool, struct compiled_kernel);

	kernel->name = span_copy(pool, name);
	kernel->timing =
		(struct timing){ .target_ns = NAN, .estimated_ns = NAN, .achieved_ns = NAN };
	kernel->arrival = compiled->kernels.count;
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

static double ram_of_device(const struct compiled *compiled, enum basis basis)
{
	vec_each(area, &compiled->area)
		if (!area->kernel && area->basis == basis && same_text(area->resource, "ram"))
			return area->available;
	return NAN;
}

/* An estimate may leave out what the board keeps for itself, so the two need not be equal. */
bool compiled_has_two_devices(const struct compiled *compiled)
{
	const double ratio =
		ram_of_device(compiled, BASIS_FITTED) / ram_of_device(compiled, BASIS_ESTIMATED);

	return ratio < 0.99 || ratio > 2;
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

static int by_first_loop(const void *left, const void *right)
{
	const struct compiled_kernel *a = *(struct compiled_kernel *const *)left;
	const struct compiled_kernel *b = *(struct compiled_kernel *const *)right;
	const struct location none = { 0 };
	const struct location first = a->loops.count ? a->loops.items[0].location : none;
	const struct location second = b->loops.count ? b->loops.items[0].location : none;

	if (first.path && second.path && first.path != second.path)
		return strcmp(first.path->recorded, second.path->recorded);
	return first.line != second.line ? ORDER(first.line, second.line)
					 : ORDER(a->arrival, b->arrival);
}

void compiled_settle(struct pool *pool, struct compiled *compiled)
{
	SCRATCH_POOL(scratch, pool);
	struct map names = { 0 };
	VEC(struct compiled_kernel *) in_source_order = { 0 };

	vec_each(kernel, &compiled->kernels) {
		namesakes_of(scratch, &names, (*kernel)->name)->count++;
		*vec_push(scratch, &in_source_order) = *kernel;
	}
	/* The order in a report changes from one compile to the next, and the numbers must not. */
	vec_sort(&in_source_order, by_first_loop);
	vec_each(area, &compiled->area)
		namesakes_of(scratch, &names, key_of(scratch, area))->count++;
	vec_each(area, &compiled->area)
		area->kernel = told_apart(pool, area->kernel,
					  namesakes_of(scratch, &names, key_of(scratch, area)));
	vec_each(item, &in_source_order) {
		struct compiled_kernel *kernel = *item;
		struct namesakes *namesakes = namesakes_of(scratch, &names, kernel->name);

		if (compiled->clock_follows_fit)
			kernel->timing.achieved_ns = 1000 / compiled->build->clock_mhz;
		kernel->has_namesake = namesakes->count > 1;
		kernel->name = told_apart(pool, kernel->name, namesakes);
		for (size_t i = 1; i < kernel->loops.count; i++)
			kernel->loops.items[i - 1].has_inner |=
				kernel->loops.items[i].depth > kernel->loops.items[i - 1].depth;
	}
}

static double best_known_ns(const struct timing *timing)
{
	return isnan(timing->achieved_ns) ? timing->estimated_ns : timing->achieved_ns;
}

double timing_period_ns(const struct timing *timing)
{
	return fmax(timing->target_ns, best_known_ns(timing));
}

bool timing_is_missed(const struct timing *timing)
{
	const double rounding_ns = 0.0005; /* reports have three decimals */

	return best_known_ns(timing) > timing->target_ns + rounding_ns;
}

double compiled_clock_mhz(const struct compiled *compiled, const struct compiled_kernel *kernel)
{
	return compiled->clock_follows_fit ? compiled->build->clock_mhz
					   : 1000 / timing_period_ns(&kernel->timing);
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
