/* Where a command's data goes. A file appears whole or not at all, and overwrite.h says what it may
 * replace. */
#pragma once

#include "cli.h"

struct output {
	FILE *file;
	size_t width; /* for text, in columns */
	bool color;
	bool is_edit_in_place; /* so it replaces its file, whatever that is */

	const char *name;   /* for messages */
	const char *target; /* what the temporary file will replace, with links followed */
	char *temporary;    /* NULL: written directly, as a terminal, pipe or device must be */
};

/* A path of NULL or "-" is standard output. NULL, with an error, on failure. */
struct output *output_open(struct cli *cli, const char *path);
/* Puts the file in its place. Without this, it is discarded when the program ends. */
bool output_close(struct cli *cli, struct output *output);
/* Logs that the output cannot be written, and is false. */
bool output_refuse(struct cli *cli, const struct output *output, const char *cause);

/* Whether writing to one path would undo writing to the other. Either may be NULL or not exist. */
bool outputs_are_one_file(struct pool *pool, const char *a, const char *b);
