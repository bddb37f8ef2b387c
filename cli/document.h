/* What a writer is given: tables, and what to say above them. It never sees a reader. */
#pragma once

#include "cli.h"

typedef VEC(const struct prof_table *) table_vec;

/* The identity of a build, ready to print. NULL and NAN: unknown. */
struct build_facts {
	const char *board, *sdk;
	double clock_mhz, peak_mb_s;
};

struct document {
	struct pool *pool;
	struct build_facts build;
	const char *selection, *kernel_selection;
	const struct log *log;
	table_vec tables;                            /* those chosen, sorted and cut as asked */
	const struct prof_table *whole[TABLE_COUNT]; /* the same and any others needed, uncut */
	size_t run_count;
	VEC(table_vec) runs; /* for a baseline of several runs: the tables that diff compares */
	bool is_overview;    /* the user chose no tables and no columns */
	bool arranged;       /* by --sort or --top */
	bool has_own_columns;
	bool narrowed;
	const struct listing *listing;
};

struct comparison_document {
	struct pool *pool;
	struct build_facts base, candidate;
	size_t base_runs, new_runs;
	bool passed, per_run;
	const struct log *log;
	const struct prof_table *whole, *shown;
	bool is_overview;
};

struct build_facts build_facts_of(struct pool *pool, const struct prof_profile *profile);

/* Checks that each column named in --sort and --columns is in one of the tables. */
bool check_arrangement(struct cli *cli, const table_vec *tables);
/* A view with --sort, --top and --columns applied, where the table has those columns. */
struct prof_table *arrange(struct cli *cli, const struct prof_table *table);

/* The chosen table of this kind if it has rows, or else NULL. */
const struct prof_table *chosen_table(const struct document *document, enum table_id id);
