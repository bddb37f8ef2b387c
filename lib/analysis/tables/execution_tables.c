/* The tables of execution counts: how often functions and lines ran. */
#include "analysis/tables/tables.h"

static size_t nonzero_counters(const struct run *run, const struct counted_function *function)
{
	size_t nonzero = 0;

	for (size_t i = 0; i < function->counter_count; i++)
		if (run->execution.counters.items[function->first_counter + i])
			nonzero++;
	return nonzero;
}

static void fill_functions(struct run_analysis *analysis, struct prof_table *table)
{
	const struct profile *profile = analysis->profile;
	const struct run *run = analysis->run;

	if (!profile->program || !run->execution.data_sets.count)
		return;
	vec_each(function, &profile->program->functions) {
		const struct row row = table_add(table);

		put_text(row, COL_FUNCTION, function->name);
		put_location(row, function->location);
		put_amount(row, COL_CALLS, execution_count(profile, run, function->first_counter));
		put_integer(row, COL_COUNTERS, function->counter_count);
		put_integer(row, COL_NONZERO, nonzero_counters(run, function));
	}
	/* The most called first, and by name among equals. */
	table_sort(table, COL_FUNCTION, LOWEST_FIRST);
	table_sort(table, COL_CALLS, HIGHEST_FIRST);
}

const struct table_descriptor functions_table = {
	.name = "functions",
	.title = "Functions",
	.help = "each TI function, the most called first",
	.columns = COLUMNS(COL_FUNCTION, COL_FILE, COL_CALLS, COL_COUNTERS, COL_NONZERO),
	.key_count = 2,
	.fill = fill_functions,
	.shown = SHOWN_AS_RESULT,
	.overview.position = 10,
	.overview.columns = COLUMNS(COL_FUNCTION, COL_FILE, COL_CALLS, COL_COUNTERS, COL_NONZERO),
	.overview.rank = COL_CALLS,
	.diff.position = 40,
	.diff.looser_key = COLUMNS(COL_FUNCTION), /* it may move to another file */
	.diff.gate = GATE_PRESENCE,
	.wording.reasons = COLUMNS(COL_CALLS),
};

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
	.overview.position = 80,
	.overview.columns =
		COLUMNS(COL_FILE, COL_SET, COL_OFFSET, COL_BYTE_ORDER, COL_COUNTERS, COL_NONZERO),
	.overview.rank = COL_SET,
};

/* 0 in a new row. */
static struct amount count_so_far(struct row row)
{
	return has_cell(row, COL_COUNT) ? get_amount(row, COL_COUNT) : amount_of_count(0);
}

/* Several files may count one line, as each compile unit does a header's. Those are added up. */
static void fill_coverage(struct run_analysis *analysis, struct prof_table *table)
{
	SCRATCH_POOL(scratch, analysis->profile->pool);
	struct map cells_by_line = { 0 };

	vec_each(line, &analysis->run->execution.lines) {
		const char *place = location_string(scratch, line->location);
		const char *key = pool_printf(scratch, "%s %s", place, line->function);
		void **cells = map_slot(scratch, &cells_by_line, span_of(key));

		if (!*cells)
			*cells = table_add(table).cells;

		const struct row row = { table, *cells };

		put_location(row, line->location);
		put_text(row, COL_FUNCTION, line->function);
		put_amount(row, COL_COUNT,
			   amount_add(count_so_far(row), amount_of_count(line->count)));
	}
	/* By file, and by line within each. */
	table_sort(table, COL_LINE, LOWEST_FIRST);
	table_sort(table, COL_FILE, LOWEST_FIRST);
}

const struct table_descriptor coverage_table = {
	.name = "coverage",
	.title = "Line counts",
	.help = "each line in TI's code-coverage CSV",
	.columns = COLUMNS(COL_FILE, COL_LINE, COL_FUNCTION, COL_COUNT, COL_SOURCE),
	.key_count = 3,
	.fill = fill_coverage,
	.shown = SHOWN_AS_RESULT,
	.overview.position = 70,
	.overview.columns = COLUMNS(COL_FILE, COL_LINE, COL_FUNCTION, COL_COUNT, COL_SOURCE),
	.overview.rank = COL_COUNT,
};
