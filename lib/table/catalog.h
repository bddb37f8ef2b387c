/* Every table: its name and its columns. */
#pragma once

#include "table/columns.h"

enum table_id {
	TABLE_FINDINGS,
	TABLE_KERNELS,
	TABLE_LINES,
	TABLE_ACCESSES,
	TABLE_CHANNELS,
	TABLE_MEMORY,
	TABLE_TRANSFERS,
	TABLE_RANGES,
	TABLE_MARKS,
	TABLE_UNITS,
	TABLE_PORTS,
	TABLE_FUNCTIONS,
	TABLE_COVERAGE,
	TABLE_DATASETS,
	TABLE_SOURCES,
	TABLE_COUNTERS,
	TABLE_SUMMARY,
	TABLE_TIMELINE,
	TABLE_LAUNCHES,
	TABLE_SAMPLES,
	TABLE_COUNT
};

/* How much of each launch is kept while reading. Only sums leave memory independent of the run. */
enum detail {
	DETAIL_SUMS,
	DETAIL_TIMES,
	DETAIL_COUNTERS
};

struct table_shape {
	const char *name;
	const char *title;
	const char *help;
	const enum column_id *columns;
	size_t key_count; /* the first columns, which tell the rows apart */
	enum detail needs;
};

extern const struct table_shape table_shapes[TABLE_COUNT];
extern const struct table_shape diff_shape;

/* TABLE_COUNT if there is no such table. */
enum table_id table_named(struct span name);
bool shape_has(const struct table_shape *shape, enum column_id column);

/* A measured column of one table, as rules and budgets name it: "kernels.device_ms". */
struct measure {
	enum table_id table;
	enum column_id column;
};

bool measure_parse(struct span text, struct measure *measure);

/* A list of columns, ended by COL_NONE. */
#define COLUMNS(...) ((const enum column_id[]){ __VA_ARGS__, COL_NONE })

bool column_listed(const enum column_id *list, enum column_id column);
