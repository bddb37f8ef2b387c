/*
 * Pools own all memory and every open resource, so that no error path has anything to free.
 *
 * Allocation never returns NULL. When memory runs out, control goes back to the innermost
 * pool_try(), and whatever was built so far is released with its pool. That is the only jump in
 * the library: all other errors are return values.
 */
#pragma once

#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>

#define PRINTF_LIKE(text, first) __attribute__((format(printf, text, first)))

struct pool;

/* A root pool, or NULL if there is no memory for it. */
struct pool *pool_new(void);
/* A pool that is freed with its parent, if not sooner. */
struct pool *pool_child(struct pool *parent);
void pool_free(struct pool *pool);

/* Runs work(context). False if it ran out of memory. One thread at a time may use a pool tree. */
bool pool_try(struct pool *pool, void (*work)(void *context), void *context);

/* Goes back to the innermost pool_try(), as if an allocation had failed here. */
_Noreturn void pool_out_of_memory(struct pool *pool);
/* Passes on a pointer that another library allocated, treating NULL as memory running out. */
void *pool_require(struct pool *pool, void *pointer) __attribute__((returns_nonnull));
/*
 * For right after a call into another library has failed: if errno says that it lacked memory, this
 * does not return. Clear errno before a call that can fail without setting it.
 */
void pool_check_errno(struct pool *pool);

/* Calls release(resource) when the pool is freed, the latest first. Returns it, even NULL. */
void *pool_defer(struct pool *pool, void (*release)(void *resource), void *resource);

/* Zeroed memory. */
void *pool_alloc(struct pool *pool, size_t count, size_t size) __attribute__((returns_nonnull));
/* Like realloc(): what is added is not zeroed. */
void *pool_resize(struct pool *pool, void *memory, size_t count, size_t size)
	__attribute__((returns_nonnull));
/* Frees one allocation before its pool ends. NULL is allowed. */
void pool_release(void *memory);

char *pool_printf(struct pool *pool, const char *format, ...) PRINTF_LIKE(2, 3);
char *pool_vprintf(struct pool *pool, const char *format, va_list arguments) PRINTF_LIKE(2, 0)
	__attribute__((nonnull(2)));

#define pool_make(pool, type) ((type *)pool_alloc(pool, 1, sizeof(type)))
#define pool_array(pool, type, count) ((type *)pool_alloc(pool, count, sizeof(type)))

static inline void pool_leave_scope(struct pool **pool)
{
	pool_free(*pool);
}

/* Declares a child pool that lives until the end of the block. */
#define SCRATCH_POOL(name, parent)                                                                 \
	struct pool *name __attribute__((cleanup(pool_leave_scope))) = pool_child(parent)
