/*
 * Comparing two profiles. The figures come from a lineup of their runs' tables. Beyond those it
 * reads only a profile's warnings, and what it says of its build, command and selection.
 *
 *   diff.c         takes the steps of a comparison, which steps.h declares
 *   options.c      reads the user's rules
 *   refusals.c     refuses what cannot be compared at all
 *   workload.c     says whether the two sides did the same work
 *   comparisons.c  makes a row for each figure of each item (noise.c, weights.c)
 *   gate.c         holds those rows against the rules
 *   report_gate.c  does so for compilers' reports (clocks.c)
 *   doubts.c       finds what else keeps the gate from passing
 *   notes.c        says how the sides differ otherwise
 *   write.c        writes the result as JSON
 */
#pragma once

#include <stdio.h>

#include "compare/lineup.h"

/* The default gate's limits. Wall time has the host's jitter in it, and so gets more room. */
#define TIME_LIMIT_PCT 5.0
#define WALL_LIMIT_PCT 10.0
#define LEAST_WALL_CHANGE_MS 1.0
/* Two fits of one design differ by up to 8 %. */
#define SAME_CLOCK_PCT 10.0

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
	bool relative;       /* the limit is a percentage of the baseline's value */
	double least_change; /* a smaller one is within the limit, whatever its percentage */
	bool is_default;     /* it is part of the default gate, and checks only what it can */

	bool applied;           /* it has met a value that both sides have */
	const char *uncompared; /* a row of which it could not compare the values, or NULL */
};

static inline bool is_time_rule(const struct rule *rule)
{
	return rule->measure.table == NULL;
}

/* How the new side's work may differ from the baseline's. Zeroed, it is the same. */
struct workload {
	bool may_be_more, may_be_less;
};

static inline bool is_same_work(struct workload workload)
{
	return !workload.may_be_more && !workload.may_be_less;
}

struct diff {
	struct pool *pool;
	struct log log;

	/* ---- What was asked for ---- */
	enum per per;
	bool is_per_stated;
	VEC(struct rule) rules; /* the user's, and later the default ones */
	bool wants_default_gate;

	/* ---- The sides ---- */
	const struct analysis *base_analysis, *new_analysis;
	struct lineup *lineup;
	struct side base, candidate;
	const struct item_table *kernels;
	const struct item
		*whole_run;        /* NULL unless both sides have a wall time of the same thing */
	bool is_without_runs;      /* both are only compilers' reports */
	bool has_hang;             /* something newly never finished */
	struct workload workload;  /* of a run, or with --per=iteration of an iteration */
	const char *why_same_work; /* though the launch counts differ; or NULL */

	/* ---- Found while comparing ---- */
	bool time_bases_differ;   /* so some rates were not compared */
	bool bytes_bounds_differ; /* so some bytes were not */
	double longest_ms; /* the time of the longest thing on either side, for weighing changes */
	struct map kernel_ms;      /* for each kernel's name, its longer time of the two sides */
	struct map rows_by_figure; /* the cells of the result that are about reports */
	bool has_failure;
	struct log doubts; /* errors, of which the first is the reason if nothing fails */

	struct prof_table *result; /* NULL if the sides could not be compared at all */
	enum prof_verdict verdict;
};

extern const struct table_descriptor comparisons_table;

/* False, with an error, for a bad name or value. */
bool diff_set_option(struct diff *diff, const char *name, const char *value);
/* Likewise, for the values of --per and --metric. */
bool parse_per(struct log *log, const char *value, enum per *per);
bool parse_metric(struct log *log, const char *value, struct measure *measure);

/* Compares two sides whose tables are prepared. If it is undecided, the last error says why. */
void diff_run(struct diff *diff, const struct analysis *base, const struct analysis *candidate);

/* Of all that, only how the candidate's work may differ from the baseline's. */
struct workload workload_between(struct pool *pool, enum per per, const struct analysis *base,
				 const struct analysis *candidate);

/* Whether that side has measurements of a kind that the other lacks altogether. */
bool measures_more(const struct diff *diff, struct side side, struct side other);

/* `rows` is its result or a view of that, and `reason` is for a verdict that is undecided. */
void diff_write_json(const struct diff *diff, FILE *file, const struct prof_table *rows,
		     enum prof_verdict verdict, const struct prof_diagnostic *reason);

/* A gate must never be green on missing data, so what a report only warns of is an error here. */
bool check_gateable(struct log *log, const struct profile *profile);
/* False, with an error, if a warning says that this measure is incomplete or may be wrong. */
bool check_beyond_doubt(struct log *log, const struct profile *profile, struct measure measure);
