/* Giving each row its number of launches. */
#include "compare/tables.h"

#include "compare/per_iteration.h"

/* In one run, the rows that have the launch counts for another table: kernels, for their lines. */
struct owners {
	const struct prof_table *table; /* NULL: it has no owner, or the run lacks that table */
	struct map by_name;             /* to each row's cells */
};

static struct owners owners_of(struct pool *pool, struct run_analysis *run,
			       const struct table_descriptor *owner, enum per per)
{
	struct owners owners = { 0 };

	if (owner)
		owners.table = run_table(run, owner);
	if (!owners.table)
		return owners;
	if (per == PER_ITERATION)
		owners.table = table_per_iteration(pool, run, owners.table);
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

bool any_run_has_table(const struct analysis *analysis, const struct table_descriptor *descriptor)
{
	vec_each(run, &analysis->repeats)
		if (run_table(*run, descriptor))
			return true;
	return false;
}

counted_row_vec compared_rows(struct pool *pool, struct run_analysis *run,
			      const struct table_descriptor *descriptor, enum per per)
{
	const struct prof_table *table = run_table(run, descriptor);
	const struct owners owners = owners_of(pool, run, descriptor->diff.owner, per);
	counted_row_vec rows = { 0 };

	if (!table)
		return rows;
	if (per == PER_ITERATION)
		table = table_per_iteration(pool, run, table);
	rows_each(row, table)
		*vec_push(pool, &rows) = (struct counted_row){ row, launches_of(&owners, row) };
	return rows;
}

void prepare_compared_tables(struct analysis *analysis)
{
	vec_each(descriptor, &all_tables) {
		const struct table_descriptor *owner = (*descriptor)->diff.owner;

		if (!is_needed_by_diff(*descriptor))
			continue;
		vec_each(run, &analysis->repeats) {
			run_table(*run, *descriptor);
			if (owner)
				run_table(*run, owner);
		}
	}
}

bool is_amount(const struct table_descriptor *table, enum column_id column)
{
	return column_is(column, TRAIT_AMOUNT) && table->diff.count && column != table->diff.count;
}
