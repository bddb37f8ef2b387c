/*
 * What the prof-report program needs beyond the public header. None of it is promised: it is not
 * installed, not exported from the shared library, and may change in any release.
 *
 * A function that takes a profile or a diff is guarded as the public ones are: if it fails, a
 * diagnostic of that profile or diff says why, and its result lives as long as they do. A function
 * that takes a pool or a log allocates there, and reports there.
 */
#pragma once

#include <sys/stat.h>

#include "base/log.h"
#include "profreport.h"
#include "table/renames.h"

/* ---- Before loading ---- */

/* The descriptors of all tables. */
const struct catalog *table_catalog(void);

/* Keeps just as much of each launch as the tables that will be asked for need. */
void profile_keep_detail(struct prof_profile *profile, enum detail detail);
/* Keeps that detail of at least this many of each run's earliest launches; 0 for all. */
void profile_keep_earliest(struct prof_profile *profile, uint64_t launches);
/* Goes on after an error, to find the others. */
void profile_keep_going(struct prof_profile *profile);
/* Long reads call show() now and then, perhaps from another thread. A size of 0 is unknown. */
void profile_show_progress(struct prof_profile *profile,
			   void (*show)(void *context, uint64_t done, uint64_t size),
			   void *context);

/* ---- The files ---- */

struct run_facts {
	string_vec files; /* its builds' and its own */
	size_t kernel_count;
	uint64_t launch_count;
};

struct inventory {
	const struct prof_table *files; /* the table `inputs` */
	size_t foreign_count; /* of the files in named folders that have nothing to do with a
				 profile */
	VEC(struct run_facts) runs;
	string_vec report_files; /* those of a compiler's report that goes with no run */
};

/* In place of prof_load(): finds out only what each file is. */
void profile_identify_files(struct prof_profile *profile);
/* What is known so far, also after a failure. NULL only if memory ran out. */
const struct inventory *profile_inventory(struct prof_profile *profile);
/* Whether its name, or a phrase in its first bytes, gives away a file that is too damaged to
 * identify. */
bool resembles_input(const char *path, struct span head);
/* By the ending of the path. */
bool is_source_code(const char *path);

/* ---- A loaded profile ---- */

/* How its figures were narrowed down. */
struct selection {
	const char *launches; /* the options that picked them, as typed; "" if none did */
	const char *kernels;  /* likewise */
};

bool profile_get_selection(struct prof_profile *profile, struct selection *selection);

/* Whether the table can be had a batch of rows at a time, which takes far less memory. */
bool profile_has_batches(const struct prof_profile *profile, const struct table_descriptor *table);
/* The next batch of such a table, in the caller's pool. It has no rows after the last. */
const struct prof_table *profile_next_batch(struct pool *pool, const struct prof_profile *profile,
					    const struct table_descriptor *table,
					    struct batch_cursor *cursor);

/* The first file of its first run. */
const char *profile_main_file(const struct prof_profile *profile);
/* Whether it was loaded from saved reports, which have no more than their tables. */
bool profile_is_saved(const struct prof_profile *profile);
/* What --label says, now or when it was saved; or NULL. */
const char *profile_get_label(const struct prof_profile *profile);

/* False if it is a saved report without that table, or its runs cannot be added up. */
bool profile_has_table(const struct prof_profile *profile, const struct table_descriptor *table);
/* What that table lacks of the first run, and why; or NULL. It lives in the pool. */
const char *profile_remark_on(struct pool *pool, const struct prof_profile *profile,
			      const struct table_descriptor *table);
/*
 * Where on this machine the file is that the table `sources` has resolved a path to, whether or not
 * its text came from the build; or NULL. It is an absolute path, and lives in the pool.
 */
const char *profile_find_on_disk(struct pool *pool, const struct prof_profile *profile,
				 const char *resolved);
