/* Reconciling the paths that a profile records with the source text that can be found. */
#pragma once

#include "model/profile.h"
#include "model/source_path.h"

/* Gives every path of the builds that were used its file, and warns of those without text. */
void sources_resolve(struct profile *profile);

/* The file that a table's `file` cell names, or NULL. */
const struct source_file *source_named(const struct profile *profile, const char *name);

/* The absolute path of a file on disk that stands for this one; NULL unless just one does. */
const char *source_find_on_disk(struct pool *pool, const struct profile *profile, const char *path);

/* Only such files are read from disk. */
bool has_source_ending(const char *path);

/* The line's text, trimmed and clean; NULL if it is not known. */
const char *source_line(struct pool *pool, struct location location);

static inline const char *location_file(struct location location)
{
	return location.path ? location.path->file->name : NULL;
}

const char *origin_name(enum origin origin);
