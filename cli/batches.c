/* Batches come from the library if it can make them, and are else cut from the table that is held.
 */
#include "batches.h"

#include "formats/formats.h"

bool is_made_in_batches(const struct document *document, const struct table_descriptor *table)
{
	return document->arguments->format->writes_batches && !document->is_arranged &&
	       profile_has_batches(document->profile, table);
}

/* It has no rows after the last. */
static const struct prof_table *made_batch(struct pool *pool, const struct document *document,
					   const struct table_descriptor *table,
					   struct batch_cursor *cursor)
{
	const struct prof_table *batch = profile_next_batch(pool, document->profile, table, cursor);

	if (!document->arguments->format->is_for_people)
		return batch;
	return renamed_table(pool, &document->short_names, batch);
}

const struct prof_table *next_batch(struct pool *pool, const struct document *document,
				    const struct prof_table *table, struct batch_cursor *cursor)
{
	struct prof_table *batch = table_empty_view(pool, table);

	if (is_made_in_batches(document, table->descriptor)) {
		const struct prof_table *made =
			made_batch(pool, document, table->descriptor, cursor);

		rows_each(row, made)
			view_add(batch, row);
	} else {
		while (cursor->item < table->rows.count && batch->rows.count < ROWS_IN_A_BATCH)
			view_add(batch, table_row(table, cursor->item++));
	}
	return batch->rows.count ? batch : NULL;
}

/* A copy that outlives the table's pool. */
static struct prof_table *copy_with_texts(struct pool *pool, const struct prof_table *table)
{
	struct prof_table *copy = table_copy(pool, table);

	rows_each(row, copy)
		for (const enum column_id *id = copy->descriptor->columns; *id; id++)
			if (get_text(row, *id))
				put_text(row, *id, span_copy(pool, span_of(get_text(row, *id))));
	return copy;
}

/*
 * The rows on top so far are put in order with those that have come since, and the rest dropped.
 * That waits until they have doubled, so that a large --top is not sorted again for each batch.
 */
static const struct prof_table *top_rows(const struct document *document,
					 const struct table_descriptor *table)
{
	const struct arguments *arguments = document->arguments;
	struct pool *pool = pool_child(document->pool);
	struct prof_table *rows = table_new(pool, table);
	struct batch_cursor cursor = { 0 };

	for (;;) {
		const struct prof_table *batch = made_batch(pool, document, table, &cursor);

		rows_each(row, batch)
			view_add(rows, row);
		if (!batch->rows.count ||
		    (!arguments->sort.count && rows->rows.count >= arguments->top))
			return rows;
		if (rows->rows.count / 2 < arguments->top)
			continue;

		struct pool *next_pool = pool_child(document->pool);

		arrange_view(arguments, rows);
		rows = copy_with_texts(next_pool, rows);
		pool_free(pool);
		pool = next_pool;
	}
}

const struct prof_table *leading_rows(const struct document *document,
				      const struct table_descriptor *table)
{
	struct batch_cursor cursor = { 0 };

	if (is_made_in_batches(document, table))
		return made_batch(document->pool, document, table, &cursor);
	if (document->arguments->top && profile_has_batches(document->profile, table))
		return top_rows(document, table);
	return NULL;
}
