/* Making YAJL allocate from a pool. */
#pragma once

#include <stddef.h>
#include <yajl/yajl_common.h>

#include "base/pool.h"

/*
 * YAJL does not check what its allocator returns. With this one it need not: running out of memory
 * jumps out of YAJL to pool_try(), and the pool frees whatever YAJL had allocated.
 */
yajl_alloc_funcs yajl_pool_allocator(struct pool *pool);
