/* Reconciling the paths that a profile records with the source text that can be found. */
#pragma once

#include "model/profile.h"
#include "source/path.h"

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
	const struct source_file *file;
	enum origin origin;
	const char *table_spelling; /* of the entry in the source table that it matched */
	const char *match;          /* how, in words */
	bool needs_text;            /* some line of it has been measured */
};

/* These give NULL for an empty path. A file that is only mentioned is not missed if it is absent.
 */
struct source_path *source_mention(struct pool *pool, struct build *build, const char *recorded);
const struct source_path *source_record(struct pool *pool, struct build *build,
					const char *recorded);

/* Gives every path of the builds that were used its file, and warns of those without text. */
void sources_resolve(struct prof_profile *profile);

/* The file that a table's `file` cell names, or NULL. */
const struct source_file *source_named(const struct prof_profile *profile, const char *name);

/* The line's text, trimmed and clean; NULL if it is not known. */
const char *source_line(struct pool *pool, struct location location);

static inline const char *location_file(struct location location)
{
	return location.path ? location.path->file->name : NULL;
}

const char *origin_name(enum origin origin);
