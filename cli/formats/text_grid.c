/* Fitting a grid to the terminal's width. libsmartcols then aligns and colours it. */
#include <libsmartcols.h>

#include "formats/terminal.h"

enum {
	INDENT = 2,
	GAP = 2,
	NARROWEST_TEXT = 14,
	ROW_NUMBERS = -1 /* in place of a column's index */
};

struct fitted_column {
	ptrdiff_t index;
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
		size_t width = strlen(grid->columns.items[i].heading);

		vec_each(row, &grid->rows)
			width = MAX(width, display_width(span_of(row->cells[i].text)));
		*vec_push(pool, &fitted) = (struct fitted_column){ (ptrdiff_t)i, width, false };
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

static size_t excess_of(const fitted_vec *fitted, size_t width)
{
	return total_width(fitted) - MIN(total_width(fitted), width);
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
		struct fitted_column *widest = NULL;

		vec_each(column, fitted)
			if (grid->columns.items[column->index].align == ALIGN_LEFT &&
			    column->width > (widest ? widest->width : NARROWEST_TEXT))
				widest = column;
		if (!widest)
			return;
		shorten(widest, MAX(1, excess_of(fitted, width) / 2));
	}
}

/* Prose loses its end. A name loses its middle, since names often differ only at the end. */
static const char *cut_to(struct pool *pool, const char *text, size_t width, bool prose)
{
	const struct span whole = span_of(text);
	const size_t full = display_width(whole), kept = width - strlen("...");

	if (full <= width)
		return text;

	const struct span head = display_prefix(whole, prose ? kept : kept / 2);
	/* One column more is skipped, in case a wide character straddles the cut. */
	const char *tail =
		prose ? "" : span_end(display_prefix(whole, full - (kept - kept / 2) + 1));

	return pool_printf(pool, "%.*s...%s", (int)head.size, head.at, tail);
}

static void free_table(void *table)
{
	scols_unref_table(table);
}

static void set_cell(struct pool *pool, struct libscols_line *line, size_t index, const char *text,
		     const char *sequence)
{
	if (scols_line_set_data(line, index, text) ||
	    (sequence && *text && scols_cell_set_color(scols_line_get_cell(line, index), sequence)))
		pool_out_of_memory(pool);
}

static void add_row(struct pool *pool, const struct output *output, const struct grid *grid,
		    const fitted_vec *fitted, struct libscols_table *table, size_t number)
{
	struct libscols_line *line = pool_require(pool, scols_table_new_line(table, NULL));

	for (size_t i = 0; i < fitted->count; i++) {
		const struct fitted_column *column = &fitted->items[i];

		if (column->index == ROW_NUMBERS) {
			set_cell(pool, line, i, number ? pool_printf(pool, "%zu", number) : "#",
				 style_sequence(output, STYLE_DIM));
		} else if (!number) {
			set_cell(pool, line, i, grid->columns.items[column->index].heading,
				 style_sequence(output, STYLE_DIM));
		} else {
			const struct grid_cell *cell =
				&grid->rows.items[number - 1].cells[column->index];

			set_cell(pool, line, i,
				 column->shortened
					 ? cut_to(pool, cell->text, column->width,
						  is_prose(&grid->columns.items[column->index]))
					 : cell->text,
				 style_sequence(output, cell->style));
		}
	}
}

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
	scols_table_set_column_separator(table, "  ");
	vec_each(column, fitted) {
		const bool right = column->index == ROW_NUMBERS ||
				   grid->columns.items[column->index].align == ALIGN_RIGHT;

		pool_require(pool,
			     scols_table_new_column(table, "", 0, right ? SCOLS_FL_RIGHT : 0));
	}
	for (size_t number = 0; number <= grid->rows.count; number++)
		add_row(pool, output, grid, fitted, table, number);
	scols_print_table_to_string(table, &text);
	return pool_defer(pool, free, pool_require(pool, text));
}

static void print_columns(struct output *output, const struct grid *grid, const fitted_vec *fitted)
{
	SCRATCH_POOL(scratch, grid->pool);
	struct span rest = span_of(align(scratch, output, grid, fitted)), line;

	for (size_t number = 0; span_next_line(&rest, &line); number++) {
		if (number && number <= grid->rows.count)
			print_wrapped(output, "  ", grid->rows.items[number - 1].heading,
				      STYLE_STRONG);
		while (span_drop(&line, " "))
			continue;
		fprintf(output->file, "%*s%.*s\n", INDENT, "", (int)line.size, line.at);
	}
}

/* Each part repeats the key columns, or has row numbers if those would leave little room. */
static void print_folded(struct pool *pool, struct output *output, const struct grid *grid,
			 const fitted_vec *all)
{
	fitted_vec part = { 0 };
	size_t next = 0;

	while (next < MIN(grid->key_count, all->count))
		*vec_push(pool, &part) = all->items[next++];
	if (!part.count || total_width(&part) > output->width * 3 / 5) {
		part.count = next = 0;
		*vec_push(pool, &part) = (struct fitted_column){
			ROW_NUMBERS, strlen(pool_printf(pool, "%zu", grid->rows.count)), false
		};
	}
	for (const size_t repeated = part.count; next < all->count; part.count = repeated) {
		do
			*vec_push(pool, &part) = all->items[next++];
		while (next < all->count &&
		       total_width(&part) + GAP + all->items[next].width <= output->width);
		print_columns(output, grid, &part);
		if (next < all->count)
			fputc('\n', output->file);
	}
}

void print_grid(struct output *output, const struct grid *grid)
{
	SCRATCH_POOL(scratch, grid->pool);
	fitted_vec fitted = measure(scratch, grid);

	if (grid->fit == FIT_SQUEEZE)
		squeeze(grid, &fitted, output->width);
	if (grid->fit == FIT_OVERFLOW || total_width(&fitted) <= output->width ||
	    fitted.count <= grid->key_count + 1)
		print_columns(output, grid, &fitted);
	else
		print_folded(scratch, output, grid, &fitted);
}
