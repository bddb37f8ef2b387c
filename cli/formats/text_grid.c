/* Fitting a grid to the terminal's width, and printing it aligned and in colour. */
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

/* ---- Printing ---- */

static void append_spaces(struct text *line, size_t count)
{
	static const char spaces[] = "                                ";

	for (size_t size; (size = MIN(count, sizeof spaces - 1)); count -= size)
		text_append(line, (struct span){ spaces, size });
}

/* With the gap that follows it. */
static void append_cell(struct text *line, const struct output *output, size_t width,
			enum align align, struct grid_cell cell)
{
	const struct span text = span_of(cell.text);
	const size_t padding = width - MIN(width, display_width(text));
	const char *sequence = text.size ? style_sequence(output, cell.style) : NULL;

	append_spaces(line, align == ALIGN_RIGHT ? padding : 0);
	if (sequence)
		text_printf(line, "%s%s" END_STYLE, sequence, cell.text);
	else
		text_append(line, text);
	append_spaces(line, GAP + (align == ALIGN_RIGHT ? 0 : padding));
}

static struct grid_cell cell_at(struct pool *pool, const struct grid *grid,
				const struct fitted_column *column, const struct grid_row *row)
{
	struct grid_cell cell = { .style = STYLE_DIM };

	if (column->index == ROW_NUMBERS) {
		cell.text = row ? pool_printf(pool, "%td", row - grid->rows.items + 1) : "#";
	} else if (!row) {
		cell.text = grid->columns.items[column->index].heading;
	} else {
		cell = row->cells[column->index];
		cell.text = cut_to_fit(pool, grid, column, cell.text);
	}
	return cell;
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

/* Without a row, the columns' headings. `line` is only space to work in. */
static void print_row(struct text *line, struct output *output, const struct grid *grid,
		      const fitted_vec *fitted, const struct grid_row *row)
{
	line->size = 0;
	vec_each(column, fitted) {
		const enum align align = column->index == ROW_NUMBERS
						 ? ALIGN_RIGHT
						 : grid->columns.items[column->index].align;

		append_cell(line, output, column->width, align,
			    cell_at(line->pool, grid, column, row));
	}
	print_line(line->pool, output, (struct span){ text_string(line), line->size });
}

enum headings {
	WITH_HEADINGS,
	WITHOUT_HEADINGS
};

static void print_columns(struct output *output, const struct grid *grid, const fitted_vec *fitted,
			  enum headings headings)
{
	SCRATCH_POOL(scratch, grid->pool);
	struct text line = { .pool = scratch };

	if (headings == WITH_HEADINGS)
		print_row(&line, output, grid, fitted, NULL);
	vec_each(row, &grid->rows) {
		if (row->heading)
			print_wrapped(scratch, output, "  ", row->heading, STYLE_STRONG);
		print_row(&line, output, grid, fitted, row);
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
