/* Demangling by the C++ runtime, with a guard against names that would keep it busy for hours. */
#include "model/demangle.h"

#include "base/bounds.h"

/* From the C++ runtime, whose header is not C. */
/* NOLINTNEXTLINE(bugprone-reserved-identifier) */
char *__cxa_demangle(const char *mangled, char *buffer, size_t *length, int *status);

enum {
	DEMANGLER_LACKED_MEMORY = -1 /* a status of __cxa_demangle() */
};

/*
 * Each back reference (S_, S0_, T_, ...) can double the demangled name, so a short name could take
 * hours to spell out. Real kernel names have a few.
 */
static bool is_safe_to_demangle(const char *name)
{
	const unsigned most_references = 24;
	unsigned references = 0;

	for (const char *at = strpbrk(name, "ST"); at; at = strpbrk(at + 1, "ST")) {
		const bool is_reference = at[1] == '_' || (at[1] && at[2] == '_');

		if (is_reference)
			references++;
	}
	return strlen(name) <= MAX_MANGLED_BYTES && references <= most_references;
}

const char *demangled(struct pool *pool, const char *name)
{
	if (!span_starts(span_of(name), "_Z") || !is_safe_to_demangle(name))
		return name;

	int status;
	const char *plain = pool_defer(pool, free, __cxa_demangle(name, NULL, NULL, &status));

	if (status == DEMANGLER_LACKED_MEMORY)
		pool_out_of_memory(pool);
	if (!plain)
		return name;

	struct span shown = span_of(plain);

	/* A SYCL kernel is named after a type. */
	span_skip(&shown, "typeinfo name for ");
	return shown.at;
}
