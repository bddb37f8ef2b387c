/*
 * Which row of the baseline is which new row. Each pass pairs what is left by a looser key than the
 * one before: rows with equal keys are paired in order.
 */
#include "compare/diff.h"

enum neighbours {
	IGNORE_NEIGHBOURS = 0,
	BY_PREVIOUS = 1 << 0, /* the nearest paired line above, in the same kernel and file */
	BY_NEXT = 1 << 1
};

enum counts_rule {
	EQUAL_COUNTS,
	ANY_COUNTS,
	SAME_SPACING, /* lines before and after an insertion have each moved as one */
	ONE_EACH,
	ONLY_ONE_EVER /* counting the rows that are paired already */
};

struct pairing_pass {
	const enum column_id *key;
	unsigned neighbours;
	enum counts_rule counts;
	bool needs_source;
};

#define KIND COL_KERNEL, COL_MEMORY, COL_OP

static const struct pairing_pass line_passes[] = {
	/* The same text: lines may have moved, and the file may have been renamed. */
	{ COLUMNS(KIND, COL_SOURCE, COL_FILE), IGNORE_NEIGHBOURS, EQUAL_COUNTS, false },
	{ COLUMNS(KIND, COL_SOURCE), IGNORE_NEIGHBOURS, EQUAL_COUNTS, false },
	/* The same text, but a copy of it was added or removed. */
	{ COLUMNS(KIND, COL_SOURCE), BY_PREVIOUS | BY_NEXT, EQUAL_COUNTS, true },
	{ COLUMNS(KIND, COL_SOURCE), IGNORE_NEIGHBOURS, SAME_SPACING, false },
	{ COLUMNS(KIND, COL_SOURCE), IGNORE_NEIGHBOURS, ANY_COUNTS, true },
	/* Edited text, or none. */
	{ COLUMNS(KIND), IGNORE_NEIGHBOURS, ONLY_ONE_EVER, false },
	{ COLUMNS(KIND), BY_PREVIOUS | BY_NEXT, EQUAL_COUNTS, false },
	{ COLUMNS(KIND), BY_PREVIOUS, ONE_EACH, false },
	{ COLUMNS(KIND), BY_NEXT, ONE_EACH, false },
};

struct bucket {
	item_vec sides[SIDE_COUNT];
};

struct pairing {
	struct pool *pool;
	const item_vec *sides[SIDE_COUNT];
	size_t pairs;
};

static bool same_file(const struct item *a, const struct item *b)
{
	return cell_is(a->first, COL_KERNEL, get_text(b->first, COL_KERNEL)) &&
	       cell_is(a->first, COL_FILE, get_text(b->first, COL_FILE));
}

/* For each item, the pair number of its nearest paired neighbour in one direction, or 0. */
static size_t *nearest_pairs(struct pool *pool, const item_vec *items, bool above)
{
	size_t *nearest = pool_array(pool, size_t, items->count);

	for (size_t step = 1; step < items->count; step++) {
		const size_t i = above ? step : items->count - 1 - step,
			     neighbour = above ? i - 1 : i + 1;

		if (same_file(items->items[i], items->items[neighbour]))
			nearest[i] = items->items[neighbour]->partner
					     ? items->items[neighbour]->pair
					     : nearest[neighbour];
	}
	return nearest;
}

struct buckets {
	struct pool *pool;
	struct map by_key;
	VEC(struct bucket *) list;
};

static void fill_buckets(struct buckets *buckets, const struct pairing_pass *pass,
			 const item_vec *items, enum side_id side)
{
	struct pool *pool = buckets->pool;
	const size_t *previous =
		pass->neighbours & BY_PREVIOUS ? nearest_pairs(pool, items, true) : NULL;
	const size_t *next = pass->neighbours & BY_NEXT ? nearest_pairs(pool, items, false) : NULL;
	struct text key = { .pool = pool };

	for (size_t i = 0; i < items->count; i++) {
		struct item *item = items->items[i];

		if ((item->partner && pass->counts != ONLY_ONE_EVER) ||
		    (pass->needs_source && !has_cell(item->first, COL_SOURCE)))
			continue;
		key.size = 0;
		text_printf(&key, "%zu %zu", previous ? previous[i] : 0, next ? next[i] : 0);
		for (const enum column_id *column = pass->key; *column; column++)
			text_printf(&key, "\n%s",
				    cell_string(pool, get_cell(item->first, *column)));

		void **slot = map_slot(pool, &buckets->by_key, text_span(&key));

		if (!*slot)
			*slot = *vec_push(pool, &buckets->list) = pool_make(pool, struct bucket);
		*vec_push(pool, &((struct bucket *)*slot)->sides[side]) = item;
	}
}

