/*
 * The series is scaled by its own noise, and divided into segments that are level or sloping. A
 * break between two segments is a step, and a slope is a drift. prof-report(1) has the error rates.
 */
#include "compare/changes.h"

#include <math.h>

#include "compare/segments.h"
#include "compare/statistics.h"

/* These three are shares of the value. Even a cycle counter varies by about the first. */
#define LEAST_NOISE 0.0005
#define LEAST_STEP 0.005
#define LEAST_DRIFT 0.01

/* A step needs two values on either side. */
enum {
	FEWEST_POINTS = 4
};

/* A series on a scale on which equal distances are equal shares of the value. */
struct scaled_series {
	point_vec points;
	bool is_logarithmic; /* if not, since it has a 0, the shares are of the largest value */
	double largest;
	double noise; /* the share that the points have as their unit */
	struct penalties penalties;
};

static double value_of(const struct scaled_series *series, double y)
{
	const double share = y * series->noise;

	return series->is_logarithmic ? exp(share) : fmax(0, share * series->largest);
}

/*
 * The median. But values with few digits mostly repeat, and otherwise flicker by their last digit.
 * Where that is frequent, it is the noise. It sorts the differences.
 */
static double typical_difference(struct sample_set differences)
{
	const size_t fewest_flickers = 6, one_flicker_in = 5;
	const double middle = median(differences);
	struct sample_set flickers = differences;

	while (flickers.count && flickers.values[0] == 0)
		flickers = (struct sample_set){ flickers.values + 1, flickers.count - 1 };
	if (middle > 0 || flickers.count < MAX(fewest_flickers, differences.count / one_flicker_in))
		return middle;
	return median(flickers);
}

/*
 * The differences between neighbours are hardly affected by a drift, and only one of them by a
 * step. Their median tells which are ordinary, and those then give a steadier estimate than it.
 */
static double noise_of(struct pool *pool, const point_vec *points)
{
	const double ordinary_medians = 5;
	const size_t count = points->count - 1;
	const struct sample_set differences = { pool_array(pool, double, count), count };
	double squares = 0, ordinary = 0;

	for (size_t i = 0; i < count; i++)
		differences.values[i] = fabs(points->items[i + 1].y - points->items[i].y);

	const double limit = ordinary_medians * typical_difference(differences);

	for (size_t i = 0; i < count; i++)
		if (differences.values[i] <= limit) {
			squares += pow(differences.values[i], 2);
			ordinary++;
		}
	/* A difference has the variance of two values. */
	return fmax(LEAST_NOISE, sqrt(squares / ordinary / 2));
}

/*
 * Schwarz's criterion charges log(n) for a segment's start, and again for its level. The rest was
 * set by simulation, for few false alarms; a short series pays more, since its noise is less sure.
 */
static struct penalties penalties_for(size_t count)
{
	const double n = (double)count;
	const double for_segment = 2 * log(n) + 12 + 50 / n;

	return (struct penalties){ .segment = for_segment, .slope = 0.7 * for_segment };
}

/* False if the series is too short to have a change, or is 0 throughout. */
static bool scale(struct pool *pool, const double *values, size_t count,
		  struct scaled_series *series)
{
	*series = (struct scaled_series){ .is_logarithmic = true };
	for (size_t i = 0; i < count; i++) {
		if (!isfinite(values[i]))
			continue;
		*vec_push(pool, &series->points) = (struct point){ (double)i, values[i] };
		series->is_logarithmic &= values[i] > 0;
		series->largest = fmax(series->largest, fabs(values[i]));
	}
	if (series->points.count < FEWEST_POINTS || series->largest == 0)
		return false;
	vec_each(point, &series->points)
		point->y = series->is_logarithmic ? log(point->y) : point->y / series->largest;
	series->noise = noise_of(pool, &series->points);
	vec_each(point, &series->points)
		point->y /= series->noise;
	series->penalties = penalties_for(series->points.count);
	return true;
}

/* One bad night is a segment by itself, after which the series is back near where it was. */
static bool is_spike(const segment_vec *segments, const struct segment *segment)
{
	if (segment->count > 1 || segments->count == 1)
		return false;
	if (segment == segments->items)
		return segment[1].count > 1;
	if (segment == vec_last(segments))
		return segment[-1].count > 1;

	const double before = segment_at(&segment[-1], segment->mean_x);
	const double after = segment_at(&segment[1], segment->mean_x);

	return fmin(fabs(segment->mean_y - before), fabs(segment->mean_y - after)) >
	       fabs(after - before);
}

/* Without them, the segments on either side may turn out to be one. False if there are none. */
static bool drop_spikes(point_vec *points, const segment_vec *segments)
{
	const size_t count_before = points->count;

	points->count = 0;
	vec_each(segment, segments)
		for (size_t i = 0; i < segment->count && !is_spike(segments, segment); i++)
			points->items[points->count++] = points->items[segment->first + i];
	return points->count < count_before;
}

