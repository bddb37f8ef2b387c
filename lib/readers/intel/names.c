/* Reading channels out of instance names, and telling the user's files from the compiler's. */
#include "readers/intel/names.h"

#include <string.h>

#include "base/path.h"

/*
 * The name is [i_]iord_[bl_]<channel>_unnamed_..., with iowr for a write in place of a read, and nb
 * for a non-blocking access in place of a blocking one.
 */
void describe_channel_end(struct pool *pool, struct access *access)
{
	struct span name = span_of(access->instance);

	span_skip(&name, "i_");
	if (!span_skip(&name, "iord_") && !span_skip(&name, "iowr_"))
		return;
	access->is_non_blocking = !span_skip(&name, "bl_") && span_skip(&name, "nb_");

	const char *end = span_find(name, "_unnamed_");

	if (!access->channel && end && end != name.at)
		access->channel = span_copy(pool, span_between(name.at, end));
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
