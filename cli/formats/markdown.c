/* Pages as Markdown, fit to be posted as a comment on a merge request. */
#include "formats/formats.h"
#include "formats/terminal.h"
#include "layout/diff_page.h"
#include "layout/history_page.h"
#include "layout/report_page.h"
#include "layout/variants_page.h"

#define ZERO_WIDTH_SPACE "&#8203;"

/* GitHub refuses a step summary of 1 MiB. Tables stop sooner, to leave room for what follows them.
 */
enum {
	MOST_BYTES = 1000 * 1000,
	MOST_BYTES_FOR_ROWS = 950 * 1000
};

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
static void print_escaped(struct text *out, const char *text)
{
	const char *runner_command = runner_command_in(span_of(text));

	for (const char *at = text; *at; at++) {
		if (*at == '<')
			text_append(out, span_of("&lt;"));
		else if (*at == '>')
			text_append(out, span_of("&gt;"));
		else if (*at == '&')
			text_append(out, span_of("&amp;"));
		else if (makes_link(text, at))
			text_printf(out, "\\%c" ZERO_WIDTH_SPACE, *at);
		else if (makes_markup(text, at) || at == runner_command)
			text_printf(out, "\\%c", *at);
		else
			text_append(out, (struct span){ at, 1 });
	}
}

static void print_styled(struct text *out, const char *text, enum style style)
{
	const bool is_bold = style == STYLE_STRONG || style == STYLE_BAD || style == STYLE_GOOD;

	if (is_bold && *text) {
		text_append(out, span_of("**"));
		print_escaped(out, text);
		text_append(out, span_of("**"));
	} else {
		print_escaped(out, text);
	}
}

/* As code, which keeps its spaces. The pipes at its edges would end the cell, so brackets do. */
static void print_drawing(struct text *out, const char *drawing)
{
	struct span inside = span_of(drawing);

	span_skip(&inside, "|");
	span_drop(&inside, "|");
	text_printf(out, "`[%.*s]`", (int)inside.size, inside.at);
}

static void print_cell(struct text *out, const struct grid_column *column,
		       const struct grid_cell *cell)
{
	text_printf(out, " ");
	if (column->is_drawing)
		print_drawing(out, cell->text);
	else if (cell->style == STYLE_BAD)
		print_styled(out, cell->text, STYLE_BAD);
	else
		print_escaped(out, cell->text);
	text_append(out, span_of(" |"));
}

/* A table cannot have headings between its rows, so they become its first column. */
static void print_table(struct text *out, const struct grid *grid)
{
	const bool has_row_headings = grid->rows.count && grid->rows.items[0].heading;

	text_printf(out, "|");
	if (has_row_headings)
		text_append(out, span_of(" Where |"));
	vec_each(column, &grid->columns)
		text_printf(out, " %s |", column->heading);

	text_append(out, span_of("\n|"));
	if (has_row_headings)
		text_append(out, span_of(" :-- |"));
	vec_each(column, &grid->columns)
		text_append(out, span_of(column->align == ALIGN_RIGHT ? " --: |" : " :-- |"));

	vec_each(row, &grid->rows) {
		const size_t size_before = out->size;

		text_append(out, span_of("\n|"));
		if (has_row_headings) {
			text_printf(out, " ");
			print_escaped(out, or_empty(row->heading));
			text_append(out, span_of(" |"));
		}
		for (size_t i = 0; i < row->count; i++)
			print_cell(out, &grid->columns.items[i], &row->cells[i]);
		if (out->size > MOST_BYTES_FOR_ROWS) {
			out->size = size_before;
			text_printf(
				out,
				"\n\n%td more rows are left out, to stay under 1 MiB; CSV has all.",
				vec_last(&grid->rows) - row + 1);
			return;
		}
	}
}

static void print_item(struct text *out, const struct block *item)
{
	text_printf(out, "%zu. ", item->number);
	print_styled(out, item->text, item->style);
	text_append(out, span_of(": "));
	print_escaped(out, or_empty(item->body));
	text_printf(out, " ");
	print_escaped(out, or_empty(item->advice));
}

static void print_block(struct text *out, const struct block *block)
{
	switch (block->kind) {
	case BLOCK_TITLE:
		text_append(out, span_of("### "));
		print_escaped(out, block->text);
		break;
	case BLOCK_TEXT:
	case BLOCK_DETAIL:
		print_styled(out, block->text, block->style);
		break;
	case BLOCK_ITEM:
		print_item(out, block);
		break;
	case BLOCK_GRID:
		print_table(out, block->grid);
		break;
	case BLOCK_FOLD:
		text_printf(out, "<details><summary>%s</summary>", block->text);
		break;
	}
	text_printf(out, "\n");
}

static bool are_in_one_list(const struct block *previous, const struct block *block)
{
	return previous->kind == BLOCK_ITEM && block->kind == BLOCK_ITEM;
}

static void print_page(FILE *file, const struct page *page)
{
	struct text out = { .pool = page->pool };
	const struct block *previous = NULL;
	bool is_folded = false;

	vec_each(block, &page->blocks) {
		const size_t size_before = out.size;

		if (previous && !are_in_one_list(previous, block))
			text_printf(&out, "\n");
		print_block(&out, block);
		previous = block;
		if (out.size > MOST_BYTES) {
			out.size = size_before;
			text_printf(&out, "\nThe rest is left out, to stay under 1 MiB.\n");
			break;
		}
		is_folded |= block->kind == BLOCK_FOLD;
	}
	if (is_folded)
		text_printf(&out, "\n</details>\n");
	fputs(text_string(&out), file);
}

static void write_markdown(struct output *output, const struct document *document)
{
	const struct page page = report_page(document);

	print_page(output->file, &page);
}

static void write_diff_markdown(struct output *output, const struct comparison_document *document)
{
	const struct page page = diff_page(document, IN_FULL);

	print_page(output->file, &page);
}

static void write_history_markdown(struct output *output, const struct history_document *document)
{
	const struct page page = history_page(document);

	print_page(output->file, &page);
}

static void write_variants_markdown(struct output *output, const struct variants_document *document)
{
	const struct page page = variants_page(document);

	print_page(output->file, &page);
}

const struct output_format markdown_format = {
	.name = "markdown",
	.endings = FILE_ENDINGS(".md", ".markdown"),
	.tables = SHOWN_IN_TEXT,
	.holds_notes = true,
	.is_for_people = true,
	.is_for_review = true,
	.write_report = write_markdown,
	.write_diff = write_diff_markdown,
	.write_history = write_history_markdown,
	.write_variants = write_variants_markdown,
};
