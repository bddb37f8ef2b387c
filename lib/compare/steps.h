/* The steps of diff_run(), in their order, and what they share. Only lib/compare includes this. */
#pragma once

#include "compare/diff.h"

/* Fills the table's items for that side, from the rows of all its runs. */
void gather_items(struct diff *diff, struct compared_table *table, enum side_id side);

/* Gives a partner to each of the table's items that the other side has too. */
void pair_items(struct pool *pool, const struct compared_table *table);

/* False, with an error, if comparing the paired sides could give no verdict worth trusting. */
bool check_comparable(struct diff *diff);

/* Finds what weight_of_change() goes by. */
void measure_sides(struct diff *diff);
/* For a row of the result and the row of a run that it is about: the share of the run it affects.
 */
double weight_of_change(const struct diff *diff, struct row change, struct row subject);

/* Adds a pair's rows to the result, and may fail the diff. An item without a partner gets NULL. */
void compare_items(struct diff *diff, const struct table_descriptor *table, const struct item *base,
		   const struct item *candidate);

/* These are false, with an error, if the diff would pass only because it checked nothing. */
bool check_own_rules_applied(struct diff *diff);
bool check_default_gate_applied(struct diff *diff);

/* Notes what else differs between the sides, such as their clocks or launch counts. */
void note_differences(struct diff *diff);

/* The median of a column over the item's runs, for the whole run; NAN if it was not measured. */
double item_median(struct pool *pool, const struct side *side, const struct item *item,
		   enum column_id column);

/* Whether every rule is on the table `summary`. */
bool checks_only_the_whole_run(const struct diff *diff);

/* The table's gate in this comparison: GATE_NONE, GATE_PRESENCE or GATE_TIME. */
enum gate gate_of(const struct diff *diff, const struct table_descriptor *table);
