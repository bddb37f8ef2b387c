/* Fitting a grid to the terminal's width. libsmartcols then aligns and colours it. */
#include <libsmartcols.h>

#include "formats/terminal.h"
#include "layout/long_grid.h"

#define ELLIPSIS "..."

/* In columns of the terminal. */
enum {
	INDENT = 2,
	GAP = 2,
	NARROWEST_TEXT = 14 /* no text is shortened to less */
};

/* A longer grid is not folded: the parts of a row would lie more than a screen apart. */
#define MOST_ROWS_FOLDED 50

/* In place of an index: a column that the grid itself lacks, and which numbers its rows. */
#define ROW_NUMBERS SIZE_MAX

struct fitted_column {
	size_t index; /* among the grid's columns */
	size_t width;
	bool shortened;
};

typedef VEC(struct fitted_column) fitted_vec;

static size_t total_width(const fitted_vec *fitted)
{
	size_t width = INDENT - GAP;

	vec_each(column, fitted)
		width += GAP + column->width;
	return width;
}

static fitted_vec measure(struct pool *pool, const struct grid *grid)
{
	fitted_vec fitted = { 0 };

	for (size_t i = 0; i < grid->columns.count; i++) {
		const struct grid_column *column = &grid->columns.items[i];
		size_t width = MAX(strlen(column->heading), column->least_width);

		vec_each(row, &grid->rows)
			width = MAX(width, display_width(span_of(row->cells[i].text)));
		*vec_push(pool, &fitted) = (struct fitted_column){ .index = i, .width = width };
	}
	return fitted;
}

static bool is_prose(const struct grid_column *column)
{
	return column->source == COL_SOURCE || column->source == COL_TOOLTIP;
}

static void shorten(struct fitted_column *column, size_t excess)
{
	if (column->width <= NARROWEST_TEXT || !excess)
		return;
	column->width -= MIN(excess, column->width - NARROWEST_TEXT);
	column->shortened = true;
}

/* By how much the columns are too wide; 0 if they fit. */
static size_t excess_of(const fitted_vec *fitted, size_t width)
{
	const size_t total = total_width(fitted);

	return total - MIN(total, width);
}

/* NULL if no column of text can be shortened any further. */
static struct fitted_column *widest_text(const struct grid *grid, const fitted_vec *fitted)
{
	struct fitted_column *widest = NULL;
	size_t width = NARROWEST_TEXT;

	vec_each(column, fitted) {
		const struct grid_column *described = &grid->columns.items[column->index];

		if (described->align == ALIGN_LEFT && !described->is_drawing &&
		    column->width > width) {
			widest = column;
			width = column->width;
		}
	}
	return widest;
}

/* Prose gives way first, then the optional columns, and names last, the longest first. */
static void squeeze(const struct grid *grid, fitted_vec *fitted, size_t width)
{
	vec_each(column, fitted)
		if (is_prose(&grid->columns.items[column->index]))
			shorten(column, excess_of(fitted, width));
	while (excess_of(fitted, width) && fitted->count > 1 &&
	       grid->columns.items[vec_last(fitted)->index].optional)
		fitted->count--;
	while (excess_of(fitted, width)) {
		struct fitted_column *widest = widest_text(grid, fitted);

		if (!widest)
			return;
		/* Half at a time, so that several long names share the loss. */
		shorten(widest, MAX(1, excess_of(fitted, width) / 2));
	}
}

static const char *without_end(struct pool *pool, struct span text, size_t width)
{
	const struct span head = display_prefix(text, width - strlen(ELLIPSIS));

	return pool_printf(pool, "%.*s" ELLIPSIS, (int)head.size, head.at);
}

static const char *without_middle(struct pool *pool, struct span text, size_t width)
{
	const size_t kept = width - strlen(ELLIPSIS);
	const size_t head_width = kept / 2;
	const size_t tail_width = kept - head_width;
	const struct span head = display_prefix(text, head_width);
	/* One column more is skipped, in case a wide character straddles the cut. */
	const struct span before_tail = display_prefix(text, display_width(text) - tail_width + 1);

	return pool_printf(pool, "%.*s" ELLIPSIS "%s", (int)head.size, head.at,
			   span_end(before_tail));
}

