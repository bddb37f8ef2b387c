/* Running the library's work in the C locale, and catching the jump when memory runs out. */
#include "api/guard.h"

#include <locale.h>

struct allocation {
	struct pool *pool;
	size_t size;
	struct guard *object;
};

static void allocate(void *context)
{
	struct allocation *allocation = context;

	allocation->object = pool_alloc(allocation->pool, 1, allocation->size);
	allocation->object->pool = allocation->pool;
}

void *guarded_object_new(size_t size)
{
	struct allocation allocation = { .pool = pool_new(), .size = size };

	if (allocation.pool && !pool_try(allocation.pool, allocate, &allocation))
		pool_free(allocation.pool);
	return allocation.object;
}

struct attempt {
	bool (*work)(void *call);
	void *call;
	bool succeeded;
};

static void make_attempt(void *context)
{
	struct attempt *attempt = context;

	attempt->succeeded = attempt->work(attempt->call);
}

bool guarded(struct guard *guard, bool (*work)(void *call), void *call)
{
	struct attempt attempt = { .work = work, .call = call };

	/* The jump may have left something half built. */
	if (guard->out_of_memory)
		return false;

	/* Numbers are read and written with a point, whatever the caller's locale. */
	const locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);

	if (!plain) {
		guard->out_of_memory = true;
		return false;
	}

	const locale_t callers = uselocale(plain);

	guard->out_of_memory = !pool_try(guard->pool, make_attempt, &attempt);
	uselocale(callers);
	freelocale(plain);
	return attempt.succeeded;
}

const struct prof_diagnostic *guarded_diagnostic(const struct guard *guard, const struct log *log,
						 size_t index)
{
	/* There is no memory to put it in the log with. */
	static const struct prof_diagnostic out_of_memory = {
		.severity = PROF_ERROR,
		.code = "out-of-memory",
		.offset = -1,
		.cause = "out of memory",
		.remedy = OUT_OF_MEMORY_REMEDY,
	};

	if (index < log->entries.count)
		return log->entries.items[index];
	return guard->out_of_memory && index == log->entries.count ? &out_of_memory : NULL;
}
