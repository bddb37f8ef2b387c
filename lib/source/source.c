/* Looking up files and lines, once resolve.c has found them. */
#include "source/source.h"

const struct source_file *source_named(const struct profile *profile, const char *name)
{
	return map_get(&profile->source_files_by_name, span_of(name));
}

const char *source_line(struct pool *pool, struct location location)
{
	if (!location.path || !location.line || location.line > location.path->file->lines.count)
		return NULL;
	return clean_span(pool, span_trim(location.path->file->lines.items[location.line - 1]));
}

const char *origin_name(enum origin origin)
{
	static const char *const names[] = {
		[ORIGIN_MISSING] = "missing",
		[ORIGIN_AMBIGUOUS] = "ambiguous",
		[ORIGIN_EMBEDDED] = "embedded",
		[ORIGIN_DISK] = "disk",
	};

	return names[origin];
}
