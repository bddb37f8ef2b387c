/* The state of one run of the program, which every command is given. */
#pragma once

#include "api/unstable.h"

/* The program's exit status. */
enum status {
	STATUS_DONE,
	STATUS_CHECK_FAILED,
	STATUS_UNUSABLE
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

/* --max or --min. */
struct budget {
	const char *text; /* the option as it was typed, for messages */
	struct measure measure;
	struct amount limit;
	bool is_minimum;
};

struct sort_order {
	enum column_id column;
	enum sort_direction direction;
};

/* The options that only record has. */
struct record_options {
	uint64_t runs, warmups;
	uint64_t period_cycles; /* between Intel's samples; 0: none are asked for */
	bool shared_counters;
	string_vec builds;
};

/* The command line, parsed. */
struct arguments {
	const struct command *command;
	string_vec operands, base_files, option_files;
	VEC(struct setting) profile_settings, comparison_settings;
	descriptor_vec tables;
	VEC(enum column_id) columns;
	VEC(struct sort_order) sort;
	VEC(struct budget) budgets;
	uint64_t top;     /* rows of each table; 0: all */
	uint64_t context; /* lines around each hot one */
	struct record_options record;
	const struct output_format *format;
	enum color color;
	const char *output, *junit; /* file names; NULL if not given */
	bool strict, in_place, whole_files, help, version;
};

struct cli {
	struct pool *pool;
	struct log log; /* the program's own errors, printed when it ends */
	struct arguments arguments;
};

static inline bool is_same_inode(const struct stat *a, const struct stat *b)
{
	return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

static inline bool names_file(const char *path, const struct stat *file)
{
	struct stat status;

	return stat(path, &status) == 0 && is_same_inode(&status, file);
}

/* Whether any of --table, --columns, --sort and --top was given. */
static inline bool shapes_tables(const struct arguments *arguments)
{
	return arguments->tables.count || arguments->columns.count || arguments->sort.count ||
	       arguments->top;
}

/* Logs the error, and is false. */
#define usage_error(cli, ...) refuse(&(cli)->log, PROBLEM_USAGE, NOWHERE, __VA_ARGS__)
