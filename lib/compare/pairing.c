/*
 * Each pass pairs what is left by a looser key than the one before: it sorts the rows into buckets
 * by key, and pairs those of a bucket in order.
 */
#include "compare/pairing.h"

#include "base/map.h"
#include "base/text.h"
#include "model/sycl_names.h"

enum side_id {
	EARLIER,
	LATER,
	SIDE_COUNT
};

struct entry {
	struct row row;
	struct entry *partner; /* on the other side, or NULL */
	size_t position;       /* among the rows of its side */
	size_t pair;           /* the same number on both partners, from 1 */
};

typedef VEC(struct entry *) entry_vec;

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
	/* A loop was put around it, or taken away. */
	{ .key = COLUMNS(COL_KERNEL, COL_LOOP, COL_LINE), .counts = ONE_EACH },
	{ .key = COLUMNS(COL_KERNEL, COL_SOURCE), .counts = ONE_EACH, .needs_source = true },
	{ .key = COLUMNS(COL_KERNEL, COL_DEPTH, COL_FILE), .counts = EQUAL_COUNTS },
	{ .key = COLUMNS(COL_KERNEL, COL_DEPTH, COL_FILE), .counts = NEAREST_LINES },
	{ .key = COLUMNS(COL_KERNEL, COL_DEPTH), .counts = EQUAL_COUNTS },
};

/* The rows of one table, while they are paired. */
struct pairing {
	struct pool *pool;
	const entry_vec *sides[SIDE_COUNT];
	size_t pair_count;
};

/* The rows that have one key in one pass. */
struct bucket {
	entry_vec sides[SIDE_COUNT];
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

static size_t position(const entry_vec *entries, size_t steps, enum counted_from from)
{
	if (from == FROM_END)
		return entries->count - 1 - steps;
	return steps;
}

static struct entry *nth(const entry_vec *entries, size_t steps, enum counted_from from)
{
	return entries->items[position(entries, steps, from)];
}

static bool same_file(const struct entry *a, const struct entry *b)
{
	return cell_is(a->row, COL_KERNEL, get_text(b->row, COL_KERNEL)) &&
	       cell_is(a->row, COL_FILE, get_text(b->row, COL_FILE));
}

/* For each row, the pair number of the last paired one on the way to it from that end, or 0. */
static const size_t *nearest_pairs(struct pool *pool, const entry_vec *entries,
				   enum counted_from from)
{
	size_t *nearest = pool_array(pool, size_t, entries->count);
	size_t last_pair = 0;

