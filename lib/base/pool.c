/*
 * A pool is a ring of blocks, the latest first. A child pool and a deferred release are blocks like
 * any other, with a function to call before they are freed.
 */
#include "base/pool.h"

#include <errno.h>
#include <setjmp.h>
#include <stdalign.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Each allocation is a malloc() of its own, so that sanitizers see its bounds. */
struct block {
	alignas(max_align_t) struct block *previous;
	struct block *next;
	void (*finalize)(void *memory);
};

struct pool {
	struct block blocks; /* where the ring starts and ends; it has no memory */
	struct pool *root;
	jmp_buf *escape; /* in the root only: the innermost pool_try() */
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
	pool->blocks.previous = &pool->blocks;
	pool->blocks.next = &pool->blocks;
	pool->root = root;
}

static void empty_pool(void *memory)
{
	struct pool *pool = memory;
	struct block *next;

	for (struct block *block = pool->blocks.next; block != &pool->blocks; block = next) {
		next = block->next;
		if (block->finalize)
			block->finalize(block + 1);
		free(block);
	}
}

static void link_neighbours_to(struct block *block)
{
	block->previous->next = block;
	block->next->previous = block;
}

/* Puts the block into the ring, and gives its memory. */
static void *adopt(struct pool *pool, struct block *block)
{
	block->previous = &pool->blocks;
	block->next = pool->blocks.next;
	link_neighbours_to(block);
	return block + 1;
}

/* With the header. A size that overflows is more memory than there is. */
static size_t block_size(struct pool *pool, size_t count, size_t size)
{
	size_t total;

	if (__builtin_mul_overflow(count, size, &total) ||
	    __builtin_add_overflow(total, sizeof(struct block), &total))
		pool_out_of_memory(pool);
	return total;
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

	if (!block) {
		release(resource);
		pool_out_of_memory(pool);
	}

	struct deferral *deferral = adopt(pool, block);

	*deferral = (struct deferral){ release, resource };
	block->finalize = run_deferral;
	return resource;
}

void *pool_alloc(struct pool *pool, size_t count, size_t size)
{
	struct block *block = calloc(1, block_size(pool, count, size));

	return adopt(pool, pool_require(pool, block));
}

void *pool_resize(struct pool *pool, void *memory, size_t count, size_t size)
{
	if (!memory)
		return pool_alloc(pool, count, size);

	struct block *block =
		pool_require(pool, realloc(block_of(memory), block_size(pool, count, size)));

	link_neighbours_to(block);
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
	char start[64]; /* Most texts are no longer, and so are formatted only once. */
	va_list copy;

	va_copy(copy, arguments);
	const int length = vsnprintf(start, sizeof start, format, copy);
	va_end(copy);

	if (length < 0)
		pool_out_of_memory(pool);

	const size_t size = (size_t)length + 1;
	char *text = pool_alloc(pool, size, 1);

	if (size <= sizeof start)
		return memcpy(text, start, size);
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
