/* What the files around a synthesis report add to it: see side_files.h for each of them. */
#pragma once

#include "model/compiled.h"

/*
 * Completes a kernel whose timing and loops have been read, the latter named MODULE/LABEL. `report`
 * is any of the files that it was read from; unless that lies in a solution's syn/report, nothing
 * happens. Each file that is looked at joins the report's `side_files`.
 */
void solution_complete_kernel(struct pool *pool, struct compiled *compiled,
			      struct compiled_kernel *kernel, const struct profile_file *report);
