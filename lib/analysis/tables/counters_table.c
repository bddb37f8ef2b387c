/* The table of raw counters: those in the hardware of kernels, and then execution counts. */
#include "analysis/tables/tables.h"

static bool has_raw_counters(const struct kernel *kernel)
{
	const bool are_derived = kernel->layout && kernel->layout->build->derived_counters;

	return !are_derived && !kernel->mixed_counters;
}

static void add_kernel_counters(struct prof_table *table, const struct kernel *kernel,
				enum pass pass)
{
	const uint64_t *sums = kernel->passes[pass].sums;

	if (!sums)
		return;
	for (size_t i = 0; i < kernel->counter_count; i++) {
		const struct row row = table_add(table);

		put_text(row, COL_KERNEL, kernel->name);
		put_integer(row, COL_INDEX, i);
		put_integer(row, COL_VALUE, sums[i]);
		/* The passes with shared counters are numbered from 0. */
		if (pass != PASS_PLAIN)
			put_integer(row, COL_SHARED, pass - PASS_VALID);
		if (kernel->layout && !kernel->misfit.counts) {
			put_text(row, COL_INSTANCE, kernel->layout->counters.items[i].instance);
			put_text(row, COL_TAG, kernel->layout->counters.items[i].tag);
		}
	}
}

/* `first_row` is that of the program's counter 0. */
static void name_function_counters(struct prof_table *table, size_t first_row,
				   const struct counted_function *function)
{
	for (size_t i = 0; i < function->counter_count; i++) {
		const struct row row = table_row(table, first_row + function->first_counter + i);

		put_text(row, COL_INSTANCE, function->name);
		put_text(row, COL_TAG, i == 0 ? "calls" : "edge");
	}
}

static void add_execution_counters(struct prof_table *table, const struct profile *profile,
				   const struct run *run)
{
	const size_t first_row = table->rows.count;

	for (size_t i = 0; i < run->execution.counters.count; i++) {
		const struct row row = table_add(table);

		put_integer(row, COL_INDEX, i);
		put_amount(row, COL_VALUE, execution_count(profile, run, i));
	}
	if (!profile->program || !run->execution.data_sets.count)
		return;
	vec_each(function, &profile->program->functions)
		name_function_counters(table, first_row, function);
}

static void fill_counters(struct run_analysis *analysis, struct prof_table *table)
{
	vec_each(kernel, &analysis->run->kernels) {
		if (!has_raw_counters(*kernel))
			continue;
		for (enum pass pass = 0; pass < PASS_COUNT; pass++)
			add_kernel_counters(table, *kernel, pass);
	}
	add_execution_counters(table, analysis->profile, analysis->run);
}

const struct table_descriptor counters_table = {
	.name = "counters",
	.title = "Counters",
	.help = "each raw counter",
	.columns = COLUMNS(COL_KERNEL, COL_INDEX, COL_INSTANCE, COL_TAG, COL_VALUE, COL_SHARED),
	.key_count = 2,
	.fill = fill_counters,
	.shown = SHOWN_IN_JSON | SHOWN_FOR_RAW_COUNTS,
	.overview.position = 90,
	.overview.columns = COLUMNS(COL_INDEX, COL_VALUE),
	.overview.rank = COL_VALUE,
};
