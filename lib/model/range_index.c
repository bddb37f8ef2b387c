#include "model/range_index.h"

/* The ends of all ranges cut time into pieces, each of which lies wholly in or out of a range. */
struct piece {
	uint64_t start;
	uint64_t launches, ns;
	bool chosen;
};

struct range_index {
	struct run *run;
	VEC(struct range) merged; /* within a label none overlap, so that a launch counts once */
	VEC(struct piece) pieces;
};

static int compare_by_label(const void *left, const void *right)
{
	const struct range *a = left, *b = right;

	return a->label != b->label ? strcmp(a->label->name, b->label->name)
				    : ORDER(a->start, b->start);
}

static int compare_pieces(const void *left, const void *right)
{
	const struct piece *a = left, *b = right;

	return ORDER(a->start, b->start);
}

/* The last piece that starts no later than the time; the first starts at 0. */
static struct piece *piece_at(const struct range_index *index, uint64_t time)
{
	size_t low = 0, high = index->pieces.count;

	while (high - low > 1) {
		const size_t middle = low + (high - low) / 2;

		if (index->pieces.items[middle].start <= time)
			low = middle;
		else
			high = middle;
	}
	return &index->pieces.items[low];
}

static void merge_ranges(struct pool *pool, struct range_index *index)
{
	vec_sort(&index->run->range_list, compare_by_label);
	vec_each(range, &index->run->range_list) {
		struct range *last = index->merged.count ? vec_last(&index->merged) : NULL;

		if (last && last->label == range->label && range->start <= last->end)
			last->end = MAX(last->end, range->end);
		else
			*vec_push(pool, &index->merged) = *range;
	}
}

struct range_index *range_index_new(struct pool *pool, struct run *run, const char *chosen)
{
	struct range_index *index = pool_make(pool, struct range_index);

	index->run = run;
	merge_ranges(pool, index);
	vec_push(pool, &index->pieces)->start = 0;
	vec_each(range, &index->merged) {
		vec_push(pool, &index->pieces)->start = range->start;
		vec_push(pool, &index->pieces)->start = range->end;
	}
	vec_sort(&index->pieces, compare_pieces);
	vec_each(range, &index->merged) {
		if (!same_text(range->label->name, chosen))
			continue;
		for (struct piece *piece = piece_at(index, range->start); piece->start < range->end;
		     piece++)
			piece->chosen = true;
	}
	return index;
}

bool range_index_selects(const struct range_index *index, uint64_t time)
{
	return piece_at(index, time)->chosen;
}

void range_index_count(struct range_index *index, uint64_t start, uint64_t ns)
{
	struct piece *piece = piece_at(index, start);

	piece->launches++;
	piece->ns += ns;
}

bool range_index_misses(const struct range_index *index, uint64_t start, uint64_t end)
{
	return index->merged.count &&
	       (end < index->pieces.items[1].start || start > vec_last(&index->pieces)->start);
}

void range_index_finish(struct range_index *index, bool filtered)
{
	/* From here on, each piece holds its own launches and those of all later ones. */
	for (size_t i = index->pieces.count - 1; i--;) {
		index->pieces.items[i].launches += index->pieces.items[i + 1].launches;
		index->pieces.items[i].ns += index->pieces.items[i + 1].ns;
	}
	vec_each(range, &index->merged) {
		const struct piece *first = piece_at(index, range->start);
		const struct piece *after = piece_at(index, range->end);
		struct activity *label = range->label;

		label->launches.value += first->launches - after->launches;
		label->kernel_ns.value += first->ns - after->ns;
		label->launches.known = label->kernel_ns.known = label->launches.value || !filtered;
	}
}
