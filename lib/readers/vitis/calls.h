/* From which loop each module is called, and how often. */
#pragma once

#include "readers/vitis/modules.h"

/* Whether two descriptions under one name can be of the same build. */
bool may_be_same_module(const struct module *a, const struct module *b);

/* Gives each of the module's instances to a body. `modules` has them all, by name. */
void place_calls(struct pool *pool, struct module *module, const struct map *modules);
/*
 * Then does so for those of a kernel's modules that none calls. Gives those that still cannot be
 * reached from the top, callers first.
 */
module_vec place_strays(struct pool *pool, const struct module *top, const module_vec *members);
/* At last: corrects the calls whose body has the time to make them more than once. */
void count_calls(struct pool *pool, struct module *module);
