/* Applying --sort, --top and --columns to a document's tables. */
#include "document.h"

#include "formats/formats.h"
#include "layout/values.h"

static bool check_column(struct cli *cli, const table_vec *tables, const char *option,
			 enum column_id column)
{
	string_vec names = { 0 };

	vec_each(table, tables) {
		if (descriptor_has_column((*table)->descriptor, column))
			return true;
		*vec_push(cli->pool, &names) = (*table)->descriptor->name;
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

void arrange_view(const struct arguments *arguments, struct prof_table *view)
{
	enum column_id wanted[COLUMN_COUNT] = { COL_NONE };
	size_t count = 0;

	/* Sorting is stable, so the first key goes last. */
	for (size_t i = arguments->sort.count; i > 0; i--) {
		const struct sort_order *order = &arguments->sort.items[i - 1];

		table_sort(view, order->column, order->direction);
	}
	if (arguments->top)
		view->rows.count = (size_t)MIN(view->rows.count, arguments->top);
	vec_each(column, &arguments->columns)
		if (descriptor_has_column(view->descriptor, *column))
			wanted[count++] = *column;
	if (count)
		table_show(view, wanted);
}

const struct prof_table *chosen_table(const struct document *document, const char *name)
{
	const struct prof_table *table = find_table(&document->tables, name);

	if (!table || !table->rows.count)
		return NULL;
	return table;
}

/* --table narrows what is shown, never what is checked. */
static bool is_of_chosen_table(const struct arguments *arguments, struct row comparison)
{
	vec_each(table, &arguments->tables)
		if (cell_is(comparison, COL_TABLE, (*table)->name))
			return true;
	return !arguments->tables.count;
}

/* A percentage changes by points. Its change in per cent says nothing where it was nearly 0. */
static struct prof_table *without_pct_of_pct(struct pool *pool, const struct prof_table *view)
{
	struct prof_table *copy = table_copy(pool, view);

	rows_each(row, copy)
		if (columns[metric_of(row)].unit == UNIT_PCT)
			clear_cell(row, COL_CHANGE_PCT);
	return copy;
}

const struct prof_table *comparisons_shown(const struct comparison_document *document)
{
	const struct arguments *arguments = document->arguments;
	struct prof_table *view = table_empty_view(document->pool, document->whole);

	rows_each(row, document->whole)
		if (is_of_chosen_table(arguments, row))
			view_add(view, row);
	rows_each(row, document->outcome.budgets)
		if (is_of_chosen_table(arguments, row))
			view_add(view, row);
	if (arguments->format->is_for_people)
		view = without_pct_of_pct(document->pool, view);
	if (!arguments->format->has_all_diff_columns)
		table_show(view, COLUMNS(COL_TABLE, COL_KERNEL, COL_ITEM, COL_METRIC, COL_BASE,
					 COL_NEW, COL_CHANGE, COL_CHANGE_PCT, COL_P_VALUE,
					 COL_VERDICT, COL_FAILED, COL_INCONCLUSIVE));
	arrange_view(arguments, view);
	return view;
}
