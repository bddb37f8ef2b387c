/*
 * The first step of loading: which files there are, and what each is. It decides nothing.
 *
 *   listing.c    the files that were named, and those in named folders
 *   probe.c      asks the formats whose a file is
 *   identify.c   does so for all, and adds the files that those lead to
 *   recording.c  adds the files that a recording lists
 *   search.c     looks below a named folder that has nothing in it
 *   variants.c   divides what is there into variants
 */
#pragma once

#include "load/load.h"
#include "readers/format.h"

/* Its errors, about a recording or a search, are in the profile's log. */
void identify_files(struct profile *profile);

/* ---- listing.c ---- */

/* What Intel's compilers call the folder of their report. */
#define REPORT_FOLDER "reports"

/* The profile's entry for the folder, which is new unless that is known under some name. */
struct folder *listing_add_folder(struct profile *profile, const char *path, enum folder_role role);
/* Likewise for a file, which is planned with those of this folder wherever it lies. */
struct profile_file *listing_add_file(struct profile *profile, struct folder *folder,
				      const char *path);
/* Adds the files that lie directly in `path`. */
void listing_add_files_in(struct profile *profile, struct folder *folder, const char *path);
/* Whether a compiler's report has its own subfolders in this one, as `reports` has lib/json. */
bool is_report_folder(struct pool *pool, const char *path);
/* Adds the parts of the folder's own report, or else of those in its usual subfolders. */
void listing_add_report(struct profile *profile, struct folder *folder);
/* Adds the parts of the report at `path`, be it a report's folder or one with loose parts. */
void listing_add_report_at(struct profile *profile, struct folder *folder, const char *path);
/* Adds the parts that lie beside this one. */
void listing_add_parts_beside(struct profile *profile, const struct profile_file *part);

/* ---- probe.c ---- */

/* Sets what the file is. A build or a companion is parsed too, since only that shows its worth. */
void probe_file(struct profile *profile, struct profile_file *file);

/* ---- recording.c ---- */

/* Of a manifest. Warns of each run that failed or is missing, so that no gate passes. */
void list_recorded_files(struct profile *profile, struct profile_file *file);
/* The same warning for a recording's run that was named without its recording. */
void check_runs_named_singly(struct profile *profile);

/* ---- search.c ---- */

enum sought {
	SEEK_RUN = 1 << 0,
	SEEK_REPORT = 1 << 1
};

/*
 * The only folder below this one that has what is sought, or those of the kernels of the only
 * build. None if their files are listed already. Several runs or designs are an error.
 */
string_vec search_below(struct profile *profile, const struct folder *folder, unsigned sought);
/* The folders of the kernels' reports, of any builds in the usual subfolders of this one. */
string_vec search_for_builds(struct pool *pool, const struct folder *folder);

/* Folders, at any depth that is searched. */
struct all_below {
	string_vec runs, designs, without_run;
};

/* False, with an error, if there are too many entries to search. */
bool search_for_all(struct pool *pool, struct log *log, const char *folder, struct all_below *all);
/* What run1 and run2 have in common. */
const char *without_digits(struct pool *pool, const char *path);

/* ---- variants.c ---- */

/*
 * The highest folders below this one that each have at most one run and one report. False, with an
 * error, unless there are two or more.
 */
bool search_for_variants(struct log *log, const char *folder, string_vec *variants);
