/*
 * Which row of the baseline is which new row. Each pass pairs what is left by a looser key than the
 * one before: it sorts the rows into buckets by key, and pairs those of a bucket in order.
 */
#include "compare/steps.h"

/* What else goes into a line's key: the nearest paired lines in the same kernel and file. */
enum neighbours {
	BY_PREVIOUS = 1 << 0,
	BY_NEXT = 1 << 1
};

/* How many rows a bucket must have from each side for them to be paired. */
enum counts_rule {
	EQUAL_COUNTS,
	ANY_COUNTS,
	SAME_SPACING,  /* any, if the lines before and after an insertion have each moved as one */
	NEAREST_LINES, /* any, each with the nearest that is left */
	ONE_EACH,
	ONLY_ONE_EVER /* one each, counting the rows that are paired already */
};

struct pairing_pass {
	const enum column_id *key;
	unsigned neighbours; /* enum neighbours */
	enum counts_rule counts;
	bool needs_source; /* it skips lines whose text is unknown */
};

#define KIND COL_KERNEL, COL_MEMORY, COL_OP

static const struct pairing_pass line_passes[] = {
	/* The same text: lines may have moved, and the file may have been renamed. */
	{ .key = COLUMNS(KIND, COL_SOURCE, COL_FILE), .counts = EQUAL_COUNTS },
	{ .key = COLUMNS(KIND, COL_SOURCE), .counts = EQUAL_COUNTS },
	/* The same text, but a copy of it was added or removed. */
	{
		.key = COLUMNS(KIND, COL_SOURCE),
		.neighbours = BY_PREVIOUS | BY_NEXT,
		.counts = EQUAL_COUNTS,
		.needs_source = true,
	},
	{ .key = COLUMNS(KIND, COL_SOURCE), .counts = SAME_SPACING },
	{ .key = COLUMNS(KIND, COL_SOURCE), .counts = ANY_COUNTS, .needs_source = true },
	/* Edited text, or none. */
	{ .key = COLUMNS(KIND), .counts = ONLY_ONE_EVER },
	{ .key = COLUMNS(KIND), .neighbours = BY_PREVIOUS | BY_NEXT, .counts = EQUAL_COUNTS },
	{ .key = COLUMNS(KIND), .neighbours = BY_PREVIOUS, .counts = ONE_EACH },
	{ .key = COLUMNS(KIND), .neighbours = BY_NEXT, .counts = ONE_EACH },
};

/* Edits move lines, and Intel numbers its blocks anew. */
static const struct pairing_pass loop_passes[] = {
	{ .key = COLUMNS(COL_KERNEL, COL_DEPTH, COL_LOOP, COL_LINE), .counts = EQUAL_COUNTS },
	{ .key = COLUMNS(COL_KERNEL, COL_DEPTH, COL_SOURCE),
	  .counts = EQUAL_COUNTS,
	  .needs_source = true },
	{ .key = COLUMNS(COL_KERNEL, COL_DEPTH, COL_FILE), .counts = EQUAL_COUNTS },
	{ .key = COLUMNS(COL_KERNEL, COL_DEPTH, COL_FILE), .counts = NEAREST_LINES },
	{ .key = COLUMNS(COL_KERNEL, COL_DEPTH), .counts = EQUAL_COUNTS },
};

/* The items of one table, while they are paired. */
struct pairing {
	struct pool *pool;
	const item_vec *sides[SIDE_COUNT];
	size_t pair_count;
};

/* The items that have one key in one pass. */
struct bucket {
	item_vec sides[SIDE_COUNT];
};

struct buckets {
	struct pool *pool;
	struct map by_key;
	VEC(struct bucket *) list;
};

enum counted_from {
	FROM_START,
	FROM_END
};

static size_t position(const item_vec *items, size_t steps, enum counted_from from)
{
	if (from == FROM_END)
		return items->count - 1 - steps;
	return steps;
}

static struct item *nth(const item_vec *items, size_t steps, enum counted_from from)
{
	return items->items[position(items, steps, from)];
}

static bool same_file(const struct item *a, const struct item *b)
{
	return cell_is(a->first, COL_KERNEL, get_text(b->first, COL_KERNEL)) &&
	       cell_is(a->first, COL_FILE, get_text(b->first, COL_FILE));
}

