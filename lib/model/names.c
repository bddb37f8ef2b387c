#include "model/names.h"

#include "base/bounds.h"
#include "source/path.h"

/* From the C++ runtime, whose header is not C. */
/* NOLINTNEXTLINE(bugprone-reserved-identifier) */
char *__cxa_demangle(const char *mangled, char *buffer, size_t *length, int *status);

/*
 * Each back reference (S_, S0_, T_, ...) can double the demangled name, so a short name could take
 * hours to spell out. Real kernel names have a few.
 */
static bool is_safe_to_demangle(const char *name)
{
	const unsigned most_references = 24;
	unsigned references = 0;

	for (const char *at = name; (at = strpbrk(at, "ST")); at++)
		references += at[1] == '_' || (at[1] && at[2] == '_');
	return strlen(name) <= MAX_MANGLED_BYTES && references <= most_references;
}

const char *demangled(struct pool *pool, const char *name)
{
	if (!span_starts(span_of(name), "_Z") || !is_safe_to_demangle(name))
		return name;

	int status;
	const char *plain = pool_defer(pool, free, __cxa_demangle(name, NULL, NULL, &status));
	struct span shown = span_of(plain ? plain : name);

	/* A SYCL kernel is named after a type. */
	span_skip(&shown, "typeinfo name for ");
	return shown.at;
}

const char *channel_in_instance(struct pool *pool, const char *instance)
{
	struct span name = span_of(instance);

	span_skip(&name, "i_");
	if (!span_skip(&name, "iord_") && !span_skip(&name, "iowr_"))
		return NULL;
	if (!span_skip(&name, "bl_"))
		span_skip(&name, "nb_");

	const char *end = span_find(name, "_unnamed_");

	return end && end > name.at ? span_copy(pool, span_between(name.at, end)) : NULL;
}

bool is_system_header(struct pool *pool, const char *path)
{
	static const char *const system_folders[] = {
		"/usr/include/", "/usr/lib/",         "/lib/clang/",
		"/include/c++/", "/include/sycl/",    "/include/CL/",
		"/include/HLS/", "/oneapi/compiler/", "/opt/intel/",
		"/hld/include/", "/hld/share/",       "/hld/ip/",
		"/hld/host/",    "/oclfpga/",         "/Microsoft Visual Studio/",
	};
	SCRATCH_POOL(scratch, pool);
	const char *normal = path_normalise(scratch, path).text;

	array_each(folder, system_folders)
		if (strcasestr(normal, *folder))
			return true;
	return false;
}
