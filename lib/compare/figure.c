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
	struct sample_set each = { .values = pool_array(pool, double, run_count) };
	struct sample_set total = { .values = pool_array(pool, double, run_count) };
	struct figure figure = { .launches = 1 };

	for (size_t run = 0; run < run_count; run++) {
		const double value = get_number(item->rows[run], column);

		if (isnan(value))
			continue;
		if (is_divided)
			figure.launches = divisor_of(
				(struct counted_row){ item->rows[run], item->launches[run] },
				column);
		total.values[total.count++] = value;
		each.values[each.count++] = value / figure.launches;
	}
	figure.each = median(each);
	figure.total = median(total);
	figure.complete = total.count == run_count;
	if (diff->per != PER_LAUNCH) {
		figure.value = figure.total;
		figure.samples = total;
		return figure;
	}
	figure.value = figure.each;
	figure.samples = each;
	if (columns[column].type == PROF_TYPE_REAL && total.count)
		figure.rounding = half_of_last_digit(figure.total) / figure.launches;
	return figure;
}

bool figures_agree(const struct figure *base, const struct figure *candidate)
{
	if (printed_value(base->value) == printed_value(candidate->value))
		return true;
	/* Equal values have equal totals, rounded alike, unless their launches differ. */
	if (base->launches == candidate->launches)
		return false;
	return fabs(base->value - candidate->value) <= base->rounding + candidate->rounding;
}
