/* The columns that tables are made of. columns.def describes each of them. */
#pragma once

#include "base/span.h"
#include "profreport_types.h"

enum column_id {
	COL_NONE, /* ends a list of columns */
#define COLUMN(id, ...) COL_##id,
#include "table/columns.def"
#undef COLUMN
	COLUMN_COUNT
};

enum unit {
	UNIT_NONE,
	UNIT_COUNT,
	UNIT_MS,
	UNIT_NS,
	UNIT_PCT,
	UNIT_BYTES,
	UNIT_MB_S,
	UNIT_MHZ
};

enum column_trait {
	TRAIT_MEASURED = 1 << 0, /* not a name or a place */
	TRAIT_LOWER_IS_BETTER = 1 << 1,
	TRAIT_HIGHER_IS_BETTER = 1 << 2,
	TRAIT_AMOUNT = 1 << 3, /* grows with the number of launches */
	TRAIT_RATE = 1 << 4,   /* means what the row's time_base says */
	TRAIT_STALL = 1 << 5,  /* is marked from HIGH_STALL_PCT up */
};

struct column {
	const char *name;
	const char *heading;
	enum prof_type type;
	enum unit unit;
	unsigned traits; /* enum column_trait */
	const char *help;
};

/* A stall from here up is marked, as in the vendor's viewer. */
#define HIGH_STALL_PCT 20.0

/* Both are indexed by enum column_id. */
extern const struct column columns[COLUMN_COUNT];
extern const struct prof_column public_columns[COLUMN_COUNT];

/* COL_NONE if there is no such column. */
enum column_id column_named(struct span name);

static inline bool column_is(enum column_id column, enum column_trait trait)
{
	return (columns[column].traits & trait) != 0;
}
