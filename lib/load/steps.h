/* The steps of loading, for the files of this folder. load.h says which file has which. */
#pragma once

#include "load/load.h"
#include "readers/format.h"

/* ---- gather.c ---- */

/* Drops each file that is in the list already under another name, from position `first` on. */
void drop_repeated_files(struct profile *profile, size_t first);
/* Of a measurement that is there both plain and gzipped, as after 'gzip -k', one form is read. */
void set_packed_copies_aside(struct profile *profile);
/* Adds the companions that lie beside named builds, as app.source does beside app.aocx. */
void add_companions(struct profile *profile);

/* ---- identify.c ---- */

/* Sets the file's format, kind and status. False, with an error, if it is unusable. */
bool identify_file(struct profile *profile, struct profile_file *file);

/* ---- damaged.c ---- */

/* Changes the status of an unusable file that was only found, if it may be a profile's. */
void weigh_found_file(struct profile *profile, struct profile_file *file, const struct log *faults);
/* Warns of a FILE_DAMAGED. False, with an error, if there is nothing else to report on. */
bool check_damaged_file(struct profile *profile, const struct profile_file *file);

/* ---- group.c ---- */

/* The measurements in use, as runs that have their files and nothing else yet. */
run_vec group_into_runs(struct profile *profile);

/* ---- folders.c ---- */

/* Warns of any that has none, or one of several repeated runs could crash without a word. */
void check_each_folder_has_a_run(struct profile *profile);

/* ---- runs.c ---- */

/* Reads a run's files, and adds it to the profile's runs. */
bool read_run(struct profile *profile, struct run *run);
/* Sets the profile's total, once all of these runs have been read. */
bool add_runs_up(struct profile *profile, const run_vec *runs);

/* ---- report_files.c and report_choice.c ---- */

/* Adds the files of compilers' reports that lie below the named folders. */
void add_report_files(struct profile *profile);
/* After any runs: chooses the report and reads it. False, with an error, if it is needed and bad.
 */
bool load_compiled(struct profile *profile);

/* ---- reports.c. Both come after any runs have been added up, and set no file's status. ---- */

/*
 * A saved report is read as a run. If it has only a compiler's report, this makes it the profile's
 * `compiled` instead. False, with an error, if it is one of several.
 */
bool take_saved_report(struct profile *profile);
/*
 * Sets the profile's `compiled`, unless there are no files. Those of a report's folder come first,
 * and then any build or companion that holds a `report`. False, with an error in `faults`, if they
 * cannot be read or are not of one design.
 */
bool read_compiled(struct profile *profile, const file_vec *report_files, struct log *faults);

/* ---- load.c ---- */

bool is_part_of_used_build(const struct profile *profile, const struct profile_file *file);
