/* Output for people, before it is text, Markdown or HTML: titles, sentences and grids of cells. */
#pragma once

#include "base/log.h"
#include "layout/grid.h"

enum block_kind {
	BLOCK_TITLE,
	BLOCK_TEXT,
	BLOCK_DETAIL, /* text that belongs to the title above */
	BLOCK_ITEM,   /* of a numbered list */
	BLOCK_GRID,
	BLOCK_FOLD /* all that follows may be hidden behind its text, which is the program's own */
};

struct block {
	enum block_kind kind;
	enum style style;
	const char *text;
	size_t number; /* of an item, with its body and advice; either may be NULL */
	const char *body, *advice;
	const struct grid *grid;
	const char *base_place; /* in a diff: the text names this line of the base side first */
};

struct page {
	struct pool *pool;
	VEC(struct block) blocks;
};

/* Each of these adds a block at the end. Nothing is copied, so the text must outlive the page. */
void page_title(struct page *page, const char *text);
void page_text(struct page *page, enum style style, const char *text);
void page_detail(struct page *page, const char *text);
void page_item(struct page *page, size_t number, const char *head, const char *body,
	       const char *advice);
void page_grid(struct page *page, const struct grid *grid);
void page_fold(struct page *page, const char *text);

/* Explains the marks that the page's grids have used. */
void page_legend(struct page *page);
/* Adds the log's notes, but not its warnings or errors. */
void page_notes(struct page *page, const struct log *log);
