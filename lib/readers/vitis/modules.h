/* The modules of one kernel, and the loops within them. */
#pragma once

#include "base/xml_tree.h"
#include "io/input.h"
#include "model/compiled.h"

struct module {
	const char *name;
	const struct xml_node *node;
	VEC(struct module *) parts; /* that it has instances of, where the report says so */
	bool is_part;               /* of another, or of one of its loops */
	bool is_listed;
	bool has_loops; /* itself or in its parts; known once it is listed */
};

/* Zeroed but for its pool, it has none. */
struct modules {
	struct pool *pool;
	VEC(struct module *) list;
	struct map by_name;
};

/* Adds those of the file's modules that are new. */
void modules_add_file(struct modules *modules, const struct xml_node *root);
/* Gives the kernel its loops, in `pool`. False, with an error about the input, if it cannot. */
bool modules_list_loops(struct modules *modules, struct pool *pool, struct compiled *compiled,
			struct compiled_kernel *kernel, const struct input *input);
