/* Paths as text, whichever system wrote them. */
#pragma once

#include "base/map.h"

struct path {
	const char *text; /* forward slashes, no "." and no ".." but leading ones */
	bool windows;     /* so case does not matter */
	bool absolute;
};

struct path path_normalise(struct pool *pool, const char *text);

/* Whether case makes no difference when these two are compared. */
static inline bool paths_ignore_case(struct path a, struct path b)
{
	return a.windows || b.windows;
}

/* The path with its leading components `from` replaced by `to`; false if it has no such start. */
bool path_map(struct pool *pool, struct path *path, const char *from, const char *to);

/* The longest tail: the path without its root, drive or leading "..". */
const char *path_first_tail(struct path path);
/* The tail with one component fewer, or NULL after the last. */
const char *path_next_tail(const char *tail);
/* Whether the path ends with these whole components. */
bool path_has_tail(struct path path, const char *tail, bool ignore_case);

/* Finds the shortest tail that tells each of some paths from the others. Zeroed, it has none. */
struct path_tails {
	struct map seen, shared;
};

void path_tails_add(struct pool *pool, struct path_tails *tails, struct path path);
/* Once all the paths have been added. The whole path if even its longest tail is shared. */
const char *path_unique_tail(const struct path_tails *tails, struct path path);

/* A copy with its ASCII letters in lower case. */
const char *path_fold_case(struct pool *pool, const char *text);

/* ---- Paths on this machine, left as they are spelt ---- */

/* "folder/name", or only the name if the folder is ".". */
const char *path_in(struct pool *pool, const char *folder, const char *name);
/* What comes before the last slash, or ".". */
const char *folder_of(struct pool *pool, const char *path);
/* Whether the path is relative, and has no "..". */
bool stays_below(const char *path);
