/*
 * A kernel's own amounts are put together from its groups, and so leave out a warm-up that did
 * other work. Its lines, and all that is of the whole run, are known only as sums, and are shared
 * out evenly over the launches.
 */
#include "compare/per_iteration.h"

bool run_has_iterations(struct run_analysis *run)
{
	const struct prof_table *iterations = run_table(run, &iterations_table);

	return iterations && iterations->rows.count && run_table(run, &groups_table);
}

/* Of the named kernel, or of all for NULL, what the column comes to in an iteration, and in all. */
struct amounts {
	double in_iteration, in_run;
};

static struct amounts amounts_of(const struct prof_table *groups, const char *kernel,
				 enum column_id column)
{
	struct amounts amounts = { 0 };

	rows_each(group, groups) {
		if (!has_cell(group, COL_PER_ITERATION) ||
		    (kernel && !cell_is(group, COL_KERNEL, kernel)))
			continue;

		const double amount = get_number(group, column);

		amounts.in_run += amount;
		if (get_integer(group, COL_PER_ITERATION))
			amounts.in_iteration += amount * get_number(group, COL_PER_ITERATION) /
						get_number(group, COL_LAUNCHES);
	}
	return amounts;
}

static bool grows_with_the_run(const struct table_descriptor *table, enum column_id column)
{
	const bool is_wall_time = table == &summary_table && columns[column].unit == UNIT_MS;

	return column_is(column, TRAIT_AMOUNT) || column == COL_LAUNCHES || is_wall_time;
}

static void scale_row(struct row row, const struct prof_table *groups)
{
	const struct table_descriptor *table = row.table->descriptor;
	const char *kernel = get_text(row, COL_KERNEL);
	struct amounts launches = amounts_of(groups, kernel, COL_LAUNCHES);

	/* An autorun kernel works throughout. Any other outside the pattern ran once, and stays so.
	 */
	if (has_cell(row, COL_AUTORUN))
		launches = amounts_of(groups, NULL, COL_LAUNCHES);
	if (launches.in_run == 0)
		return;
	for (const enum column_id *id = table->columns; *id; id++) {
		if (!grows_with_the_run(table, *id) || !has_cell(row, *id))
			continue;

		const bool is_in_groups = table == &kernels_table && !has_cell(row, COL_AUTORUN);
		const double value = is_in_groups ? amounts_of(groups, kernel, *id).in_iteration
						  : get_number(row, *id) * launches.in_iteration /
							    launches.in_run;

		clear_cell(row, *id);
		if (columns[*id].type == PROF_TYPE_INTEGER)
			put_amount(row, *id, value);
		else
			put_real(row, *id, value);
	}
}

const struct prof_table *table_per_iteration(struct pool *pool, struct run_analysis *run,
					     const struct prof_table *table)
{
	const struct prof_table *copy = table_copy(pool, table);

	rows_each(row, copy)
		scale_row(row, run_table(run, &groups_table));
	return copy;
}
