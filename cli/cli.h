/* The state of one run of the program, which every command is given. */
#pragma once

#include "api/unstable.h"
#include "base/map.h"
#include "base/units.h"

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
	const char *text;
	struct measure measure;
	double limit;
	bool is_minimum;
};

struct sort_order {
	enum column_id column;
	bool descending;
};

/* The command line, parsed. */
struct arguments {
	const struct command *command;
	string_vec operands, base_files;
	VEC(struct setting) profile_settings, diff_settings;
	descriptor_vec tables;
	VEC(enum column_id) columns;
	VEC(struct sort_order) sort;
	VEC(struct budget) budgets;
	uint64_t top; /* 0: all */
	uint64_t context;
	const struct output_format *format;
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

/* Logs the error, and is false. */
#define usage_error(cli, ...) refuse(&(cli)->log, PROBLEM_USAGE, NOWHERE, __VA_ARGS__)
