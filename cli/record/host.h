/* What the command line shows of the host program, which may run under a script or a launcher. */
#pragma once

#include "cli.h"

struct host {
	const string_vec *command;
	const char *executable; /* where the command's first word leads */
	/* The executables that the command names, that one first, as real paths. */
	string_vec programs;
	bool uses_xrt, uses_opencl; /* one of those is linked with it */
};

/* False, with an error, if there is no such command. */
bool host_find(struct cli *cli, const string_vec *command, struct host *host);
/* The files that the command's words name, also as in --option=FILE. */
string_vec host_named_files(struct pool *pool, const struct host *host);
/* The working folder, and then those of the programs that are not the system's. Each comes once. */
string_vec host_folders(struct pool *pool, const struct host *host);
