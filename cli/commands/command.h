/* The descriptor of a command. To add one, define it in a file here and list it in commands.def. */
#pragma once

#include "cli.h"

/* Each option in options.c is of one group. */
enum option_group {
	OPTIONS_COMMON = 0, /* every command takes these */
	OPTIONS_TABLES = 1 << 0,
	OPTIONS_READING = 1 << 1,
	OPTIONS_PATH_MAP = 1 << 2,
	OPTIONS_BUDGETS = 1 << 3,
	OPTIONS_DIFF = 1 << 4,
	OPTIONS_ANNOTATE = 1 << 5,
	OPTIONS_EDITING = 1 << 6,
	OPTIONS_LABEL = 1 << 7,
	OPTIONS_PER = 1 << 8,
	OPTIONS_METRIC = 1 << 9,
	OPTIONS_RECORD = 1 << 10
};

struct command {
	const char *word; /* that chooses it; NULL for the report, which needs none */

	/* For the help. Those that are command lines leave out the program's name. */
	const char *usage;       /* a line for each way to call it */
	const char *brief_usage; /* for the list of commands, if its first usage is too long */
	const char *summary;     /* likewise */
	const char *about, *example;

	unsigned options;   /* enum option_group */
	bool takes_command; /* to run, so all that follows its first operand is that command's */
	enum status (*run)(struct cli *cli);
};

#define COMMAND(descriptor) extern const struct command descriptor;
#include "commands/commands.def"
#undef COMMAND

/* Every command in commands.def. */
extern const struct command_registry {
	const struct command *const *items;
	size_t count;
} all_commands;

/* NULL if no command has that word. */
const struct command *command_named(const char *word);
/* The word of the command that a misspelt one is near to; or NULL. */
const char *command_meant_by(struct pool *pool, const char *word);
