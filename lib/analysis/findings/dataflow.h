/* Stages that run side by side: which are the slowest, and how much speeding one up could save. */
#pragma once

#include "model/compiled.h"

struct stage_node {
	const struct stage *stage;
	struct stage_node *parent; /* NULL for the top one, or if it is not known */
	VEC(struct stage_node *) parts;
	uint64_t entries; /* in one call, at least */
	/* The most that any change within it could take off a call; UINT64_MAX for no limit. */
	uint64_t room_cycles;
	const struct loop *longest_loop; /* in it or in its parts; or NULL */

	/* Of a dataflow region with several stages, all of known length. Otherwise NULL and 0. */
	const struct stage_node *slowest;
	size_t tied_count;      /* its other stages that are nearly as slow */
	uint64_t next_interval; /* of the slowest of the rest */
};

struct stage_tree {
	VEC(struct stage_node *) nodes; /* each before its parts */
	struct map by_name;
	uint64_t *iterations; /* of each of the kernel's loops in one call, at least */
};

struct stage_tree stage_tree_of(struct pool *pool, const struct compiled_kernel *kernel);
/* The room of the stage that the loop is in. */
uint64_t room_of_loop(const struct stage_tree *tree, const struct loop *loop);

/* UINT64_MAX if it is more. */
static inline uint64_t capped_product(uint64_t a, uint64_t b)
{
	return __builtin_mul_overflow(a, b, &a) ? UINT64_MAX : a;
}
