/* Which row of one run is which of another, by the rule in their table's descriptor. */
#pragma once

#include "table/table.h"

typedef VEC(struct row) row_vec;

#define NO_PARTNER SIZE_MAX

/* For each later row, the index of the earlier one that is about the same. There must be some. */
const size_t *pair_rows(struct pool *pool, const row_vec *earlier, const row_vec *later);
