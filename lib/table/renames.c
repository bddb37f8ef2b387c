/* A renamed table has cells of its own, since the original's are shared with other views. */
#include "table/renames.h"

void renames_add(struct pool *pool, struct renames *renames, const char *name, const char *shown)
{
	*vec_push(pool, &renames->names) = name;
	*map_slot(pool, &renames->shown_for, span_of(name)) = (void *)shown;
}

/* The longest of the names that the text starts with, as whole words; or NULL. */
static const char *name_at(const struct renames *renames, struct span text)
{
	const char *longest = NULL;

	vec_each(name, &renames->names) {
		struct span rest = text;

		if (**name != *text.at || !span_skip(&rest, *name))
			continue;

		const bool goes_on =
			rest.size && (is_letter(*rest.at) || is_digit(*rest.at) || *rest.at == '_');

		if (!goes_on && strlen(*name) > span_of(longest).size)
			longest = *name;
	}
	return longest;
}

const char *renamed_text(struct pool *pool, const struct renames *renames, const char *text)
{
	struct text renamed = { .pool = pool };

	if (!renames->names.count || !text)
		return text;
	for (struct span rest = span_of(text); rest.size;) {
		const char *name = name_at(renames, rest);

		if (name) {
			text_append(&renamed, span_of(map_get(&renames->shown_for, span_of(name))));
			span_skip(&rest, name);
		} else {
			text_append(&renamed, (struct span){ rest.at, 1 });
			rest = span_after(rest, 1);
		}
	}
	return text_string(&renamed);
}

static void rename_cells(struct row row, const struct renames *renames)
{
	static const enum column_id of_names[] = { COL_KERNEL, COL_WRITER, COL_READER, COL_CHANNEL,
						   COL_NAME };
	static const enum column_id of_sentences[] = { COL_EVIDENCE, COL_ADVICE };

	/* A name without another form gives NULL, which leaves its cell as it is. */
	array_each(column, of_names)
		put_text(row, *column,
			 map_get(&renames->shown_for, span_of(get_text(row, *column))));
	array_each(column, of_sentences)
		put_text(row, *column,
			 renamed_text(row.table->pool, renames, get_text(row, *column)));
}

const struct prof_table *renamed_table(struct pool *pool, const struct renames *renames,
				       const struct prof_table *table)
{
	if (!renames->names.count)
		return table;

	const struct prof_table *renamed = table_copy(pool, table);

	rows_each(row, renamed)
		rename_cells(row, renames);
	return renamed;
}
