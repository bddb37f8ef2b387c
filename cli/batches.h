/*
 * A table a few thousand rows at a time. The table of a million launches would take gigabytes if it
 * were held whole, so where the options allow, each batch is made only when it is needed.
 */
#pragma once

#include "document.h"

/* Whether the document gets only the first rows of this table, and its writer must ask for all. */
bool is_made_in_batches(const struct document *document, const struct table_descriptor *table);

/*
 * The next rows of one of the document's tables, with the same columns on show, in that pool. NULL
 * after the last. The cursor starts zeroed.
 */
const struct prof_table *next_batch(struct pool *pool, const struct document *document,
				    const struct prof_table *table, struct batch_cursor *cursor);

/*
 * For a table that profile_has_batches(): its first batch or, with --top, the rows that are on top.
 * NULL if the table must be made whole all the same.
 */
const struct prof_table *leading_rows(const struct document *document,
				      const struct table_descriptor *table);
