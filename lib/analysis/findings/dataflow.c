/* A dataflow region takes at least as long as each of its stages, however fast the others get. */
#include "analysis/findings/dataflow.h"

#include "analysis/findings/findings.h"

static uint64_t interval_of(const struct stage_node *node)
{
	return node->stage->interval_cycles.value;
}

static bool is_among_slowest(const struct stage_node *node)
{
	return 100 * (double)interval_of(node) >=
	       TIED_STAGE_PCT * (double)interval_of(node->parent->slowest);
}

static void find_slowest(struct stage_node *region)
{
	const struct stage_node *slowest = NULL;

	if (region->stage->kind != STAGE_DATAFLOW || region->parts.count < 2)
		return;
	vec_each(part, &region->parts) {
		if (!(*part)->stage->interval_cycles.known)
			return;
		if (!slowest || interval_of(*part) > interval_of(slowest))
			slowest = *part;
	}
	region->slowest = slowest;
	vec_each(part, &region->parts)
		if (!is_among_slowest(*part))
			region->next_interval = MAX(region->next_interval, interval_of(*part));
		else if (*part != slowest)
			region->tied_count++;
}

/* The slowest stages are taken together, since none of them is worth speeding up alone. */
static uint64_t room_of(const struct stage_node *node, struct maybe call_cycles)
{
	const struct stage_node *region = node->parent;

	if (!region)
		return UINT64_MAX;
	if (!region->slowest || !region->stage->max_cycles.known)
		return region->room_cycles;

	const uint64_t others = capped_product(
		region->entries,
		is_among_slowest(node) ? region->next_interval : interval_of(region->slowest));
	/* Where a loop enters the region, its entries overlap. */
	const uint64_t cycles =
		MIN(capped_product(region->entries, region->stage->max_cycles.value),
		    call_cycles.known ? call_cycles.value : UINT64_MAX);

	return MIN(region->room_cycles, cycles - MIN(cycles, others));
}

/* Vitis's loops are called MODULE/LABEL. */
static struct stage_node *stage_of(const struct stage_tree *tree, const struct loop *loop)
{
	struct span name = span_of(loop->name);

	return map_get(&tree->by_name, span_cut(&name, '/'));
}

static void offer_loop(struct stage_node *node, const struct loop *loop)
{
	if (node && loop &&
	    (!node->longest_loop || loop->cycles.value > node->longest_loop->cycles.value))
		node->longest_loop = loop;
}

/* Each iteration of a loop in `caller` enters the stages from there down to `node`. */
static void enter_stages(struct stage_node *node, const struct stage_node *caller, uint64_t entries)
{
	for (; node && node != caller && node->parent && node->entries < entries;
	     node = node->parent)
		node->entries = entries;
}

static void count_iterations(struct pool *pool, struct stage_tree *tree,
			     const struct compiled_kernel *kernel)
{
	const struct loop *loops = kernel->loops.items;
	VEC(size_t) around = { 0 };

	tree->iterations = pool_array(pool, uint64_t, kernel->loops.count);
	for (size_t i = 0; i < kernel->loops.count; i++) {
		uint64_t entries = 1;

		while (around.count && loops[*vec_last(&around)].depth >= loops[i].depth)
			around.count--;
		if (around.count) {
			const size_t outer = *vec_last(&around);

			entries = tree->iterations[outer];
			enter_stages(stage_of(tree, &loops[i]), stage_of(tree, &loops[outer]),
				     entries);
		}
		tree->iterations[i] = capped_product(entries, MAX(loops[i].trips.value, 1));
		*vec_push(pool, &around) = i;
	}
}

static void add_node(struct pool *pool, struct stage_tree *tree, const struct stage *stage)
{
	struct stage_node *node = pool_make(pool, struct stage_node);

	node->stage = stage;
	node->entries = 1;
	node->parent = stage->parent ? map_get(&tree->by_name, span_of(stage->parent)) : NULL;
	if (node->parent)
		*vec_push(pool, &node->parent->parts) = node;
	*vec_push(pool, &tree->nodes) = node;
	*map_slot(pool, &tree->by_name, span_of(stage->name)) = node;
}

struct stage_tree stage_tree_of(struct pool *pool, const struct compiled_kernel *kernel)
{
	struct stage_tree tree = { 0 };

	vec_each(stage, &kernel->stages)
		add_node(pool, &tree, stage);
	count_iterations(pool, &tree, kernel);
	vec_each(node, &tree.nodes) {
		find_slowest(*node);
		(*node)->room_cycles = room_of(*node, kernel->timing.max_cycles);
	}
	vec_each(loop, &kernel->loops)
		offer_loop(stage_of(&tree, loop), loop);
	for (size_t i = tree.nodes.count; i-- > 0;)
		offer_loop(tree.nodes.items[i]->parent, tree.nodes.items[i]->longest_loop);
	return tree;
}

uint64_t room_of_loop(const struct stage_tree *tree, const struct loop *loop)
{
	const struct stage_node *node = stage_of(tree, loop);

	return node ? node->room_cycles : UINT64_MAX;
}
