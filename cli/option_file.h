/* @FILE: options that are kept in a file, one to a line. */
#pragma once

#include "options.h"

struct given_option {
	const struct option_spec *spec;
	struct place place; /* without a file if it is from the command line */
};

typedef VEC(struct given_option) given_option_vec;

/* Takes the file's options, and adds them to `given`. False, with an error that names the line. */
bool take_option_file(struct cli *cli, const char *path, given_option_vec *given);
