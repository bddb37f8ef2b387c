/* Comparing two profiles. It works on tables alone, so it knows no input format. */
#pragma once

#include "analysis/tables.h"

#define DEFAULT_LIMIT_PCT 5.0
#define SIGNIFICANCE 0.05
/* With fewer runs on a side, no outcome of the Mann-Whitney test could be significant. */
enum {
	RUNS_FOR_A_TEST = 4
};

enum side_id {
	SIDE_BASE,
	SIDE_NEW,
	SIDE_COUNT
};

/* A limit on the change of one column: "kernels.cycles:+2%". */
struct rule {
	const char *text;
	struct measure measure; /* with no column: the default rule, on time */
	int direction;          /* +1: a rise fails; -1: a fall */
	double limit;
	bool relative;
	bool applied;
};

/* One kernel, line, range or other thing, over all the runs of one side. */
struct item {
	struct row first; /* from the first run that has it */
	struct row *rows; /* for each run; without cells where the run lacks it */
	double *launches; /* for each run, what its amounts are divided by */
	struct item *partner;
	size_t pair; /* the same number on both partners */
};

typedef VEC(struct item *) item_vec;

struct side {
	struct prof_profile *profile;
	size_t run_count;
	bool has_table[TABLE_COUNT];
	item_vec items[TABLE_COUNT];
};

struct prof_diff {
	struct pool *pool;
	struct log log;
	bool out_of_memory;
	bool per_run;
	VEC(struct rule) rules;
	bool bad_option;
	bool bases_differ; /* so some rates were not compared */
	struct side sides[SIDE_COUNT];
	struct prof_table *table;
	enum prof_verdict verdict;
};

/* The tables that are compared, ended by TABLE_COUNT. */
extern const enum table_id compared_tables[];
bool is_compared(enum table_id table);

bool diff_set_option(struct prof_diff *diff, const char *name, const char *value);
enum prof_verdict diff_run(struct prof_diff *diff, struct prof_profile *base,
			   struct prof_profile *candidate);

/* A gate must never be green on missing data, so what a report only warns of is an error here. */
bool check_gateable(struct log *log, const struct prof_profile *profile);

/* The steps of diff_run(). */
void side_gather(struct pool *pool, struct side *side, struct prof_profile *profile);
void pair_items(struct pool *pool, enum table_id table, const item_vec *base,
		const item_vec *candidate);
void compare_items(struct prof_diff *diff, enum table_id table, const struct item *base,
		   const struct item *candidate);
void note_differences(struct prof_diff *diff);

/* The median of a column over the item's runs, for the whole run; NAN if it was not measured. */
double item_median(struct pool *pool, const struct side *side, const struct item *item,
		   enum column_id column);
/* "conv.cl:135 channel read", "bank0_port0", a label; NULL for a kernel, which has its own column.
 */
const char *item_name(struct pool *pool, struct row row);

/* Whether these rows are what a gate watches: if one is gone, or slower, it fails. */
bool is_gated(const struct prof_diff *diff, enum table_id table);
