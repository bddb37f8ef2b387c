/* Pages as plain text, the default format. */
#include "formats/formats.h"
#include "formats/terminal.h"
#include "layout/diff_page.h"
#include "layout/history_page.h"
#include "layout/report_page.h"
#include "layout/variants_page.h"

static void print_item(struct pool *pool, struct output *output, const struct block *item)
{
	print_wrapped(pool, output, pool_printf(pool, "%3zu. ", item->number), item->text,
		      item->style);
	print_wrapped(pool, output, "     ", item->body, STYLE_PLAIN);
	print_wrapped(pool, output, "     -> ", item->advice, STYLE_PLAIN);
}

static void print_block(struct pool *pool, struct output *output, const struct block *block)
{
	switch (block->kind) {
	case BLOCK_TITLE:
	case BLOCK_TEXT:
		print_wrapped(pool, output, "", block->text, block->style);
		break;
	case BLOCK_DETAIL:
		print_wrapped(pool, output, "  ", block->text, block->style);
		break;
	case BLOCK_ITEM:
		print_item(pool, output, block);
		break;
	case BLOCK_GRID:
		print_grid(output, block->grid);
		break;
	case BLOCK_FOLD:
		break;
	}
}

static bool starts_paragraph(const struct block *previous, const struct block *block)
{
	if (block->kind == BLOCK_TEXT)
		return previous->kind != BLOCK_TEXT;
	return block->kind == BLOCK_TITLE;
}

static void print_page(struct output *output, const struct page *page)
{
	const struct block *previous = NULL;

	vec_each(block, &page->blocks) {
		if (previous && starts_paragraph(previous, block))
			fputc('\n', output->file);
		print_block(page->pool, output, block);
		previous = block;
	}
}

static void write_text(struct output *output, const struct document *document)
{
	const struct page page = report_page(document);

	print_page(output, &page);
}

static void write_diff_text(struct output *output, const struct comparison_document *document)
{
	const struct page page = diff_page(document, IN_BRIEF);

	print_page(output, &page);
}

static void write_history_text(struct output *output, const struct history_document *document)
{
	const struct page page = history_page(document);

	print_page(output, &page);
}

static void write_variants_text(struct output *output, const struct variants_document *document)
{
	const struct page page = variants_page(document);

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
	.is_for_people = true,
	.writes_batches = true,
	.write_report = write_text,
	.write_diff = write_diff_text,
	.write_history = write_history_text,
	.write_variants = write_variants_text,
};
