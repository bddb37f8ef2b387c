/*
 * A program's own malloc() takes the place of libc's in every library that it loads. This one hands
 * each request on to the sanitizer's allocator if there is one, and else to glibc's.
 *
 * It is called before any sanitizer is ready, so it must be compiled without them.
 */
#include "failing_malloc.h"

#include <errno.h>
#include <malloc.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>

/* NOLINTBEGIN(bugprone-reserved-identifier) */
void *__libc_malloc(size_t size);
void *__libc_calloc(size_t count, size_t size);
void *__libc_realloc(void *memory, size_t size);
void *__libc_memalign(size_t alignment, size_t size);
void __libc_free(void *memory);

__attribute__((weak)) void *__interceptor_malloc(size_t size);
__attribute__((weak)) void *__interceptor_calloc(size_t count, size_t size);
__attribute__((weak)) void *__interceptor_realloc(void *memory, size_t size);
__attribute__((weak)) void *__interceptor_memalign(size_t alignment, size_t size);
__attribute__((weak)) void __interceptor_free(void *memory);
/* NOLINTEND(bugprone-reserved-identifier) */

#define REAL(function) (__interceptor_##function ? __interceptor_##function : __libc_##function)

static atomic_bool counting, one_failed;
static atomic_size_t requests, doomed_request, spared_below;
static atomic_long unfreed;
static pthread_t watching_thread;

void watch_allocations(size_t doomed)
{
	watching_thread = pthread_self();
	doomed_request = doomed;
	spared_below = 0;
	requests = 0;
	unfreed = 0;
	one_failed = false;
	counting = true;
}

void pause_failures(void)
{
	counting = false;
}

void resume_failures(void)
{
	counting = true;
}

void spare_requests_below(size_t size)
{
	spared_below = size;
}

struct allocation_record stop_watching_allocations(void)
{
	counting = false;
	return (struct allocation_record){
		.requests = requests,
		.one_failed = one_failed,
		.unfreed = unfreed,
	};
}

/* A sanitizer allocates for itself in each new thread, and gives up if that fails. */
static bool may_be_the_sanitizers(void)
{
	return __interceptor_malloc && !pthread_equal(pthread_self(), watching_thread);
}

static bool must_fail(size_t size)
{
	if (!counting || size < spared_below || may_be_the_sanitizers())
		return false;
	if (atomic_fetch_add(&requests, 1) != doomed_request)
		return false;
	one_failed = true;
	errno = ENOMEM;
	return true;
}

static void *recorded(void *new_block)
{
	if (new_block && counting)
		unfreed++;
	return new_block;
}

/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): libc's are reserved names */

void *malloc(size_t size)
{
	if (must_fail(size))
		return NULL;
	return recorded(REAL(malloc)(size));
}

void *calloc(size_t count, size_t size)
{
	if (must_fail(count * size))
		return NULL;
	return recorded(REAL(calloc)(count, size));
}

void *realloc(void *memory, size_t size)
{
	if (!memory)
		return malloc(size);
	if (must_fail(size))
		return NULL;
	return REAL(realloc)(memory, size);
}

void *memalign(size_t alignment, size_t size)
{
	if (must_fail(size))
		return NULL;
	return recorded(REAL(memalign)(alignment, size));
}

void *aligned_alloc(size_t alignment, size_t size)
{
	return memalign(alignment, size);
}

int posix_memalign(void **result, size_t alignment, size_t size)
{
	void *memory = memalign(alignment, size);

	if (!memory)
		return ENOMEM;
	*result = memory;
	return 0;
}

void free(void *memory)
{
	if (memory && counting)
		unfreed--;
	REAL(free)(memory);
}

/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */
