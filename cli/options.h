/* The options, described once for the parser and for --help. */
#pragma once

#include "cli.h"

struct option_spec {
	const char *name;
	const char *value; /* NULL: it takes none */
	char letter;
	unsigned commands; /* a bit for each that it applies to */
	bool (*take)(struct cli *cli, const struct option_spec *option, const char *value);
	const char *help;
};

/* Ended by one with no name. */
extern const struct option_spec option_specs[];
extern const char *const command_names[COMMAND_COUNT];
