/* Turning the words of the command line into a command, its options and its operands. */
#pragma once

#include "cli.h"

/* Fills in the arguments. False, with an error, for wrong usage. */
bool parse_arguments(struct cli *cli, int count, char **words);
