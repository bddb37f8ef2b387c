/*
 * The second step of loading: which files are which run, and what becomes of the others.
 *
 *   plan.c     takes the decisions in their order, and alone sets a file's status
 *   copies.c   leaves out what would count twice
 *   guess.c    sorts the files of a folder into runs, where no recording states them
 *   report.c   chooses the compiler's report
 *   missing.c  says what could not be used or is not there, and how much that matters
 */
#pragma once

#include "readers/format.h"

struct plan {
	run_vec runs;    /* which have their files, and nothing else yet */
	file_vec report; /* the parts of one compiler's report */
	/* Beside a run, a report only adds to what is said, so a fault in it is only noted. */
	bool needs_report;
};

/* Leaves out each file that is of no use whatever the others are. It is part of make_plan(). */
void plan_each_file(struct profile *profile);
/* Its errors are in the profile's log. */
struct plan make_plan(struct profile *profile);

/* ---- For the files of this folder ---- */

void plan_leave_out(struct profile_file *file, enum file_status status, const char *reason);
/* The same, with a note for the user. */
void plan_leave_out_aloud(struct profile *profile, struct profile_file *file,
			  enum file_status status, struct complaint why);

static inline bool is_annotation(const struct profile_file *file)
{
	return file->format->extent == ANNOTATION;
}

/* The file that stands for a run in messages. It is an annotation only if they all are. */
static inline struct profile_file *main_file(const struct run *run)
{
	return run->files.items[0];
}

/* copies.c */
void leave_out_copied_files(struct profile *profile, const struct folder *folder);
void leave_out_lesser_forms(struct profile *profile);
void leave_out_copied_runs(struct profile *profile, run_vec *runs);

/* guess.c */
void leave_out_renamed_files(struct profile *profile, const struct folder *folder);
/* Adds the runs that the folder's measurements are taken for. */
void guess_runs(struct profile *profile, const struct folder *folder, run_vec *runs);
/* Lets files that were named one by one join a run from another folder. */
void join_scattered_files(struct pool *pool, run_vec *runs);

/* report.c */
void choose_report(struct profile *profile, struct plan *plan);

/* missing.c */
void check_unusable_files(struct profile *profile, const struct plan *plan);
void check_missing_runs(struct profile *profile, const struct plan *plan);
