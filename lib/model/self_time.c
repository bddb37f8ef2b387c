/*
 * Ranges may overlap without nesting, so they form no tree. Instead, the starts and ends of a
 * thread's ranges cut time into pieces, and the ranges are taken in the order in which they end.
 * Each piece has a level: the latest start of all ranges so far that cover it. A range raises its
 * pieces to its own start. Those that were as high already are covered by a range inside it, so
 * the time that it does raise is its self time.
 *
 *   piece          0 1 2 3 4 5    raised
 *   range 2..3     . . 2 2 . .    2
 *   range 0..4     0 0 2 2 0 .    3
 *   range 1..5     0 1 2 2 1 1    3: the second range sticks out, and so is not subtracted
 *
 * A binary tree over the pieces raises a whole subtree at once if only its lowest level is below
 * the new one. Going deeper merges two levels for good, so n ranges take n log n steps in all.
 */
#include "model/self_time.h"

#include <stdint.h>
#include <stdlib.h>

/* A start, as its position among the cuts, from 1. */
typedef uint32_t level;

#define UNCOVERED 0
#define NO_LEVEL UINT32_MAX

struct node {
	level lowest, second_lowest;
	uint64_t lowest_ns; /* the time of the pieces at the lowest level */
};

/* The pieces from `first` to before `end`. Piece N lies between cuts N and N + 1. */
struct pieces {
	size_t first, end;
};

/* Its node is followed by all those of its left half, and then by those of its right half. */
struct subtree {
	struct node *node;
	struct pieces pieces;
};

static size_t middle_of(struct pieces pieces)
{
	return pieces.first + (pieces.end - pieces.first) / 2;
}

static struct subtree left_of(struct subtree tree)
{
	return (struct subtree){ tree.node + 1, { tree.pieces.first, middle_of(tree.pieces) } };
}

static struct subtree right_of(struct subtree tree)
{
	const size_t middle = middle_of(tree.pieces);
	struct node *node = tree.node + 2 * (middle - tree.pieces.first);

	return (struct subtree){ node, { middle, tree.pieces.end } };
}

static void plant(struct subtree tree, const uint64_t *cuts)
{
	*tree.node = (struct node){ .lowest = UNCOVERED,
				    .second_lowest = NO_LEVEL,
				    .lowest_ns = cuts[tree.pieces.end] - cuts[tree.pieces.first] };
	if (tree.pieces.end - tree.pieces.first > 1) {
		plant(left_of(tree), cuts);
		plant(right_of(tree), cuts);
	}
}

static struct node joined(struct node a, struct node b)
{
	if (a.lowest == b.lowest)
		return (struct node){ a.lowest, MIN(a.second_lowest, b.second_lowest),
				      a.lowest_ns + b.lowest_ns };
	if (a.lowest < b.lowest)
		return (struct node){ a.lowest, MIN(a.second_lowest, b.lowest), a.lowest_ns };
	return (struct node){ b.lowest, MIN(b.second_lowest, a.lowest), b.lowest_ns };
}

/* Gives the time of those of the range's pieces that were below the level. */
static uint64_t raise_to(struct subtree tree, struct pieces range, level to)
{
	struct node *node = tree.node;
	const bool is_outside = range.end <= tree.pieces.first || tree.pieces.end <= range.first;
	const bool is_inside = range.first <= tree.pieces.first && tree.pieces.end <= range.end;

	if (is_outside || node->lowest >= to)
		return 0;
	if (is_inside && node->second_lowest > to) {
		node->lowest = to;
		return node->lowest_ns;
	}

	const struct subtree left = left_of(tree), right = right_of(tree);

	/* The halves have not heard of it if this node was raised as a whole. */
	left.node->lowest = MAX(left.node->lowest, node->lowest);
	right.node->lowest = MAX(right.node->lowest, node->lowest);

	const uint64_t raised_ns = raise_to(left, range, to) + raise_to(right, range, to);

	*node = joined(*left.node, *right.node);
	return raised_ns;
}

static int by_time(const void *left, const void *right)
{
	return ORDER(*(const uint64_t *)left, *(const uint64_t *)right);
}

/* The position of the first cut at that time. */
static size_t cut_at(const uint64_t *cuts, size_t count, uint64_t time)
{
	struct pieces rest = { 0, count };

	while (rest.first < rest.end) {
		const size_t middle = middle_of(rest);

		if (cuts[middle] < time)
			rest.first = middle + 1;
		else
			rest.end = middle;
	}
	return rest.first;
}

static void measure_thread(struct pool *pool, const struct range *const *ranges, size_t count)
{
	SCRATCH_POOL(scratch, pool);
	const size_t cut_count = 2 * count;
	uint64_t *cuts = pool_array(scratch, uint64_t, cut_count);

	if (cut_count >= NO_LEVEL)
		pool_out_of_memory(scratch);
	for (size_t i = 0; i < count; i++) {
		cuts[2 * i] = ranges[i]->start;
		cuts[2 * i + 1] = ranges[i]->end;
	}
	qsort(cuts, cut_count, sizeof *cuts, by_time);

	const struct subtree tree = { pool_array(scratch, struct node, 2 * cut_count),
				      { 0, cut_count - 1 } };

	plant(tree, cuts);
	for (size_t i = 0; i < count; i++) {
		const struct pieces pieces = { cut_at(cuts, cut_count, ranges[i]->start),
					       cut_at(cuts, cut_count, ranges[i]->end) };
		struct maybe *self_ns = &ranges[i]->label->self_ns;

		self_ns->known = true;
		self_ns->value += raise_to(tree, pieces, (level)pieces.first + 1);
	}
}

/* Of two equal ranges, the one that is listed later is the inner. */
static int by_thread_and_inner_first(const void *left, const void *right)
{
	const struct range *a = *(const struct range *const *)left;
	const struct range *b = *(const struct range *const *)right;

	if (a->thread != b->thread)
		return ORDER(a->thread, b->thread);
	if (a->end != b->end)
		return ORDER(a->end, b->end);
	if (a->start != b->start)
		return ORDER(b->start, a->start);
	return ORDER(b, a);
}

void ranges_find_self_time(struct pool *scratch, struct run *run)
{
	const size_t count = run->range_list.count;
	const struct range **ranges = pool_array(scratch, const struct range *, count);

	for (size_t i = 0; i < count; i++)
		ranges[i] = &run->range_list.items[i];
	qsort(ranges, count, sizeof *ranges, by_thread_and_inner_first);
	for (size_t first = 0, end = 0; first < count; first = end) {
		while (end < count && ranges[end]->thread == ranges[first]->thread)
			end++;
		measure_thread(scratch, ranges + first, end - first);
	}
}