static bool is_complete(const struct pairing *pairing)
{
	return pairing->pairs ==
	       MIN(pairing->sides[SIDE_BASE]->count, pairing->sides[SIDE_NEW]->count);
}

static void pair(struct pairing *pairing, struct item *a, struct item *b)
{
	if (a->partner || b->partner)
		return;
	a->partner = b;
	b->partner = a;
	a->pair = b->pair = ++pairing->pairs;
}

static struct item *nth(const item_vec *items, size_t index, bool from_end)
{
	return items->items[from_end ? items->count - 1 - index : index];
}

/* How many lines, from one end, have all moved by the same distance. */
static size_t moved_alike(const item_vec *base, const item_vec *candidate, bool from_end)
{
	uint64_t distance = 0;
	size_t count = 0;

	for (; count < MIN(base->count, candidate->count); count++) {
		const uint64_t moved =
			get_integer(nth(candidate, count, from_end)->first, COL_LINE) -
			get_integer(nth(base, count, from_end)->first, COL_LINE);

		if (count && moved != distance)
			break;
		distance = moved;
	}
	return count;
}

static void pair_by_spacing(struct pairing *pairing, const item_vec *base,
			    const item_vec *candidate)
{
	const size_t count = MIN(base->count, candidate->count);
	const size_t first = moved_alike(base, candidate, false),
		     last = moved_alike(base, candidate, true);
	/* The longer of the two stretches is the better evidence, so it keeps the lines that both
	 * claim. */
	const size_t from_start = first >= last ? first : count - last;

	for (size_t i = 0; first + last >= count && i < count; i++) {
		const bool from_end = i >= from_start;
		const size_t index = from_end ? i - from_start : i;

		pair(pairing, nth(base, index, from_end), nth(candidate, index, from_end));
	}
}

static void run_pass(struct pairing *pairing, const struct pairing_pass *pass)
{
	SCRATCH_POOL(scratch, pairing->pool);
	struct buckets buckets = { .pool = scratch };

	for (enum side_id side = 0; side < SIDE_COUNT && !is_complete(pairing); side++)
		fill_buckets(&buckets, pass, pairing->sides[side], side);
	vec_each(bucket, &buckets.list) {
		const item_vec *base = &(*bucket)->sides[SIDE_BASE],
			       *candidate = &(*bucket)->sides[SIDE_NEW];

		if (pass->counts == SAME_SPACING)
			pair_by_spacing(pairing, base, candidate);
		else if (pass->counts == ANY_COUNTS ||
			 (base->count == candidate->count &&
			  (pass->counts == EQUAL_COUNTS || base->count == 1)))
			for (size_t i = 0; i < MIN(base->count, candidate->count); i++)
				pair(pairing, base->items[i], candidate->items[i]);
	}
}

static void pair_by_key(struct pairing *pairing, const enum column_id *key)
{
	run_pass(pairing, &(struct pairing_pass){ key, IGNORE_NEIGHBOURS, ANY_COUNTS, false });
}

void pair_items(struct pool *pool, const struct compared_table *table)
{
	const struct table_descriptor *descriptor = table->descriptor;
	struct pairing pairing = { .pool = pool,
				   .sides = { &table->items[SIDE_BASE], &table->items[SIDE_NEW] } };
	enum column_id key[COLUMN_COUNT] = { COL_NONE };

	if (descriptor->diff.pairing == PAIR_BY_SOURCE_TEXT) {
		array_each(pass, line_passes)
			run_pass(&pairing, pass);
		return;
	}
	memcpy(key, descriptor->columns, descriptor->key_count * sizeof *key);
	pair_by_key(&pairing, key);
	if (descriptor->diff.looser_key)
		pair_by_key(&pairing, descriptor->diff.looser_key);
}
