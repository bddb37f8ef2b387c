/* Lining up the runs of one side, so that each thing has a value for each run. */
#include "compare/statistics.h"
#include "compare/steps.h"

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

	for (size_t i = 0; i < key_count_across_runs(descriptor); i++)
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
		struct run_analysis *run = diff->sides[side].analysis->repeats.items[i];
		counted_row_vec rows = { 0 };

		table->present[side] |=
			get_compared_rows(diff->pool, run, descriptor, diff->per, &rows);
		vec_each(counted, &rows) {
			struct item *item = item_for(&gathering, counted->row, i);

			item->rows[i] = counted->row;
			item->launches[i] = counted->launches;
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
