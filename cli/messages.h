/* Diagnostics: fetching the library's, and showing them. */
#pragma once

#include "cli.h"

/* Copies of all that a profile or diff has to say so far. */
struct log *profile_messages(struct pool *pool, const struct prof_profile *profile);
const struct log *diff_messages(struct pool *pool, const struct prof_diff *diff,
				const struct renames *names);

/* Makes the errors of a log, a profile or a diff the program's own. Always false. */
bool adopt_errors_of(struct cli *cli, const struct log *log);
bool adopt_errors(struct cli *cli, const struct prof_profile *profile);
bool adopt_diff_errors(struct cli *cli, const struct prof_diff *diff, const struct renames *names);

/* "profile.mon:3: cause [code]" */
const char *diagnostic_line(struct pool *pool, const struct prof_diagnostic *diagnostic);
void print_diagnostic(struct pool *pool, const struct prof_diagnostic *diagnostic);

enum printed_messages {
	WARNINGS_ONLY,
	WARNINGS_AND_NOTES
};

/* Prints them to standard error. False, with an error, if --strict objects to a warning. */
bool print_messages(struct cli *cli, const struct log *log, enum printed_messages which);
/* The same, with the notes only if the chosen output format has no place for them. */
bool print_messages_beside_output(struct cli *cli, const struct log *log);