	for (size_t step = 1; step < entries->count; step++) {
		const struct entry *neighbour = nth(entries, step - 1, from);

		if (!same_file(nth(entries, step, from), neighbour))
			last_pair = 0;
		else if (neighbour->partner)
			last_pair = neighbour->pair;
		nearest[position(entries, step, from)] = last_pair;
	}
	return nearest;
}

static bool takes_part(const struct entry *entry, const struct pairing_pass *pass)
{
	if (entry->partner && pass->counts != ONLY_ONE_EVER)
		return false;
	return !pass->needs_source || has_cell(entry->row, COL_SOURCE);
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

/* A kernel whose name was cut is the same one, whether or not both reports can mend that. */
static const char *key_of_cell(struct pool *pool, struct row row, enum column_id column)
{
	const char *text = cell_string(pool, get_cell(row, column));

	return column == COL_KERNEL ? sycl_kernel_label(text) : text;
}

static void fill_buckets(struct buckets *buckets, const struct pairing_pass *pass,
			 const entry_vec *entries, enum side_id side)
{
	struct pool *pool = buckets->pool;
	const size_t *previous = NULL;
	const size_t *next = NULL;
	struct text key = { .pool = pool };

	if (pass->neighbours & BY_PREVIOUS)
		previous = nearest_pairs(pool, entries, FROM_START);
	if (pass->neighbours & BY_NEXT)
		next = nearest_pairs(pool, entries, FROM_END);
	for (size_t i = 0; i < entries->count; i++) {
		struct entry *entry = entries->items[i];

		if (!takes_part(entry, pass))
			continue;
		key.size = 0;
		if (previous)
			text_printf(&key, "%zu\n", previous[i]);
		if (next)
			text_printf(&key, "%zu\n", next[i]);
		for (const enum column_id *column = pass->key; *column; column++)
			text_printf(&key, "%s\n", key_of_cell(pool, entry->row, *column));

		struct bucket *bucket = bucket_for(buckets, text_span(&key));

		*vec_push(pool, &bucket->sides[side]) = entry;
	}
}

static void make_partners(struct pairing *pairing, struct entry *earlier, struct entry *later)
{
	pairing->pair_count++;
	earlier->partner = later;
	earlier->pair = pairing->pair_count;
	later->partner = earlier;
	later->pair = pairing->pair_count;
}

/* Pairs the first `count` rows from that end, but for any that have a partner already. */
static void pair_in_order(struct pairing *pairing, const struct bucket *bucket, size_t count,
			  enum counted_from from)
{
	for (size_t i = 0; i < count; i++) {
		struct entry *earlier = nth(&bucket->sides[EARLIER], i, from);
		struct entry *later = nth(&bucket->sides[LATER], i, from);

		if (!earlier->partner && !later->partner)
			make_partners(pairing, earlier, later);
	}
}

/* Each of the side that has fewer chooses. One without a line is near nothing. */
static void pair_nearest(struct pairing *pairing, const struct bucket *bucket)
{
	const bool earlier_chooses = bucket->sides[EARLIER].count <= bucket->sides[LATER].count;

	vec_each(entry, &bucket->sides[earlier_chooses ? EARLIER : LATER]) {
		struct entry *nearest = NULL;
		double least = INFINITY;

		vec_each(other, &bucket->sides[earlier_chooses ? LATER : EARLIER]) {
			const double distance = fabs(get_number((*entry)->row, COL_LINE) -
						     get_number((*other)->row, COL_LINE));

			if (!(*other)->partner && distance < least) {
				nearest = *other;
				least = distance;
			}
		}
		if (nearest)
			make_partners(pairing, *entry, nearest);
	}
}

static size_t possible_pairs(const struct bucket *bucket)
{
	return MIN(bucket->sides[EARLIER].count, bucket->sides[LATER].count);
}

/* It wraps for a line that moved up, which does no harm: distances are only tested for equality. */
static uint64_t distance_moved(const struct bucket *bucket, size_t steps, enum counted_from from)
{
	const struct entry *earlier = nth(&bucket->sides[EARLIER], steps, from);
	const struct entry *later = nth(&bucket->sides[LATER], steps, from);

	return get_integer(later->row, COL_LINE) - get_integer(earlier->row, COL_LINE);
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
	const size_t earlier_count = bucket->sides[EARLIER].count;
	const size_t later_count = bucket->sides[LATER].count;

	switch (rule) {
	case EQUAL_COUNTS:
		if (earlier_count == later_count)
			pair_in_order(pairing, bucket, earlier_count, FROM_START);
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
		if (earlier_count == 1 && later_count == 1)
			pair_in_order(pairing, bucket, 1, FROM_START);
		break;
	}
}

/* Whether one side has no row left to pair. */
static bool is_complete(const struct pairing *pairing)
{
	return pairing->pair_count ==
	       MIN(pairing->sides[EARLIER]->count, pairing->sides[LATER]->count);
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

static void run_passes(struct pairing *pairing, const struct table_descriptor *descriptor)
{
	enum column_id key[COLUMN_COUNT] = { COL_NONE };

	if (descriptor->diff.pairing == PAIR_BY_SOURCE_TEXT) {
		array_each(pass, line_passes)
			run_pass(pairing, pass);
		return;
	}
	if (descriptor->diff.pairing == PAIR_BY_NESTING) {
		array_each(pass, loop_passes)
			run_pass(pairing, pass);
		return;
	}
	memcpy(key, descriptor->columns, key_count_across_runs(descriptor) * sizeof *key);
	pair_by_key(pairing, key);
	if (descriptor->diff.looser_key)
		pair_by_key(pairing, descriptor->diff.looser_key);
}

static entry_vec entries_for(struct pool *pool, const row_vec *rows)
{
	struct entry *array = pool_array(pool, struct entry, rows->count);
	entry_vec entries = { 0 };

	for (size_t i = 0; i < rows->count; i++) {
		array[i] = (struct entry){ .row = rows->items[i], .position = i };
		*vec_push(pool, &entries) = &array[i];
	}
	return entries;
}

const size_t *pair_rows(struct pool *pool, const row_vec *earlier, const row_vec *later)
{
	SCRATCH_POOL(scratch, pool);
	const entry_vec sides[] = { entries_for(scratch, earlier), entries_for(scratch, later) };
	struct pairing pairing = { .pool = scratch, .sides = { &sides[EARLIER], &sides[LATER] } };
	size_t *partners = pool_array(pool, size_t, later->count);

	run_passes(&pairing, later->items[0].table->descriptor);
	for (size_t i = 0; i < later->count; i++) {
		const struct entry *partner = sides[LATER].items[i]->partner;

		partners[i] = partner ? partner->position : NO_PARTNER;
	}
	return partners;
}
