/*
 * Ranges may overlap without nesting, so they form no tree. They are sorted so that each comes
 * before all that it contains, and measured from the last to the first. A range walks over those
 * that start within it, and adds up the time of the ones that also end within it. It jumps over
 * what each of those contains in turn, which keeps deep nesting linear.
 */
#include "model/self_time.h"

#include <stdint.h>
#include <stdlib.h>

struct node {
	struct range range;
	size_t arrival; /* of two equal ranges, the one that is listed first is the outer */
	size_t next;    /* the first later node that this one does not contain */
};

static int outer_first(const void *left, const void *right)
{
	const struct node *a = left, *b = right;

	if (a->range.start != b->range.start)
		return ORDER(a->range.start, b->range.start);
	if (a->range.end != b->range.end)
		return ORDER(b->range.end, a->range.end);
	return ORDER(a->arrival, b->arrival);
}

/* The time that ranges inside this one cover. Sets its `next`, and needs that of all later ones. */
static uint64_t covered_ns(struct node *nodes, size_t count, size_t index)
{
	struct node *outer = &nodes[index];
	uint64_t covered = 0;
	uint64_t covered_until = outer->range.start;
	size_t first_to_stick_out = SIZE_MAX;
	size_t i = index + 1;

	while (i < count && nodes[i].range.start < outer->range.end) {
		const struct range inner = nodes[i].range;

		if (inner.end > outer->range.end) {
			first_to_stick_out = MIN(first_to_stick_out, i);
			i++;
			continue;
		}
		if (inner.end > covered_until) {
			covered += inner.end - MAX(inner.start, covered_until);
			covered_until = inner.end;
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
