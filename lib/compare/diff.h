/*
 * Comparing two profiles. The figures come from each run's tables, paired as their descriptors say.
 * Beyond those it reads only a profile's warnings, its build's identity and its selection.
 *
 *   diff.c      takes the steps of a comparison, which steps.h declares
 *   options.c   reads the user's rules
 *   side.c      lines the runs of each side up, so that each thing has a value for each run
 *   tables.c    gives a run's tables as they are compared
 *               (per_iteration.c scales them for --per=iteration)
 *   pairing.c   finds which thing on one side is which on the other
 *   figure.c    makes one figure of a thing's values in the runs of a side
 *   compare.c   compares each pair, and holds the changes against the gate
 *   weights.c   says how much each change matters
 *   refusals.c  refuses what cannot be compared
 *   notes.c     says how the sides differ otherwise
 *   write.c     writes the result as JSON
 */
#pragma once

#include <stdio.h>

#include "compare/tables.h"

enum side_id {
	SIDE_BASE,
	SIDE_NEW,
	SIDE_COUNT
};

enum direction {
	FAILS_ON_RISE,
	FAILS_ON_FALL
};

/* A limit on the change of one column: "kernels.cycles:+2%". */
struct rule {
	const char *text;
	struct measure measure; /* all zero for the rule on the time of whatever has one */
	enum direction direction;
	struct amount limit;
	bool relative;          /* the limit is a percentage of the baseline's value */
	bool applied;           /* it has met a value that both sides have */
	const char *uncompared; /* a row of which it could not compare the values, or NULL */
};

static inline bool is_time_rule(const struct rule *rule)
{
	return rule->measure.table == NULL;
}

/* One kernel, line, range or other thing, over all the runs of one side. */
struct item {
	struct row first;     /* from the first run that has it */
	struct row *rows;     /* for each run; without cells where the run lacks it */
	double *launches;     /* for each run, what its amounts are divided by */
	struct item *partner; /* the same thing on the other side, or NULL */
	size_t pair;          /* the same number on both partners, from 1 */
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
	size_t run_count; /* of its repeats, so 1 for a compiler's report alone */
	double wall_ms;   /* the median; NAN: unknown */
};

struct diff {
	struct pool *pool;
	struct log log;
	enum per per;
	VEC(struct rule) rules;
	bool is_without_runs; /* both sides are only compilers' reports */
	bool has_own_rules;   /* the user gave them, and not the default */

	struct side sides[SIDE_COUNT];
	VEC(struct compared_table) tables;
	const struct compared_table *kernels; /* one of those */
	bool time_bases_differ;               /* so some rates were not compared */
	bool bytes_bounds_differ;             /* so some bytes were not */
	double longest_ms; /* the time of the longest thing on either side, for weighing changes */
	struct map kernel_ms; /* for each kernel's name, its longer time of the two sides */

	struct prof_table *result;
	enum prof_verdict verdict;
	bool is_inconclusive; /* it passed, but only because a change may be noise */
};

/* False, with an error, for a bad name or value. */
bool diff_set_option(struct diff *diff, const char *name, const char *value);

/* Likewise, for the value of --per. */
bool parse_per(struct log *log, const char *value, enum per *per);

/* The limit of the first rule on time, or else of the default one. */
double diff_time_limit_pct(const struct diff *diff);

/* Compares two sides whose tables are prepared, and fills `result`. PROF_UNUSABLE has an error. */
enum prof_verdict diff_run(struct diff *diff, const struct analysis *base,
			   const struct analysis *candidate);

/* Writes a diff that has run. `rows` is its result, or a view of that. */
void diff_write_json(const struct diff *diff, FILE *file, const struct prof_table *rows);

/* A gate must never be green on missing data, so what a report only warns of is an error here. */
bool check_gateable(struct log *log, const struct profile *profile);
/* False, with an error, if a warning says that this measure is incomplete or may be wrong. */
bool check_beyond_doubt(struct log *log, const struct profile *profile, struct measure measure);
