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

/* False, with an error, for iterations that a run does not have. */
bool check_can_be_put_per(struct log *log, const struct analysis *analysis, enum per per);

/* False if the run was saved without the table. */
bool get_compared_rows(struct pool *pool, struct run_analysis *run,
		       const struct table_descriptor *descriptor, enum per per,
		       counted_row_vec *rows);

/* Whether the column is divided by the table's count, which the count itself is not. */
bool is_amount(const struct table_descriptor *table, enum column_id column);
/* What an amount in that column is divided by; 1 if the launches are unknown or none. */
double divisor_of(struct counted_row counted, enum column_id column);

/* Its cycles and times tell only how long the host program ran. */
static inline bool means_nothing_for_autorun(enum column_id column)
{
	return column == COL_CYCLES || column == COL_UNFINISHED || columns[column].unit == UNIT_MS;
}
