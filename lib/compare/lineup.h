/*
 * One table of items by runs. An item is a kernel, a source line or whatever else a table has rows
 * for, and a side is the repeated runs of one profile. diff lines up two sides, and history many.
 *
 * Each run is paired with those before it as it is added, and only the columns that are followed
 * are kept. So a profile may be freed once it has been added.
 */
#pragma once

#include "compare/tables.h"

/* What one run says of one item. */
struct reading {
	double launches; /* that its amounts add up; NAN if that is not known */
	const char *time_base, *bytes_bound;
	struct amount values[]; /* for each column that is followed */
};

struct item {
	const struct item_table *table;
	struct row row;  /* a copy of that of the latest run that has it, which names it */
	bool is_autorun; /* in any run */
	VEC(struct reading *) readings; /* by run, up to the last that has it; else NULL */
};

typedef VEC(struct item *) item_vec;

struct item_table {
	const struct table_descriptor *descriptor;
	VEC(enum column_id) followed;
	item_vec items;          /* first those of the latest run, in its order */
	size_t latest_count;     /* how many those are */
	struct prof_table *rows; /* those of the items */
};

struct side {
	size_t first_run, run_count;
};

struct lineup {
	struct pool *pool;
	enum per per;
	VEC(struct item_table *) tables; /* in the order that they are compared */
	size_t run_count;
};

struct lineup *lineup_new(struct pool *pool, enum per per);
/* Call these before any side is added. The words yes, pass and at_least are 1, and others 0. */
void lineup_follow(struct lineup *lineup, const struct table_descriptor *descriptor,
		   enum column_id column);
void lineup_follow_all(struct lineup *lineup, const struct table_descriptor *descriptor);

/* Its tables must have been prepared. */
struct side lineup_add(struct lineup *lineup, const struct analysis *analysis);

/* NULL unless it is followed. */
const struct item_table *lineup_table(const struct lineup *lineup,
				      const struct table_descriptor *descriptor);

/* NULL if the run lacks the item. */
static inline const struct reading *item_reading(const struct item *item, size_t run)
{
	return run < item->readings.count ? item->readings.items[run] : NULL;
}

/* NAN if the run has none, or the column is not followed. */
struct amount item_value(const struct item *item, size_t run, enum column_id column);
/* The same as a double. The item may be NULL. */
static inline double item_number(const struct item *item, size_t run, enum column_id column)
{
	return item ? amount_real(item_value(item, run, column)) : NAN;
}

/* Empty if it is of no kernel. */
static inline struct span item_kernel(const struct item *item)
{
	return span_of(get_text(item->row, COL_KERNEL));
}

/* The run must have the item. */
void item_set_value(struct item *item, size_t run, enum column_id column, double value);
/* What that value was measured against, or how exact it is; NULL if that does not matter. */
const char *item_basis(const struct item *item, size_t run, enum column_id column);
size_t runs_with_item(const struct item *item, struct side side);
bool side_has_items(const struct item_table *table, struct side side);

/* What to call it: its kernel's name, if it has none of its own. */
const char *item_name(struct pool *pool, const struct item *item);
