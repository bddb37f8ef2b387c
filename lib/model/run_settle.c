/* Finishing a run that has been read or added up: its kernels' names, and the order of it all. */
#include <string.h>

#include "io/input.h"
#include "model/demangle.h"
#include "model/run.h"

static int compare_kernels(const void *left, const void *right)
{
	const struct kernel *a = *(struct kernel *const *)left;
	const struct kernel *b = *(struct kernel *const *)right;

	if (a->first_start != b->first_start)
		return ORDER(a->first_start, b->first_start);
	return strcmp(a->name, b->name);
}

static int compare_activities(const void *left, const void *right)
{
	const struct activity *a = *(struct activity *const *)left;
	const struct activity *b = *(struct activity *const *)right;

	if (a->first_start != b->first_start)
		return ORDER(a->first_start, b->first_start);
	return strcmp(a->name, b->name);
}

/* By start, and then the longer first, so that an event comes before those inside it. */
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
	if (a->kernel)
		return strcmp(a->kernel->name, b->kernel->name);
	return strcmp(a->name, b->name);
}

static void drop_kernels_without_launches(struct run *run)
{
	size_t kept = 0;

	vec_each(kernel, &run->kernels)
		if (kernel_tally(*kernel))
			run->kernels.items[kept++] = *kernel;
	run->kernels.count = kept;
}

enum qualifier {
	BY_FILE_NAME,
	BY_WHOLE_PATH
};

/* Kernels of one name from different builds are told apart by their build's file. */
static void qualify_repeated_names(struct pool *pool, struct run *run, enum qualifier qualifier)
{
	SCRATCH_POOL(scratch, pool);
	struct map seen = { 0 };
	struct map repeated = { 0 };

	vec_each(kernel, &run->kernels)
		if (!map_mark(scratch, &seen, span_of((*kernel)->name)))
			map_mark(scratch, &repeated, span_of((*kernel)->name));
	vec_each(item, &run->kernels) {
		struct kernel *kernel = *item;

		if (!kernel->layout || !map_get(&repeated, span_of(kernel->name)))
			continue;

		const char *file = kernel->layout->build->input->name;

		if (qualifier == BY_FILE_NAME)
			file = basename(file);
		kernel->name =
			pool_printf(pool, "%s (%s)", demangled(pool, kernel->recorded_name), file);
	}
}

void run_settle(struct pool *pool, struct run *run)
{
	drop_kernels_without_launches(run);
	qualify_repeated_names(pool, run, BY_FILE_NAME);
	/* Names are still repeated where the files have one name too. */
	qualify_repeated_names(pool, run, BY_WHOLE_PATH);
	vec_sort(&run->kernels, compare_kernels);
	vec_sort(&run->operations.list, compare_activities);
	vec_sort(&run->calls.list, compare_activities);
	vec_sort(&run->ranges.list, compare_activities);
	vec_sort(&run->marks.list, compare_activities);
	vec_sort(&run->events, compare_events);
}
