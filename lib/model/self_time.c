#include "model/self_time.h"

struct node {
	struct range range;
	size_t arrival; /* of two equal ranges, the one that started first is the outer */
	size_t next;    /* the next node to look at for whatever contains this one */
};

static int outer_first(const void *left, const void *right)
{
	const struct node *a = left, *b = right;

	if (a->range.start != b->range.start)
		return ORDER(a->range.start, b->range.start);
	return a->range.end != b->range.end ? ORDER(b->range.end, a->range.end)
					    : ORDER(a->arrival, b->arrival);
}

/* Needs `next` of all later nodes. Skipping what a child contains keeps deep nesting linear. */
static uint64_t covered_ns(struct node *nodes, size_t count, size_t index)
{
	struct node *outer = &nodes[index];
	uint64_t covered = 0, reached = outer->range.start;
	size_t i = index + 1, first_to_stick_out = SIZE_MAX;

	while (i < count && nodes[i].range.start < outer->range.end) {
		const struct range inner = nodes[i].range;

		if (inner.end > outer->range.end) {
			first_to_stick_out = MIN(first_to_stick_out, i);
			i++;
			continue;
		}
		if (inner.end > reached) {
			covered += inner.end - MAX(inner.start, reached);
			reached = inner.end;
		}
		i = nodes[i].next;
	}
	outer->next = MIN(i, first_to_stick_out);
	return covered;
}

void ranges_find_self_time(struct pool *scratch, struct run *run)
{
	const size_t count = run->range_list.count;
	struct node *nodes = pool_array(scratch, struct node, count);

	for (size_t i = 0; i < count; i++)
		nodes[i] = (struct node){ .range = run->range_list.items[i], .arrival = i };
	qsort(nodes, count, sizeof *nodes, outer_first);
	for (size_t i = count; i--;) {
		const struct range range = nodes[i].range;

		range.label->self_ns.known = true;
		range.label->self_ns.value += range.end - range.start - covered_ns(nodes, count, i);
	}
}
