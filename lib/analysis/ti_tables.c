/* The tables of TI's execution counts. */
#include "analysis/tables.h"
#include "source/source.h"

static long double counter_value(const struct prof_profile *profile, const struct run *run,
				 size_t index)
{
	return (long double)run->ti_counters.items[index] /
	       (profile->options.average ? run->data_sets.count : 1);
}

void fill_functions(struct prof_profile *profile, struct run *run, struct prof_table *table)
{
	if (!profile->program || !run->data_sets.count)
		return;
	vec_each(function, &profile->program->functions) {
		const struct row row = table_add(table);
		size_t nonzero = 0;

		for (size_t i = 0; i < function->counter_count; i++)
			nonzero += run->ti_counters.items[function->first_counter + i] > 0;
		put_text(row, COL_FUNCTION, function->name);
		put_location(row, function->location);
		put_amount(row, COL_CALLS, counter_value(profile, run, function->first_counter));
		put_integer(row, COL_COUNTERS, function->counter_count);
		put_integer(row, COL_NONZERO, nonzero);
	}
	table_sort(table, COL_FUNCTION, false);
	table_sort(table, COL_CALLS, true);
}

void fill_ti_counters(struct prof_profile *profile, struct run *run, struct prof_table *table)
{
	const size_t first_row = table->rows.count;

	for (size_t i = 0; i < run->ti_counters.count; i++) {
		const struct row row = table_add(table);

		put_integer(row, COL_INDEX, i);
		put_amount(row, COL_VALUE, counter_value(profile, run, i));
	}
	if (!profile->program || !run->data_sets.count)
		return;
	vec_each(function, &profile->program->functions)
		for (size_t i = 0; i < function->counter_count; i++) {
			const struct row row =
				table_row(table, first_row + function->first_counter + i);

			put_text(row, COL_INSTANCE, function->name);
			put_text(row, COL_TAG, i ? "edge" : "calls");
		}
}

void fill_datasets(struct prof_profile *profile, struct run *run, struct prof_table *table)
{
	(void)profile;
	vec_each(set, &run->data_sets) {
		const struct row row = table_add(table);

		put_text(row, COL_FILE, set->file);
		put_integer(row, COL_SET, set->number);
		put_integer(row, COL_OFFSET, set->offset);
		put_text(row, COL_BYTE_ORDER, set->big_endian ? "big" : "little");
		put_integer(row, COL_COUNTERS, set->counters);
		put_integer(row, COL_NONZERO, set->nonzero);
	}
}

/* Several files may count one line, as each compile unit does a header's. */
void fill_coverage(struct prof_profile *profile, struct run *run, struct prof_table *table)
{
	SCRATCH_POOL(scratch, profile->pool);
	struct map rows = { 0 };

	vec_each(count, &run->line_counts) {
		const char *key =
			pool_printf(scratch, "%s %s", location_string(scratch, count->location),
				    count->function);
		void **cells = map_slot(scratch, &rows, span_of(key));
		const struct row row = *cells ? (struct row){ table, *cells } : table_add(table);
		const long double earlier = get_cell(row, COL_COUNT).kind == CELL_REAL
						    ? get_number(row, COL_COUNT)
						    : (long double)get_integer(row, COL_COUNT);

		*cells = row.cells;
		put_location(row, count->location);
		put_text(row, COL_FUNCTION, count->function);
		put_amount(row, COL_COUNT, earlier + count->count);
	}
	table_sort(table, COL_LINE, false);
	table_sort(table, COL_FILE, false);
}
