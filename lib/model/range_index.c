/*
 * The starts and ends of all ranges cut time into pieces, each of which lies wholly in or out of
 * any range. A launch is counted only in the piece in which it starts. At the end, a range gets the
 * sum of its pieces, as the difference of two running totals.
 */
#include "model/range_index.h"

#include <string.h>

/* It lasts until the next one starts. */
struct piece {
	uint64_t start;
	uint64_t launches, ns; /* of the launches that start in it */
	bool chosen;           /* it lies in a range with the label of --range */
};

struct range_index {
	VEC(struct range) merged; /* within a label none overlap, so that a launch counts once */
	VEC(struct piece) pieces; /* in order of time */
};

static int compare_by_label(const void *left, const void *right)
{
	const struct range *a = left, *b = right;

	if (a->label != b->label)
		return strcmp(a->label->name, b->label->name);
	return ORDER(a->start, b->start);
}

static int compare_pieces(const void *left, const void *right)
{
	const struct piece *a = left, *b = right;

	return ORDER(a->start, b->start);
}

/* The last piece that starts no later than the time; the first starts at 0. */
static struct piece *piece_at(const struct range_index *index, uint64_t time)
{
	size_t low = 0;
	size_t high = index->pieces.count;

	while (high - low > 1) {
		const size_t middle = low + (high - low) / 2;

		if (index->pieces.items[middle].start <= time)
			low = middle;
		else
			high = middle;
	}
	return &index->pieces.items[low];
}

static void merge_ranges(struct pool *pool, struct range_index *index, struct run *run)
{
	struct range *last = NULL;

	vec_sort(&run->range_list, compare_by_label);
	vec_each(range, &run->range_list) {
		if (last && last->label == range->label && range->start <= last->end) {
			last->end = MAX(last->end, range->end);
		} else {
			last = vec_push(pool, &index->merged);
			*last = *range;
		}
	}
}

static void cut_into_pieces(struct pool *pool, struct range_index *index)
{
	vec_push(pool, &index->pieces)->start = 0;
	vec_each(range, &index->merged) {
		vec_push(pool, &index->pieces)->start = range->start;
		vec_push(pool, &index->pieces)->start = range->end;
	}
	vec_sort(&index->pieces, compare_pieces);
}

static void choose_pieces_of(struct range_index *index, const struct range *range)
{
	for (struct piece *piece = piece_at(index, range->start); piece->start < range->end;
	     piece++)
		piece->chosen = true;
}

struct range_index *range_index_new(struct pool *pool, struct run *run, const char *chosen)
{
	struct range_index *index = pool_make(pool, struct range_index);

	merge_ranges(pool, index, run);
	cut_into_pieces(pool, index);
	vec_each(range, &index->merged)
		if (same_text(range->label->name, chosen))
			choose_pieces_of(index, range);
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
	if (!index->merged.count)
		return false;

	/* Piece 0 is the time before any range, and the last piece is the time after all. */
	const uint64_t first_start = index->pieces.items[1].start;
	const uint64_t last_end = vec_last(&index->pieces)->start;

	return end < first_start || start > last_end;
}

void range_index_finish(struct range_index *index, bool may_lack_launches)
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
		label->launches.known = label->launches.value > 0 || !may_lack_launches;
		label->kernel_ns.known = label->launches.known;
	}
}
