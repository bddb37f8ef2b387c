/* Dividing what lies below a folder into variants, for compare. */
#include "base/path.h"
#include "load/identify/identify.h"

/* Marks in `shared` each folder that has two or more of these in or below it. */
static void mark_shared_folders(struct pool *pool, const string_vec *found, struct map *shared)
{
	struct map seen = { 0 };

	vec_each(path, found)
		for (const char *slash = *path; (slash = strchr(slash + 1, '/'));)
			if (!map_mark(pool, &seen, span_between(*path, slash)))
				map_mark(pool, shared, span_between(*path, slash));
}

/* The highest folder on the way from `top` to `path` that is not shared. */
static struct span own_folder(const char *top, const char *path, const struct map *shared)
{
	const char *slash = path + (same_text(top, ".") ? 0 : strlen(top));

	while ((slash = strchr(slash + 1, '/')))
		if (!map_get(shared, span_between(path, slash)))
			return span_between(path, slash);
	return span_of(path);
}

bool search_for_variants(struct log *log, const char *folder, string_vec *variants)
{
	SCRATCH_POOL(scratch, log->pool);
	struct all_below all;
	const string_vec *const kinds[] = { &all.runs, &all.designs };
	struct map shared = { 0 }, listed = { 0 }, patterns = { 0 };

	if (!search_for_all(scratch, log, folder, &all))
		return false;
	array_each(found, kinds)
		mark_shared_folders(scratch, *found, &shared);
	array_each(found, kinds)
		vec_each(path, *found) {
			const char *own = span_copy(log->pool, own_folder(folder, *path, &shared));

			if (map_mark(scratch, &listed, span_of(own)))
				*vec_push(log->pool, variants) = own;
			map_mark(scratch, &patterns, span_of(without_digits(scratch, own)));
		}
	/* Beside solution1 and solution2, a solution3 with nothing in it is one that failed. */
	vec_each(path, &all.without_run)
		if (map_get(&patterns, span_of(without_digits(scratch, *path))) &&
		    !map_get(&shared, span_of(*path)) && !map_get(&listed, span_of(*path)))
			*vec_push(log->pool, variants) = span_copy(log->pool, span_of(*path));
	return variants->count > 1 ||
	       refuse(log, PROBLEM_NO_VARIANTS, at_file(folder),
		      "is no folder with several runs or compiler's reports below it");
}
