/* Which existing files an output may replace. */
#pragma once

#include "cli.h"

/*
 * False, with an error, if the path is a file that must be kept: an input of the command, or one
 * that we cannot have written. The replacement must be open for reading.
 */
bool check_may_replace(struct cli *cli, const char *path, FILE *replacement);
