/*
 * A kernel's own amounts are put together from its groups, without the warm-up. The wall time is
 * that from one iteration to the next. All else is known only as a sum, and is shared out evenly.
 * What lies outside the pattern has no amounts.
 */
#include "compare/per_iteration.h"

#include "base/units.h"

static bool has_iterations(struct run_analysis *run)
{
	const struct prof_table *iterations = run_table(run, &iterations_table);

	return iterations && iterations->rows.count && run_table(run, &groups_table);
}

bool check_has_iterations(struct log *log, const struct analysis *analysis)
{
	vec_each(run, &analysis->repeats)
		if (!has_iterations(*run))
			return refuse(log, PROBLEM_NO_PATTERN, analysis_place(*run),
				      "has no iterations, so --per=iteration cannot be applied");
	return true;
}

struct iteration_totals iteration_totals_of(struct run_analysis *run)
{
	if (!has_iterations(run))
		return (struct iteration_totals){ NAN, NAN };

	const struct prof_table *iterations = run_table(run, &iterations_table);
	double busy_ms = 0;

	rows_each(iteration, iterations)
		busy_ms += get_number(iteration, COL_BUSY_MS);
	return (struct iteration_totals){ get_number(table_row(iterations, 0), COL_ITERATIONS),
					  busy_ms / (double)iterations->rows.count };
}

/* ---- Groups ---- */

/* For each kernel's name, a view of its groups. */
static struct map groups_by_kernel(struct pool *pool, struct run_analysis *run)
{
	const struct prof_table *groups = run_table(run, &groups_table);
	struct map views = { 0 };

	rows_each(group, groups) {
		void **slot = map_slot(pool, &views, span_of(get_text(group, COL_KERNEL)));

		if (!*slot)
			*slot = table_empty_view(pool, groups);
		view_add(*slot, group);
	}
	return views;
}

/* A launch of the warm-up did the same work as the rest of its group, but may have taken longer. */
static struct amount group_in_iteration(struct row group, enum column_id column)
{
	const double each_iteration = get_number(group, COL_PER_ITERATION);
	const double launches = get_number(group, COL_LAUNCHES);
	const double cycles = get_number(group, COL_CYCLES);
	const double warm_up = get_number(group, COL_WARM_UP);
	double steady_share = 1 - warm_up / launches;

	if (isnan(warm_up))
		return amount_scale(get_amount(group, column), each_iteration, launches);
	if (column == COL_HOST_MS)
		steady_share = 1 - get_number(group, COL_WARM_UP_MS) / get_number(group, column);
	else if (column == COL_CYCLES || column == COL_DEVICE_MS)
		steady_share = 1 - get_number(group, COL_WARM_UP_CYCLES) / cycles;
	return amount_of_real(get_number(group, column) * steady_share * each_iteration /
			      (launches - warm_up));
}

static struct amount in_iteration(const struct prof_table *groups, enum column_id column)
{
	struct amount sum = { 0 };

	rows_each(group, groups)
		if (get_integer(group, COL_PER_ITERATION))
			sum = amount_add(sum, group_in_iteration(group, column));
	return sum;
}

static double per_iteration(const struct prof_table *groups)
{
	double count = 0;

	rows_each(group, groups)
		count += (double)get_integer(group, COL_PER_ITERATION);
	return count;
}

/* All those of the kernels that take part in the pattern, be they within it or not. */
static double launches_of_members(const struct prof_table *groups)
{
	double count = 0;

	rows_each(group, groups)
		if (has_cell(group, COL_PER_ITERATION))
			count += get_number(group, COL_LAUNCHES);
	return count;
}

/* ---- Tables ---- */

/* The fraction of a row's sums that falls to one iteration. */
struct fraction {
	double numerator, denominator;
};

static struct fraction fraction_of(const struct prof_table *groups)
{
	return (struct fraction){ per_iteration(groups), launches_of_members(groups) };
}

/* For a transfer, call or range. One that comes besides the frames' own may be of any size. */
static bool is_outside_pattern(struct row row, double iterations)
{
	const double count = get_number(row, COL_COUNT);

	if (row.table->descriptor == &ranges_table)
		return count < iterations;
	return fmod(count, iterations) > 0;
}

/* `own_groups` are those that add up to the row; or NULL. */
static void scale_row(struct row row, struct fraction fraction, const struct prof_table *own_groups)
{
	for (const enum column_id *id = row.table->descriptor->columns; *id; id++) {
		const struct amount whole = get_amount(row, *id);

		if (!amount_is_known(whole) ||
		    !(column_is(*id, TRAIT_AMOUNT) || *id == COL_LAUNCHES))
			continue;
		clear_cell(row, *id);
		if (fraction.numerator == 0)
			continue;

		const struct amount value =
			own_groups && *id != COL_LAUNCHES
				? in_iteration(own_groups, *id)
				: amount_scale(whole, fraction.numerator, fraction.denominator);

		if (columns[*id].type == PROF_TYPE_INTEGER)
			put_amount(row, *id, value);
		else
			put_real(row, *id, amount_real(value));
	}
}

