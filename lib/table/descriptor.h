/*
 * The descriptor of a table: all that the rest of the code knows about it. The descriptors
 * themselves stand beside the functions that fill their tables, in analysis/tables.
 */
#pragma once

#include "table/columns.h"

struct prof_table;
struct pool;
struct run;
struct run_analysis; /* what a filler works from; opaque here */
struct table_descriptor;

/* How much of each launch is kept while reading. Only sums leave memory independent of the run. */
enum detail {
	DETAIL_SUMS,
	DETAIL_TIMES,   /* an event for each launch */
	DETAIL_COUNTERS /* and with it every reading of its counters */
};

/* Where a table appears if the user has chosen none. */
enum shown_in {
	SHOWN_IN_TEXT = 1 << 0, /* and in Markdown; it needs an `overview` */
	SHOWN_IN_CSV = 1 << 1,
	SHOWN_IN_CSV_WITHOUT_KERNELS = 1 << 2, /* if it has rows, and no kernel was measured */
	SHOWN_IN_JSON = 1 << 3,                /* which is what a baseline keeps */
	SHOWN_IN_HTML = 1 << 4,
	SHOWN_IN_TRACE = 1 << 5,
	SHOWN_FOR_RAW_COUNTS = 1 << 6, /* in all formats, if nameless counts are all there is */
	SHOWN_IN_EDITOR = 1 << 7,

	/* The two usual choices. */
	SHOWN_AS_DETAIL = SHOWN_IN_JSON | SHOWN_IN_HTML,
	SHOWN_AS_RESULT = SHOWN_AS_DETAIL | SHOWN_IN_TEXT | SHOWN_IN_CSV_WITHOUT_KERNELS
};

/* The table's short form in the default text report. Its columns also lead in HTML. */
struct overview_section {
	unsigned position; /* sections go from low to high; 0 if the program lays it out by hand */
	const enum column_id *columns;
	size_t optional_count; /* the last columns, which a narrow terminal leaves out */
	enum column_id rank;   /* of too many rows, those that are highest in this stay */
	size_t most_rows;      /* if not 0, fewer than usual are too many */
	enum column_id keeps;  /* a row with a value in this column stays, whatever its rank */
};

/* How diff finds a row of the baseline again on the new side. */
enum pairing_rule {
	PAIR_BY_KEY,
	PAIR_AS_THE_RUN,    /* each run has one row, whose key is only that run's number */
	PAIR_BY_NESTING,    /* and then by the nearest line */
	PAIR_BY_SOURCE_TEXT /* first, since edits move lines; and then by position */
};

/* What makes diff fail, apart from the user's own rules. */
enum gate {
	GATE_NONE,
	GATE_PRESENCE,              /* a row that is gone */
	GATE_PRESENCE_WITHOUT_RUNS, /* that, but only if neither side has measured anything */
	GATE_TIME,                  /* that, or by default a row that takes longer */
	GATE_TIME_WITHOUT_KERNELS   /* as GATE_TIME, but only if the baseline has no kernel */
};

/* What amounts are put against, in a diff or a history. */
enum per {
	PER_RUN,
	PER_LAUNCH,
	PER_ITERATION,
	PER_COUNT
};

/* As --per has it. */
const char *per_name(enum per per);

/* How diff compares the table. */
struct diff_rules {
	unsigned position; /* tables are compared from low to high; 0 if this one is not */
	bool is_consulted; /* it is not compared, but each run's is needed to compare the others */
	enum pairing_rule pairing;
	const enum column_id *looser_key; /* if not NULL, pairs the rows that the key leaves over */
	enum gate gate;

	/*
	 * Amounts are compared for each launch, transfer or whatever else `count` counts. That
	 * column is in the row itself, or else in the row of `owner` that this one names in the
	 * owner's first column: a line's bytes are divided by the launches of its kernel.
	 */
	enum column_id count;
	const struct table_descriptor *owner;
	const char *counted; /* "launch" for the note "launch counts differ"; NULL for no note */
};