/* Prose loses its end. A name loses its middle, since names often differ only at the end. */
static const char *cut_to_fit(struct pool *pool, const struct grid *grid,
			      const struct fitted_column *column, const char *text)
{
	if (!column->shortened || display_width(span_of(text)) <= column->width)
		return text;
	if (is_prose(&grid->columns.items[column->index]))
		return without_end(pool, span_of(text), column->width);
	return without_middle(pool, span_of(text), column->width);
}

static void free_table(void *table)
{
	scols_unref_table(table);
}

static void set_cell(struct pool *pool, struct libscols_line *line, size_t index, const char *text,
		     const char *sequence)
{
	if (scols_line_set_data(line, index, text) != 0)
		pool_out_of_memory(pool);
	if (!sequence || !*text)
		return;
	if (scols_cell_set_color(scols_line_get_cell(line, index), sequence) != 0)
		pool_out_of_memory(pool);
}

static void add_headings(struct pool *pool, const struct output *output, const struct grid *grid,
			 const fitted_vec *fitted, struct libscols_table *table)
{
	struct libscols_line *line = pool_require(pool, scols_table_new_line(table, NULL));
	const char *dim = style_sequence(output, STYLE_DIM);

	for (size_t i = 0; i < fitted->count; i++) {
		const size_t index = fitted->items[i].index;

		if (index == ROW_NUMBERS)
			set_cell(pool, line, i, "#", dim);
		else
			set_cell(pool, line, i, grid->columns.items[index].heading, dim);
	}
}

static void add_row(struct pool *pool, const struct output *output, const struct grid *grid,
		    const fitted_vec *fitted, struct libscols_table *table, size_t row)
{
	struct libscols_line *line = pool_require(pool, scols_table_new_line(table, NULL));

	for (size_t i = 0; i < fitted->count; i++) {
		const struct fitted_column *column = &fitted->items[i];

		if (column->index == ROW_NUMBERS) {
			set_cell(pool, line, i, pool_printf(pool, "%zu", row + 1),
				 style_sequence(output, STYLE_DIM));
		} else {
			const struct grid_cell *cell = &grid->rows.items[row].cells[column->index];

			set_cell(pool, line, i, cut_to_fit(pool, grid, column, cell->text),
				 style_sequence(output, cell->style));
		}
	}
}

static int alignment_flags(const struct grid *grid, const struct fitted_column *column)
{
	if (column->index == ROW_NUMBERS || grid->columns.items[column->index].align == ALIGN_RIGHT)
		return SCOLS_FL_RIGHT;
	return 0;
}

/* These columns of the grid as text: a line of headings, and then a line for each row. */
static const char *align(struct pool *pool, const struct output *output, const struct grid *grid,
			 const fitted_vec *fitted)
{
	struct libscols_table *table =
		pool_defer(pool, free_table, pool_require(pool, scols_new_table()));
	char *text = NULL;

	/* The cells are clean already, and the heading is an ordinary row so that it can be dim. */
	scols_table_enable_noencoding(table, true);
	scols_table_enable_noheadings(table, true);
	scols_table_enable_colors(table, output->color);
	scols_table_set_termforce(table, SCOLS_TERMFORCE_NEVER);
	if (scols_table_set_column_separator(table, "  ") != 0)
		pool_out_of_memory(pool);
	vec_each(column, fitted)
		pool_require(pool, scols_table_new_column(table, "", (double)column->width,
							  alignment_flags(grid, column)));
	add_headings(pool, output, grid, fitted, table);
	for (size_t row = 0; row < grid->rows.count; row++)
		add_row(pool, output, grid, fitted, table, row);
	scols_print_table_to_string(table, &text);
	return pool_defer(pool, free, pool_require(pool, text));
}

