/* The steps of diff_run(), in their order, and what they share. Only lib/compare includes this. */
#pragma once

#include "compare/diff.h"
#include "compare/figure.h"

/* ---- diff.c ---- */

static inline bool is_on_both_sides(const struct diff *diff, const struct item *item)
{
	return runs_with_item(item, diff->base) && runs_with_item(item, diff->candidate);
}

static inline bool is_of_whole_run(const struct table_descriptor *table)
{
	return table == &summary_table || table == &time_table;
}

/* Whether every run of both sides has the value. */
bool is_complete(const struct diff *diff, const struct item *item, enum column_id column);
/* Whether it means the same in all those runs. */
bool has_one_basis(const struct diff *diff, const struct item *item, enum column_id column);
/* Device time if every run of both sides has it, and else host time. */
enum column_id time_column_of(const struct diff *diff, const struct item *item);
/* A baseline that was saved with --kernel has no opinion on the kernels that it left out. */
bool was_left_out_of_baseline(const struct diff *diff, const struct item *item);

/* ---- options.c ---- */

void add_default_rules(struct diff *diff);
/* Whether every rule is on the table `summary`. */
bool checks_only_the_whole_run(const struct diff *diff);

/* ---- refusals.c: false, with an error, if comparing could give no verdict worth trusting ---- */

bool check_profiles_comparable(struct diff *diff);
bool check_tables_comparable(struct diff *diff);

/* ---- workload.c ---- */

void find_workload(struct diff *diff);
/* By the item's own launches, whatever else is known of the work. */
struct workload launches_of_item(const struct diff *diff, const struct item *item);
/* The work behind one figure. */
struct workload workload_of(const struct diff *diff, const struct item *item,
			    enum column_id column);

/* ---- weights.c ---- */

void measure_sides(struct diff *diff);
/* For a row of the result and the item that it is about: the share of the run that it affects. */
double weight_of_change(const struct diff *diff, struct row change, const struct item *item);

/* ---- comparisons.c ---- */

/* One figure of one item, on both sides. */
struct comparison {
	struct pool *scratch;
	const struct item *item;
	enum column_id column;
	struct figure base, candidate;
	struct workload workload;
	bool is_noise;
	struct row row; /* of the result */
};

/* Adds the item's rows to the result, and shows each to the gate. */
void compare_item(struct diff *diff, const struct item *item);
/* Only for the gate on reports: the item's row for that figure, which is added if it has none. */
struct row row_for(struct diff *diff, const struct item *item, enum column_id column);
/* Adds a row for a figure that the item's table does not have. */
struct row add_derived_row(struct diff *diff, const struct item *item, enum column_id column,
			   double base, double candidate);

/* ---- gate.c ---- */

/* The table's gate in this comparison: GATE_NONE, GATE_PRESENCE or GATE_TIME. */
enum gate gate_of(const struct diff *diff, const struct table_descriptor *table);
void mark_failed(struct diff *diff, struct row row, const char *rule);
void gate_comparison(struct diff *diff, const struct comparison *comparison);
/* For a figure that the sides measured in different ways. */
void gate_uncompared(struct diff *diff, const struct item *item, enum column_id column);
/* For an item that came, or that some or all of the new runs lack. */
void gate_added(struct diff *diff, const struct item *item, struct row row);
void gate_removed(struct diff *diff, const struct item *item, struct row row);

/* ---- report_gate.c: for compilers' reports that no run on a board outweighs ---- */

void follow_for_report_gate(struct lineup *lineup);
bool needs_report_gate(const struct diff *diff);
/* Once every item has been compared. */
void gate_reports(struct diff *diff);

/* ---- doubts.c: these add to the diff's doubts ---- */

bool is_newly_unfinished(const struct diff *diff, const struct item *item);
void doubt_hangs(struct diff *diff);
/* Last of all: whether the gate would pass only for what it could not check. */
void doubt_what_was_not_checked(struct diff *diff);

/* ---- notes.c ---- */

/* Notes what else differs between the sides, such as their clocks or launch counts. */
void note_differences(struct diff *diff);
