/* Taking the median of an item's values over the runs of a side, in all and for each launch. */
#include "compare/figure.h"

#include <math.h>

#include "compare/statistics.h"

static double half_of_last_digit(double value)
{
	return 0.5 * pow(10, -printed_decimals(value));
}

/* NAN if the launches are not known. A launch that never ended has no host time to divide. */
static double divisor_of(const struct item *item, size_t run, enum column_id column)
{
	double count = item_reading(item, run)->launches;

	if (column == COL_HOST_MS || column == COL_SELF_MS)
		count -= fmax(0, amount_real(item_value(item, run, COL_UNFINISHED)));
	return count <= 0 ? 1 : count;
}

struct figure figure_of(struct pool *pool, const struct item *item, struct side side,
			enum column_id column, enum per per)
{
	const bool is_divided = is_amount(item->table->descriptor, column);
	struct amount *each = pool_array(pool, struct amount, side.run_count);
	struct amount *total = pool_array(pool, struct amount, side.run_count);
	struct figure figure = { .launches = 1 };

	for (size_t run = side.first_run; run < side.first_run + side.run_count; run++) {
		const struct amount value = item_value(item, run, column);

		if (!amount_is_known(value))
			continue;
		if (is_divided)
			figure.launches = divisor_of(item, run, column);
		if (isnan(figure.launches) && per == PER_LAUNCH)
			continue;
		total[figure.sample_count] = value;
		each[figure.sample_count] = isnan(figure.launches)
						    ? NO_AMOUNT
						    : amount_scale(value, 1, figure.launches);
		figure.sample_count++;
	}
	figure.each = median_amount(each, figure.sample_count);
	figure.total = median_amount(total, figure.sample_count);
	figure.complete = figure.sample_count == side.run_count;
	figure.value = per == PER_LAUNCH ? figure.each : figure.total;
	figure.samples = per == PER_LAUNCH ? each : total;
	if (per == PER_LAUNCH && columns[column].type == PROF_TYPE_REAL && figure.sample_count)
		figure.rounding = half_of_last_digit(amount_real(figure.total)) / figure.launches;
	return figure;
}

double item_median(struct pool *pool, const struct item *item, struct side side,
		   enum column_id column)
{
	SCRATCH_POOL(scratch, pool);

	return amount_real(figure_of(scratch, item, side, column, PER_RUN).total);
}

bool figures_agree(const struct figure *base, const struct figure *candidate)
{
	/* Large amounts can be further apart than this, and still have the same nearest double. */
	const double two_last_digits = 2e-6;
	const double distance = fabs(amount_difference(base->value, candidate->value));

	if (distance < two_last_digits &&
	    printed_value(amount_real(base->value)) == printed_value(amount_real(candidate->value)))
		return true;
	/* Equal values have equal totals, rounded alike, unless their launches differ. */
	if (base->launches == candidate->launches)
		return false;
	return distance <= base->rounding + candidate->rounding;
}

struct map count_units(struct pool *pool, const struct lineup *lineup, struct side side)
{
	struct map counts = { 0 };

	vec_each(unit, &lineup_table(lineup, &units_table)->items) {
		void **slot = map_slot(pool, &counts, item_kernel(*unit));
		size_t *count = *slot ? *slot : pool_make(pool, size_t);

		*slot = count;
		*count += runs_with_item(*unit, side) > 0;
	}
	return counts;
}

double units_of_kernel(const struct map *counts, const struct item *kernel)
{
	const size_t *count = map_get(counts, item_kernel(kernel));

	return count && *count ? (double)*count : 1;
}
