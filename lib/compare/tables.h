/* A run's tables as diff and history see them. */
#pragma once

#include "analysis/tables/tables.h"

/* A row, with what its amounts are divided by; NAN if that is not known. */
struct counted_row {
	struct row row;
	double launches;
};

typedef VEC(struct counted_row) counted_row_vec;

/* Fills the tables that are compared, so that reading them allocates nothing in their pool. */
void prepare_compared_tables(struct analysis *analysis);

bool any_run_has_table(const struct analysis *analysis, const struct table_descriptor *descriptor);

/* None if the run was saved without the table. For PER_ITERATION, the run must have iterations. */
counted_row_vec compared_rows(struct pool *pool, struct run_analysis *run,
			      const struct table_descriptor *descriptor, enum per per);

/* Whether the column is divided by the table's count, which the count itself is not. */
bool is_amount(const struct table_descriptor *table, enum column_id column);
