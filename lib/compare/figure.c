/* Dividing amounts by their launches, so that runs of different lengths can be compared. */
#include "compare/figure.h"

#include <math.h>

static double half_of_last_digit(double value)
{
	return 0.5 * pow(10, -printed_decimals(value));
}

struct figure figure_of(struct pool *pool, const struct diff *diff, enum side_id side,
			const struct item *item, enum column_id column)
{
	const size_t run_count = diff->sides[side].run_count;
	const bool is_divided = is_amount(item->first.table->descriptor, column);
	struct amount *each = pool_array(pool, struct amount, run_count);
	struct amount *total = pool_array(pool, struct amount, run_count);
	struct figure figure = { .launches = 1 };

	for (size_t run = 0; run < run_count; run++) {
		const struct amount value = get_amount(item->rows[run], column);

		if (!amount_is_known(value))
			continue;
		if (is_divided)
			figure.launches = divisor_of(
				(struct counted_row){ item->rows[run], item->launches[run] },
				column);
		total[figure.sample_count] = value;
		each[figure.sample_count] = amount_scale(value, 1, figure.launches);
		figure.sample_count++;
	}
	figure.each = median_amount(each, figure.sample_count);
	figure.total = median_amount(total, figure.sample_count);
	figure.complete = figure.sample_count == run_count;
	if (diff->per != PER_LAUNCH) {
		figure.value = figure.total;
		figure.samples = total;
		return figure;
	}
	figure.value = figure.each;
	figure.samples = each;
	if (columns[column].type == PROF_TYPE_REAL && figure.sample_count)
		figure.rounding = half_of_last_digit(amount_real(figure.total)) / figure.launches;
	return figure;
}

struct sample_set figure_samples(struct pool *pool, const struct figure *figure,
				 struct amount origin)
{
	const struct sample_set samples = { pool_array(pool, double, figure->sample_count),
					    figure->sample_count };

	for (size_t i = 0; i < samples.count; i++)
		samples.values[i] = amount_difference(figure->samples[i], origin);
	return samples;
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
