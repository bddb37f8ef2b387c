/* Lining up the runs of one profile, and taking the median of each figure. */
#include "compare/medians.h"

#include "compare/figure.h"

bool can_take_medians(const struct analysis *analysis, const struct table_descriptor *descriptor)
{
	const bool lists_runs_apart = descriptor_has_column(descriptor, COL_RUN) &&
				      descriptor->diff.pairing != PAIR_AS_THE_RUN;

	if (analysis->repeats.count < 2 || !table_needs_run(descriptor) || lists_runs_apart ||
	    descriptor->needs != DETAIL_SUMS)
		return false;
	vec_each(run, &analysis->repeats)
		if (!run_table(*run, descriptor))
			return false;
	return true;
}

const struct prof_table *table_of_medians(struct pool *pool, const struct analysis *analysis,
					  const struct table_descriptor *descriptor)
{
	struct lineup *lineup = lineup_new(pool, PER_RUN);

	lineup_follow_all(lineup, descriptor);

	const struct side side = lineup_add(lineup, analysis);
	const struct item_table *table = lineup_table(lineup, descriptor);

	vec_each(item, &table->items) {
		vec_each(column, &table->followed) {
			const struct amount median =
				figure_of(pool, *item, side, *column, PER_RUN).total;

			clear_cell((*item)->row, *column);
			if (columns[*column].type == PROF_TYPE_INTEGER)
				put_amount((*item)->row, *column, median);
			else
				put_real((*item)->row, *column, amount_real(median));
		}
	}
	return table->rows;
}
