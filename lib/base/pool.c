#include "base/pool.h"

#include <errno.h>
#include <setjmp.h>
#include <stdalign.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

/* Each allocation is a malloc() of its own, so that sanitizers see its bounds. */
struct block {
	alignas(max_align_t) struct block *previous;
	struct block *next;
	void (*finalize)(void *memory);
};

struct pool {
	struct block blocks;
	struct pool *root;
	jmp_buf *escape; /* of the root */
};

struct deferral {
	void (*release)(void *resource);
	void *resource;
};

static struct block *block_of(void *memory)
{
	return (struct block *)memory - 1;
}

static void start_pool(struct pool *pool, struct pool *root)
{
	pool->blocks.previous = pool->blocks.next = &pool->blocks;
	pool->root = root;
}

static void empty_pool(void *memory)
{
	struct pool *pool = memory;

	for (struct block *block = pool->blocks.next, *next; block != &pool->blocks; block = next) {
		next = block->next;
		if (block->finalize)
			block->finalize(block + 1);
		free(block);
	}
}

static void *adopt(struct pool *pool, struct block *block)
{
	block->previous = &pool->blocks;
	block->next = pool->blocks.next;
	block->previous->next = block->next->previous = block;
	return block + 1;
}

static bool block_size(size_t count, size_t size, size_t *total)
{
	return !__builtin_mul_overflow(count, size, total) &&
	       !__builtin_add_overflow(*total, sizeof(struct block), total);
}

struct pool *pool_new(void)
{
	struct pool *pool = calloc(1, sizeof *pool);

	if (pool)
		start_pool(pool, pool);
	return pool;
}

struct pool *pool_child(struct pool *parent)
{
	struct pool *pool = pool_make(parent, struct pool);

	start_pool(pool, parent->root);
	block_of(pool)->finalize = empty_pool;
	return pool;
}

void pool_free(struct pool *pool)
{
	if (pool && pool->root == pool) {
		empty_pool(pool);
		free(pool);
	} else {
		pool_release(pool);
	}
}

bool pool_try(struct pool *pool, void (*work)(void *context), void *context)
{
	jmp_buf *outer = pool->root->escape;
	jmp_buf escape;

	pool->root->escape = &escape;
	if (setjmp(escape)) {
		pool->root->escape = outer;
		return false;
	}
	work(context);
	pool->root->escape = outer;
	return true;
}

void pool_out_of_memory(struct pool *pool)
{
	longjmp(*pool->root->escape, 1);
}

void *pool_require(struct pool *pool, void *pointer)
{
	if (!pointer)
		pool_out_of_memory(pool);
	return pointer;
}

void pool_check_errno(struct pool *pool)
{
	if (errno == ENOMEM)
		pool_out_of_memory(pool);
}

static void run_deferral(void *memory)
{
	const struct deferral *deferral = memory;

	deferral->release(deferral->resource);
}

void *pool_defer(struct pool *pool, void (*release)(void *resource), void *resource)
{
	if (!resource)
		return NULL;

	struct block *block = malloc(sizeof *block + sizeof(struct deferral));

	if (!block)
		release(resource);
	struct deferral *deferral = adopt(pool, pool_require(pool, block));

	*deferral = (struct deferral){ release, resource };
	block_of(deferral)->finalize = run_deferral;
	return resource;
}

void *pool_alloc(struct pool *pool, size_t count, size_t size)
{
	size_t total;
	struct block *block = block_size(count, size, &total) ? calloc(1, total) : NULL;

	return adopt(pool, pool_require(pool, block));
}

void *pool_resize(struct pool *pool, void *memory, size_t count, size_t size)
{
	size_t total;

	if (!memory)
		return pool_alloc(pool, count, size);

	struct block *block = pool_require(
		pool, block_size(count, size, &total) ? realloc(block_of(memory), total) : NULL);

	block->previous->next = block->next->previous = block;
	return block + 1;
}

void pool_release(void *memory)
{
	if (!memory)
		return;

	struct block *block = block_of(memory);

	block->previous->next = block->next;
	block->next->previous = block->previous;
	if (block->finalize)
		block->finalize(memory);
	free(block);
}

char *pool_vprintf(struct pool *pool, const char *format, va_list arguments)
{
	va_list copy;

	va_copy(copy, arguments);
	const int length = vsnprintf(NULL, 0, format, copy);
	va_end(copy);

	const size_t size = length < 0 ? SIZE_MAX : (size_t)length + 1;
	char *text = pool_alloc(pool, size, 1);

	vsnprintf(text, size, format, arguments);
	return text;
}

char *pool_printf(struct pool *pool, const char *format, ...)
{
	va_list arguments;

	va_start(arguments, format);
	char *text = pool_vprintf(pool, format, arguments);
	va_end(arguments);
	return text;
}
