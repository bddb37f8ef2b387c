/*
 * Finding the shortest run of groups that repeats. Knuth, Morris and Pratt's failure function gives
 * the shortest period of every prefix of a sequence. Of the reversed launches, a prefix is all that
 * follows some warm-up.
 */
#include "model/work.h"

/* With more warm-up than this, any run that ends in a few equal launches would have a pattern. */
enum {
	MOST_WARM_UP_ONE_IN = 3
};

static uint32_t group_from_end(const grouped_launch_vec *launches, size_t index)
{
	return launches->items[launches->count - 1 - index].group;
}

struct repeat find_repeat(struct pool *pool, const grouped_launch_vec *launches)
{
	const size_t count = launches->count;
	/* For each length, how long a start of that prefix is its end too. */
	uint32_t *border = pool_array(pool, uint32_t, count + 1);
	struct repeat best = { 0 };

	for (size_t length = 2; length <= count; length++) {
		const uint32_t next = group_from_end(launches, length - 1);
		uint32_t matched = border[length - 1];

		while (matched > 0 && group_from_end(launches, matched) != next)
			matched = border[matched];
		border[length] = group_from_end(launches, matched) == next ? matched + 1 : 0;

		const struct repeat repeat = { count - length, length - border[length] };
		const bool is_allowed = length >= 2 * repeat.period &&
					repeat.warm_up <= count / MOST_WARM_UP_ONE_IN;

		if (is_allowed &&
		    (!best.period || repeat.warm_up + repeat.period <= best.warm_up + best.period))
			best = repeat;
	}
	pool_release(border);
	return best;
}
