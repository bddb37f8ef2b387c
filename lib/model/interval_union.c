/*
 * A union is a list of recent intervals, merged where they touch. A new interval is dealt with in
 * the cheapest way that its lateness allows:
 *
 *   it touches only the last one        that one is stretched
 *   it belongs near the end             it is merged into its place
 *   it belongs further back             it is appended, and the list is sorted when next needed
 *
 * When the list is full, its older part is "settled": only its extent and its sum are kept.
 */
#include "model/interval_union.h"

#include <string.h>

#include "base/bounds.h"

enum {
	MOST_RECENT = 2 * LAUNCH_WINDOW, /* settling leaves LAUNCH_WINDOW of them */
	MOST_STEPS_BACK = 32             /* in search of a late interval's place */
};

static int compare_starts(const void *left, const void *right)
{
	const struct interval *a = left, *b = right;

	return ORDER(a->start, b->start);
}

/* For two intervals that touch, and are about to be merged. */
static void note_shared_time(struct pool *pool, const struct interval_union *intervals,
			     struct interval a, struct interval b)
{
	const struct interval shared = { MAX(a.start, b.start), MIN(a.end, b.end) };

	if (intervals->twice && shared.start < shared.end)
		union_add(pool, intervals->twice, shared);
}

static void sort_and_merge(struct pool *pool, struct interval_union *intervals)
{
	if (!intervals->unsorted)
		return;
	vec_sort(&intervals->recent, compare_starts);

	struct interval *last = intervals->recent.items;

	for (const struct interval *next = last + 1; next <= vec_last(&intervals->recent); next++) {
		if (next->start <= last->end) {
			note_shared_time(pool, intervals, *last, *next);
			last->end = MAX(last->end, next->end);
		} else {
			last++;
			*last = *next;
		}
	}
	intervals->recent.count = (size_t)(last - intervals->recent.items) + 1;
	intervals->unsorted = false;
}

static void settle_oldest(struct pool *pool, struct interval_union *intervals)
{
	sort_and_merge(pool, intervals);
	if (intervals->recent.count <= LAUNCH_WINDOW)
		return;

	struct interval *items = intervals->recent.items;
	const size_t count = intervals->recent.count - LAUNCH_WINDOW;

	if (!intervals->settled.end)
		intervals->settled.start = items[0].start;
	intervals->settled.end = items[count - 1].end;
	for (size_t i = 0; i < count; i++)
		intervals->settled_ns += items[i].end - items[i].start;
	memmove(items, items + count, LAUNCH_WINDOW * sizeof *items);
	intervals->recent.count = LAUNCH_WINDOW;
}

/* All that the other has settled is now covered twice, whatever part of it was so before. */
static void settle_as(struct pool *pool, struct interval_union *twice,
		      const struct interval_union *other)
{
	size_t kept = 0;

	if (twice->settled.end > other->settled.end)
		twice->inexact = true;
	sort_and_merge(pool, twice);
	vec_each(interval, &twice->recent)
		if (interval->end > other->settled.end)
			twice->recent.items[kept++] = *interval;
	twice->recent.count = kept;
	twice->settled = other->settled;
	twice->settled_ns = other->settled_ns;
}

/* An interval that reaches into the settled stretch is still exact if it covers all of it. */
static void unsettle(struct pool *pool, struct interval_union *intervals, struct interval interval)
{
	const bool covers_it_all = interval.start <= intervals->settled.start &&
				   interval.end >= intervals->settled.end;

	if (!covers_it_all) {
		intervals->inexact = true;
		return;
	}
	if (intervals->twice)
		settle_as(pool, intervals->twice, intervals);
	intervals->settled = (struct interval){ 0, 0 };
	intervals->settled_ns = 0;
}

static bool intervals_touch(struct interval a, struct interval b)
{
	return a.end >= b.start && a.start <= b.end;
}

/* An interval that comes a little late is put in its place, which saves sorting them all later. */
static void insert(struct pool *pool, struct interval_union *intervals, struct interval interval)
{
	const size_t count = intervals->recent.count;

	/* This makes room, and is where the interval stays if its place is too far back. */
	*vec_push(pool, &intervals->recent) = interval;

	struct interval *items = intervals->recent.items;
	const bool follows_all = count && interval.start > items[count - 1].end;

	if (intervals->unsorted || follows_all)
		return;

	size_t first_later = count;

	while (first_later > 0 && items[first_later - 1].start > interval.end) {
		first_later--;
		if (count - first_later > MOST_STEPS_BACK) {
			intervals->unsorted = true;
			return;
		}
	}

	/* It swallows those that it touches, and takes the place of the first of them. */
	const size_t later_count = count - first_later;
	struct interval merged = interval;
	size_t place = first_later;

	while (place > 0 && intervals_touch(items[place - 1], interval))
		place--;
	for (size_t i = place; i < first_later; i++) {
		note_shared_time(pool, intervals, interval, items[i]);
		interval_widen(&merged, items[i].start, items[i].end);
	}
	memmove(items + place + 1, items + first_later, later_count * sizeof *items);
	items[place] = merged;
	intervals->recent.count = place + 1 + later_count;
}

/* Not inlined, so that the common case in union_add() needs no stack frame. */
__attribute__((noinline)) static void
add_anywhere(struct pool *pool, struct interval_union *intervals, struct interval interval)
{
	if (intervals->recent.count == MOST_RECENT)
		settle_oldest(pool, intervals);
	if (interval.start < intervals->settled.end)
		unsettle(pool, intervals, interval);
	if (intervals->inexact)
		return;
	insert(pool, intervals, interval);
}

/* Whether the list stays in order if its last interval is stretched back to start there. */
static bool can_stretch_back(const struct interval_union *intervals, uint64_t start)
{
	const size_t count = intervals->recent.count;

	return !intervals->unsorted && count >= 2 && start > intervals->recent.items[count - 2].end;
}

void union_add(struct pool *pool, struct interval_union *intervals, struct interval interval)
{
	if (intervals->recent.count) {
		struct interval *last = vec_last(&intervals->recent);
		const struct interval before = *last;

		/* Most intervals touch the one before, and no other. */
		if (intervals_touch(before, interval) &&
		    (can_stretch_back(intervals, interval.start) ||
		     interval.start >= before.start)) {
			interval_widen(last, interval.start, interval.end);
			note_shared_time(pool, intervals, before, interval);
			return;
		}
	}
	add_anywhere(pool, intervals, interval);
}

uint64_t union_ns(struct pool *pool, struct interval_union *intervals)
{
	uint64_t ns = intervals->settled_ns;

	sort_and_merge(pool, intervals);
	vec_each(interval, &intervals->recent)
		ns += interval->end - interval->start;
	return ns;
}

void union_copy(struct pool *pool, struct interval_union *copy,
		const struct interval_union *intervals)
{
	*copy = *intervals;
	copy->twice = NULL;
	copy->recent.items = NULL;
	copy->recent.count = 0;
	copy->recent.capacity = 0;
	vec_each(interval, &intervals->recent)
		*vec_push(pool, &copy->recent) = *interval;
}
