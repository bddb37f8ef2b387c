/* YAJL's malloc(), realloc() and free(), on a pool. */
#include "base/yajl_pool.h"

static void *allocate(void *pool, size_t size)
{
	return pool_alloc(pool, size, 1);
}

static void *resize(void *pool, void *memory, size_t size)
{
	return pool_resize(pool, memory, size, 1);
}

static void release(void *pool, void *memory)
{
	(void)pool;
	pool_release(memory);
}

yajl_alloc_funcs yajl_pool_allocator(struct pool *pool)
{
	return (yajl_alloc_funcs){
		.malloc = allocate, .realloc = resize, .free = release, .ctx = pool
	};
}