static void print_line(struct pool *pool, struct output *output, struct span line)
{
	while (span_drop(&line, " "))
		continue;

	const struct span shown = inert_line(pool, line);
	/* A backslash comes out of the indent, so that the columns stay aligned. */
	const int indent = INDENT - (int)(shown.size - line.size);

	fprintf(output->file, "%*s%.*s\n", indent, "", (int)shown.size, shown.at);
}

enum headings {
	WITH_HEADINGS,
	WITHOUT_HEADINGS
};

static void print_columns(struct output *output, const struct grid *grid, const fitted_vec *fitted,
			  enum headings headings)
{
	SCRATCH_POOL(scratch, grid->pool);
	struct span rest = span_of(align(scratch, output, grid, fitted));
	struct span line;

	/* Line 0 has the columns' headings. A row's own heading goes above its line. */
	for (size_t number = 0; span_next_line(&rest, &line); number++) {
		if (number && number <= grid->rows.count)
			print_wrapped(scratch, output, "  ", grid->rows.items[number - 1].heading,
				      STYLE_STRONG);
		if (number || headings == WITH_HEADINGS)
			print_line(scratch, output, line);
	}
}

/* The column at this place, and those after it that must stay beside it. It borrows their items. */
static fitted_vec group_at(const struct grid *grid, const fitted_vec *all, size_t first)
{
	fitted_vec group = { .items = &all->items[first], .count = 1 };

	while (first + group.count < all->count &&
	       grid->columns.items[group.items[group.count].index].joins_previous)
		group.count++;
	return group;
}

/* Prints the columns in parts, one below the other. */
static void print_folded(struct pool *pool, struct output *output, const struct grid *grid,
			 const fitted_vec *all)
{
	const size_t widest_keys = output->width * 3 / 5;
	fitted_vec part = { 0 };
	size_t next = 0;

	/* Each part repeats the key columns, or row numbers if the keys leave little room. */
	while (next < MIN(grid->key_count, all->count))
		*vec_push(pool, &part) = all->items[next++];
	if (!part.count || total_width(&part) > widest_keys) {
		const size_t digits = strlen(pool_printf(pool, "%zu", grid->rows.count));

		next = 0;
		part.count = 0;
		*vec_push(pool, &part) =
			(struct fitted_column){ .index = ROW_NUMBERS, .width = digits };
	}

	const size_t repeated = part.count;

	while (next < all->count) {
		part.count = repeated;
		/* One group of columns even if it does not fit, and then as many as do. */
		do {
			const fitted_vec group = group_at(grid, all, next);

			if (part.count > repeated &&
			    total_width(&part) + GAP + total_width(&group) - INDENT > output->width)
				break;
			vec_each(column, &group)
				*vec_push(pool, &part) = *column;
			next += group.count;
		} while (next < all->count);
		print_columns(output, grid, &part, WITH_HEADINGS);
		if (next < all->count)
			fputc('\n', output->file);
	}
}

static void print_batches(struct output *output, const struct grid *grid, const fitted_vec *fitted)
{
	struct batch_cursor cursor = { 0 };

	for (enum headings headings = WITH_HEADINGS;; headings = WITHOUT_HEADINGS) {
		SCRATCH_POOL(scratch, grid->pool);
		const struct grid *batch = long_grid_next(scratch, grid, &cursor);

		if (!batch)
			return;
		print_columns(output, batch, fitted, headings);
	}
}

void print_grid(struct output *output, const struct grid *grid)
{
	SCRATCH_POOL(scratch, grid->pool);
	fitted_vec fitted = measure(scratch, grid);

	if (grid->fit == FIT_SQUEEZE)
		squeeze(grid, &fitted, output->width);

	const bool can_fold = grid->fit != FIT_OVERFLOW && fitted.count > grid->key_count + 1 &&
			      grid->rows.count <= MOST_ROWS_FOLDED;

	if (grid->long_table)
		print_batches(output, grid, &fitted);
	else if (can_fold && total_width(&fitted) > output->width)
		print_folded(scratch, output, grid, &fitted);
	else
		print_columns(output, grid, &fitted, WITH_HEADINGS);
}
