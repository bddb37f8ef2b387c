/* The one model that all readers fill: the files, their builds, the runs and the compiler's report.
 */
#pragma once

#include "model/compiled.h"
#include "model/options.h"
#include "model/run.h"

/* What tells one build from another, over all that ran. */
struct identity {
	string_vec boards, sdks;
	double clock_mhz, peak_mb_s; /* NAN: unknown */
	bool clocks_differ, peaks_differ;
};

/* The name of a kernel in the tables, and the one that its profile recorded, where they differ. */
struct kernel_alias {
	const char *shown, *recorded;
};

/* What a saved report says of how it was made. All NULL for any other profile. */
struct provenance {
	const char *selection;        /* see options_describe_selection() */
	const char *kernel_selection; /* see options_describe_kernels() */
	const char *narrowed_file;    /* its name, if rows or columns were left out of it */
	const char *label;
	VEC(struct kernel_alias) aliases;
};

struct profile {
	struct pool *pool;
	struct log log;
	struct options options;
	const struct catalog *catalog; /* the tables that a saved report can hold */

	file_vec files;
	file_vec named_files; /* those of them that the user named one by one */
	VEC(struct folder *) folders;
	struct map folders_by_path; /* by their real paths */

	VEC(struct build *) builds;
	struct counted_program *program; /* NULL unless an executable names execution counts */
	struct build *counted_build;     /* the build that holds that program's source paths */
	struct compiled *compiled;       /* NULL without a compiler's report */
	struct identity identity;
	VEC(struct source_file *) source_files;
	struct map source_files_by_name;

	run_vec runs; /* none, if there is only a compiler's report */
	/* The runs added up. NULL without any, or if a saved report is among several. */
	struct run *total;
	struct provenance saved;
};

/* Makes the profile empty. All that it will hold lives in the pool. */
void profile_init(struct profile *profile, struct pool *pool, const struct catalog *catalog);

static inline bool profile_is_report_alone(const struct profile *profile)
{
	return profile->compiled && !profile->runs.count;
}

/* Where messages about a whole loaded profile point: at its first run, or else at its report. */
static inline struct place profile_place(const struct profile *profile)
{
	return profile->runs.count ? run_place(profile->runs.items[0])
				   : compiled_place(profile->compiled);
}

/* Notes what a file says of its build. NULL and NAN say nothing. */
void identity_add(struct profile *profile, const char *board, const char *sdk, double clock_mhz);
/* Likewise for the peak bandwidth of a board's memory. */
void identity_add_peak(struct identity *identity, double peak_mb_s);
/* Does so for each build that a run has used. */
void identity_add_builds(struct profile *profile);
/* The identity, ready to print. */
struct prof_build identity_describe(struct pool *pool, const struct identity *identity);

/* The set of the files, by the addresses of their inputs, that make up the builds in use. */
struct map profile_inputs_of_used_builds(struct pool *pool, const struct profile *profile);
/* The files that the run was read from, its builds' first. */
input_vec profile_inputs_of_run(struct pool *pool, const struct profile *profile,
				const struct run *run);

/* The build's clock unless --fmax overrides it; NAN if there is neither. */
double profile_clock_mhz(const struct profile *profile, const struct build *build);

/* What --label says, now or when it was saved; or NULL. */
static inline const char *profile_label(const struct profile *profile)
{
	return profile->options.label ? profile->options.label : profile->saved.label;
}

/* What a profile's runs ran on. Their times mean something else on each. */
enum target {
	TARGET_BOARD,
	TARGET_HARDWARE_EMULATION,
	TARGET_SOFTWARE_EMULATION,
	TARGET_MIXED
};

enum target profile_target(const struct profile *profile);
/* "on a board" */
const char *target_in_words(enum target target);

/* Stands for the command that `record` ran. NULL unless all the runs are known to be of one. */
const char *profile_command_digest(const struct profile *profile);
/* When its first run was made, in seconds on that machine's calendar. NAN if one does not say. */
double profile_date(const struct profile *profile);

/* The options that picked the launches, as typed: those of a saved report, or else its own. */
const char *profile_selection(struct pool *pool, const struct profile *profile);
/* The same for the options that picked the kernels. */
const char *profile_kernel_selection(struct pool *pool, const struct profile *profile);
