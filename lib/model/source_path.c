/* Collecting the paths that a build records, each spelling once. */
#include "model/source_path.h"

struct source_path *source_mention(struct pool *pool, struct build *build, const char *recorded)
{
	if (!recorded || !*recorded)
		return NULL;

	void **slot = map_slot(pool, &build->paths_by_name, span_of(recorded));

	if (!*slot) {
		struct source_path *path = pool_make(pool, struct source_path);

		path->recorded = span_copy(pool, span_of(recorded));
		*vec_push(pool, &build->paths) = path;
		*slot = path;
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
