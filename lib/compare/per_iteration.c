/*
 * A kernel's own amounts are put together from its groups, and so leave out a warm-up that did
 * other work. The wall time is that from one iteration to the next. All else is known only as a
 * sum, and is shared out evenly over the launches.
 */
#include "compare/per_iteration.h"

#include "base/units.h"

bool run_has_iterations(struct run_analysis *run)
{
	const struct prof_table *iterations = run_table(run, &iterations_table);

	return iterations && iterations->rows.count && run_table(run, &groups_table);
}

/* Of the named kernel, or of all for NULL, what the column comes to in an iteration, and in all. */
struct amounts {
	struct amount in_iteration;
	double in_run;
};

static struct amounts amounts_of(const struct prof_table *groups, const char *kernel,
				 enum column_id column)
{
	struct amounts amounts = { 0 };

	rows_each(group, groups) {
		if (!has_cell(group, COL_PER_ITERATION) ||
		    (kernel && !cell_is(group, COL_KERNEL, kernel)))
			continue;

		amounts.in_run += get_number(group, column);
		if (!get_integer(group, COL_PER_ITERATION))
			continue;

		const struct amount share = amount_scale(get_amount(group, column),
							 get_number(group, COL_PER_ITERATION),
							 get_number(group, COL_LAUNCHES));

		amounts.in_iteration = amount_add(amounts.in_iteration, share);
	}
	return amounts;
}

static bool grows_with_the_run(enum column_id column)
{
	return column_is(column, TRAIT_AMOUNT) || column == COL_LAUNCHES;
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
		if (!grows_with_the_run(*id) || !has_cell(row, *id))
			continue;

		const bool is_in_groups = table == &kernels_table && !has_cell(row, COL_AUTORUN);
		const struct amount even_share = amount_scale(
			get_amount(row, *id), amount_real(launches.in_iteration), launches.in_run);
		const struct amount value =
			is_in_groups ? amounts_of(groups, kernel, *id).in_iteration : even_share;

		clear_cell(row, *id);
		if (columns[*id].type == PROF_TYPE_INTEGER)
			put_amount(row, *id, value);
		else
			put_real(row, *id, amount_real(value));
	}
}

static const struct prof_table *summary_of_iteration(struct pool *pool,
						     const struct prof_table *iterations)
{
	const size_t count = iterations->rows.count;
	const double first_ms = get_number(table_row(iterations, 0), COL_START_MS);
	const double last_ms = get_number(table_row(iterations, count - 1), COL_START_MS);
	struct prof_table *summary = table_new(pool, &summary_table);
	const struct row row = table_add(summary);
	double busy_ms = 0;

	rows_each(iteration, iterations)
		busy_ms += get_number(iteration, COL_BUSY_MS);
	put_real(row, COL_SPAN_MS, ratio(last_ms - first_ms, count - 1));
	put_real(row, COL_BUSY_MS, busy_ms / (double)count);
	return summary;
}

const struct prof_table *table_per_iteration(struct pool *pool, struct run_analysis *run,
					     const struct prof_table *table)
{
	if (table->descriptor == &summary_table)
		return summary_of_iteration(pool, run_table(run, &iterations_table));
	/* Its parts cannot be told from those of the warm-up. */
	if (table->descriptor == &time_table)
		return table_empty_view(pool, table);

	const struct prof_table *copy = table_copy(pool, table);

	rows_each(row, copy)
		scale_row(row, run_table(run, &groups_table));
	return copy;
}

static bool has_groups(const struct prof_table *groups, const char *kernel)
{
	rows_each(group, groups)
		if (cell_is(group, COL_KERNEL, kernel))
			return true;
	return false;
}

static uint64_t iteration_count(struct run_analysis *run)
{
	return get_integer(table_row(run_table(run, &iterations_table), 0), COL_ITERATIONS);
}

/*
 * The pattern is the shortest that repeats, so a frame whose halves have become alike passes for
 * two. That shows in a kernel that is launched as often as before, in another number of iterations.
 */
const char *sign_of_unlike_iterations(struct run_analysis *base, struct run_analysis *candidate)
{
	const struct prof_table *base_groups = run_table(base, &groups_table);
	const struct prof_table *new_groups = run_table(candidate, &groups_table);

	rows_each(group, base_groups) {
		const char *kernel = get_text(group, COL_KERNEL);

		if (get_integer(group, COL_GROUP) != 1 || !has_groups(new_groups, kernel))
			continue;

		const double before = amounts_of(base_groups, kernel, COL_LAUNCHES).in_run;
		const double after = amounts_of(new_groups, kernel, COL_LAUNCHES).in_run;
		const bool joined_or_left_the_pattern = (before == 0) != (after == 0);

		if (joined_or_left_the_pattern ||
		    (before > 0 && before == after &&
		     iteration_count(base) != iteration_count(candidate)))
			return kernel;
	}
	return NULL;
}
