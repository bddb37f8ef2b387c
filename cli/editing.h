/* What the two commands that change a container share. */
#pragma once

#include "cli.h"

/* Checks that -o or --in-place says where the result goes. With both, it goes where -o says. */
bool check_destination(struct cli *cli);
/* Writes the container there, with one section replaced or added. */
bool save_container(struct cli *cli, const struct container *container, const char *section,
		    struct span bytes);
