/*
 * Ranking the variants of a design. Each has a lineup of its own runs, since nothing is paired
 * across variants: one figure of each is all that is compared.
 *
 *   variants.c        finds out which can be used, and ranks them
 *   yardsticks.c      the figures that they can be ranked by
 *   variants_table.c  makes the table `variants`, and its JSON
 */
#pragma once

#include <stdio.h>

#include "compare/recurring_warnings.h"
#include "compare/scarcest.h"

/* A figure of a whole variant, made from one column of its rows. */
struct yardstick {
	const char *name;  /* for the column `basis` */
	const char *words; /* for people */
	const struct table_descriptor *table;
	enum column_id column;
	bool is_added_up; /* over the rows; if not, the worst row counts */
	double noise_pct; /* by which single runs or fits of one design may differ */
};

/* Over a variant's repeats. All are NAN unless each repeat has it. */
struct score {
	double median, lowest, highest;
};

struct variant {
	const char *label;
	size_t position;                 /* as they were given */
	const struct analysis *analysis; /* NULL if it cannot be read or trusted */
	struct lineup *lineup;
	struct side side;

	const char *flaw;   /* why it cannot be used; or NULL */
	const char *caveat; /* on its score, or why it has none; or NULL */
	bool has_other_target;
	bool has_untimed_loops; /* more than some other variant has */
	bool has_serial_loops;  /* likewise, if that is what the yardstick is blind to */
	bool is_of_other_work;  /* than the pick, perhaps */
	struct score score;
	double cost;        /* its median, or 1 / that where higher is better */
	double tie_breaker; /* a second time, for those of equal cost; or NAN */
	struct scarcest scarcest;
};

struct variants {
	struct pool *pool;
	struct log *log;
	enum per per;
	bool is_per_stated;
	struct measure metric; /* all zero unless the user chose one */

	VEC(struct variant) list; /* once they are ranked, the pick is first */
	bool is_any_usable;
	struct recurring_warnings warnings;
	struct yardstick yardstick;
};

static inline bool is_ranked(const struct variant *variant)
{
	return !variant->flaw && !isnan(variant->score.median);
}

/* Whether it has a say in how all are measured. */
static inline bool is_contender(const struct variants *variants, const struct variant *variant)
{
	return !variant->flaw || !variants->is_any_usable;
}

/* ---- variants.c ---- */

/* Its tables must have been prepared, and must outlive the ranking. */
void variants_add_sound(struct variants *variants, const char *label,
			const struct analysis *analysis);
void variants_add_unreadable(struct variants *variants, const char *label,
			     const struct prof_diagnostic *why);
/* False, with an error, if none has a figure to be ranked by. */
bool variants_rank(struct variants *variants);

/* ---- yardsticks.c ---- */

void follow_yardsticks(const struct variants *variants, struct lineup *lineup);
/* The user's metric, or the best that all usable variants have, or else that which most have. */
struct yardstick choose_yardstick(const struct variants *variants);
struct score score_of(const struct variant *variant, const struct yardstick *yardstick);
/* Its score by the yardstick for that column of `timing`. */
double time_of_call(const struct variant *variant, enum column_id column);

/* ---- variants_table.c ---- */

extern const struct table_descriptor variants_table;

void variants_fill(const struct variants *variants, struct prof_table *table);
void variants_write_json(const struct variants *variants, FILE *file,
			 const struct prof_table *rows);
