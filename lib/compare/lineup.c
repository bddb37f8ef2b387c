/* Adding runs to a lineup, and looking values up in it. */
#include "compare/lineup.h"

#include "compare/pairing.h"

struct lineup *lineup_new(struct pool *pool, enum per per)
{
	struct lineup *lineup = pool_make(pool, struct lineup);

	lineup->pool = pool;
	lineup->per = per;
	return lineup;
}

/* ---- What is followed ---- */

static struct item_table *find_item_table(const struct lineup *lineup,
					  const struct table_descriptor *descriptor)
{
	vec_each(table, &lineup->tables)
		if ((*table)->descriptor == descriptor)
			return *table;
	return NULL;
}

const struct item_table *lineup_table(const struct lineup *lineup,
				      const struct table_descriptor *descriptor)
{
	return find_item_table(lineup, descriptor);
}

static int by_position(const void *left, const void *right)
{
	const struct item_table *a = *(struct item_table *const *)left;
	const struct item_table *b = *(struct item_table *const *)right;

	return ORDER(a->descriptor->diff.position, b->descriptor->diff.position);
}

/* The count of those that are followed, if this one is not. */
static size_t index_of(const struct item_table *table, enum column_id column)
{
	size_t index = 0;

	while (index < table->followed.count && table->followed.items[index] != column)
		index++;
	return index;
}

void lineup_follow(struct lineup *lineup, const struct table_descriptor *descriptor,
		   enum column_id column)
{
	struct item_table *table = find_item_table(lineup, descriptor);

	if (!table) {
		table = pool_make(lineup->pool, struct item_table);
		table->descriptor = descriptor;
		table->rows = table_new(lineup->pool, descriptor);
		*vec_push(lineup->pool, &lineup->tables) = table;
		vec_sort(&lineup->tables, by_position);
	}
	if (descriptor_has_column(descriptor, column) &&
	    index_of(table, column) == table->followed.count)
		*vec_push(lineup->pool, &table->followed) = column;
}

void lineup_follow_all(struct lineup *lineup, const struct table_descriptor *descriptor)
{
	for (const enum column_id *column = descriptor->columns; *column; column++)
		if (column_is(*column, TRAIT_MEASURED))
			lineup_follow(lineup, descriptor, *column);
}

/* ---- Adding a run ---- */

/* Most text is the same in every run, and is copied once. */
static void copy_row(struct pool *pool, struct row copy, struct row row)
{
	for (const enum column_id *id = row.table->descriptor->columns; *id; id++) {
		const struct cell cell = get_cell(row, *id);

		if (cell.kind == CELL_TEXT && cell_is(copy, *id, cell.text))
			continue;
		clear_cell(copy, *id);
		if (cell.kind == CELL_TEXT)
			put_text(copy, *id, span_copy(pool, span_of(cell.text)));
		else if (cell.kind == CELL_INTEGER)
			put_integer(copy, *id, cell.integer);
		else
			put_real(copy, *id, cell_number(cell));
	}
}

static struct amount value_of(struct row row, enum column_id column)
{
	const char *word = get_text(row, column);

	if (!word)
		return get_amount(row, column);
	return amount_of_count(same_text(word, "yes") || same_text(word, "pass") ||
			       same_text(word, "at_least"));
}

static void add_reading(struct lineup *lineup, struct item *item, struct counted_row counted)
{
	const struct item_table *table = item->table;
	struct reading *reading = pool_alloc(
		lineup->pool, 1, sizeof *reading + table->followed.count * sizeof *reading->values);

	copy_row(lineup->pool, item->row, counted.row);
	item->is_autorun |= has_cell(counted.row, COL_AUTORUN);
	reading->launches = counted.launches;
	reading->time_base = get_text(item->row, COL_TIME_BASE);
	reading->bytes_bound = get_text(item->row, COL_BYTES_BOUND);
	for (size_t i = 0; i < table->followed.count; i++)
		reading->values[i] = value_of(counted.row, table->followed.items[i]);
	while (item->readings.count < lineup->run_count)
		vec_push(lineup->pool, &item->readings);
	*vec_push(lineup->pool, &item->readings) = reading;
}

