#include "layout/page.h"

static void add_block(struct page *page, struct block block)
{
	*vec_push(page->pool, &page->blocks) = block;
}

void page_title(struct page *page, const char *text)
{
	add_block(page, (struct block){ BLOCK_TITLE, STYLE_STRONG, .text = text });
}

void page_text(struct page *page, enum style style, const char *text)
{
	add_block(page, (struct block){ BLOCK_TEXT, style, .text = text });
}

void page_detail(struct page *page, const char *text)
{
	add_block(page, (struct block){ BLOCK_DETAIL, STYLE_PLAIN, .text = text });
}

void page_item(struct page *page, size_t number, const char *head, const char *body,
	       const char *advice)
{
	add_block(page,
		  (struct block){ BLOCK_ITEM, STYLE_STRONG, head, number, body, advice, NULL });
}

void page_grid(struct page *page, const struct grid *grid)
{
	add_block(page, (struct block){ BLOCK_GRID, .grid = grid });
}

void page_legend(struct page *page)
{
	bool stall = false, bound = false;

	vec_each(block, &page->blocks) {
		stall |= block->grid && block->grid->marks_stall;
		bound |= block->grid && block->grid->marks_bound;
	}
	if (stall)
		page_text(page, STYLE_DIM,
			  pool_printf(page->pool, "! marks a stall of %.0f%% or more.",
				      HIGH_STALL_PCT));
	if (bound)
		page_text(page, STYLE_DIM, ">= marks a lower bound, for want of the kernel clock.");
}

void page_notes(struct page *page, const struct log *log)
{
	vec_each(entry, &log->entries)
		if ((*entry)->severity == PROF_NOTE)
			page_text(page, STYLE_PLAIN,
				  pool_printf(page->pool, "Note: %s%s%s. %s",
					      or_empty((*entry)->file), (*entry)->file ? ": " : "",
					      (*entry)->cause, (*entry)->remedy));
}
