/*
 * Optimal partitioning (Jackson and others, 2005). The best division of the first n points ends in
 * some last segment, and before that is itself a best division. So each is found from the shorter
 * ones, by trying every start for its last segment.
 */
#include "compare/segments.h"

#include <math.h>

/* Fewer points say too little about whether they lie on a line. */
enum {
	LEAST_FOR_A_SLOPE = 5
};

/* Of a segment's points, as distances from its last one, which keeps the rounding errors small. */
struct sums {
	double count, x, y, xx, xy, yy;
};

static void add_point(struct sums *sums, double x, double y)
{
	sums->count++;
	sums->x += x;
	sums->y += y;
	sums->xx += x * x;
	sums->xy += x * y;
	sums->yy += y * y;
}

/* A division of the points up to some end. */
struct division {
	struct segment last;
	double cost;
};

/* The points of the sums as one segment: a line if that is worth its penalty, and else level. */
static struct division fit(const struct sums *sums, struct point origin, struct penalties penalties)
{
	const double mean_x = sums->x / sums->count;
	const double mean_y = sums->y / sums->count;
	const double spread_xy = sums->xy - sums->x * mean_y;
	struct division fitted = {
		.last.count = (size_t)sums->count,
		.last.mean_x = origin.x + mean_x,
		.last.mean_y = origin.y + mean_y,
		.last.spread_x = sums->xx - sums->x * mean_x,
		.cost = sums->yy - sums->y * mean_y + penalties.segment,
	};

	if (fitted.last.count < LEAST_FOR_A_SLOPE)
		return fitted;

	const double slope = spread_xy / fitted.last.spread_x;
	const double gain = slope * spread_xy - penalties.slope;

	if (gain > 0) {
		fitted.last.slope = slope;
		fitted.cost -= gain;
	}
	return fitted;
}

/* `shorter` has the best division of each smaller number of points. */
static struct division best_division(const struct point *points, size_t count,
				     const struct division *shorter, struct penalties penalties)
{
	const struct point origin = points[count - 1];
	struct division best = { .cost = INFINITY };
	struct sums sums = { 0 };

	for (size_t first = count; first-- > 0;) {
		add_point(&sums, points[first].x - origin.x, points[first].y - origin.y);

		struct division candidate = fit(&sums, origin, penalties);

		candidate.last.first = first;
		candidate.cost += shorter[first].cost;
		if (candidate.cost < best.cost)
			best = candidate;
	}
	return best;
}

static int by_first_point(const void *left, const void *right)
{
	const struct segment *a = left, *b = right;

	return ORDER(a->first, b->first);
}

segment_vec best_segments(struct pool *pool, const point_vec *points, struct penalties penalties)
{
	struct division *best = pool_array(pool, struct division, points->count + 1);
	segment_vec segments = { 0 };

	for (size_t count = 1; count <= points->count; count++)
		best[count] = best_division(points->items, count, best, penalties);
	for (size_t end = points->count; end > 0; end = best[end].last.first)
		*vec_push(pool, &segments) = best[end].last;
	vec_sort(&segments, by_first_point);
	pool_release(best);
	return segments;
}

double segment_variance_at(const struct segment *segment, double x)
{
	const double of_level = 1 / (double)segment->count;
	const double distance = x - segment->mean_x;

	return segment->slope == 0 ? of_level : of_level + distance * distance / segment->spread_x;
}
