/* The descriptions in columns.def, as two arrays: for our own code, and for the public header. */
#include "table/columns.h"

/* The words that columns.def uses for a column's traits. */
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
#define COLUMN(id, column_name, column_heading, column_type, column_unit, column_traits, text)     \
	[COL_##id] = {                                                                             \
		.name = column_name,                                                               \
		.heading = column_heading,                                                         \
		.type = PROF_TYPE_##column_type,                                                   \
		.unit = UNIT_##column_unit,                                                        \
		.traits = column_traits,                                                           \
		.help = text,                                                                      \
	},
#include "table/columns.def"
#undef COLUMN
};

/* How the public header spells each enum unit. */
#define SYMBOL_NONE ""
#define SYMBOL_COUNT ""
#define SYMBOL_MS "ms"
#define SYMBOL_NS "ns"
#define SYMBOL_PCT "%"
#define SYMBOL_BYTES "B"
#define SYMBOL_MB_S "MB/s"
#define SYMBOL_MHZ "MHz"

#define HAS_TRAIT(traits, trait) (((traits) & (trait)) != 0)
#define IF_TRAIT(traits, trait, value) (HAS_TRAIT(traits, trait) ? (value) : 0)
/* A column has at most one of the two traits, and with neither this is PROF_BETTER_NEITHER. */
#define BETTER(traits)                                                                             \
	(IF_TRAIT(traits, TRAIT_LOWER_IS_BETTER, PROF_BETTER_LOWER) |                              \
	 IF_TRAIT(traits, TRAIT_HIGHER_IS_BETTER, PROF_BETTER_HIGHER))

const struct prof_column public_columns[COLUMN_COUNT] = {
#define COLUMN(id, column_name, column_heading, column_type, column_unit, traits, help)            \
	[COL_##id] = {                                                                             \
		.name = column_name,                                                               \
		.heading = column_heading,                                                         \
		.meaning = help,                                                                   \
		.unit = SYMBOL_##column_unit,                                                      \
		.type = PROF_TYPE_##column_type,                                                   \
		.better = BETTER(traits),                                                          \
		.is_measured = HAS_TRAIT(traits, TRAIT_MEASURED),                                  \
	},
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
