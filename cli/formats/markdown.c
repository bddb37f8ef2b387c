#include "formats/formats.h"
#include "layout/page.h"

static bool is_word_character(char c)
{
	return is_digit(c) || ((c | 0x20) >= 'a' && (c | 0x20) <= 'z');
}

/* Nothing in a user's text may become markup, a link or a mention. */
static void print_escaped(FILE *file, const char *text)
{
	for (const char *at = text; *at; at++) {
		const bool inside_word =
			at > text && is_word_character(at[-1]) && is_word_character(at[1]);
		const bool starts_link =
			(*at == ':' && at[1] == '/') ||
			(*at == '.' && at - text >= 3 && !strncmp(at - 3, "www", 3));

		if (*at == '<' || *at == '>' || *at == '&')
			fputs(*at == '<' ? "&lt;" : *at == '>' ? "&gt;" : "&amp;", file);
		else if (*at == '@' || *at == '#' || starts_link)
			fprintf(file, "\\%c&#8203;", *at); /* a forge links these even when escaped,
							      but not across a gap */
		else if (strchr("\\`*[]|~$", *at) || (*at == '_' && !inside_word))
			fprintf(file, "\\%c", *at);
		else
			fputc(*at, file);
	}
}

static void print_styled(FILE *file, const char *text, enum style style)
{
	const char *emphasis =
		*text && (style == STYLE_STRONG || style == STYLE_BAD || style == STYLE_GOOD) ? "**"
											      : "";

	fputs(emphasis, file);
	print_escaped(file, text);
	fputs(emphasis, file);
}

static void print_cell(FILE *file, const struct grid_column *column, const struct grid_cell *cell)
{
	fputc(' ', file);
	if (column->is_drawing) /* the bar's own pipes would end the cell */
		fprintf(file, "`[%.*s]`", (int)strlen(cell->text) - 2, cell->text + 1);
	else
		print_styled(file, cell->text, cell->style == STYLE_BAD ? STYLE_BAD : STYLE_PLAIN);
	fputs(" |", file);
}

/* A table cannot have headings between its rows, so they become its first column. */
static void print_table(FILE *file, const struct grid *grid)
{
	const bool headed = grid->rows.count && grid->rows.items->heading;

	fputs(headed ? "| Where |" : "|", file);
	vec_each(column, &grid->columns)
		fprintf(file, " %s |", column->heading);
	fputs(headed ? "\n| :-- |" : "\n|", file);
	vec_each(column, &grid->columns)
		fputs(column->align == ALIGN_RIGHT ? " --: |" : " :-- |", file);
	vec_each(row, &grid->rows) {
		fputs("\n|", file);
		if (headed)
			print_cell(file, &(struct grid_column){ 0 },
				   &(struct grid_cell){ .text = or_empty(row->heading) });
		for (size_t i = 0; i < row->count; i++)
			print_cell(file, &grid->columns.items[i], &row->cells[i]);
	}
}

static void print_item(FILE *file, const struct block *item)
{
	fprintf(file, "%zu. ", item->number);
	print_styled(file, item->text, item->style);
	fputs(": ", file);
	print_escaped(file, or_empty(item->body));
	fputc(' ', file);
	print_escaped(file, or_empty(item->advice));
}

static void print_page(FILE *file, const struct page *page)
{
	vec_each(block, &page->blocks) {
		if (block != page->blocks.items &&
		    (block->kind != BLOCK_ITEM || block[-1].kind != BLOCK_ITEM))
			fputc('\n', file);
		if (block->kind == BLOCK_GRID) {
			print_table(file, block->grid);
		} else if (block->kind == BLOCK_ITEM) {
			print_item(file, block);
		} else {
			fputs(block->kind == BLOCK_TITLE ? "### " : "", file);
			print_styled(file, block->text,
				     block->kind == BLOCK_TITLE ? STYLE_PLAIN : block->style);
		}
		fputc('\n', file);
	}
}

static void write_markdown(struct output *output, const struct document *document)
{
	const struct page page = report_page(document);

	print_page(output->file, &page);
}

static void write_diff_markdown(struct output *output, const struct comparison_document *document)
{
	const struct page page = diff_page(document);

	print_page(output->file, &page);
}

const struct output_format markdown_format = {
	.name = "markdown",
	.tables = SHOWN_IN_TEXT,
	.holds_notes = true,
	.write_report = write_markdown,
	.write_diff = write_diff_markdown,
};
