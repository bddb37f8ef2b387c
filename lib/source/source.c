#include "source/source.h"

struct source_path *source_mention(struct pool *pool, struct build *build, const char *recorded)
{
	if (!recorded || !*recorded)
		return NULL;

	void **slot = map_slot(pool, &build->paths_by_name, span_of(recorded));

	if (!*slot) {
		struct source_path *path = pool_make(pool, struct source_path);

		path->recorded = span_copy(pool, span_of(recorded));
		*slot = *vec_push(pool, &build->paths) = path;
	}
	return *slot;
}

const struct source_path *source_record(struct pool *pool, struct build *build,
					const char *recorded)
{
	struct source_path *path = source_mention(pool, build, recorded);

	if (path)
		path->needs_text = true;
	return path;
}

const struct source_file *source_named(const struct prof_profile *profile, const char *name)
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
