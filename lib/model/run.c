/* Filling a run with kernels and activities, and the sums that must not wrap. */
#include "model/run.h"

#include <math.h>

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
	/* Two builds can each have a kernel of this name. */
	const char *key =
		pool_printf(pool, "%p %.*s", (const void *)layout, (int)name.size, name.at);
	void **slot = map_slot(pool, &run->kernels_by_key, span_of(key));
	struct kernel *kernel = *slot;

	if (!kernel) {
		kernel = pool_make(pool, struct kernel);
		kernel->recorded_name = span_copy(pool, name);
		kernel->name = demangled(pool, kernel->recorded_name);
		kernel->layout = layout;
		kernel->is_autorun = layout && layout->autorun;
		kernel->counter_count = counter_count;
		kernel->first_start = UINT64_MAX;
		kernel->unit_ms = NAN;
		*vec_push(pool, &run->kernels) = kernel;
		*slot = kernel;
	}
	if (kernel->counter_count != counter_count)
		kernel->mixed_counters = true;
	return kernel;
}

struct activity *activity_named(struct pool *pool, struct activities *activities, struct span name)
{
	void **slot = map_slot(pool, &activities->by_name, name);

	if (!*slot) {
		struct activity *activity = pool_make(pool, struct activity);

		activity->name = span_copy(pool, name);
		activity->first_start = UINT64_MAX;
		*vec_push(pool, &activities->list) = activity;
		*slot = activity;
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
			if (tally->launches.count)
				count++;
		most = MAX(most, count);
	}
	return most;
}

bool durations_add(struct durations *sum, const struct durations *part)
{
	if (part->finished) {
		if (!sum->finished || part->min_ns < sum->min_ns)
			sum->min_ns = part->min_ns;
		sum->max_ns = MAX(sum->max_ns, part->max_ns);
	}
	return checked_add(&sum->count, part->count) &&
	       checked_add(&sum->finished, part->finished) &&
	       checked_add(&sum->total_ns, part->total_ns);
}

/*
 * This is compiled twice, and the dynamic linker picks the version that suits the processor. Code
 * built for ThreadSanitizer cannot run that early.
 */
#if defined(__x86_64__) && defined(__GLIBC__) && !defined(__clang__) &&                            \
	!defined(__SANITIZE_THREAD__)
#define VECTORISED __attribute__((target_clones("default", "avx2")))
#else
#define VECTORISED
#endif

VECTORISED uint64_t counters_copy(uint64_t *restrict copy, const uint64_t *restrict values,
				  size_t count)
{
	uint64_t bits_seen = 0;

	for (size_t i = 0; i < count; i++) {
		bits_seen |= values[i];
		copy[i] = values[i];
	}
	return bits_seen;
}

VECTORISED bool counters_add(uint64_t *restrict sums, const uint64_t *restrict values, size_t count)
{
	const uint64_t top_bit = UINT64_C(1) << 63;
	uint64_t bits_seen = 0;

	/* This loop has no branch, so that it vectorises. */
	for (size_t i = 0; i < count; i++) {
		bits_seen |= sums[i] | values[i];
		sums[i] += values[i];
	}
	/* The sum of two numbers without the top bit cannot wrap. */
	if (!(bits_seen & top_bit))
		return true;
	for (size_t i = 0; i < count; i++)
		if (sums[i] < values[i])
			return false;
	return true;
}
