/* Output for people, before it is text, Markdown or HTML: titles, sentences and grids of cells. */
#pragma once

#include "base/units.h"
#include "document.h"

enum style {
	STYLE_PLAIN,
	STYLE_STRONG,
	STYLE_DIM,
	STYLE_BAD,
	STYLE_GOOD,
	STYLE_COUNT
};

enum align {
	ALIGN_LEFT,
	ALIGN_RIGHT
};

/* What a terminal does with a grid that is too wide. */
enum fit {
	FIT_FOLD,    /* goes on below with the remaining columns */
	FIT_SQUEEZE, /* first drops optional columns, and shortens text */
	FIT_OVERFLOW
};

struct grid_cell {
	const char *text;
	double value; /* to sort by; NAN for text */
	enum style style;
};

struct grid_column {
	const char *heading;
	enum align align;
	enum column_id source; /* COL_NONE unless it shows a table's column */
	bool optional;
	bool is_drawing; /* made of characters, so its spaces matter */
};

struct grid_row {
	const char *heading; /* a line of its own above the row */
	struct grid_cell *cells;
	size_t count;
};

struct grid {
	struct pool *pool;
	enum fit fit;
	size_t key_count; /* the first columns, which are repeated when it is folded */
	VEC(struct grid_column) columns;
	VEC(struct grid_row) rows;
	bool marks_stall, marks_bound;
};

enum block_kind {
	BLOCK_TITLE,
	BLOCK_TEXT,
	BLOCK_DETAIL, /* text that belongs to the title above */
	BLOCK_ITEM,
	BLOCK_GRID
};

struct block {
	enum block_kind kind;
	enum style style;
	const char *text;
	size_t number; /* of an item, with its body and advice; either may be NULL */
	const char *body, *advice;
	const struct grid *grid;
};

struct page {
	struct pool *pool;
	VEC(struct block) blocks;
};

void page_title(struct page *page, const char *text);
void page_text(struct page *page, enum style style, const char *text);
void page_detail(struct page *page, const char *text);
void page_item(struct page *page, size_t number, const char *head, const char *body,
	       const char *advice);
void page_grid(struct page *page, const struct grid *grid);
/* Explains the marks that the page's grids have used. */
void page_legend(struct page *page);
void page_notes(struct page *page, const struct log *log);

struct grid *grid_new(struct pool *pool);
struct grid_column *grid_add_column(struct grid *grid, const char *heading, enum align align);
struct grid_row *grid_start_row(struct grid *grid);
struct grid_cell *grid_add_styled(struct grid *grid, const char *text, enum style style);
/* A table's cell in readable units, marked if it is a high stall or only a lower bound. */
void grid_add_cell(struct grid *grid, struct row row, enum column_id column);
/* The table's shown columns, less those with no value at all unless keep_empty. */
struct grid *grid_of_table(struct pool *pool, const struct prof_table *table, bool keep_empty);

static inline void grid_add(struct grid *grid, const char *text)
{
	grid_add_styled(grid, text, STYLE_PLAIN);
}

const char *show_value(struct pool *pool, enum column_id column, double value);
/* "global read x3" */
const char *access_kind(struct pool *pool, struct row line);

/* The pages. */
struct page report_page(const struct document *document);
struct page diff_page(const struct comparison_document *document);

/* Parts of the report. */
const char *report_heading(const struct document *document);
void add_findings(struct page *page, const struct prof_table *findings, size_t most);
void add_overview(struct page *page, const struct document *document);
void add_timeline(struct page *page, const struct prof_table *timeline);
