#include "compare/statistics.h"

#include <math.h>

#include "base/vec.h"

enum {
	MOST_FOR_EXACT = 50
};

struct ranked {
	double value;
	bool in_first;
	size_t twice_rank; /* tied values share their mean rank, which is whole only when doubled */
};

static int compare_values(const void *left, const void *right)
{
	return ORDER(*(const double *)left, *(const double *)right);
}

double median(struct sample_set samples)
{
	if (!samples.count)
		return NAN;
	qsort(samples.values, samples.count, sizeof *samples.values, compare_values);
	return (samples.values[(samples.count - 1) / 2] + samples.values[samples.count / 2]) / 2;
}

double spread_pct(struct sample_set samples)
{
	const double middle = median(samples);

	if (samples.count < 2)
		return NAN;

	const double furthest =
		fmax(middle - samples.values[0], samples.values[samples.count - 1] - middle);

	return furthest > 0 ? 100 * furthest / middle : 0;
}

/* Gives the sum of t^3 - t over the groups of t tied values. */
static double assign_ranks(struct ranked *all, size_t count)
{
	double ties = 0;

	qsort(all, count, sizeof *all, compare_values);
	for (size_t first = 0, next = 0; first < count; first = next) {
		while (next < count && all[next].value == all[first].value)
			next++;
		for (size_t i = first; i < next; i++)
			all[i].twice_rank = first + next + 1;
		ties += pow((double)(next - first), 3) - (double)(next - first);
	}
	return ties;
}

/* Counts, for every sum of ranks, the ways to choose the first sample that give it. */
static double exact_p(struct pool *pool, const struct ranked *all, size_t count, size_t chosen,
		      size_t observed)
{
	const size_t width = 2 * count * chosen + 1;
	double *ways = pool_array(pool, double, (chosen + 1) * width);
	double below = 0, above = 0, total = 0;

	ways[0] = 1;
	for (size_t i = 0; i < count; i++)
		for (size_t taken = MIN(i + 1, chosen); taken; taken--)
			for (size_t sum = all[i].twice_rank; sum <= taken * all[i].twice_rank;
			     sum++)
				ways[taken * width + sum] +=
					ways[(taken - 1) * width + sum - all[i].twice_rank];
	for (size_t sum = 0; sum < width; sum++) {
		const double these = ways[chosen * width + sum];

		total += these;
		below += sum <= observed ? these : 0;
		above += sum >= observed ? these : 0;
	}
	return fmin(1, 2 * fmin(below, above) / total);
}

static double normal_p(double m, double n, double rank_sum, double ties)
{
	const double count = m + n, u = rank_sum - m * (m + 1) / 2;
	const double variance = m * n / 12 * (count + 1 - ties / (count * (count - 1)));
	const double continuity = 0.5;

	return erfc(fmax(0, fabs(u - m * n / 2) - continuity) / sqrt(2 * variance));
}

double mann_whitney_p(struct pool *pool, struct sample_set a, struct sample_set b)
{
	SCRATCH_POOL(scratch, pool);
	const size_t count = a.count + b.count;
	struct ranked *all = pool_array(scratch, struct ranked, count);
	size_t observed = 0;

	for (size_t i = 0; i < count; i++)
		all[i] = (struct ranked){ i < a.count ? a.values[i] : b.values[i - a.count],
					  i < a.count, 0 };

	const double ties = assign_ranks(all, count);

	if (all[0].value == all[count - 1].value)
		return 1;
	for (size_t i = 0; i < count; i++)
		observed += all[i].in_first ? all[i].twice_rank : 0;
	return count <= MOST_FOR_EXACT
		       ? exact_p(scratch, all, count, a.count, observed)
		       : normal_p((double)a.count, (double)b.count, (double)observed / 2, ties);
}
