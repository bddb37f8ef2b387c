#include "document.h"

struct build_facts build_facts_of(struct pool *pool, const struct prof_profile *profile)
{
	const struct identity *identity = &profile->identity;

	return (struct build_facts){
		.board = identity->boards.count ? join_names(pool, &identity->boards) : NULL,
		.sdk = identity->sdks.count ? join_names(pool, &identity->sdks) : NULL,
		.clock_mhz = identity->clock_mhz,
		.peak_mb_s = identity->peak_mb_s,
	};
}

static bool check_column(struct cli *cli, const table_vec *tables, const char *option,
			 enum column_id column)
{
	string_vec names = { 0 };

	vec_each(table, tables) {
		if (shape_has((*table)->shape, column))
			return true;
		*vec_push(cli->pool, &names) = (*table)->shape->name;
	}
	return usage_error(cli,
			   "--%s names the column '%s', which none of the chosen tables has (%s)",
			   option, columns[column].name, join_names(cli->pool, &names));
}

bool check_arrangement(struct cli *cli, const table_vec *tables)
{
	vec_each(order, &cli->arguments.sort)
		if (!check_column(cli, tables, "sort", order->column))
			return false;
	vec_each(column, &cli->arguments.columns)
		if (!check_column(cli, tables, "columns", *column))
			return false;
	return true;
}

struct prof_table *arrange(struct cli *cli, const struct prof_table *table)
{
	const struct arguments *arguments = &cli->arguments;
	struct prof_table *view = table_view(cli->pool, table);
	enum column_id wanted[COLUMN_COUNT] = { COL_NONE };
	size_t count = 0;

	/* Sorting is stable, so the first key goes last. */
	for (size_t i = arguments->sort.count; i--;)
		table_sort(view, arguments->sort.items[i].column,
			   arguments->sort.items[i].descending);
	if (arguments->top)
		view->rows.count = (size_t)MIN(view->rows.count, arguments->top);
	vec_each(column, &arguments->columns)
		if (shape_has(table->shape, *column))
			wanted[count++] = *column;
	if (count)
		table_show(view, wanted);
	return view;
}

const struct prof_table *chosen_table(const struct document *document, enum table_id id)
{
	vec_each(table, &document->tables)
		if ((*table)->shape == &table_shapes[id] && (*table)->rows.count)
			return *table;
	return NULL;
}
