/*
 * Following figures over many runs. Like diff, it works from each run's tables. It keeps only the
 * numbers, so each profile can be freed once it has been added.
 *
 *   history.c         gathers the series, and leaves gaps for runs that cannot be trusted
 *   changes.c         finds the steps and drifts in one series
 *   segments.c        divides a series into straight stretches, for that
 *   history_tables.c  makes the tables `series` and `changes`, and their JSON
 */
#pragma once

#include <stdio.h>

#include "compare/tables.h"

/* One metric of one kernel, line or other thing. */
struct series {
	const char *table, *kernel, *item;
	enum column_id metric;
	struct amount *values; /* for each run; NAN is a gap */
	bool is_wanted;        /* if not, it is gathered only for what it says about the others */
	bool is_time;          /* it may be the time of its thing: device time, or else host time */
	const char *basis;     /* what its first value was measured against, or NULL */
	struct series *device_time; /* for a host time, the same thing's; or NULL */
	VEC(struct amount) repeats; /* its values in the profile that is being added */
};

/* The warnings of one code, which are likely to be the same every night. */
struct recurring_warning {
	struct prof_diagnostic *first;
	size_t last_run, run_count;
};

struct history {
	struct pool *pool;
	struct log *log;
	enum per per;
	VEC(struct measure) metrics; /* that the user asked for */

	size_t run_count;  /* all that will be added */
	string_vec labels; /* of those added so far */
	VEC(struct series *) series;
	struct map by_key;
	VEC(struct recurring_warning) warnings;
	const char *selection; /* of the last run that was no gap */
};

extern const struct table_descriptor series_table, changes_table;

/* The tables of the analysis must have been prepared. */
void history_add_run(struct history *history, const struct analysis *analysis, const char *label);
/* Once all runs have been added: settles which series are wanted, and which values count. */
void history_settle(struct history *history);

/* Fills both tables from a settled history. */
void history_fill(const struct history *history, struct prof_table *series,
		  struct prof_table *changes);
void history_write_json(const struct history *history, FILE *file, const table_vec *tables);
