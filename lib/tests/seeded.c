/* Repeatable random numbers, and what the tests on random inputs compare. */
#include "seeded.h"

#include "large.h"

static uint64_t random_state;

void seed_random(int seed)
{
	random_state = (uint64_t)seed;
}

size_t below(size_t bound)
{
	return (size_t)(next_random(&random_state) % bound);
}

bool one_in(size_t count)
{
	return below(count) == 0;
}

uint64_t any_number(size_t most_digits)
{
	uint64_t number = 0;

	for (size_t digits = 1 + below(most_digits); digits; digits--)
		number = number * 10 + below(10);
	return number;
}

const char *outcome_of(struct prof_profile *profile)
{
	const char *kernels =
		table_text(profile, "kernels",
			   COLUMN_NAMES("kernel", "launches", "host_ms", "min_ms", "max_ms"));
	const char *counters = table_text(profile, "counters", COLUMN_NAMES("kernel", "value"));
	const char *findings = table_text(profile, "findings", COLUMN_NAMES("evidence"));

	return pool_printf(pool, "%s %s %s %s", diagnostics(profile, PROF_NOTE), kernels, counters,
			   findings);
}
