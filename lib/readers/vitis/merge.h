/* The kernels that the files of one folder describe between them. */
#pragma once

#include "readers/vitis/modules.h"

struct synthesis {
	struct synthesis_file *file; /* the best one of its top module, with what the others add */
	module_vec strays;           /* its modules whose callers no file names */
	bool is_lone_module;         /* its only file is XML of one module, which may call others */
};

typedef VEC(struct synthesis) synthesis_vec;

/*
 * Adds the kernels, with their calls placed. If some of the files were named, the others only add
 * to those. False, with an error, if they are of different builds.
 */
bool merge_files(struct pool *pool, synthesis_file_vec *files, synthesis_vec *kernels);
/* For two files of the same top module: false, with an error, if they are of different builds. */
bool check_same_build(const struct synthesis_file *file, const struct synthesis_file *other);
/* The MODULE of MODULE_csynth.xml or .rpt, which is empty for csynth.xml. False for other names. */
bool module_in_file_name(struct span name, struct span *module);
