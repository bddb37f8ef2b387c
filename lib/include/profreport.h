/*
 * libprofreport: FPGA profiles as tables. See libprofreport(3) for an example.
 *
 * Every name starts with prof_ or PROF_. The library never prints or exits, and has no mutable
 * globals: different profiles may be used by different threads, each by one thread at a time.
 * Whatever a function returns belongs to the profile or diff that it came from, and lives as long.
 */
#ifndef PROFREPORT_H
#define PROFREPORT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#ifdef __GNUC__
#pragma GCC visibility push(default)
#endif

struct prof_profile;
struct prof_table;
struct prof_diff;

/* The library's release, such as "1.0.0". */
const char *prof_version(void);

/* ---- Loading ---- */

/* An empty profile, or NULL if memory ran out. */
struct prof_profile *prof_new(void);

/* Frees the profile with its tables and diagnostics. Takes NULL. */
void prof_free(struct prof_profile *profile);

/*
 * Sets an option before prof_load(). These take the values of the prof-report(1) options of the
 * same name: "kernel", "device", "launch", "range", "fmax", "source-dir" and "path-map". These
 * take "yes" or "no": "average", "disk-sources" (default yes), and "keep-launches", which the
 * tables that grow with the run need. False, with a diagnostic, for a bad name or value.
 */
bool prof_set_option(struct prof_profile *profile, const char *name, const char *value);

/* Adds a file, the profile files in a directory, or standard input ("-"), in any order. */
bool prof_add_file(struct prof_profile *profile, const char *path);

/* Adds a copy of a file's bytes. The name is for diagnostics. */
bool prof_add_memory(struct prof_profile *profile, const char *name, const void *data, size_t size);

/* Reads what was added; call it once. If this or an earlier call fails, there are no tables. */
bool prof_load(struct prof_profile *profile);

/* ---- Diagnostics ---- */

enum prof_severity {
	PROF_NOTE,
	PROF_WARNING,
	PROF_ERROR
};

/* Later releases may add members at the end. All text is UTF-8 without control characters. */
struct prof_diagnostic {
	enum prof_severity severity;
	const char *code; /* stable, as listed in prof-report-troubleshooting(7) */
	const char *file; /* or NULL */
	uint64_t line;    /* from 1, or 0 */
	int64_t offset;   /* in bytes, or -1 */
	const char *cause;
	const char *remedy;
};

/* The profile's diagnostics in the order that they arose, then NULL. */
const struct prof_diagnostic *prof_get_diagnostic(const struct prof_profile *profile, size_t index);

/* ---- Tables ---- */

/* The names of all tables, then NULL. */
const char *prof_table_name(size_t index);

/* A table of a loaded profile; it may have no rows. NULL, with a diagnostic, on failure. */
const struct prof_table *prof_get_table(struct prof_profile *profile, const char *name);

/* The number of rows. */
size_t prof_row_count(const struct prof_table *table);

/* The names of the table's columns, then NULL. Later releases may add columns. */
const char *prof_column_name(const struct prof_table *table, size_t index);

/* A text cell. NULL if it is empty or a number, or if there is no such row or column. */
const char *prof_cell_text(const struct prof_table *table, size_t row, const char *column);

/* A numeric cell. False if the value was not measured: that is never given as 0. */
bool prof_cell_number(const struct prof_table *table, size_t row, const char *column,
		      double *value);

/* A whole number, exactly. False if the cell holds none. */
bool prof_cell_integer(const struct prof_table *table, size_t row, const char *column,
		       uint64_t *value);

/* ---- Comparing ---- */

/* Like the exit status of prof-report diff. */
enum prof_verdict {
	PROF_PASSED,
	PROF_FAILED,
	PROF_UNUSABLE
};

/* A comparison with the default gate, or NULL if memory ran out. */
struct prof_diff *prof_diff_new(void);

/* Frees the comparison. Takes NULL. */
void prof_diff_free(struct prof_diff *diff);

/* Sets "per" or adds a "fail-on" rule, as in prof-report(1). False, with a diagnostic, if bad. */
bool prof_diff_set_option(struct prof_diff *diff, const char *name, const char *value);

/* Compares two loaded profiles, which must outlive the diff; call it once. */
enum prof_verdict prof_diff_run(struct prof_diff *diff, struct prof_profile *base,
				struct prof_profile *candidate);

/* A row for every comparison. NULL unless the verdict was PROF_PASSED or PROF_FAILED. */
const struct prof_table *prof_diff_get_table(const struct prof_diff *diff);

/* Why the sides are unusable, or how they differ in launches, clock, board or SDK; then NULL. */
const struct prof_diagnostic *prof_diff_get_diagnostic(const struct prof_diff *diff, size_t index);

#ifdef __GNUC__
#pragma GCC visibility pop
#endif

#ifdef __cplusplus
}
#endif

#endif
