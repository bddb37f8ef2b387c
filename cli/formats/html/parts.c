/* Text, cells, grids and blocks as the page's scripts read them. */
#include "formats/html/parts.h"

enum {
	LONGEST_TEXT = 800
};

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

/* [text, value, style, indent], without what is absent at the end. */
static void put_cell(const struct data_writer *data, const struct grid_cell *cell)
{
	const bool has_style = cell->style != STYLE_PLAIN || cell->indent;

	json_begin_array(data->json, NULL, JSON_INLINE);
	put_short(data, NULL, cell->text);
	if (isfinite(cell->value))
		json_put_number(data->json, NULL, "%.12g", cell->value);
	else if (has_style)
		json_put_null(data->json, NULL);
	if (has_style)
		json_put_string(data->json, NULL, style_name(cell->style));
	if (cell->indent)
		json_put_integer(data->json, NULL, cell->indent);
	json_end(data->json);
}

void put_cells(const struct data_writer *data, const char *name, const struct grid_row *row)
{
	json_begin_array(data->json, name, JSON_INLINE);
	for (size_t i = 0; i < row->count; i++)
		put_cell(data, &row->cells[i]);
	json_end(data->json);
}

/* A figure was measured. Other numbers, such as a launch's, only say which row this is. */
static bool is_figure(const struct grid_column *column)
{
	if (column->source)
		return column_is(column->source, TRAIT_MEASURED);
	return column->align == ALIGN_RIGHT;
}

static void put_column(const struct data_writer *data, const struct grid_column *column,
		       bool is_name)
{
	json_begin_object(data->json, NULL, JSON_INLINE);
	put_short(data, "heading", column->heading);
	put_short(data, "name", or_empty(columns[column->source].name));
	put_short(data, "help", or_empty(columns[column->source].help));
	json_put_boolean(data->json, "isNumber", column->align == ALIGN_RIGHT);
	json_put_boolean(data->json, "isName", is_name);
	json_put_boolean(data->json, "isFigure", is_figure(column));
	json_put_boolean(data->json, "isOptional", column->optional);
	json_put_boolean(data->json, "joinsPrevious", column->joins_previous);
	json_end(data->json);
}

void put_columns_and_legend(const struct data_writer *data, const struct grid *grid)
{
	struct page page = { .pool = data->pool };

	json_begin_array(data->json, "columns", JSON_INLINE);
	for (size_t i = 0; i < grid->columns.count; i++)
		put_column(data, &grid->columns.items[i], i < MAX(1, grid->key_count));
	json_end(data->json);

	page_grid(&page, grid);
	page_legend(&page);
	if (grid->marks_impaired)
		page_text(&page, STYLE_DIM, "! marks a loop that is impaired.");
	json_begin_array(data->json, "legend", JSON_INLINE);
	vec_each(block, &page.blocks)
		if (block->text)
			put_short(data, NULL, block->text);
	json_end(data->json);
}

void put_grid(const struct data_writer *data, const struct grid *grid)
{
	json_begin_object(data->json, "grid", JSON_INLINE);
	put_columns_and_legend(data, grid);
	json_begin_array(data->json, "rows", JSON_LINES);
	vec_each(row, &grid->rows)
		put_cells(data, NULL, row);
	json_end(data->json);
	json_begin_array(data->json, "baseRows", JSON_INLINE);
	for (size_t i = 0; i < grid->rows.count; i++)
		if (grid->rows.items[i].is_only_of_base)
			json_put_integer(data->json, NULL, i);
	json_end(data->json);
	json_begin_array(data->json, "charts", JSON_LINES);
	vec_each(row, &grid->rows)
		if (row->chart)
			put_short(data, NULL, row->chart);
	json_end(data->json);
	json_end(data->json);
}

void put_blocks(const struct data_writer *data, const struct page *page)
{
	json_begin_array(data->json, "blocks", JSON_LINES);
	vec_each(block, &page->blocks) {
		if (block->kind == BLOCK_FOLD)
			continue;
		json_begin_object(data->json, NULL, JSON_INLINE);
		json_put_boolean(data->json, "isTitle", block->kind == BLOCK_TITLE);
		json_put_string(data->json, "style", style_name(block->style));
		put_short(data, "text", or_empty(block->text));
		if (block->base_place)
			put_short(data, "basePlace", block->base_place);
		if (block->grid)
			put_grid(data, block->grid);
		json_end(data->json);
	}
	json_end(data->json);
}
