/*
 * The tails of a/b/k.cl are itself, b/k.cl and k.cl. They are indexed in lower case, so a look-up
 * gives all that might match, and whether case matters is decided for each pair of paths.
 */
#include <strings.h>

#include "source/search.h"

typedef VEC(const struct candidate *) candidate_vec;

void tail_index_add(struct pool *pool, struct tail_index *index, const struct candidate *candidate)
{
	for (const char *tail = path_fold_case(pool, path_first_tail(candidate->path)); tail;
	     tail = path_next_tail(tail)) {
		void **slot = map_slot(pool, &index->by_tail, span_of(tail));

		if (!*slot)
			*slot = pool_make(pool, candidate_vec);
		*vec_push(pool, (candidate_vec *)*slot) = candidate;
	}
}

static const candidate_vec *with_tail(struct pool *pool, const struct tail_index *index,
				      const char *tail)
{
	static const candidate_vec none;
	const candidate_vec *found = map_get(&index->by_tail, span_of(path_fold_case(pool, tail)));

	return found ? found : &none;
}

static struct search_result search_tail(const candidate_vec *candidates, struct path path,
					const char *tail)
{
	struct search_result result = { .matched = strlen(tail), .how = "common tail" };

	vec_each(item, candidates) {
		const struct candidate *candidate = *item;

		if (!path_has_tail(candidate->path, tail, paths_ignore_case(path, candidate->path)))
			continue;
		if (!result.best) {
			result.best = candidate;
		} else if (!same_text(candidate->identity, result.best->identity)) {
			result.rival = candidate;
			break;
		}
	}
	return result;
}

static bool are_equal(struct path a, struct path b)
{
	if (paths_ignore_case(a, b))
		return strcasecmp(a.text, b.text) == 0;
	return strcmp(a.text, b.text) == 0;
}

struct search_result tail_index_search(struct pool *pool, const struct tail_index *index,
				       struct path path)
{
	struct search_result result = { 0 };

	vec_each(item, with_tail(pool, index, path_first_tail(path))) {
		if (are_equal(path, (*item)->path))
			return (struct search_result){ .best = *item,
						       .matched = WHOLE_PATH,
						       .how = "exact" };
	}
	for (const char *tail = path_first_tail(path); tail && !result.best;
	     tail = path_next_tail(tail))
		result = search_tail(with_tail(pool, index, tail), path, tail);
	return result;
}
