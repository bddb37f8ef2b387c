/* From the model to tables. The model is only read; what is worked out from it is kept here. */
#pragma once

#include "model/profile.h"

struct survey;

/* One run, all added up, or a compiler's report alone, with what has been worked out so far. */
struct run_analysis {
	const struct profile *profile;
	const struct run *run;  /* NULL for a compiler's report alone */
	const table_vec *saved; /* the tables, if it comes from a saved report; else NULL */
	struct pool *pool;
	const struct survey *survey; /* NULL until survey_of() is asked */
	table_vec tables;            /* those that have been filled */
};

/* The same for a whole profile. */
struct analysis {
	struct profile *profile;
	/* What gives a figure its values: each of the profile's runs, or else its report. */
	VEC(struct run_analysis *) repeats;
	struct run_analysis *total; /* NULL if the runs cannot be added up */
};

/* It lives in the pool of the profile, which must be loaded. */
struct analysis *analysis_new(struct profile *profile);

/* Where messages about it point. */
static inline struct place analysis_place(const struct run_analysis *analysis)
{
	return analysis->run ? run_place(analysis->run)
			     : compiled_place(analysis->profile->compiled);
}

/* Filled when first asked for. NULL only if the run is from a saved report that lacks it. */
const struct prof_table *run_table(struct run_analysis *analysis,
				   const struct table_descriptor *descriptor);

/* False, with an error, if the runs cannot be added up. */
bool check_has_total(const struct analysis *analysis);
/* The table of all runs together. NULL, with an error, if it cannot be had. */
const struct prof_table *total_table(struct analysis *analysis,
				     const struct table_descriptor *descriptor);
