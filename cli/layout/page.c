/* Adding blocks to a page, and the legend and notes with which pages end. */
#include "layout/page.h"

static struct block *add_block(struct page *page, enum block_kind kind, enum style style)
{
	struct block *block = vec_push(page->pool, &page->blocks);

	block->kind = kind;
	block->style = style;
	return block;
}

void page_title(struct page *page, const char *text)
{
	add_block(page, BLOCK_TITLE, STYLE_STRONG)->text = text;
}

void page_text(struct page *page, enum style style, const char *text)
{
	add_block(page, BLOCK_TEXT, style)->text = text;
}

void page_detail(struct page *page, const char *text)
{
	add_block(page, BLOCK_DETAIL, STYLE_PLAIN)->text = text;
}

void page_item(struct page *page, size_t number, const char *head, const char *body,
	       const char *advice)
{
	struct block *item = add_block(page, BLOCK_ITEM, STYLE_STRONG);

	item->number = number;
	item->text = head;
	item->body = body;
	item->advice = advice;
}

void page_grid(struct page *page, const struct grid *grid)
{
	add_block(page, BLOCK_GRID, STYLE_PLAIN)->grid = grid;
}

void page_fold(struct page *page, const char *text)
{
	add_block(page, BLOCK_FOLD, STYLE_PLAIN)->text = text;
}

void page_legend(struct page *page)
{
	bool marks_stall = false, marks_rate_bound = false, marks_bytes_bound = false;

	vec_each(block, &page->blocks) {
		if (!block->grid)
			continue;
		marks_stall |= block->grid->marks_stall;
		marks_rate_bound |= block->grid->marks_rate_bound;
		marks_bytes_bound |= block->grid->marks_bytes_bound;
	}
	if (marks_stall)
		page_text(page, STYLE_DIM,
			  pool_printf(page->pool, "! marks a stall of %.0f%% or more.",
				      HIGH_STALL_PCT));
	if (marks_rate_bound)
		page_text(page, STYLE_DIM, ">= marks a lower bound, for want of the kernel clock.");
	if (marks_bytes_bound)
		page_text(page, STYLE_DIM,
			  ">= marks a lower bound: a trace has the size of only one buffer in each "
			  "transfer.");
}

static const char *note_text(struct pool *pool, const struct prof_diagnostic *note)
{
	if (note->file)
		return pool_printf(pool, "Note: %s: %s. %s", note->file, note->cause, note->remedy);
	return pool_printf(pool, "Note: %s. %s", note->cause, note->remedy);
}

void page_notes(struct page *page, const struct log *log)
{
	vec_each(entry, &log->entries)
		if ((*entry)->severity == PROF_NOTE)
			page_text(page, STYLE_PLAIN, note_text(page->pool, *entry));
}
