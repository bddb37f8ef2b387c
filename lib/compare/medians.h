/* What a typical run of a profile's repeats has in one table, for budgets. */
#pragma once

#include "analysis/tables/tables.h"

/* Whether its rows would add repeated runs up, and each run's table can be had instead. */
bool can_take_medians(const struct analysis *analysis, const struct table_descriptor *descriptor);
/* Each measured cell is the median over the runs that have it. */
const struct prof_table *table_of_medians(struct pool *pool, const struct analysis *analysis,
					  const struct table_descriptor *descriptor);
