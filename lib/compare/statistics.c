/*
 * The Mann-Whitney test ranks the values of both samples together, and asks how rare the first
 * sample's sum of ranks would be if its members had been drawn by chance. For few values every
 * possible draw is counted. For many, the sum is close to normally distributed.
 */
#include "compare/statistics.h"

#include <math.h>

#include "base/vec.h"

/* Of both samples together. */
enum {
	MOST_FOR_EXACT = 50
};

struct ranked {
	double value;
	bool in_first;     /* of the two samples */
	size_t twice_rank; /* tied values share their mean rank, which is whole only when doubled */
};

static int compare_values(const void *left, const void *right)
{
	return ORDER(*(const double *)left, *(const double *)right);
}

static int compare_ranked(const void *left, const void *right)
{
	const struct ranked *a = left;
	const struct ranked *b = right;

	return ORDER(a->value, b->value);
}

double median(struct sample_set samples)
{
	if (!samples.count)
		return NAN;
	qsort(samples.values, samples.count, sizeof *samples.values, compare_values);

	/* With an odd count, these are the same. */
	const double lower = samples.values[(samples.count - 1) / 2];
	const double upper = samples.values[samples.count / 2];

	return (lower + upper) / 2;
}

static int compare_amounts(const void *left, const void *right)
{
	return ORDER(amount_difference(*(const struct amount *)left, *(const struct amount *)right),
		     0);
}

struct amount median_amount(struct amount *values, size_t count)
{
	if (!count)
		return NO_AMOUNT;
	qsort(values, count, sizeof *values, compare_amounts);

	const struct amount lower = values[(count - 1) / 2];
	const struct amount upper = values[count / 2];

	/* Their sum might not fit 64 bits. */
	return amount_add(amount_scale(lower, 1, 2), amount_scale(upper, 1, 2));
}

double spread_pct(struct sample_set samples)
{
	if (samples.count < 2)
		return NAN;

	const double middle = median(samples); /* which sorts them */
	const double lowest = samples.values[0];
	const double highest = samples.values[samples.count - 1];
	const double furthest = fmax(middle - lowest, highest - middle);

	if (furthest > 0)
		return 100 * furthest / middle;
	return 0;
}

double robust_deviation(struct pool *pool, struct sample_set samples)
{
	const double normal_scale = 1.4826;
	const double middle = median(samples);
	const struct sample_set distances = { pool_array(pool, double, samples.count),
					      samples.count };

	for (size_t i = 0; i < samples.count; i++)
		distances.values[i] = fabs(samples.values[i] - middle);

	const double deviation = normal_scale * median(distances);

	pool_release(distances.values);
	return deviation;
}

/* Sorts and ranks the values. Gives the sum of t^3 - t over the groups of t tied ones. */
static double assign_ranks(struct ranked *all, size_t count)
{
	double ties = 0;

	qsort(all, count, sizeof *all, compare_ranked);
	for (size_t first = 0, next = 0; first < count; first = next) {
		while (next < count && all[next].value == all[first].value)
			next++;

		const double tied = (double)(next - first);

		/* Ranks count from 1, so this group has those from first + 1 to next. */
		for (size_t i = first; i < next; i++)
			all[i].twice_rank = first + 1 + next;
		ties += pow(tied, 3) - tied;
	}
	return ties;
}

/*
 * How likely it is that `chosen` values drawn by chance have a sum of doubled ranks as extreme as
 * `observed`. Row k of the table `ways` counts, for each sum, the draws of k values that give it.
 * The values join one at a time. Each extends every draw of k - 1 to one of k, and the rows are
 * updated from the last, so that no value is drawn twice.
 */
static double exact_p(struct pool *pool, const struct ranked *all, size_t count, size_t chosen,
		      size_t observed)
{
	const size_t width = 2 * count * chosen + 1;
	double *ways = pool_array(pool, double, (chosen + 1) * width);

	ways[0] = 1;
	for (size_t i = 0; i < count; i++) {
		const size_t rank = all[i].twice_rank;

		for (size_t taken = MIN(i + 1, chosen); taken > 0; taken--) {
			const double *without = &ways[(taken - 1) * width];
			double *with = &ways[taken * width];

			/* No earlier value ranks higher, which bounds the sum. */
			for (size_t sum = rank; sum <= taken * rank; sum++)
				with[sum] += without[sum - rank];
		}
	}

	const double *draws = &ways[chosen * width];
	double total = 0;
	double at_most = 0;
	double at_least = 0;

	for (size_t sum = 0; sum < width; sum++) {
		total += draws[sum];
		if (sum <= observed)
			at_most += draws[sum];
		if (sum >= observed)
			at_least += draws[sum];
	}
	return fmin(1, 2 * fmin(at_most, at_least) / total);
}

/* The normal approximation for samples of m and n values, corrected for ties and continuity. */
static double normal_p(double m, double n, double rank_sum, double ties)
{
	const double count = m + n;
	const double u = rank_sum - m * (m + 1) / 2;
	const double expected_u = m * n / 2;
	const double variance = m * n / 12 * (count + 1 - ties / (count * (count - 1)));
	const double continuity = 0.5;

	return erfc(fmax(0, fabs(u - expected_u) - continuity) / sqrt(2 * variance));
}

double mann_whitney_p(struct pool *pool, struct sample_set a, struct sample_set b)
{
	SCRATCH_POOL(scratch, pool);
	const size_t count = a.count + b.count;
	struct ranked *all = pool_array(scratch, struct ranked, count);
	size_t twice_rank_sum = 0;

	for (size_t i = 0; i < a.count; i++)
		all[i] = (struct ranked){ .value = a.values[i], .in_first = true };
	for (size_t i = 0; i < b.count; i++)
		all[a.count + i] = (struct ranked){ .value = b.values[i], .in_first = false };

	const double ties = assign_ranks(all, count);
	const bool all_are_equal = all[0].value == all[count - 1].value;

	if (all_are_equal)
		return 1;
	for (size_t i = 0; i < count; i++)
		if (all[i].in_first)
			twice_rank_sum += all[i].twice_rank;
	if (count <= MOST_FOR_EXACT)
		return exact_p(scratch, all, count, a.count, twice_rank_sum);
	return normal_p((double)a.count, (double)b.count, (double)twice_rank_sum / 2, ties);
}
