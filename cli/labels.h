/* Short names for the runs or variants that a command was given. */
#pragma once

#include "base/text.h"

/* For each path its last name, with as many of its folders as tell it from the others. */
string_vec labels_of_paths(struct pool *pool, const string_vec *paths);
