/* What a writer is given: tables, and what to say above them. It never sees a reader. */
#pragma once

#include "outcome.h"

/* A report. */
struct document {
	struct pool *pool;
	const struct arguments *arguments;
	struct prof_profile *profile; /* for saving it, and for its source text */
	struct prof_build build;
	struct selection selection;
	size_t run_count;
	const struct log *log;
	struct renames short_names;
	struct outcome outcome; /* of its budgets, if it has any */

	/* Of a very long table, these may have only the first rows: see batches.h. */
	table_vec tables;     /* those chosen, sorted and cut as asked */
	table_vec whole;      /* the same, as the library gave them */
	bool is_overview;     /* the user chose no tables */
	bool is_arranged;     /* by --sort or --top */
	bool has_own_columns; /* by --columns */
};

struct compared_side {
	const char *name;             /* its label, or else its files */
	struct prof_profile *profile; /* for its source text and its warnings */
	size_t run_count;
	double clock_mhz;                  /* NAN: unknown */
	const char *iterations;            /* its pattern in words; NULL if it has none */
	const struct prof_table *findings; /* NULL if they are not known */
	const struct prof_table *loops;
	bool has_stakes; /* release 1.0 had none, and fewer kinds of finding */
};

/* A diff. */
struct comparison_document {
	struct pool *pool;
	const struct arguments *arguments;
	struct prof_diff *diff; /* for saving it */
	struct outcome outcome;
	const struct prof_table *whole; /* every comparison that was made */
	bool is_overview; /* the user gave none of --table, --sort, --top and --columns */

	bool has_sides; /* if not, nothing could be compared, and the rest is unset */
	struct compared_side base, candidate;
	struct diff_facts facts;
	const struct log *log;
	/* If the runs are unequal work but their iterations are not, the same by iteration. */
	const struct comparison_document *by_iteration;
};

/* Its comparisons after --table, --sort, --top and --columns. */
const struct prof_table *comparisons_shown(const struct comparison_document *document);

/* The comparison that sets like beside like. It gates nothing unless it is the document itself. */
static inline const struct comparison_document *
like_for_like(const struct comparison_document *document)
{
	return document->by_iteration ? document->by_iteration : document;
}

struct history_document {
	struct pool *pool;
	const struct history *history; /* for saving it */
	const struct log *log;
	struct history_result whole;
	table_vec tables; /* after --table, --sort, --top and --columns */
	bool is_overview; /* the user gave none of those */
};

struct variants_document {
	struct pool *pool;
	const struct variants *variants; /* for saving them */
	const struct log *log;
	struct variants_result whole;
	const struct prof_table *shown; /* after --sort, --top and --columns */
	bool has_own_columns;
};

/* Checks that each column named in --sort and --columns is in one of the tables. */
bool check_arrangement(struct cli *cli, const table_vec *tables);
/* Applies --sort, --top and --columns, where the view has those columns. */
void arrange_view(const struct arguments *arguments, struct prof_table *view);

/* The chosen table of this name if it has rows, or else NULL. */
const struct prof_table *chosen_table(const struct document *document, const char *name);

/* A list of one table, which borrows the caller's variable. Nothing may be pushed onto it. */
static inline table_vec only_table(const struct prof_table **table)
{
	return (table_vec){ .items = table, .count = 1, .capacity = 1 };
}

/* For a row of a diff's table: whether it breaks a rule. */
static inline bool comparison_failed(struct row row)
{
	return cell_is(row, COL_FAILED, "true");
}

/* Whether a rule checks it, and the data cannot tell. */
static inline bool comparison_is_inconclusive(struct row row)
{
	return cell_is(row, COL_INCONCLUSIVE, "true");
}

static inline bool comparison_is_unchanged(struct row row)
{
	return cell_is(row, COL_VERDICT, "same") && !comparison_is_inconclusive(row);
}

/* Whether the new side lacks what it is about. */
static inline bool is_only_of_base(struct row row)
{
	return cell_is(row, COL_VERDICT, "removed");
}

static inline bool table_is(const struct prof_table *table, const char *name)
{
	return same_text(table->descriptor->name, name);
}
