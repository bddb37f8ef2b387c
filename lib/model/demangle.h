/* The names of C++ kernels. */
#pragma once

#include "base/span.h"

/* A C++ kernel name as its author wrote it; any other name as it is. */
const char *demangled(struct pool *pool, const char *name);
