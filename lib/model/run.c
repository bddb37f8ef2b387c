#include "model/run.h"

#include "base/text.h"
#include "io/input.h"
#include "model/demangle.h"

struct run *run_new(struct pool *pool)
{
	struct run *run = pool_make(pool, struct run);

	run->origin = UINT64_MAX;
	return run;
}

struct kernel *run_kernel(struct pool *pool, struct run *run, struct span name,
			  const struct layout *layout, size_t counter_count)
{
	const char *key =
		pool_printf(pool, "%p %.*s", (const void *)layout, (int)name.size, name.at);
	void **slot = map_slot(pool, &run->kernels_by_key, span_of(key));
	struct kernel *kernel = *slot;

	if (!kernel) {
		kernel = pool_make(pool, struct kernel);
		kernel->recorded_name = span_copy(pool, name);
		kernel->name = demangled(pool, kernel->recorded_name);
		kernel->layout = layout;
		kernel->counter_count = counter_count;
		kernel->first_start = UINT64_MAX;
		*slot = *vec_push(pool, &run->kernels) = kernel;
	}
	kernel->mixed_counters |= kernel->counter_count != counter_count;
	return kernel;
}

struct activity *activity_named(struct pool *pool, struct activities *activities, struct span name)
{
	void **slot = map_slot(pool, &activities->by_name, name);

	if (!*slot) {
		struct activity *activity = pool_make(pool, struct activity);

		activity->name = span_copy(pool, name);
		activity->first_start = UINT64_MAX;
		*slot = *vec_push(pool, &activities->list) = activity;
	}
	return *slot;
}

const struct tally *kernel_tally(const struct kernel *kernel)
{
	array_each(tally, kernel->passes)
		if (tally->launches.count)
			return tally;
	return NULL;
}

unsigned run_pass_count(const struct run *run)
{
	unsigned most = 1;

	vec_each(kernel, &run->kernels) {
		unsigned count = 0;

		array_each(tally, (*kernel)->passes)
			count += tally->launches.count > 0;
		most = MAX(most, count);
	}
	return most;
}

bool durations_add(struct durations *sum, const struct durations *part)
{
	if (part->finished) {
		sum->min_ns = sum->finished ? MIN(sum->min_ns, part->min_ns) : part->min_ns;
		sum->max_ns = MAX(sum->max_ns, part->max_ns);
	}
	return !__builtin_add_overflow(sum->count, part->count, &sum->count) &&
	       !__builtin_add_overflow(sum->finished, part->finished, &sum->finished) &&
	       !__builtin_add_overflow(sum->total_ns, part->total_ns, &sum->total_ns);
}

/* The loader picks the widest vectors that the processor has. ThreadSanitizer cannot run that
 * early. */
#if defined(__x86_64__) && defined(__GLIBC__) && !defined(__clang__) &&                            \
	!defined(__SANITIZE_THREAD__)
__attribute__((target_clones("default", "avx2")))
#endif
bool counters_add(uint64_t *restrict sums, const uint64_t *restrict values, size_t count)
{
	uint64_t bits = 0;

	for (size_t i = 0; i < count; i++) {
		bits |= sums[i] | values[i];
		sums[i] += values[i];
	}
	/* Two numbers below 2^63 cannot wrap, so the loop above needs no branch and vectorises. */
	for (size_t i = 0; bits >> 63 && i < count; i++)
		if (sums[i] < values[i])
			return false;
	return true;
}

static int compare_kernels(const void *left, const void *right)
{
	const struct kernel *a = *(struct kernel *const *)left, *b = *(struct kernel *const *)right;

	return a->first_start != b->first_start ? ORDER(a->first_start, b->first_start)
						: strcmp(a->name, b->name);
}

static int compare_activities(const void *left, const void *right)
{
	const struct activity *a = *(struct activity *const *)left;
	const struct activity *b = *(struct activity *const *)right;

	return a->first_start != b->first_start ? ORDER(a->first_start, b->first_start)
						: strcmp(a->name, b->name);
}

static int compare_events(const void *left, const void *right)
{
	const struct event *a = left, *b = right;
	const int orders[] = {
		ORDER(a->start, b->start),   ORDER(b->end, a->end),     ORDER(a->kind, b->kind),
		ORDER(a->device, b->device), ORDER(a->queue, b->queue), ORDER(a->pass, b->pass),
	};

	array_each(order, orders)
		if (*order)
			return *order;
	return a->kernel ? strcmp(a->kernel->name, b->kernel->name) : strcmp(a->name, b->name);
}

/* A mid-run reading has no time of its own, so those keep the order that they came in. */
static int compare_samples(const void *left, const void *right)
{
	const struct sample *a = left, *b = right;

	return a->end != b->end ? ORDER(a->end, b->end) : ORDER(a->arrival, b->arrival);
}

static void drop_idle_kernels(struct run *run)
{
	size_t kept = 0;

	vec_each(kernel, &run->kernels)
		if (kernel_tally(*kernel))
			run->kernels.items[kept++] = *kernel;
	run->kernels.count = kept;
}

/* Kernels of one name from different builds are told apart by their build's file. */
static void name_namesakes(struct pool *pool, struct run *run, bool whole_path)
{
	SCRATCH_POOL(scratch, pool);
	struct map seen = { 0 }, repeated = { 0 };

	vec_each(kernel, &run->kernels)
		if (!map_mark(scratch, &seen, span_of((*kernel)->name)))
			map_mark(scratch, &repeated, span_of((*kernel)->name));
	vec_each(item, &run->kernels) {
		struct kernel *kernel = *item;

		if (!kernel->layout || !map_get(&repeated, span_of(kernel->name)))
			continue;

		const char *file = kernel->layout->build->input->name;

		kernel->name = pool_printf(pool, "%s (%s)", demangled(pool, kernel->recorded_name),
					   whole_path ? file : basename(file));
	}
}

void run_settle(struct pool *pool, struct run *run)
{
	drop_idle_kernels(run);
	name_namesakes(pool, run, false);
	name_namesakes(pool, run, true);
	vec_sort(&run->kernels, compare_kernels);
	vec_sort(&run->operations.list, compare_activities);
	vec_sort(&run->ranges.list, compare_activities);
	vec_sort(&run->marks.list, compare_activities);
	vec_sort(&run->events, compare_events);
	vec_each(event, &run->events)
		vec_sort(&event->samples, compare_samples);
}