/* The text of the file that a table's `file` cell names; NULL if it was not found. */
const span_vec *profile_source_lines(const struct prof_profile *profile, const char *file);
/* Whether a gate or budget can rely on it: false, with an error in the log, if data is missing. */
bool profile_check_gateable(const struct prof_profile *profile, struct log *log);
/* The same if a warning says that this measure is incomplete or may be wrong. */
bool profile_check_beyond_doubt(const struct prof_profile *profile, struct measure measure,
				struct log *log);

/* The names by which people know the SYCL kernels and pipes of these profiles. */
struct renames short_names_of(struct pool *pool, const struct prof_profile *const *profiles,
			      size_t count);

/* The same for the kernels that a table names. */
struct renames short_names_in(struct pool *pool, const struct prof_table *table);

static inline struct renames profile_short_names(struct pool *pool,
						 const struct prof_profile *profile)
{
	return short_names_of(pool, &profile, 1);
}

/* What prof_save() leaves to the library. */
struct save_choices {
	descriptor_vec tables;
	/* If set, it sorts and cuts a view of each table before that is written. */
	void (*arrange)(void *context, struct prof_table *view);
	void *context;
	bool narrowed; /* rows or columns are left out, so no gate may rely on the report */
};

/* A failed write shows in the stream's error flag. */
bool profile_save_chosen(struct prof_profile *profile, FILE *file,
			 const struct save_choices *choices);

/* ---- A diff that has run ---- */

struct diff_facts {
	enum per per;
	double wall_limit_pct; /* of the default gate */
	bool is_same_work;     /* in a run, or with --per=iteration in an iteration */
	/* The side has measurements of a kind that the other lacks, and so may have more findings.
	 */
	bool base_measures_more, new_measures_more;
};

/* Only for a diff that has a table. */
struct diff_facts diff_get_facts(const struct prof_diff *diff);
const struct table_descriptor *diff_table_descriptor(void);
/* The JSON of prof-report diff, with these rows and this verdict, which budgets have a say in. */
bool diff_save(struct prof_diff *diff, FILE *file, const struct prof_table *rows,
	       enum prof_verdict verdict, const struct prof_diagnostic *reason);

/* As prof_get_table(), but of repeated runs it has the medians, and not the sums. */
const struct prof_table *profile_typical_table(struct prof_profile *profile,
					       const struct table_descriptor *descriptor);

/* ---- A history ---- */

struct history;

struct history_result {
	const struct prof_table *series, *changes;
	string_vec labels; /* of each run */
	enum per per;
	bool is_dated; /* so the order in which they were added did not matter */
};

/* The descriptors of those two tables. */
const struct catalog *history_catalog(void);

/* It lives in the log's pool, and reports to the log. */
struct history *history_new(struct log *log);
/* The options are "per" and "metric". False, with an error, for a bad value. */
bool history_set_option(struct history *history, const char *name, const char *value);
/* The profile must be loaded, and may be freed afterwards. */
void history_add(struct history *history, struct prof_profile *profile, const char *label);
/* False, with an error, if there is nothing to show. */
bool history_finish(struct history *history, struct history_result *result);
/* The JSON of prof-report history, with these views of its tables. */
void history_save(const struct history *history, FILE *file, const table_vec *tables);

/* ---- Variants ---- */

struct variants;

struct variants_result {
	const struct prof_table *table;
	const char *basis; /* what they are ranked by, in words */
	enum per per;
	size_t ranked_count;     /* the first rows: those that are usable and have the figure */
	size_t other_work_count; /* of those, how many may not have done the work of the first */
	bool is_close;           /* the first two differ by no more than noise could make them */
};

const struct table_descriptor *variants_table_descriptor(void);