/* For each item, the pair number of the last paired one on the way to it from that end, or 0. */
static const size_t *nearest_pairs(struct pool *pool, const item_vec *items, enum counted_from from)
{
	size_t *nearest = pool_array(pool, size_t, items->count);
	size_t last_pair = 0;

	for (size_t step = 1; step < items->count; step++) {
		const struct item *neighbour = nth(items, step - 1, from);

		if (!same_file(nth(items, step, from), neighbour))
			last_pair = 0;
		else if (neighbour->partner)
			last_pair = neighbour->pair;
		nearest[position(items, step, from)] = last_pair;
	}
	return nearest;
}

static bool takes_part(const struct item *item, const struct pairing_pass *pass)
{
	if (item->partner && pass->counts != ONLY_ONE_EVER)
		return false;
	return !pass->needs_source || has_cell(item->first, COL_SOURCE);
}

static struct bucket *bucket_for(struct buckets *buckets, struct span key)
{
	void **slot = map_slot(buckets->pool, &buckets->by_key, key);

	if (!*slot) {
		*slot = pool_make(buckets->pool, struct bucket);
		*vec_push(buckets->pool, &buckets->list) = *slot;
	}
	return *slot;
}

static void fill_buckets(struct buckets *buckets, const struct pairing_pass *pass,
			 const item_vec *items, enum side_id side)
{
	struct pool *pool = buckets->pool;
	const size_t *previous = NULL;
	const size_t *next = NULL;
	struct text key = { .pool = pool };

	if (pass->neighbours & BY_PREVIOUS)
		previous = nearest_pairs(pool, items, FROM_START);
	if (pass->neighbours & BY_NEXT)
		next = nearest_pairs(pool, items, FROM_END);
	for (size_t i = 0; i < items->count; i++) {
		struct item *item = items->items[i];

		if (!takes_part(item, pass))
			continue;
		key.size = 0;
		if (previous)
			text_printf(&key, "%zu\n", previous[i]);
		if (next)
			text_printf(&key, "%zu\n", next[i]);
		for (const enum column_id *column = pass->key; *column; column++)
			text_printf(&key, "%s\n",
				    cell_string(pool, get_cell(item->first, *column)));

		struct bucket *bucket = bucket_for(buckets, text_span(&key));

		*vec_push(pool, &bucket->sides[side]) = item;
	}
}

static void make_partners(struct pairing *pairing, struct item *base, struct item *candidate)
{
	pairing->pair_count++;
	base->partner = candidate;
	base->pair = pairing->pair_count;
	candidate->partner = base;
	candidate->pair = pairing->pair_count;
}

/* Pairs the first `count` items from that end, but for any that have a partner already. */
static void pair_in_order(struct pairing *pairing, const struct bucket *bucket, size_t count,
			  enum counted_from from)
{
	for (size_t i = 0; i < count; i++) {
		struct item *base = nth(&bucket->sides[SIDE_BASE], i, from);
		struct item *candidate = nth(&bucket->sides[SIDE_NEW], i, from);

		if (!base->partner && !candidate->partner)
			make_partners(pairing, base, candidate);
	}
}

/* Each of the side that has fewer chooses. One without a line is near nothing. */
static void pair_nearest(struct pairing *pairing, const struct bucket *bucket)
{
	const bool base_chooses = bucket->sides[SIDE_BASE].count <= bucket->sides[SIDE_NEW].count;

	vec_each(item, &bucket->sides[base_chooses ? SIDE_BASE : SIDE_NEW]) {
		struct item *nearest = NULL;
		double least = INFINITY;

		vec_each(other, &bucket->sides[base_chooses ? SIDE_NEW : SIDE_BASE]) {
			const double distance = fabs(get_number((*item)->first, COL_LINE) -
						     get_number((*other)->first, COL_LINE));

			if (!(*other)->partner && distance < least) {
				nearest = *other;
				least = distance;
			}
		}
		if (nearest)
			make_partners(pairing, *item, nearest);
	}
}

static size_t possible_pairs(const struct bucket *bucket)
{
	return MIN(bucket->sides[SIDE_BASE].count, bucket->sides[SIDE_NEW].count);
}