/* How a comparison for people speaks of the table's rows. */
struct diff_wording {
	const char *subject; /* of each row, if rows have no names of their own */
	bool names_kernel;   /* before the item, since kernels share these items */
	/* The metrics whose changes are listed as reasons for a change in time. */
	const enum column_id *reasons;

	/* Rows that come or go are named after the table's name, unless one of these is set. */
	const char *before_names; /* in place of the table's name */
	const char *one, *many;   /* they are only counted, in these words */
	bool is_always_there; /* they come and go only with what was measured, which is no news */
};

/* What the HTML page makes of the table. */
enum page_form {
	FORM_GRID,
	FORM_GRID_WITH_CHARTS, /* each row leads to the chart of its series */
	FORM_OF_ITS_OWN        /* a list or a picture, and no grid */
};

enum {
	ROWS_IN_A_BATCH = 2000
};

/* How far a table has been gone through in batches. It starts zeroed. */
struct batch_cursor {
	size_t run, item;
};

struct table_descriptor {
	const char *name;  /* stable, for --table */
	const char *title; /* for people */
	const char *help;  /* what there is a row for */

	const enum column_id *columns;
	size_t key_count; /* the first columns, which tell the rows apart */
	/* Columns that add up all kernels, and so are lost if --kernel narrows a saved report. */
	const enum column_id *over_all_kernels;

	enum detail needs;   /* to have been kept, for the table to be filled */
	bool is_of_compiler; /* it is from the compiler's report, and no measurement */
	bool needs_no_run;   /* it is filled for a compiler's report alone too */
	bool is_of_files;    /* it lists the inputs, and so is filled for a saved report too */
	void (*fill)(struct run_analysis *analysis, struct prof_table *table);
	/* If set, it adds the next batch of rows instead of all; none after the last. */
	void (*fill_batch)(struct run_analysis *analysis, struct prof_table *table,
			   struct batch_cursor *cursor);
	/* If set, it says what the table lacks of that run and why, or gives NULL. */
	const char *(*remark)(struct pool *pool, const struct run *run);

	unsigned shown; /* enum shown_in */
	struct overview_section overview;
	enum page_form page_form;
	struct diff_rules diff;
	struct diff_wording wording;
};

/* Every table that a profile has, in the order that they are listed and written. */
struct catalog {
	const struct table_descriptor *const *items;
	size_t count;
};

typedef VEC(const struct table_descriptor *) descriptor_vec;

/* A list of columns, ended by COL_NONE. */
#define COLUMNS(...) ((const enum column_id[]){ __VA_ARGS__, COL_NONE })

/* Whether the column is in such a list. */
bool column_listed(const enum column_id *list, enum column_id column);
bool descriptor_has_column(const struct table_descriptor *descriptor, enum column_id column);

/* Whether the table is empty without a run. Its filler is then not called. */
static inline bool table_needs_run(const struct table_descriptor *descriptor)
{
	return !descriptor->is_of_compiler && !descriptor->needs_no_run && !descriptor->is_of_files;
}

/* Whether diff looks at the table. */
static inline bool is_compared(const struct table_descriptor *descriptor)
{
	return descriptor->diff.position != 0;
}

/* Whether diff needs the table of each run by itself. */
static inline bool is_needed_by_diff(const struct table_descriptor *descriptor)
{
	return is_compared(descriptor) || descriptor->diff.is_consulted;
}

/* How many of the first columns tell a row from the others of its run, in any run. */
static inline size_t key_count_across_runs(const struct table_descriptor *descriptor)
{
	return descriptor->diff.pairing == PAIR_AS_THE_RUN ? 0 : descriptor->key_count;
}

/* NULL if there is no such table. */
const struct table_descriptor *catalog_find(const struct catalog *catalog, struct span name);

static inline bool catalog_has(const struct catalog *catalog, const struct table_descriptor *table)
{
	return catalog_find(catalog, span_of(table->name)) == table;
}

/* A measured column of one table, as rules and budgets name it: "kernels.device_ms". */
struct measure {
	const struct table_descriptor *table;
	enum column_id column;
};

/* False unless the text names a table of the catalog and a measured column of that table. */
bool measure_parse(const struct catalog *catalog, struct span text, struct measure *measure);