/* Those below a folder. False, with an error, if it has fewer than two. */
bool find_variants_below(struct log *log, const char *folder, string_vec *found);
/* It lives in the log's pool, and reports to the log. */
struct variants *variants_new(struct log *log);
/* The options are "per" and "metric". False, with an error, for a bad value. */
bool variants_set_option(struct variants *variants, const char *name, const char *value);
/* After prof_load(), even if that failed. The profile and the label must outlive the variants. */
void variants_add(struct variants *variants, struct prof_profile *profile, const char *label);
/* False, with an error, if there is nothing to rank them by. */
bool variants_finish(struct variants *variants, struct variants_result *result);
/* The JSON of prof-report compare, with this view of its table. */
void variants_save(const struct variants *variants, FILE *file, const struct prof_table *rows);

/* ---- Editing containers ---- */

struct section {
	const char *name;
	uint64_t size, offset;
	bool holds_section_names;
};

struct container {
	const char *name;
	struct stat status;
	bool is_program;    /* which editing would break */
	bool is_plain_file; /* not gzipped and no pipe, so it can be replaced where it lies */
	VEC(struct section) sections;
	const struct elf_file *elf; /* opaque */
};

/* NULL, with an error, unless the file is ELF. */
const struct container *container_open(struct log *log, const char *path);
/* NULL if there is no such section. */
const struct section *container_find(const struct container *container, const char *name);
/* The bytes as they lie in the file. */
struct span container_section_bytes(const struct container *container,
				    const struct section *section);
/* Writes a copy with one section replaced or added. Gives the cause of a failure, or NULL. */
const char *container_write_changed(const struct container *container, int fd, const char *section,
				    struct span bytes);

/* What fix-paths does with one of the paths in a build. */
struct path_outcome {
	const char *recorded;
	const char *respelled; /* NULL: it stays, since the source table has no one match for it */
	size_t places;         /* at which it is respelled */
	bool is_ambiguous;
};

struct path_repair {
	const char *container; /* the file's name */
	const char *section;
	struct span bytes; /* the section's new content */
	VEC(struct path_outcome) changed, left;
};

/* In place of prof_load(): works out how to mend the paths of the one container among the files. */
const struct path_repair *profile_repair_paths(struct prof_profile *profile);

/* ---- Making a recording ---- */

struct manifest;

struct run_ending {
	unsigned exit_status;
	unsigned signal;   /* that ended the command; 0 if it exited */
	bool is_cut_short; /* the recording was stopped during it, or lost some of its files */
};

/* Such as "ended with status 3". NULL if the run ended well. */
const char *describe_failure(struct pool *pool, struct run_ending ending);

/* What it is called in a recording's folder. */
const char *manifest_file_name(void);
/* It keeps the strings that it is given. Paths are relative to the recording's folder. */
struct manifest *manifest_new(struct pool *pool, const string_vec *command, const char *label,
			      size_t runs_wanted);
void manifest_add_build_file(struct pool *pool, struct manifest *manifest, const char *path);
void manifest_add_run(struct pool *pool, struct manifest *manifest, const char *folder,
		      const string_vec *files, struct run_ending ending);
/* A failed write shows in the stream's error flag. */
void manifest_save(struct pool *pool, const struct manifest *manifest, FILE *file);

/* Whether a runtime writes what it measures under just this name, such as profile.mon. */
bool is_name_of_measurement(const char *name);
/* After profile_identify_files(): whether one of them is a measurement that could be read. */
bool profile_has_measurement(const struct prof_profile *profile);

/* What a recording must keep of a file, to be read without it. */
enum need {
	NOT_NEEDED,     /* the copy of another file has all that it adds */
	NEEDED_IN_PART, /* as profile_copy_build() writes it */
	NEEDED_WHOLE
};

struct build_file {
	const char *path;
	enum need need;
	const struct build *build; /* opaque */
};

typedef VEC(struct build_file) build_file_vec;

/* The files of the builds that a loaded profile's runs were read with. */
bool profile_list_build_files(struct prof_profile *profile, build_file_vec *files);
/* Its data and source, without the bitstream. Gives the cause of a failure, or NULL. */
const char *profile_copy_build(struct prof_profile *profile, const struct build_file *file, int fd);