/* It wraps for a line that moved up, which does no harm: distances are only tested for equality. */
static uint64_t distance_moved(const struct bucket *bucket, size_t steps, enum counted_from from)
{
	const struct item *base = nth(&bucket->sides[SIDE_BASE], steps, from);
	const struct item *candidate = nth(&bucket->sides[SIDE_NEW], steps, from);

	return get_integer(candidate->first, COL_LINE) - get_integer(base->first, COL_LINE);
}

/* How many lines, from one end, have all moved by the same distance. */
static size_t moved_alike(const struct bucket *bucket, enum counted_from from)
{
	size_t count = 0;

	while (count < possible_pairs(bucket) &&
	       distance_moved(bucket, count, from) == distance_moved(bucket, 0, from))
		count++;
	return count;
}

/*
 * One insertion or deletion leaves two stretches of lines that have each moved as one. If those
 * account for all the lines of the shorter side, each is paired from its own end.
 */
static void pair_by_spacing(struct pairing *pairing, const struct bucket *bucket)
{
	const size_t count = possible_pairs(bucket);
	size_t leading = moved_alike(bucket, FROM_START);
	const size_t trailing = moved_alike(bucket, FROM_END);

	if (leading + trailing < count)
		return;
	/* The longer stretch is the better evidence, so it keeps the lines that both claim. */
	if (trailing > leading)
		leading = count - trailing;
	pair_in_order(pairing, bucket, leading, FROM_START);
	pair_in_order(pairing, bucket, count - leading, FROM_END);
}

static void pair_bucket(struct pairing *pairing, const struct bucket *bucket, enum counts_rule rule)
{
	const size_t base_count = bucket->sides[SIDE_BASE].count;
	const size_t new_count = bucket->sides[SIDE_NEW].count;

	switch (rule) {
	case EQUAL_COUNTS:
		if (base_count == new_count)
			pair_in_order(pairing, bucket, base_count, FROM_START);
		break;
	case ANY_COUNTS:
		pair_in_order(pairing, bucket, possible_pairs(bucket), FROM_START);
		break;
	case SAME_SPACING:
		pair_by_spacing(pairing, bucket);
		break;
	case NEAREST_LINES:
		pair_nearest(pairing, bucket);
		break;
	case ONE_EACH:
	case ONLY_ONE_EVER:
		if (base_count == 1 && new_count == 1)
			pair_in_order(pairing, bucket, 1, FROM_START);
		break;
	}
}

/* Whether one side has no item left to pair. */
static bool is_complete(const struct pairing *pairing)
{
	return pairing->pair_count ==
	       MIN(pairing->sides[SIDE_BASE]->count, pairing->sides[SIDE_NEW]->count);
}

static void run_pass(struct pairing *pairing, const struct pairing_pass *pass)
{
	if (is_complete(pairing))
		return;

	SCRATCH_POOL(scratch, pairing->pool);
	struct buckets buckets = { .pool = scratch };

	for (enum side_id side = 0; side < SIDE_COUNT; side++)
		fill_buckets(&buckets, pass, pairing->sides[side], side);
	vec_each(bucket, &buckets.list)
		pair_bucket(pairing, *bucket, pass->counts);
}

static void pair_by_key(struct pairing *pairing, const enum column_id *key)
{
	const struct pairing_pass pass = { .key = key, .counts = ANY_COUNTS };

	run_pass(pairing, &pass);
}

void pair_items(struct pool *pool, const struct compared_table *table)
{
	const struct table_descriptor *descriptor = table->descriptor;
	struct pairing pairing = {
		.pool = pool,
		.sides = { &table->items[SIDE_BASE], &table->items[SIDE_NEW] },
	};
	enum column_id key[COLUMN_COUNT] = { COL_NONE };

	if (descriptor->diff.pairing == PAIR_BY_SOURCE_TEXT) {
		array_each(pass, line_passes)
			run_pass(&pairing, pass);
		return;
	}
	if (descriptor->diff.pairing == PAIR_BY_NESTING) {
		array_each(pass, loop_passes)
			run_pass(&pairing, pass);
		return;
	}
	memcpy(key, descriptor->columns, key_count_across_runs(descriptor) * sizeof *key);
	pair_by_key(&pairing, key);
	if (descriptor->diff.looser_key)
		pair_by_key(&pairing, descriptor->diff.looser_key);
}
