/*
 * libprofreport: FPGA profiles as tables. libprofreport(3) has an introduction and an example.
 *
 * Names        Every name starts with prof_ or PROF_.
 * Ownership    The caller frees profiles and diffs. Whatever else a function returns belongs to
 *              the profile or diff that it came from, and lives as long. Arguments are copied.
 * Errors       The library never prints or exits. A call that fails adds a diagnostic. Once memory
 *              has run out, every call on that profile or diff that needs more of it fails too.
 * Threads      There are no mutable globals. Different profiles and diffs may be used by different
 *              threads, each by one thread at a time.
 * Pointers     None may be NULL unless its function says so.
 */
#ifndef PROFREPORT_H
#define PROFREPORT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

#include "profreport_types.h"

#ifdef __cplusplus
extern "C" {
#endif

#ifdef __GNUC__
#pragma GCC visibility push(default)
#endif

/* The files of one or more runs of a program, and what was read from them. */
struct prof_profile;
/* Rows and named columns. prof-report-metrics(7) describes every table. */
struct prof_table;
/* A comparison of two profiles, with its gate. */
struct prof_diff;

/**
 * prof_version() - the release of the library that the program runs with
 *
 * Return: a static string such as "2.0.0".
 * Since: 1.0
 */
const char *prof_version(void);

/* ---- Loading ---- */

/**
 * prof_new() - make an empty profile
 *
 * Set its options and add its files, in any order, and then call prof_load().
 *
 * Return: the profile, which the caller frees with prof_free(); NULL if memory ran out.
 * Since: 1.0
 */
struct prof_profile *prof_new(void);

/**
 * prof_free() - free a profile with its tables and diagnostics
 * @profile: the profile, or NULL
 *
 * Since: 1.0
 */
void prof_free(struct prof_profile *profile);

/**
 * prof_set_option() - choose what is read, and how
 * @profile: a profile that is not loaded yet
 * @name: one of the names below
 * @value: its value
 *
 * "kernel", "device", "launch", "range", "fmax", "source-dir", "path-map" and (since 1.1) "label"
 * take the values of the prof-report(1) options of the same name. "kernel", "source-dir" and
 * "path-map" may be set several times.
 *
 * The others take "yes" or "no":
 *
 *   "average"        average TI's data sets instead of adding them (default no)
 *   "compiler-report"  (since 1.1) the tables "area" and "loops" are wanted: a build loads
 *                    without its run, and a report that cannot be used is an error (default no)
 *   "disk-sources"   look on disk for source that the build does not embed (default yes)
 *   "keep-launches"  keep each launch in memory, which the tables "timeline", "launches"
 *                    and "samples" need (default no)
 *
 * Return: false, with a diagnostic, for a bad name or value. prof_load() then fails too.
 * Since: 1.0
 */
bool prof_set_option(struct prof_profile *profile, const char *name, const char *value);

/**
 * prof_add_file() - add a file to a profile
 * @profile: a profile that is not loaded yet
 * @path: a file; a folder, for the profile's files directly in it; or "-" for standard input
 *
 * Files are recognised by their content and may be gzipped. A folder is listed at once, but no file
 * is opened until prof_load(), so that is where a missing one is reported.
 *
 * Return: false, with a diagnostic, if memory ran out or the profile is loaded. Also false if the
 * profile has failed before; the diagnostic is then that of the first failure.
 * Since: 1.0
 */
bool prof_add_file(struct prof_profile *profile, const char *path);

/**
 * prof_add_memory() - add a file that is in memory to a profile
 * @profile: a profile that is not loaded yet
 * @name: what diagnostics call the file
 * @data: the file's bytes, which are copied
 * @size: how many there are
 *
 * Return: as for prof_add_file().
 * Since: 1.0
 */
bool prof_add_memory(struct prof_profile *profile, const char *name, const void *data, size_t size);

/**
 * prof_load() - read the files that were added
 * @profile: the profile; it can be loaded once
 *
 * Several runs are added up. A long profile.mon is read by up to four threads, which have ended
 * when this returns. Look at the diagnostics even after success: warnings are among them.
 *
 * Return: false, with a diagnostic, if this or an earlier call failed. There are then no tables.
 * Since: 1.0
 */
bool prof_load(struct prof_profile *profile);

/**
 * prof_get_diagnostic() - one of a profile's errors, warnings and notes
 * @profile: the profile, loaded or not
 * @index: from 0, in the order that they arose
 *
 * Return: the diagnostic, which belongs to the profile; NULL after the last.
 * Since: 1.0
 */
const struct prof_diagnostic *prof_get_diagnostic(const struct prof_profile *profile, size_t index);

/**
 * prof_get_build() - the board, SDK and clock that a profile was measured with
 * @profile: the profile
 *
 * Return: the build's identity, which belongs to the profile; NULL unless that is loaded.
 * Since: 1.1
 */
const struct prof_build *prof_get_build(const struct prof_profile *profile);

/**
 * prof_run_count() - how many runs of the program a profile holds
 * @profile: the profile
 *
 * Return: the number of runs that its tables add up; 0 unless it is loaded, and 0 for a compiler's
 * report by itself.
 * Since: 1.1
 */
size_t prof_run_count(const struct prof_profile *profile);

/**
 * prof_save() - write a profile as a saved report
 * @profile: a loaded profile
 * @file: a stream that is open for writing; it is flushed, and left open
 *
 * It has the tables of prof-report --format=json, and the profile's diagnostics. This and every
 * later release can load it again, such as for the baseline of a comparison.
 *
 * Return: false, with a diagnostic, on failure. A part of the report may have been written.
 * Since: 1.1
 */
bool prof_save(struct prof_profile *profile, FILE *file);

/* ---- Tables ---- */

/**
 * prof_table_name() - list the tables that this release knows
 * @index: from 0
 *
 * Return: a static name for prof_get_table(); NULL after the last.
 * Since: 1.0
 */
const char *prof_table_name(size_t index);

/**
 * prof_get_table() - one table of a profile, over all its runs
 * @profile: a loaded profile
 * @name: the table's name, such as "kernels"
 *
 * A table for which the files hold nothing has no rows.
 *
 * Return: the table, which belongs to the profile. NULL, with a diagnostic, if there is no such
 * table, if it needs "keep-launches", if a saved report lacks it, or if memory ran out.
 * Since: 1.0
 */
const struct prof_table *prof_get_table(struct prof_profile *profile, const char *name);

/**
 * prof_row_count() - the length of a table
 * @table: the table
 *
 * Return: the number of its rows.
 * Since: 1.0
 */
size_t prof_row_count(const struct prof_table *table);

/**
 * prof_column_name() - list a table's columns
 * @table: the table
 * @index: from 0. Later releases may add columns, at the end.
 *
 * Return: the column's name, which is static; NULL after the last.
 * Since: 1.0
 */
const char *prof_column_name(const struct prof_table *table, size_t index);

/**
 * prof_has_column() - whether a table has a column
 * @table: the table
 * @column: a column's name
 *
 * The functions that read cells answer alike for a value that was not measured and for a name
 * that is misspelt. This tells the two apart.
 *
 * Return: true if the table has the column, even if all its cells are empty.
 * Since: 1.1
 */
bool prof_has_column(const struct prof_table *table, const char *column);

/**
 * prof_get_column() - a column's type, unit and meaning
 * @table: the table
 * @column: a column's name
 *
 * Return: its description, which is static; NULL if the table has no such column.
 * Since: 1.1
 */
const struct prof_column *prof_get_column(const struct prof_table *table, const char *column);

/**
 * prof_cell_text() - read a cell that holds text
 * @table: the table
 * @row: from 0
 * @column: the column's name
 *
 * Return: the text, which lives as long as the table. NULL if the cell is empty or a number, or
 * if there is no such row or column.
 * Since: 1.0
 */
const char *prof_cell_text(const struct prof_table *table, size_t row, const char *column);

/**
 * prof_cell_number() - read a cell that holds any number
 * @table: the table
 * @row: from 0
 * @column: the column's name
 * @value: receives the number, rounded as CSV prints it; left alone on failure
 *
 * Return: false if the value was not measured, which is never given as 0. Also false if the cell
 * is text, or if there is no such row or column.
 * Since: 1.0
 */
bool prof_cell_number(const struct prof_table *table, size_t row, const char *column,
		      double *value);

/**
 * prof_cell_integer() - read a cell that holds a whole number, exactly
 * @table: the table
 * @row: from 0
 * @column: the column's name
 * @value: receives the number; left alone on failure
 *
 * Counters can exceed 2^53, beyond which prof_cell_number() loses digits.
 *
 * Return: false if the cell holds no whole number, or if there is no such row or column.
 * Since: 1.0
 */
bool prof_cell_integer(const struct prof_table *table, size_t row, const char *column,
		       uint64_t *value);

/* ---- Comparing ---- */

/**
 * prof_diff_new() - make a comparison with the default gate of prof-report diff
 *
 * Return: the comparison, which the caller frees with prof_diff_free(); NULL if memory ran out.
 * Since: 1.0
 */
struct prof_diff *prof_diff_new(void);

/**
 * prof_diff_free() - free a comparison with its table and diagnostics, but not its profiles
 * @diff: the comparison, or NULL
 *
 * Since: 1.0
 */
void prof_diff_free(struct prof_diff *diff);

/**
 * prof_diff_set_option() - choose how to compare, and what fails
 * @diff: a comparison that has not run yet
 * @name: "per", or "fail-on", which adds a rule each time; any rule but "default" replaces
 *	  the default gate
 * @value: as for the prof-report(1) option of that name
 *
 * Return: false, with a diagnostic, for a bad name or value, or if the comparison has run. The
 * verdict is then PROF_UNDECIDED.
 * Since: 1.0
 */
bool prof_diff_set_option(struct prof_diff *diff, const char *name, const char *value);

/**
 * prof_diff_run() - compare two profiles, and hold the changes against the gate
 * @diff: the comparison; once it has run, further calls repeat its verdict
 * @base: the baseline, loaded; it must outlive the comparison
 * @candidate: the new side, loaded; it must outlive the comparison too
 *
 * Return: the verdict. For PROF_UNDECIDED, an error among the diagnostics says why, and its
 * remedy says what would settle it.
 * Since: 1.0
 */
enum prof_verdict prof_diff_run(struct prof_diff *diff, struct prof_profile *base,
				struct prof_profile *candidate);

/**
 * prof_diff_get_table() - what was compared, with a row for each metric of each item
 * @diff: the comparison
 *
 * Return: the table, which belongs to the comparison; NULL if the sides could not be compared at
 * all, which makes the verdict PROF_UNDECIDED.
 * Since: 1.0
 */
const struct prof_table *prof_diff_get_table(const struct prof_diff *diff);

/**
 * prof_diff_get_diagnostic() - one of a comparison's errors, warnings and notes
 * @diff: the comparison
 * @index: from 0, in the order that they arose
 *
 * An error says why the verdict is undecided, and notes how the sides differ in launches, clock,
 * board or SDK. The warnings of each side stay with its profile.
 *
 * Return: the diagnostic, which belongs to the comparison; NULL after the last.
 * Since: 1.0
 */
const struct prof_diagnostic *prof_diff_get_diagnostic(const struct prof_diff *diff, size_t index);

#ifdef __GNUC__
#pragma GCC visibility pop
#endif

#ifdef __cplusplus
}
#endif

#endif
