/* The two places where source text is looked for: a source table, and the disk. */
#pragma once

#include "source/source.h"

/* A file that a recorded path might stand for. */
struct candidate {
	struct path path;
	const char *identity; /* equal for two candidates only if they are the same file */
	const char *spelling; /* in the source table */
	struct span text;     /* text.at is NULL for a file on disk, which is read only if chosen */
};

/* As a length of a match, which beats that of any tail. */
#define WHOLE_PATH SIZE_MAX

struct search_result {
	const struct candidate *best;  /* NULL: nothing was found */
	const struct candidate *rival; /* an equally good one */
	size_t matched;                /* length of the common tail, or WHOLE_PATH */
	const char *how;               /* in words */
};

/* Candidates by every tail of their paths. Zeroed, it is empty. */
struct tail_index {
	struct map by_tail;
};

void tail_index_add(struct pool *pool, struct tail_index *index, const struct candidate *candidate);
/* The candidate with this very path, or else those with the longest tail in common. */
struct search_result tail_index_search(struct pool *pool, const struct tail_index *index,
				       struct path path);

/* The folders to look under when no option says where: the build's, its parents, the current. */
string_vec disk_roots_near(struct pool *pool, const char *folder);
/* Looks under --source-dir, and then under the working folder. */
struct search_result disk_search_in_checkout(struct pool *pool, const struct options *options,
					     struct path path);
/* Looks under --source-dir, then at the path itself, then under the folders that are near. */
struct search_result disk_search(struct pool *pool, const struct options *options,
				 const string_vec *near, struct path path);
/* A NULL span if the file cannot be read after all. */
struct span disk_read(struct pool *pool, const char *path);
