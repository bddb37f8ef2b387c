/* Labels from the shortest tails of paths. */
#include "labels.h"

#include "base/path.h"

string_vec labels_of_paths(struct pool *pool, const string_vec *paths)
{
	struct path_tails tails = { 0 };
	string_vec labels = { 0 };

	vec_each(path, paths)
		path_tails_add(pool, &tails, path_normalise(pool, *path));
	vec_each(path, paths) {
		const char *tail = path_unique_tail(&tails, path_normalise(pool, *path));

		*vec_push(pool, &labels) = clean_string(pool, *tail ? tail : *path);
	}
	return labels;
}
