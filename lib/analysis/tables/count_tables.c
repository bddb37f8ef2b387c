/* The tables of execution counts: how often functions and lines ran. */
#include "analysis/tables/tables.h"
#include "source/source.h"

static long double counter_value(const struct run_analysis *analysis, size_t index)
{
	const struct execution_counts *counts = &analysis->run->execution;
	const size_t divisor = analysis->profile->options.average ? counts->data_sets.count : 1;

	return (long double)counts->counters.items[index] / divisor;
}

static void fill_functions(struct run_analysis *analysis, struct prof_table *table)
{
	if (!analysis->profile->program || !analysis->run->execution.data_sets.count)
		return;
	vec_each(function, &analysis->profile->program->functions) {
		const struct row row = table_add(table);
		size_t nonzero = 0;

		for (size_t i = 0; i < function->counter_count; i++)
			nonzero += analysis->run->execution.counters
					   .items[function->first_counter + i] > 0;
		put_text(row, COL_FUNCTION, function->name);
		put_location(row, function->location);
		put_amount(row, COL_CALLS, counter_value(analysis, function->first_counter));
		put_integer(row, COL_COUNTERS, function->counter_count);
		put_integer(row, COL_NONZERO, nonzero);
	}
	table_sort(table, COL_FUNCTION, false);
	table_sort(table, COL_CALLS, true);
}

const struct table_descriptor functions_table = {
	.name = "functions",
	.title = "Functions",
	.help = "each TI function, the most called first",
	.columns = COLUMNS(COL_FUNCTION, COL_FILE, COL_CALLS, COL_COUNTERS, COL_NONZERO),
	.key_count = 2,
	.fill = fill_functions,
	.shown = SHOWN_AS_RESULT,
	.overview = { .position = 10,
		      .columns =
			      COLUMNS(COL_FUNCTION, COL_FILE, COL_CALLS, COL_COUNTERS, COL_NONZERO),
		      .rank = COL_CALLS },
	.diff = { .position = 40,
		  .looser_key = COLUMNS(COL_FUNCTION), /* it may move to another file */
		  .gate = GATE_PRESENCE },
};

void add_execution_counters(const struct run_analysis *analysis, struct prof_table *table)
{
	const size_t first_row = table->rows.count;

	for (size_t i = 0; i < analysis->run->execution.counters.count; i++) {
		const struct row row = table_add(table);

		put_integer(row, COL_INDEX, i);
		put_amount(row, COL_VALUE, counter_value(analysis, i));
	}
	if (!analysis->profile->program || !analysis->run->execution.data_sets.count)
		return;
	vec_each(function, &analysis->profile->program->functions)
		for (size_t i = 0; i < function->counter_count; i++) {
			const struct row row =
				table_row(table, first_row + function->first_counter + i);

			put_text(row, COL_INSTANCE, function->name);
			put_text(row, COL_TAG, i ? "edge" : "calls");
		}
}

static void fill_datasets(struct run_analysis *analysis, struct prof_table *table)
{
	vec_each(set, &analysis->run->execution.data_sets) {
		const struct row row = table_add(table);

		put_text(row, COL_FILE, set->file);
		put_integer(row, COL_SET, set->number);
		put_integer(row, COL_OFFSET, set->offset);
		put_text(row, COL_BYTE_ORDER, set->big_endian ? "big" : "little");
		put_integer(row, COL_COUNTERS, set->counters);
		put_integer(row, COL_NONZERO, set->nonzero);
	}
}

const struct table_descriptor datasets_table = {
	.name = "datasets",
	.title = "Data sets",
	.help = "each dump in a .pdat",
	.columns =
		COLUMNS(COL_FILE, COL_SET, COL_OFFSET, COL_BYTE_ORDER, COL_COUNTERS, COL_NONZERO),
	.key_count = 2,
	.fill = fill_datasets,
	.shown = SHOWN_AS_DETAIL | SHOWN_FOR_RAW_COUNTS,
	.overview = { .position = 80,
		      .columns = COLUMNS(COL_FILE, COL_SET, COL_OFFSET, COL_BYTE_ORDER,
					 COL_COUNTERS, COL_NONZERO),
		      .rank = COL_SET },
};

/* Several files may count one line, as each compile unit does a header's. */
static void fill_coverage(struct run_analysis *analysis, struct prof_table *table)
{
	SCRATCH_POOL(scratch, analysis->profile->pool);
	struct map rows = { 0 };

	vec_each(count, &analysis->run->execution.lines) {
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

const struct table_descriptor coverage_table = {
	.name = "coverage",
	.title = "Line counts",
	.help = "each line in TI's code-coverage CSV",
	.columns = COLUMNS(COL_FILE, COL_LINE, COL_FUNCTION, COL_COUNT, COL_SOURCE),
	.key_count = 3,
	.fill = fill_coverage,
	.shown = SHOWN_AS_RESULT,
	.overview = { .position = 70,
		      .columns = COLUMNS(COL_FILE, COL_LINE, COL_FUNCTION, COL_COUNT, COL_SOURCE),
		      .rank = COL_COUNT },
};
