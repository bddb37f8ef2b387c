/* A change stands out by a rank test, or else by its distance in robust deviations. */
#include "compare/noise.h"

#include "compare/statistics.h"

/* A change whose p-value is this or more is put down to noise. */
#define SIGNIFICANCE 0.05
/*
 * Unless it is this many times the robust deviations of both sides together. With four runs a
 * side, a single cold run is enough to keep the p-value high, however large the change.
 */
#define FAR_OUTSIDE 4.0
/* Noise seldom moves a median by this share, so such a change need be only half as far out. */
#define LARGE_CHANGE 0.25

/* With fewer runs on a side, no outcome of the Mann-Whitney test could be significant. */
enum {
	RUNS_FOR_A_TEST = 4
};

/* By how much each sample exceeds the origin. */
static struct sample_set samples_from(struct pool *pool, const struct figure *figure,
				      struct amount origin)
{
	const struct sample_set samples = { pool_array(pool, double, figure->sample_count),
					    figure->sample_count };

	for (size_t i = 0; i < samples.count; i++)
		samples.values[i] = amount_difference(figure->samples[i], origin);
	return samples;
}

double figure_spread_pct(struct pool *pool, const struct figure *figure)
{
	return spread_pct(samples_from(pool, figure, amount_of_count(0)));
}

struct noise_test test_for_noise(struct pool *pool, const struct figure *base,
				 const struct figure *candidate)
{
	if (MIN(base->sample_count, candidate->sample_count) < RUNS_FOR_A_TEST)
		return (struct noise_test){ .p_value = NAN };

	/* Statistics are in doubles, so large samples are first brought near to 0. */
	const bool is_huge = amount_real(base->value) >= EXACT_REAL_LIMIT / 2;
	const struct amount origin = amount_of_count(is_huge ? base->value.whole : 0);
	const struct sample_set before = samples_from(pool, base, origin);
	const struct sample_set after = samples_from(pool, candidate, origin);
	const double p_value = mann_whitney_p(pool, before, after);

	const double spread = robust_deviation(pool, before) + robust_deviation(pool, after);
	const double distance = fabs(amount_difference(candidate->value, base->value));
	const bool is_large = distance > LARGE_CHANGE * amount_real(base->value);
	const bool is_far_outside = distance > (is_large ? FAR_OUTSIDE / 2 : FAR_OUTSIDE) * spread;

	return (struct noise_test){ p_value, p_value >= SIGNIFICANCE && !is_far_outside };
}

double typical_change(struct pool *pool, const struct figure *base, const struct figure *candidate)
{
	struct sample_set changes = {
		.values = pool_array(pool, double, base->sample_count * candidate->sample_count)
	};

	for (size_t i = 0; i < base->sample_count; i++)
		for (size_t j = 0; j < candidate->sample_count; j++)
			changes.values[changes.count++] =
				amount_difference(candidate->samples[j], base->samples[i]);
	return median(changes);
}
