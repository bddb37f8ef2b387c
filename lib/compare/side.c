/* Lining up the runs of one side, so that each thing has a value for each run. */
#include "compare/statistics.h"
#include "compare/steps.h"

/* In one run, the rows that have the launch counts for another table: kernels, for their lines. */
struct owners {
	const struct prof_table *table; /* NULL: it has no owner, or the run lacks that table */
	struct map by_name;             /* to each row's cells */
};

static struct owners owners_of(struct pool *pool, struct run_analysis *run,
			       const struct table_descriptor *owner)
{
	struct owners owners = { 0 };

	if (owner)
		owners.table = run_table(run, owner);
	if (!owners.table)
		return owners;
	rows_each(row, owners.table) {
		const char *name = get_text(row, owner->columns[0]);

		*map_slot(pool, &owners.by_name, span_of(name)) = row.cells;
	}
	return owners;
}

/* What the row's amounts are divided by; NAN if that is not known. */
static double launches_of(const struct owners *owners, struct row row)
{
	const struct diff_rules *rules = &row.table->descriptor->diff;

	if (!rules->owner)
		return get_number(row, rules->count);

	const char *name = get_text(row, rules->owner->columns[0]);
	const struct row owner = { owners->table, map_get(&owners->by_name, span_of(name)) };

	return get_number(owner, rules->count);
}

/* The items of one side of one table, while they are gathered. */
struct gathering {
	struct pool *pool;
	size_t run_count;
	item_vec *items;
	struct map by_key;
};

static struct item *new_item(struct gathering *gathering, struct row first)
{
	struct item *item = pool_make(gathering->pool, struct item);

	item->first = first;
	item->rows = pool_array(gathering->pool, struct row, gathering->run_count);
	item->launches = pool_array(gathering->pool, double, gathering->run_count);
	*vec_push(gathering->pool, gathering->items) = item;
	return item;
}

/* The item that an earlier run has under the row's key, or else a new one. */
static struct item *item_for(struct gathering *gathering, struct row row, size_t run)
{
	const struct table_descriptor *descriptor = row.table->descriptor;
	struct pool *pool = gathering->pool;
	struct text key = { .pool = pool };

	for (size_t i = 0; i < descriptor->key_count; i++)
		text_printf(&key, "%s\n", cell_string(pool, get_cell(row, descriptor->columns[i])));

	void **slot = map_slot(pool, &gathering->by_key, text_span(&key));
	const struct item *namesake = *slot;

	/* Two rows of one run are two things, even under one name. */
	if (!namesake || namesake->rows[run].cells)
		*slot = new_item(gathering, row);
	pool_release(key.at);
	return *slot;
}

void gather_items(struct diff *diff, struct compared_table *table, enum side_id side)
{
	const struct table_descriptor *descriptor = table->descriptor;
	struct gathering gathering = {
		.pool = diff->pool,
		.run_count = diff->sides[side].run_count,
		.items = &table->items[side],
	};

	for (size_t i = 0; i < gathering.run_count; i++) {
		struct run_analysis *run = diff->sides[side].analysis->runs.items[i];
		const struct prof_table *rows = run_table(run, descriptor);
		const struct owners owners = owners_of(diff->pool, run, descriptor->diff.owner);

		if (!rows)
			continue;
		table->present[side] = true;
		rows_each(row, rows) {
			struct item *item = item_for(&gathering, row, i);

			item->rows[i] = row;
			item->launches[i] = launches_of(&owners, row);
		}
	}
}

void diff_prepare_side(struct analysis *analysis)
{
	vec_each(descriptor, &all_tables) {
		const struct table_descriptor *owner = (*descriptor)->diff.owner;

		if (!is_compared(*descriptor))
			continue;
		vec_each(run, &analysis->runs) {
			run_table(*run, *descriptor);
			if (owner)
				run_table(*run, owner);
		}
	}
}

double item_median(struct pool *pool, const struct side *side, const struct item *item,
		   enum column_id column)
{
	struct sample_set samples = { .values = pool_array(pool, double, side->run_count) };

	for (size_t i = 0; i < side->run_count; i++)
		if (has_cell(item->rows[i], column))
			samples.values[samples.count++] = get_number(item->rows[i], column);

	const double middle = median(samples);

	pool_release(samples.values);
	return middle;
}
