/* The options, described once for the parser and for --help. */
#pragma once

#include "commands/command.h"

struct option_spec {
	const char *name;
	const char *value; /* NULL: it takes none */
	char letter;
	enum option_group group;
	bool (*take)(struct cli *cli, const struct option_spec *option, const char *value);
	const char *help;
};

/* Ended by one with no name. */
extern const struct option_spec option_specs[];

/* Fills in the arguments. False, with an error, for wrong usage. */
bool parse_arguments(struct cli *cli, int count, char **words);
