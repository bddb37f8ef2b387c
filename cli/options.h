/* The options, described once for the parser and for --help. */
#pragma once

#include "commands/command.h"

struct option_spec {
	const char *name;       /* without the dashes */
	const char *value_name; /* what --help calls its value; NULL if it takes none */
	const char *help;
	char letter; /* of its short form, or 0; command_line.c lists these for getopt */
	enum option_group group;

	/* Stores it in the arguments. False, with an error, if the value will not do. */
	bool (*take)(struct cli *cli, const struct option_spec *option, const char *value);
	/* For take_switch() and take_file(): the offset in struct arguments of what they set. */
	size_t member;
};

/* Ended by one with no name. */
extern const struct option_spec option_specs[];

/* Logs the error, with the option that may have been meant, and is false. */
bool reject_unknown_option(struct cli *cli, const char *word);