/* Finds each row that has no item yet among these items. */
static void find_items(struct pool *pool, struct item *const *known, size_t known_count,
		       const counted_row_vec *rows, struct item **item_of_row)
{
	row_vec earlier = { 0 }, later = { 0 };
	VEC(struct item **) slots = { 0 };

	for (size_t i = 0; i < rows->count && known_count; i++)
		if (!item_of_row[i]) {
			*vec_push(pool, &later) = rows->items[i].row;
			*vec_push(pool, &slots) = &item_of_row[i];
		}
	if (!later.count)
		return;
	for (size_t i = 0; i < known_count; i++)
		*vec_push(pool, &earlier) = known[i]->row;

	const size_t *partners = pair_rows(pool, &earlier, &later);

	for (size_t i = 0; i < later.count; i++)
		if (partners[i] != NO_PARTNER)
			*slots.items[i] = known[partners[i]];
}

static struct item *new_item(struct pool *pool, struct item_table *table)
{
	struct item *item = pool_make(pool, struct item);

	item->table = table;
	item->row = table_add(table->rows);
	return item;
}

static void add_rows(struct lineup *lineup, struct item_table *table, struct run_analysis *run)
{
	SCRATCH_POOL(scratch, lineup->pool);
	const counted_row_vec rows = compared_rows(scratch, run, table->descriptor, lineup->per);
	const item_vec known = table->items;
	struct item **item_of_row = pool_array(scratch, struct item *, rows.count);

	if (!rows.count)
		return;
	/* Lines are paired by their neighbours, which only those of one run have. */
	find_items(scratch, known.items, table->latest_count, &rows, item_of_row);
	if (known.count > table->latest_count)
		find_items(scratch, known.items + table->latest_count,
			   known.count - table->latest_count, &rows, item_of_row);

	table->items = (item_vec){ 0 };
	table->latest_count = rows.count;
	for (size_t i = 0; i < rows.count; i++) {
		struct item *item = item_of_row[i] ? item_of_row[i] : new_item(lineup->pool, table);

		add_reading(lineup, item, rows.items[i]);
		*vec_push(lineup->pool, &table->items) = item;
	}
	vec_each(item, &known)
		if (!item_reading(*item, lineup->run_count))
			*vec_push(lineup->pool, &table->items) = *item;
	pool_release(known.items);
}

struct side lineup_add(struct lineup *lineup, const struct analysis *analysis)
{
	const struct side side = { lineup->run_count, analysis->repeats.count };

	for (size_t i = 0; i < side.run_count; i++) {
		vec_each(table, &lineup->tables)
			add_rows(lineup, *table, analysis->repeats.items[i]);
		lineup->run_count++;
	}
	return side;
}

/* ---- Looking up ---- */

/* An autorun kernel's cycles tell how long the host program ran. */
static bool means_nothing_for_autorun(enum column_id column)
{
	return column == COL_CYCLES || column == COL_UNFINISHED || columns[column].unit == UNIT_MS;
}

struct amount item_value(const struct item *item, size_t run, enum column_id column)
{
	const struct reading *reading = item_reading(item, run);
	const size_t index = index_of(item->table, column);

	if (!reading || index == item->table->followed.count ||
	    (item->is_autorun && means_nothing_for_autorun(column)))
		return NO_AMOUNT;
	return reading->values[index];
}

void item_set_value(struct item *item, size_t run, enum column_id column, double value)
{
	const size_t index = index_of(item->table, column);

	if (index < item->table->followed.count)
		item->readings.items[run]->values[index] = amount_of_real(printed_value(value));
}

const char *item_basis(const struct item *item, size_t run, enum column_id column)
{
	const struct reading *reading = item_reading(item, run);

	if (reading && column_is(column, TRAIT_RATE))
		return reading->time_base;
	return reading && column == COL_BYTES ? reading->bytes_bound : NULL;
}

size_t runs_with_item(const struct item *item, struct side side)
{
	size_t count = 0;

	for (size_t run = side.first_run; run < side.first_run + side.run_count; run++)
		if (item_reading(item, run))
			count++;
	return count;
}

bool side_has_items(const struct item_table *table, struct side side)
{
	vec_each(item, &table->items)
		if (runs_with_item(*item, side))
			return true;
	return false;
}

const char *item_name(struct pool *pool, const struct item *item)
{
	if (!key_count_across_runs(item->table->descriptor))
		return "the run";

	const char *name = row_name(pool, item->row);

	return or_empty(name ? name : get_text(item->row, COL_KERNEL));
}