/* Several runs in a row that fit nowhere are a level of their own. A single one is left out. */
static segment_vec with_lone_points_joined(struct pool *pool, const segment_vec *segments)
{
	segment_vec joined = { 0 };

	for (size_t i = 0; i < segments->count;) {
		struct segment segment = segments->items[i++];
		const bool is_lone = segment.count == 1;

		while (is_lone && i < segments->count && segments->items[i].count == 1) {
			segment.count++;
			segment.mean_y += (segments->items[i++].mean_y - segment.mean_y) /
					  (double)segment.count;
		}
		if (segment.count > 1)
			*vec_push(pool, &joined) = segment;
	}
	return joined;
}

static double first_x(const struct scaled_series *series, const struct segment *segment)
{
	return series->points.items[segment->first].x;
}

static double last_x(const struct scaled_series *series, const struct segment *segment)
{
	return series->points.items[segment->first + segment->count - 1].x;
}

static double change_pct_of(const struct scaled_series *series, double from_y, double to_y)
{
	const double from = value_of(series, from_y);

	return from > 0 ? 100 * (value_of(series, to_y) - from) / from : NAN;
}

/* Whether the two lines are apart at x by enough to matter, and by more than chance. */
static bool are_apart(const struct scaled_series *series, const struct segment *before,
		      const struct segment *after, double x)
{
	const double distance = fabs(segment_at(after, x) - segment_at(before, x));
	const double variance = segment_variance_at(before, x) + segment_variance_at(after, x);

	return distance * series->noise >= LEAST_STEP &&
	       distance * distance / variance >= series->penalties.segment / 2;
}

/* Lines that meet are only a bend, as where a drift begins. */
static void add_step(struct pool *pool, const struct scaled_series *series,
		     const struct segment *before, const struct segment *after, change_vec *changes)
{
	const double from = last_x(series, before), to = first_x(series, after);
	const bool lines_cross = (segment_at(after, from) > segment_at(before, from)) !=
				 (segment_at(after, to) > segment_at(before, to));

	if (lines_cross || !are_apart(series, before, after, from) ||
	    !are_apart(series, before, after, to))
		return;

	const double from_y = segment_at(before, (from + to) / 2);
	const double to_y = segment_at(after, (from + to) / 2);

	*vec_push(pool, changes) = (struct change){
		.kind = CHANGE_STEP,
		.from = (size_t)from,
		.to = (size_t)to,
		.from_value = value_of(series, from_y),
		.to_value = value_of(series, to_y),
		.change_pct = change_pct_of(series, from_y, to_y),
	};
}

/* The segments from `first` to `last` all slope the same way, and so are one drift. */
static void add_drift(struct pool *pool, const struct scaled_series *series,
		      const struct segment *first, const struct segment *last, change_vec *changes)
{
	const double from = first_x(series, first), to = last_x(series, last);
	const double from_y = segment_at(first, from);
	double rise = 0;

	for (const struct segment *segment = first; segment <= last; segment++) {
		const double end = segment < last ? first_x(series, segment + 1) : to;

		rise += segment->slope * (end - first_x(series, segment));
	}
	if (fabs(rise) * series->noise < LEAST_DRIFT)
		return;
	*vec_push(pool, changes) = (struct change){
		.kind = CHANGE_DRIFT,
		.from = (size_t)from,
		.to = (size_t)to,
		.from_value = value_of(series, from_y),
		.to_value = value_of(series, segment_at(last, to)),
		.change_pct = change_pct_of(series, from_y, from_y + rise),
	};
}

/* For a latest point that is in no segment. It would be a step if another followed it. */
static void add_jump(struct pool *pool, const struct scaled_series *series,
		     const struct segment *before, struct point latest, change_vec *changes)
{
	const double from = last_x(series, before);
	const double expected = segment_at(before, latest.x);

	if (from == latest.x || fabs(latest.y - expected) * series->noise < LEAST_STEP)
		return;
	*vec_push(pool, changes) = (struct change){
		.kind = CHANGE_JUMP,
		.from = (size_t)from,
		.to = (size_t)latest.x,
		.from_value = value_of(series, expected),
		.to_value = value_of(series, latest.y),
		.change_pct = change_pct_of(series, expected, latest.y),
	};
}

change_vec find_changes(struct pool *pool, const double *values, size_t count)
{
	SCRATCH_POOL(scratch, pool);
	struct scaled_series series;
	change_vec changes = { 0 };
	segment_vec segments;

	if (!scale(scratch, values, count, &series))
		return changes;

	const struct point latest = *vec_last(&series.points);

	do
		segments = best_segments(scratch, &series.points, series.penalties);
	while (drop_spikes(&series.points, &segments));
	segments = with_lone_points_joined(scratch, &segments);

	for (size_t i = 1; i < segments.count; i++)
		add_step(pool, &series, &segments.items[i - 1], &segments.items[i], &changes);
	for (size_t first = 0, last = 0; first < segments.count; first = ++last) {
		while (last + 1 < segments.count &&
		       segments.items[last].slope * segments.items[last + 1].slope > 0)
			last++;
		add_drift(pool, &series, &segments.items[first], &segments.items[last], &changes);
	}
	if (segments.count)
		add_jump(pool, &series, vec_last(&segments), latest, &changes);
	return changes;
}
