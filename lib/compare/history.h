/*
 * Following figures over many runs. Like diff, it works from a lineup of their tables, so each
 * profile can be freed once it has been added.
 *
 *   history.c         adds the entries, orders them, and leaves gaps for those not to be trusted
 *   series.c          chooses the figures to follow
 *   changes.c         finds the steps, drifts and jumps in one series
 *   segments.c        divides a series into straight stretches, for that
 *   history_tables.c  makes the tables `series` and `changes`, and their JSON
 */
#pragma once

#include <stdio.h>

#include "compare/lineup.h"
#include "compare/recurring_warnings.h"

/* One of the profiles. To the user it is a run, though it may have repeats. */
struct history_entry {
	const char *label;
	size_t position;  /* as they were given */
	struct side side; /* without runs for a gap */
	double date;      /* NAN: unknown */
	double clock_mhz; /* likewise */
	enum target target;
	const char *selection;
	bool is_report_alone;
};

/* One metric of one kernel, line or other thing. */
struct series {
	const char *table, *kernel, *item;
	enum column_id metric;
	struct amount *values; /* for each entry; NAN is a gap */
};

struct history {
	struct pool *pool;
	struct log *log;
	enum per per;
	VEC(struct measure) metrics; /* that the user asked for */

	struct lineup *lineup; /* NULL until the first entry is added */
	VEC(struct history_entry) entries;
	struct recurring_warnings warnings;
	VEC(struct series) series; /* once it is settled */
};

extern const struct table_descriptor series_table, changes_table;

/* The tables of the analysis must have been prepared. */
void history_add_run(struct history *history, const struct analysis *analysis, const char *label);
/* Whether every entry has a date of its own, by which they will be ordered. */
bool history_is_dated(const struct history *history);
/* Once all have been added: puts them in order, and makes the series. */
void history_settle(struct history *history);

/* series.c */
void follow_figures(struct history *history);
void make_series(struct history *history);

/* Fills both tables from a settled history. */
void history_fill(const struct history *history, struct prof_table *series,
		  struct prof_table *changes);
void history_write_json(const struct history *history, FILE *file, const table_vec *tables);
