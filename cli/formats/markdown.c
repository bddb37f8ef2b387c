/* Pages as Markdown, fit to be posted as a comment on a merge request. */
#include "formats/formats.h"
#include "layout/diff_page.h"
#include "layout/report_page.h"

#define ZERO_WIDTH_SPACE "&#8203;"

static bool is_word_character(char c)
{
	return is_digit(c) || is_letter(c);
}

/* Whether the character at `at` would make a mention, a reference or a URL of the text. */
static bool makes_link(const char *text, const char *at)
{
	if (*at == ':')
		return at[1] == '/';
	if (*at == '.')
		return span_ends(span_between(text, at), "www");
	return *at == '@' || *at == '#';
}

static bool makes_markup(const char *text, const char *at)
{
	if (*at == '_') {
		const bool is_inside_word =
			at > text && is_word_character(at[-1]) && is_word_character(at[1]);

		return !is_inside_word;
	}
	return strchr("\\`*[]|~$", *at) != NULL;
}

/*
 * Nothing in a user's text may become markup, a link or a mention. Sites such as GitHub make links
 * even of escaped characters, but not across a space of no width.
 */
static void print_escaped(FILE *file, const char *text)
{
	for (const char *at = text; *at; at++) {
		if (*at == '<')
			fputs("&lt;", file);
		else if (*at == '>')
			fputs("&gt;", file);
		else if (*at == '&')
			fputs("&amp;", file);
		else if (makes_link(text, at))
			fprintf(file, "\\%c" ZERO_WIDTH_SPACE, *at);
		else if (makes_markup(text, at))
			fprintf(file, "\\%c", *at);
		else
			fputc(*at, file);
	}
}

static void print_styled(FILE *file, const char *text, enum style style)
{
	const bool is_bold = style == STYLE_STRONG || style == STYLE_BAD || style == STYLE_GOOD;

	if (is_bold && *text) {
		fputs("**", file);
		print_escaped(file, text);
		fputs("**", file);
	} else {
		print_escaped(file, text);
	}
}

/* As code, which keeps its spaces. The pipes at its edges would end the cell, so brackets do. */
static void print_drawing(FILE *file, const char *drawing)
{
	struct span inside = span_of(drawing);

	span_skip(&inside, "|");
	span_drop(&inside, "|");
	fprintf(file, "`[%.*s]`", (int)inside.size, inside.at);
}

static void print_cell(FILE *file, const struct grid_column *column, const struct grid_cell *cell)
{
	fputc(' ', file);
	if (column->is_drawing)
		print_drawing(file, cell->text);
	else if (cell->style == STYLE_BAD)
		print_styled(file, cell->text, STYLE_BAD);
	else
		print_escaped(file, cell->text);
	fputs(" |", file);
}

/* A table cannot have headings between its rows, so they become its first column. */
static void print_table(FILE *file, const struct grid *grid)
{
	const bool has_row_headings = grid->rows.count && grid->rows.items[0].heading;

	fputc('|', file);
	if (has_row_headings)
		fputs(" Where |", file);
	vec_each(column, &grid->columns)
		fprintf(file, " %s |", column->heading);

	fputs("\n|", file);
	if (has_row_headings)
		fputs(" :-- |", file);
	vec_each(column, &grid->columns)
		fputs(column->align == ALIGN_RIGHT ? " --: |" : " :-- |", file);

	vec_each(row, &grid->rows) {
		fputs("\n|", file);
		if (has_row_headings) {
			fputc(' ', file);
			print_escaped(file, or_empty(row->heading));
			fputs(" |", file);
		}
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

static void print_block(FILE *file, const struct block *block)
{
	switch (block->kind) {
	case BLOCK_TITLE:
		fputs("### ", file);
		print_escaped(file, block->text);
		break;
	case BLOCK_TEXT:
	case BLOCK_DETAIL:
		print_styled(file, block->text, block->style);
		break;
	case BLOCK_ITEM:
		print_item(file, block);
		break;
	case BLOCK_GRID:
		print_table(file, block->grid);
		break;
	}
	fputc('\n', file);
}

static bool are_in_one_list(const struct block *previous, const struct block *block)
{
	return previous->kind == BLOCK_ITEM && block->kind == BLOCK_ITEM;
}

static void print_page(FILE *file, const struct page *page)
{
	const struct block *previous = NULL;

	vec_each(block, &page->blocks) {
		if (previous && !are_in_one_list(previous, block))
			fputc('\n', file);
		print_block(file, block);
		previous = block;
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
	.has_short_names = true,
	.write_report = write_markdown,
	.write_diff = write_diff_markdown,
};
