/* Looking through the rows of `area`. An estimate is never set beside a fitted figure. */
#include "compare/scarcest.h"

struct scarcest scarcest_resource(const struct lineup *lineup, size_t run, enum basis basis)
{
	struct scarcest scarcest = { .used_pct = NAN };

	vec_each(area, &lineup_table(lineup, &area_table)->items) {
		const double used_pct = amount_real(item_value(*area, run, COL_USED_PCT));
		const bool is_fitted = cell_is((*area)->row, COL_BASIS, "fitted");

		if (is_fitted == (basis == BASIS_FITTED) && !isnan(used_pct) &&
		    (!scarcest.area || used_pct > scarcest.used_pct))
			scarcest = (struct scarcest){ *area, used_pct };
	}
	return scarcest;
}

bool has_fitted_area(const struct lineup *lineup, size_t run)
{
	return scarcest_resource(lineup, run, BASIS_FITTED).area != NULL;
}

struct scarcest overfull_resource(const struct lineup *lineup, size_t run)
{
	const struct scarcest scarcest = scarcest_resource(
		lineup, run, has_fitted_area(lineup, run) ? BASIS_FITTED : BASIS_ESTIMATED);

	return scarcest.used_pct > 100 ? scarcest : (struct scarcest){ .used_pct = NAN };
}
