/* Looking up files and lines, once resolve.c has found them. */
#include "source/source.h"

#include "source/search.h"

const struct source_file *source_named(const struct profile *profile, const char *name)
{
	return map_get(&profile->source_files_by_name, span_of(name));
}

/* A checkout in the working folder is what its user edits, so that comes before the recorded path.
 */
const char *source_find_on_disk(struct pool *pool, const struct profile *profile, const char *path)
{
	const struct path wanted = path_normalise(pool, path);
	const char *first_input = profile->files.items[0]->input->name;
	const string_vec near = disk_roots_near(
		pool, pool_printf(pool, "%.*s.", (int)(basename(first_input) - first_input),
				  first_input));
	struct search_result result = disk_search_in_checkout(pool, &profile->options, wanted);

	if (!result.best)
		result = disk_search(pool, &profile->options, &near, wanted);
	return result.best && !result.rival ? result.best->path.text : NULL;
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
