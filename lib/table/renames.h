/* Showing some names in a shorter form, in tables and in sentences, without changing the data. */
#pragma once

#include "base/map.h"
#include "base/text.h"
#include "table/table.h"

/* Zeroed, it changes nothing. */
struct renames {
	string_vec names;     /* that have another form */
	struct map shown_for; /* each of those */
};

void renames_add(struct pool *pool, struct renames *renames, const char *name, const char *shown);

/* A copy with the names replaced wherever they stand; or, with no renames, the original. */
const char *renamed_text(struct pool *pool, const struct renames *renames, const char *text);
/* The same for the columns that name kernels and channels, or speak of them. */
const struct prof_table *renamed_table(struct pool *pool, const struct renames *renames,
				       const struct prof_table *table);
