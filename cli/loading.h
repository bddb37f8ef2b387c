/* Getting a profile from the library, with the options of the command line. */
#pragma once

#include "cli.h"

/* Without options or files. It lives as long as the pool. */
struct prof_profile *new_profile(struct pool *pool);
/* Likewise. */
struct prof_diff *new_diff(struct pool *pool);
/* With the options set and the files added. It lives as long as the pool. */
struct prof_profile *open_profile(const struct cli *cli, struct pool *pool,
				  const string_vec *files);
/* As prof_load(), with progress on a terminal. */
bool load_with_progress(struct prof_profile *profile);
/* Opens and loads it. NULL, with its errors in the program's log, on failure. */
struct prof_profile *load_files_into(struct cli *cli, struct pool *pool, const string_vec *files,
				     enum detail detail);

static inline struct prof_profile *load_files(struct cli *cli, const string_vec *files,
					      enum detail detail)
{
	return load_files_into(cli, cli->pool, files, detail);
}

/* What the profile has come to know of its files. */
const struct inventory *inventory_of(struct pool *pool, struct prof_profile *profile);

/* A table of sums from a loaded profile; one without rows if the profile cannot have it. */
const struct prof_table *table_or_empty(struct pool *pool, struct prof_profile *profile,
					const char *name);
/* The same, with the short names of SYCL kernels and pipes. */
const struct prof_table *table_for_people(struct pool *pool, struct prof_profile *profile,
					  const char *name);
