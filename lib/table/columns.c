#include "table/columns.h"

/* The words of columns.def. */
enum {
	LABEL = 0,
	NEUTRAL = TRAIT_MEASURED,
	LOWER = TRAIT_MEASURED | TRAIT_LOWER_IS_BETTER,
	HIGHER = TRAIT_MEASURED | TRAIT_HIGHER_IS_BETTER,
	AMOUNT = TRAIT_AMOUNT,
	RATE = TRAIT_RATE,
	STALL = TRAIT_STALL,
};

const struct column columns[COLUMN_COUNT] = {
#define COLUMN(id, name, heading, type, unit, traits, help)                                        \
	[COL_##id] = { name, heading, TYPE_##type, UNIT_##unit, traits, help },
#include "table/columns.def"
#undef COLUMN
};

enum column_id column_named(struct span name)
{
	for (enum column_id id = COL_NONE + 1; id < COLUMN_COUNT; id++)
		if (span_is(name, columns[id].name))
			return id;
	return COL_NONE;
}
