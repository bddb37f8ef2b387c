/* Text, grids, blocks and tables as the page's scripts read them; page/dom.js has their types. */
#include "formats/html_parts.h"

#include "document.h"

/* These bound the page, however large the design. */
enum {
	MOST_ROWS = 1000,
	LONGEST_TEXT = 800
};

struct data_writer start_data(struct pool *pool, FILE *file)
{
	struct json_writer *json = json_writer_new(pool, file, JSON_FOR_SCRIPT);

	json_begin_object(json, NULL, JSON_INLINE);
	return (struct data_writer){ pool, json };
}

/* In UTF-8, every byte of a character but the first is 10xxxxxx. */
static bool is_inside_a_character(char byte)
{
	return (byte & 0xc0) == 0x80;
}

void put_short(const struct data_writer *data, const char *name, const char *text)
{
	if (!text || strnlen(text, LONGEST_TEXT + 1) <= LONGEST_TEXT) {
		json_put_string(data->json, name, text);
		return;
	}

	SCRATCH_POOL(scratch, data->pool);
	int size = LONGEST_TEXT;

	while (is_inside_a_character(text[size]))
		size--;
	json_put_string(data->json, name, pool_printf(scratch, "%.*s...", size, text));
}

static const char *style_name(enum style style)
{
	static const char *const names[STYLE_COUNT] = {
		[STYLE_PLAIN] = "plain", [STYLE_STRONG] = "strong", [STYLE_DIM] = "dim",
		[STYLE_BAD] = "bad",     [STYLE_GOOD] = "good",
	};

	return names[style];
}

/* [text, value, style], without what is absent at the end. */
static void put_cell(const struct data_writer *data, const struct grid_cell *cell)
{
	json_begin_array(data->json, NULL, JSON_INLINE);
	put_short(data, NULL, cell->text);
	if (isfinite(cell->value))
		json_put_number(data->json, NULL, "%.12g", cell->value);
	else if (cell->style != STYLE_PLAIN)
		json_put_null(data->json, NULL);
	if (cell->style != STYLE_PLAIN)
		json_put_string(data->json, NULL, style_name(cell->style));
	json_end(data->json);
}

static void put_grid(const struct data_writer *data, const struct grid *grid)
{
	json_begin_object(data->json, "grid", JSON_INLINE);
	json_begin_array(data->json, "columns", JSON_INLINE);
	vec_each(column, &grid->columns) {
		json_begin_object(data->json, NULL, JSON_INLINE);
		put_short(data, "heading", column->heading);
		put_short(data, "name", columns[column->source].name);
		put_short(data, "help", columns[column->source].help);
		json_put_boolean(data->json, "numeric", column->align == ALIGN_RIGHT);
		json_end(data->json);
	}
	json_end(data->json);
	json_begin_array(data->json, "rows", JSON_LINES);
	vec_each(row, &grid->rows) {
		json_begin_array(data->json, NULL, JSON_INLINE);
		for (size_t i = 0; i < row->count; i++)
			put_cell(data, &row->cells[i]);
		json_end(data->json);
	}
	json_end(data->json);
	json_end(data->json);
}

void put_blocks(const struct data_writer *data, const struct page *page)
{
	static const char *const kinds[] = {
		[BLOCK_TITLE] = "title", [BLOCK_TEXT] = "text", [BLOCK_DETAIL] = "text",
		[BLOCK_ITEM] = "item",   [BLOCK_GRID] = "grid",
	};

	json_begin_array(data->json, "blocks", JSON_LINES);
	vec_each(block, &page->blocks) {
		json_begin_object(data->json, NULL, JSON_INLINE);
		json_put_string(data->json, "kind", kinds[block->kind]);
		json_put_string(data->json, "style", style_name(block->style));
		put_short(data, "text", block->text);
		put_short(data, "body", block->body);
		put_short(data, "advice", block->advice);
		if (block->grid)
			put_grid(data, block->grid);
		json_end(data->json);
	}
	json_end(data->json);
}

/* A table that must be cut keeps the rows that matter, unless its order means something. */
static void put_table(const struct data_writer *data, const struct prof_table *table, bool arranged)
{
	/* Sorting is stable, so the last of these that the table has counts most. */
	static const enum column_id ranks[] = { COL_HOST_MS, COL_CALLS, COL_WEIGHT_PCT,
						COL_STALL_PCT, COL_FAILED };
	const bool lists_events = table->descriptor->needs != DETAIL_SUMS;
	const bool keeps_its_order = arranged || lists_events;
	struct prof_table *view = table_view(data->pool, table);

	if (view->rows.count > MOST_ROWS && !keeps_its_order)
		array_each(rank, ranks)
			table_sort(view, *rank, HIGHEST_FIRST);
	view->rows.count = MIN(view->rows.count, MOST_ROWS);
	json_begin_object(data->json, NULL, JSON_INLINE);
	json_put_string(data->json, "name", table->descriptor->name);
	json_put_string(data->json, "title", table->descriptor->title);
	json_put_string(data->json, "help", table->descriptor->help);
	json_put_integer(data->json, "leftOut", table->rows.count - view->rows.count);
	put_grid(data, grid_of_table(data->pool, view, DROP_EMPTY_COLUMNS));
	json_end(data->json);
}

void put_tables(const struct data_writer *data, const table_vec *tables, bool arranged)
{
	json_begin_array(data->json, "tables", JSON_LINES);
	vec_each(table, tables)
		if ((*table)->rows.count && !table_is(*table, "timeline"))
			put_table(data, *table, arranged);
	json_end(data->json);
}
