/* The one model that all readers fill. */
#pragma once

#include "model/options.h"
#include "model/run.h"

/* What tells one build from another, over all that ran. NULL and NAN: unknown. */
struct identity {
	string_vec boards, sdks;
	double clock_mhz, peak_mb_s;
	bool clocks_differ;
};

struct ti_function {
	const char *name;
	struct location location;
	size_t first_counter, counter_count;
};

struct ti_program {
	const struct input *input;
	size_t counter_count;
	VEC(struct ti_function) functions;
};

enum profile_state {
	PROFILE_OPEN,
	PROFILE_LOADED,
	PROFILE_FAILED
};

struct prof_profile {
	struct pool *pool;
	struct log log;
	struct options options;
	enum profile_state state;
	bool out_of_memory;

	VEC(struct input *) inputs;
	string_vec folders; /* those that were named */
	VEC(struct build *) builds;
	struct ti_program *program;
	struct build *ti_build; /* holds the paths that TI's files record */
	VEC(struct run *) runs;
	struct run
		*total; /* NULL if saved reports are among several runs: those cannot be added up */
	struct identity identity;
	VEC(struct source_file *) source_files;
	struct map source_files_by_name;

	/* What a saved report says of how it was made. */
	const char *saved_selection, *saved_kernel_selection;
	const char *narrowed_input;
};

void identity_add(struct prof_profile *profile, const char *board, const char *sdk,
		  double clock_mhz);

/* The build's clock unless --fmax overrides it; NAN if there is neither. */
double profile_clock_mhz(const struct prof_profile *profile, const struct build *build);

/* The options, as typed, that picked the launches which its figures are of. */
const char *profile_selection(struct pool *pool, const struct prof_profile *profile);
const char *profile_kernel_selection(struct pool *pool, const struct prof_profile *profile);
