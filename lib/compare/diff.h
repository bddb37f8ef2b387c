/*
 * Comparing two profiles. The figures come from each run's tables, paired as their descriptors say.
 * Beyond those it reads only a profile's warnings, its build's identity and its selection.
 *
 *   side.c     lines the runs of each side up, so that each thing has a value for each run
 *   pairing.c  finds which thing on one side is which on the other
 *   compare.c  compares each pair, and holds the changes against the gate
 *   notes.c    says how the sides differ otherwise
 *   diff.c     takes those steps, and refuses what cannot be compared
 *   write.c    the result as JSON
 */
#pragma once

#include <stdio.h>

#include "analysis/tables/tables.h"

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

/* One table, over both sides. */
struct compared_table {
	const struct table_descriptor *descriptor;
	bool present[SIDE_COUNT]; /* a saved report may lack it */
	item_vec items[SIDE_COUNT];
};

struct side {
	const struct analysis *analysis;
	size_t run_count;
};

struct diff {
	struct pool *pool;
	struct log log;
	bool per_run;
	VEC(struct rule) rules;

	struct side sides[SIDE_COUNT];
	VEC(struct compared_table) tables;
	const struct compared_table *kernels; /* one of those */
	bool bases_differ;                    /* so some rates were not compared */

	struct prof_table *result;
	enum prof_verdict verdict;
};

/* False, with an error, for a bad name or value. */
bool diff_set_option(struct diff *diff, const char *name, const char *value);

/* Fills the tables that diff_run() reads, so that it allocates nothing in the side's own pool. */
void diff_prepare_side(struct analysis *analysis);
enum prof_verdict diff_run(struct diff *diff, const struct analysis *base,
			   const struct analysis *candidate);

/* A diff that has run, with these of its result's rows. */
void diff_write_json(const struct diff *diff, FILE *file, const struct prof_table *rows);

/* A gate must never be green on missing data, so what a report only warns of is an error here. */
bool check_gateable(struct log *log, const struct profile *profile);

/* ---- For the files of this folder ---- */

void gather_items(struct diff *diff, struct compared_table *table, enum side_id side);
void pair_items(struct pool *pool, const struct compared_table *table);
void compare_items(struct diff *diff, const struct table_descriptor *table, const struct item *base,
		   const struct item *candidate);
void note_differences(struct diff *diff);

/* The median of a column over the item's runs, for the whole run; NAN if it was not measured. */
double item_median(struct pool *pool, const struct side *side, const struct item *item,
		   enum column_id column);

/* The table's gate in this comparison: GATE_NONE, GATE_PRESENCE or GATE_TIME. */
enum gate gate_of(const struct diff *diff, const struct table_descriptor *table);