static const struct prof_table *summary_of_iteration(struct pool *pool, struct run_analysis *run)
{
	const struct prof_table *iterations = run_table(run, &iterations_table);
	const size_t count = iterations->rows.count;
	const double first_ms = get_number(table_row(iterations, 0), COL_START_MS);
	const double last_ms = get_number(table_row(iterations, count - 1), COL_START_MS);
	struct prof_table *summary = table_new(pool, &summary_table);
	const struct row row = table_add(summary);

	put_real(row, COL_SPAN_MS, ratio(last_ms - first_ms, count - 1));
	put_real(row, COL_BUSY_MS, iteration_totals_of(run).busy_ms);
	return summary;
}

const struct prof_table *table_per_iteration(struct pool *pool, struct run_analysis *run,
					     const struct prof_table *table)
{
	if (table->descriptor == &summary_table)
		return summary_of_iteration(pool, run);
	/* Its parts cannot be told from those of the warm-up. */
	if (table->descriptor == &time_table)
		return table_empty_view(pool, table);
	if (!table_needs_run(table->descriptor))
		return table;

	const struct prof_table *copy = table_copy(pool, table);
	const struct map groups = groups_by_kernel(pool, run);
	const struct fraction of_all = fraction_of(run_table(run, &groups_table));
	const struct fraction none = { 0, 1 };
	const double iterations = iteration_totals_of(run).count;

	rows_each(row, copy) {
		const struct prof_table *own = map_get(&groups, span_of(get_text(row, COL_KERNEL)));

		if (own)
			scale_row(row, fraction_of(own),
				  table->descriptor == &kernels_table ? own : NULL);
		else if (has_cell(row, COL_KERNEL) && !has_cell(row, COL_AUTORUN))
			scale_row(row, none, NULL);
		else
			scale_row(row, is_outside_pattern(row, iterations) ? none : of_all, NULL);
	}
	return copy;
}

/* ---- Whether two runs' iterations are alike ---- */

/* The cycles in which the kernels' busiest accesses had something to do. */
static double busy_cycles(const struct prof_table *groups)
{
	double sum = 0;

	rows_each(group, groups)
		if (get_integer(group, COL_PER_ITERATION))
			sum += get_number(group, COL_CYCLES) *
			       get_number(group, COL_MAX_OCCUPANCY_PCT) / 100 *
			       get_number(group, COL_PER_ITERATION) /
			       get_number(group, COL_LAUNCHES);
	return sum;
}

static double bytes_moved(const struct prof_table *groups)
{
	double sum = 0;

	rows_each(group, groups)
		if (get_integer(group, COL_PER_ITERATION) && has_cell(group, COL_BYTES))
			sum += amount_real(group_in_iteration(group, COL_BYTES));
	return sum;
}

/* Those that the kernels asked for. NAN if the efficiency of some is unknown. */
static double bytes_used(const struct prof_table *groups)
{
	double sum = 0;

	rows_each(group, groups)
		if (get_integer(group, COL_PER_ITERATION) && get_number(group, COL_BYTES) > 0)
			sum += amount_real(group_in_iteration(group, COL_BYTES)) *
			       get_number(group, COL_EFFICIENCY_PCT) / 100;
	return sum;
}

/*
 * By the bytes where there are any, since wider accesses do the same work in fewer cycles. Best by
 * those that are used, since scattered accesses move more for the same work.
 */
double share_of_iteration(struct run_analysis *base, struct run_analysis *candidate)
{
	const struct prof_table *before = run_table(base, &groups_table);
	const struct prof_table *after = run_table(candidate, &groups_table);

	if (bytes_used(before) > 0 && bytes_used(after) > 0)
		return bytes_used(after) / bytes_used(before);
	if (bytes_moved(before) > 0 && bytes_moved(after) > 0)
		return bytes_moved(after) / bytes_moved(before);
	return ratio(busy_cycles(after), busy_cycles(before));
}

/* A kernel joined or left the pattern, or is launched as often in another number of iterations. */
const char *sign_of_unlike_iterations(struct pool *pool, struct run_analysis *base,
				      struct run_analysis *candidate)
{
	SCRATCH_POOL(scratch, pool);
	const struct map base_groups = groups_by_kernel(scratch, base);
	const struct map new_groups = groups_by_kernel(scratch, candidate);
	const bool counts_differ =
		iteration_totals_of(base).count != iteration_totals_of(candidate).count;

	rows_each(group, run_table(base, &groups_table)) {
		const struct span kernel = span_of(get_text(group, COL_KERNEL));

		if (get_integer(group, COL_GROUP) != 1 || !map_get(&new_groups, kernel))
			continue;

		const double before = launches_of_members(map_get(&base_groups, kernel));
		const double after = launches_of_members(map_get(&new_groups, kernel));

		if ((before == 0) != (after == 0) ||
		    (before > 0 && before == after && counts_differ))
			return kernel.at;
	}
	return NULL;
}
