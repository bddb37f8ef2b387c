/* Dividing a series into stretches, each of which is level or a straight line. */
#pragma once

#include "base/vec.h"

struct point {
	double x, y; /* y is in units of the noise: its standard deviation is 1 */
};

typedef VEC(struct point) point_vec;

/* Some consecutive points, with the least-squares line through them. */
struct segment {
	size_t first, count;
	double mean_x, mean_y;
	double slope;    /* 0 if it is level */
	double spread_x; /* the sum of the squared distances from mean_x */
};

typedef VEC(struct segment) segment_vec;

/* By how much each must lower the sum of squared errors, to be worth having. */
struct penalties {
	double segment, slope;
};

/* The division with the least squared errors plus penalties. A point may be a segment by itself. */
segment_vec best_segments(struct pool *pool, const point_vec *points, struct penalties penalties);

static inline double segment_at(const struct segment *segment, double x)
{
	return segment->mean_y + segment->slope * (x - segment->mean_x);
}

/* The variance of segment_at(). */
double segment_variance_at(const struct segment *segment, double x);
