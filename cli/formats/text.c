#include <wchar.h>

#include "formats/formats.h"
#include "formats/terminal.h"

/* Takes one character off the text, and gives its width. */
static size_t take_character(struct span *text)
{
	wchar_t character = (unsigned char)*text->at;
	const size_t size =
		character < 0x80 ? 1 : mbrtowc(&character, text->at, text->size, &(mbstate_t){ 0 });
	const int width = character < 0x80 ? 1 : wcwidth(character);

	*text = span_between(text->at + (size <= text->size ? size : 1), span_end(*text));
	return width < 0 ? 1 : (size_t)width;
}

size_t display_width(struct span text)
{
	size_t width = 0;

	while (text.size)
		width += take_character(&text);
	return width;
}

struct span display_prefix(struct span text, size_t width)
{
	struct span rest = text;

	for (size_t used = 0; rest.size;) {
		const char *before = rest.at;

		if ((used += take_character(&rest)) > width)
			return span_between(text.at, before);
	}
	return text;
}

const char *style_sequence(const struct output *output, enum style style)
{
	static const char *const sequences[STYLE_COUNT] = {
		[STYLE_STRONG] = "\033[1m",
		[STYLE_DIM] = "\033[2m",
		[STYLE_BAD] = "\033[1;31m",
		[STYLE_GOOD] = "\033[1;32m",
	};

	return output->color ? sequences[style] : NULL;
}

void print_wrapped(struct output *output, const char *lead, const char *text, enum style style)
{
	const char *sequence = style_sequence(output, style);
	const size_t indent = strlen(lead);

	for (struct span rest = span_trim(span_of(text)); rest.size; lead = "") {
		struct span line = display_prefix(rest, output->width - indent);
		const char *space =
			line.size < rest.size
				? span_find_last((struct span){ line.at, line.size + 1 }, " ")
				: NULL;

		if (space)
			line = span_between(line.at, space);
		fprintf(output->file, "%-*s%s%.*s%s\n", (int)indent, lead, or_empty(sequence),
			(int)line.size, line.at, sequence ? "\033[0m" : "");
		rest = span_trim(span_between(span_end(line), span_end(rest)));
	}
}

static void print_item(struct pool *pool, struct output *output, const struct block *item)
{
	print_wrapped(output, pool_printf(pool, "%3zu. ", item->number), item->text, item->style);
	print_wrapped(output, "     ", item->body, STYLE_PLAIN);
	print_wrapped(output, "     -> ", item->advice, STYLE_PLAIN);
}

static void print_page(struct output *output, const struct page *page)
{
	vec_each(block, &page->blocks) {
		if (block != page->blocks.items &&
		    (block->kind == BLOCK_TITLE ||
		     (block->kind == BLOCK_TEXT && block[-1].kind != BLOCK_TEXT)))
			fputc('\n', output->file);
		if (block->kind == BLOCK_GRID)
			print_grid(output, block->grid);
		else if (block->kind == BLOCK_ITEM)
			print_item(page->pool, output, block);
		else
			print_wrapped(output, block->kind == BLOCK_DETAIL ? "  " : "", block->text,
				      block->style);
	}
}

static void write_text(struct output *output, const struct document *document)
{
	const struct page page = report_page(document);

	print_page(output, &page);
}

static void write_diff_text(struct output *output, const struct comparison_document *document)
{
	const struct page page = diff_page(document);

	print_page(output, &page);
}

bool save_text_page(struct cli *cli, const struct page *page)
{
	struct output *output = output_open(cli, cli->arguments.output);

	if (!output)
		return false;
	print_page(output, page);
	return output_close(cli, output);
}

const struct output_format text_format = {
	.name = "text",
	.tables = SHOWN_IN_TEXT,
	.holds_notes = true,
	.write_report = write_text,
	.write_diff = write_diff_text,
};
