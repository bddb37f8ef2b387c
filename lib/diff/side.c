/* Lining up the runs of one side, so that each thing has a value for each run. */
#include "diff/diff.h"
#include "diff/statistics.h"

const enum table_id compared_tables[] = {
	TABLE_KERNELS, TABLE_RANGES, TABLE_UNITS,     TABLE_FUNCTIONS, TABLE_LINES,
	TABLE_MEMORY,  TABLE_PORTS,  TABLE_TRANSFERS, TABLE_COUNT,
};

bool is_compared(enum table_id table)
{
	const enum table_id *id = compared_tables;

	while (*id != TABLE_COUNT && *id != table)
		id++;
	return *id != TABLE_COUNT;
}

/* A line's amounts are per launch of its kernel, and a port's per launch of its unit. */
struct owners {
	enum column_id column;
	const struct prof_table *table;
	struct map by_name;
};

static struct owners owners_of(struct pool *pool, struct prof_profile *profile, struct run *run,
			       enum table_id id)
{
	struct owners owners = { .column = id == TABLE_PORTS ? COL_UNIT : COL_KERNEL };

	if (id == TABLE_LINES || id == TABLE_PORTS)
		owners.table =
			run_table(profile, run, id == TABLE_PORTS ? TABLE_UNITS : TABLE_KERNELS);
	if (owners.table)
		rows_each(row, owners.table)
			*map_slot(pool, &owners.by_name, span_of(get_text(row, owners.column))) =
				row.cells;
	return owners;
}

static double launches_of(const struct owners *owners, enum table_id id, struct row row)
{
	if (id == TABLE_TRANSFERS || id == TABLE_RANGES)
		return get_number(row, COL_COUNT);
	if (id == TABLE_LINES || id == TABLE_PORTS)
		row = (struct row){ owners->table,
				    map_get(&owners->by_name,
					    span_of(get_text(row, owners->column))) };
	return get_number(row, COL_LAUNCHES);
}

static struct item *item_for(struct pool *pool, struct side *side, enum table_id id,
			     struct map *by_key, struct row row, size_t run)
{
	struct text key = { .pool = pool };

	for (size_t i = 0; i < table_shapes[id].key_count; i++)
		text_printf(&key, "%s\n",
			    cell_string(pool, get_cell(row, table_shapes[id].columns[i])));

	void **slot = map_slot(pool, by_key, text_span(&key));
	struct item *item = *slot;

	/* Two rows of one run are two things, even under one name. */
	if (!item || item->rows[run].cells) {
		*slot = *vec_push(pool, &side->items[id]) = item = pool_make(pool, struct item);
		item->first = row;
		item->rows = pool_array(pool, struct row, side->run_count);
		item->launches = pool_array(pool, double, side->run_count);
	}
	pool_release(key.at);
	return item;
}

static void gather_table(struct pool *pool, struct side *side, enum table_id id)
{
	struct map by_key = { 0 };

	for (size_t i = 0; i < side->run_count; i++) {
		struct run *run = side->profile->runs.items[i];
		const struct prof_table *table = run_table(side->profile, run, id);
		const struct owners owners = owners_of(pool, side->profile, run, id);

		if (!table)
			continue;
		side->has_table[id] = true;
		rows_each(row, table) {
			struct item *item = item_for(pool, side, id, &by_key, row, i);

			item->rows[i] = row;
			item->launches[i] = launches_of(&owners, id, row);
		}
	}
}

void side_gather(struct pool *pool, struct side *side, struct prof_profile *profile)
{
	side->profile = profile;
	side->run_count = profile->runs.count;
	for (const enum table_id *id = compared_tables; *id != TABLE_COUNT; id++)
		gather_table(pool, side, *id);
}

double item_median(struct pool *pool, const struct side *side, const struct item *item,
		   enum column_id column)
{
	struct sample_set samples = { pool_array(pool, double, side->run_count), 0 };

	for (size_t i = 0; i < side->run_count; i++)
		if (has_cell(item->rows[i], column))
			samples.values[samples.count++] = get_number(item->rows[i], column);

	const double middle = median(samples);

	pool_release(samples.values);
	return middle;
}

const char *item_name(struct pool *pool, struct row row)
{
	const struct table_shape *shape = row.table->shape;
	struct text name = { .pool = pool };

	for (size_t i = 0; i < shape->key_count; i++) {
		const enum column_id column = shape->columns[i];
		const char *before = !name.size ? "" : column == COL_LINE ? ":" : " ";

		if (column != COL_KERNEL && has_cell(row, column) &&
		    !(column == COL_FILE && has_cell(row, COL_FUNCTION)))
			text_printf(&name, "%s%s", before,
				    cell_string(pool, get_cell(row, column)));
	}
	return name.at;
}
