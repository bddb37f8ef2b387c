/* The source paths that a build records. The layer `source` finds the files that they stand for. */
#pragma once

#include "base/path.h"
#include "model/design.h"

/* Where a file's text came from. */
enum origin {
	ORIGIN_MISSING,
	ORIGIN_AMBIGUOUS,
	ORIGIN_EMBEDDED,
	ORIGIN_DISK
};

/* One file, however many ways it is spelled. */
struct source_file {
	struct path path;
	const char *name; /* the shortest tail of the path that no other file has */
	enum origin origin;
	span_vec lines;
};

/* One spelling, as a build recorded it. */
struct source_path {
	const char *recorded;
	bool needs_text; /* some line of it has been measured */

	/* The rest is known once the sources are resolved. */
	const struct source_file *file;
	enum origin origin;
	const char *table_spelling; /* of the entry in the source table that it matched */
	const char *match;          /* how, in words */
};

static inline bool origin_has_text(enum origin origin)
{
	return origin == ORIGIN_EMBEDDED || origin == ORIGIN_DISK;
}

/* Adds a path to the build's, if it is new. NULL for an empty path. */
struct source_path *source_mention(struct pool *pool, struct build *build, const char *recorded);
/* The same for a file with measured lines, whose text will be missed if it cannot be found. */
const struct source_path *source_record(struct pool *pool, struct build *build,
					const char *recorded);
