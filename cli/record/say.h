/* What a recording says on standard error, between the command's own lines. */
#pragma once

#include "cli.h"

/* A line of progress. It follows the diagnostics that have been logged so far. */
void say(struct cli *cli, const char *format, ...) PRINTF_LIKE(2, 3);
/* Prints those diagnostics now, rather than when the program ends. */
void say_diagnostics(struct cli *cli);

/* Logs that the path "cannot be `done`", with errno's cause, and is false. */
bool refuse_file(struct cli *cli, const char *path, const char *done);
