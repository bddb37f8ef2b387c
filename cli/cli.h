/* What all commands share: their arguments, their messages, and loading a profile. */
#pragma once

#include <stdio.h>
#include <sys/stat.h>

#include "analysis/tables.h"

enum status {
	STATUS_DONE,
	STATUS_CHECK_FAILED,
	STATUS_UNUSABLE
};

enum command {
	COMMAND_REPORT,
	COMMAND_ANNOTATE,
	COMMAND_DIFF,
	COMMAND_DOCTOR,
	COMMAND_SECTIONS,
	COMMAND_FIX_PATHS,
	COMMAND_COUNT
};

enum format {
	FORMAT_TEXT,
	FORMAT_CSV,
	FORMAT_JSON,
	FORMAT_MARKDOWN,
	FORMAT_HTML,
	FORMAT_TRACE,
	FORMAT_COUNT
};

enum color {
	COLOR_AUTO,
	COLOR_ALWAYS,
	COLOR_NEVER
};

/* An option that the library parses. */
struct setting {
	const char *name, *value;
};

struct budget {
	const char *text;
	struct measure measure;
	double limit;
	bool is_minimum;
};

struct sort_order {
	enum column_id column;
	bool descending;
};

struct arguments {
	enum command command;
	string_vec operands, base_files;
	VEC(struct setting) profile_settings, diff_settings;
	VEC(enum table_id) tables;
	VEC(enum column_id) columns;
	VEC(struct sort_order) sort;
	VEC(struct budget) budgets;
	uint64_t top; /* 0: all */
	uint64_t context;
	enum format format;
	enum color color;
	const char *output, *junit;
	bool strict, in_place, whole_files, help, version;
};

struct cli {
	struct pool *pool;
	struct log log; /* the program's own errors, printed when it ends */
	struct arguments arguments;
	VEC(struct stat) inputs; /* never to be overwritten */
};

#define usage_error(cli, ...) refuse(&(cli)->log, PROBLEM_USAGE, NOWHERE, __VA_ARGS__)

bool parse_arguments(struct cli *cli, int count, char **words);

enum status run_report(struct cli *cli);
enum status run_annotate(struct cli *cli);
enum status run_diff(struct cli *cli);
enum status run_doctor(struct cli *cli);
enum status run_sections(struct cli *cli);
enum status run_fix_paths(struct cli *cli);
enum status run_help(struct cli *cli);

/* With the options set and the files added. It lives as long as the program's pool. */
struct prof_profile *open_profile(struct cli *cli, const string_vec *files, enum detail detail);
/* Loads it, with progress on a terminal. On failure its errors are in the program's log. */
struct prof_profile *load_files(struct cli *cli, const string_vec *files, enum detail detail);
/* Moves a profile's errors to the program's log. Always false. */
bool adopt_errors(struct cli *cli, const struct prof_profile *profile);
void protect_inputs(struct cli *cli, const struct prof_profile *profile);

/* "profile.mon:3: cause [code]" */
const char *diagnostic_line(struct pool *pool, const struct prof_diagnostic *diagnostic);
void print_diagnostic(struct pool *pool, const struct prof_diagnostic *diagnostic);
/* Prints a log's warnings, and its notes unless the output has them. False if --strict objects. */
bool print_warnings(struct cli *cli, const struct log *log, bool with_notes);
