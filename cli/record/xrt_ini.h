/* The xrt.ini of a recording. XRT reads only one such file, so it has the user's settings too. */
#pragma once

#include "record/host.h"

/* Its text. NULL, with an error, if the user's own file cannot be read. */
const char *xrt_ini_compose(struct cli *cli, const struct host *host);
