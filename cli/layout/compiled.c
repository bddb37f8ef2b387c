/* The tables `loops` and `area` are flat. People read loops by their nesting, and area by kernel.
 */
#include "layout/compiled.h"

#include <inttypes.h>

#include "base/units.h"
#include "phrases.h"

enum {
	MOST_AREA_ROWS = 20,
	DEEPEST_INDENT = 8
};

const char *loop_schedule(struct pool *pool, struct row loop)
{
	const char *sign = cell_is(loop, COL_II_KIND, "approximate") ? "~" : "";

	if (cell_is(loop, COL_PIPELINED, "no"))
		return "not pipelined";
	if (!has_cell(loop, COL_II))
		return "";
	return pool_printf(
		pool, "II %s%" PRIu64 "%s", cell_is(loop, COL_II_KIND, "at_least") ? ">=" : sign,
		get_integer(loop, COL_II), cell_is(loop, COL_SERIAL, "yes") ? ", serial" : "");
}

const char *loop_in_words(struct pool *pool, struct row loop)
{
	struct text words = { .pool = pool };

	text_printf(&words, "%s", or_empty(get_text(loop, COL_LOOP)));
	if (has_cell(loop, COL_FILE))
		text_printf(&words, ", %s:%" PRIu64, get_text(loop, COL_FILE),
			    get_integer(loop, COL_LINE));
	text_printf(&words, ": %s", loop_schedule(pool, loop));
	if (has_cell(loop, COL_CAUSE))
		text_printf(&words, " (%s)", get_text(loop, COL_CAUSE));
	return words.at;
}

/* Its place if that is known, which says more than the name of a block. */
static const char *branch_for(struct pool *pool, struct row loop)
{
	struct text branch = { .pool = pool };

	for (uint64_t depth = 1; depth < MIN(get_integer(loop, COL_DEPTH), DEEPEST_INDENT); depth++)
		text_printf(&branch, ". ");
	if (has_cell(loop, COL_FILE))
		text_printf(&branch, "%s:%" PRIu64, get_text(loop, COL_FILE),
			    get_integer(loop, COL_LINE));
	else
		text_printf(&branch, "%s", or_empty(get_text(loop, COL_LOOP)));
	return text_string(&branch);
}

static const char *marked_schedule(struct pool *pool, struct row loop)
{
	const char *schedule = loop_schedule(pool, loop);

	if (get_integer(loop, COL_IMPAIRED))
		return pool_printf(pool, "! %s", schedule);
	return *schedule ? schedule : NULL;
}

struct grid *loop_tree(struct pool *pool, const struct prof_table *loops)
{
	static const enum column_id details[] = { COL_UNROLL,    COL_TRIPS, COL_CYCLES,
						  COL_SHARE_PCT, COL_CAUSE, COL_SOURCE };
	struct grid *grid = grid_new(pool, FIT_SQUEEZE);
	const char *kernel = NULL;

	grid_add_column(grid, "Loop", ALIGN_LEFT);
	grid_add_column(grid, "Schedule", ALIGN_LEFT);
	array_each(detail, details)
		if (table_has_values(loops, *detail))
			grid_add_column_of(grid, *detail);
	rows_each(loop, loops) {
		grid_start_row(grid)->heading =
			cell_is(loop, COL_KERNEL, kernel) ? NULL : get_text(loop, COL_KERNEL);
		kernel = get_text(loop, COL_KERNEL);
		grid_add(grid, branch_for(pool, loop));
		grid_add_styled(grid, marked_schedule(pool, loop),
				get_integer(loop, COL_IMPAIRED) ? STYLE_BAD : STYLE_PLAIN);
		vec_each(column, &grid->columns)
			if (column->source)
				grid_add_cell(grid, loop, column->source);
	}
	return grid;
}

/* In the order that they are shown. */
static const struct {
	const char *name, *words;
} known_resources[] = {
	{ "alm", "ALM" }, { "alut", "ALUT" }, { "lut", "LUT" },   { "ff", "FF" },
	{ "ram", "RAM" }, { "uram", "URAM" }, { "mlab", "MLAB" }, { "dsp", "DSP" }
};

const char *resource_in_words(const char *resource)
{
	array_each(known, known_resources)
		if (same_text(known->name, resource))
			return known->words;
	return resource;
}

static const char *amount_in_words(struct pool *pool, struct row area)
{
	const char *amount = show_count(pool, round(get_number(area, COL_USED)));

	if (!has_cell(area, COL_USED_PCT))
		return amount;
	return pool_printf(pool, "%s (%.0f%%)", amount, get_number(area, COL_USED_PCT));
}

static bool are_of_one_line(struct row a, struct row b)
{
	return same_text(or_empty(get_text(a, COL_KERNEL)), or_empty(get_text(b, COL_KERNEL))) &&
	       cell_is(a, COL_BASIS, get_text(b, COL_BASIS));
}

static void add_area_line(struct grid *grid, const struct prof_table *area, struct row first,
			  const string_vec *resources)
{
	grid_start_row(grid);
	grid_add(grid, or_fallback(get_text(first, COL_KERNEL), "whole design"));
	grid_add(grid, get_text(first, COL_BASIS));
	vec_each(resource, resources) {
		const char *amount = NULL;

		rows_each(row, area)
			if (are_of_one_line(row, first) && cell_is(row, COL_RESOURCE, *resource))
				amount = amount_in_words(grid->pool, row);
		grid_add(grid, amount);
	}
}

static const struct prof_table *whole_design_first(struct pool *pool, const struct prof_table *area)
{
	struct prof_table *view = table_empty_view(pool, area);

	rows_each(row, area)
		if (!has_cell(row, COL_KERNEL))
			view_add(view, row);
	rows_each(row, area)
		if (has_cell(row, COL_KERNEL))
			view_add(view, row);
	return view;
}

void add_area(struct page *page, const struct prof_table *area)
{
	struct pool *pool = page->pool;
	struct grid *grid = grid_new(pool, FIT_FOLD);
	string_vec resources = { 0 };
	struct map present = { 0 }, lines = { 0 };

	grid_add_column(grid, "Of", ALIGN_LEFT);
	grid_add_column(grid, "Basis", ALIGN_LEFT);
	grid->key_count = grid->columns.count;
	rows_each(row, area)
		map_mark(pool, &present, span_of(get_text(row, COL_RESOURCE)));
	array_each(resource, known_resources)
		if (map_get(&present, span_of(resource->name))) {
			*vec_push(pool, &resources) = resource->name;
			grid_add_column(grid, resource->words, ALIGN_RIGHT);
		}
	rows_each(row, whole_design_first(pool, area)) {
		const char *line = pool_printf(pool, "%s\n%s", or_empty(get_text(row, COL_KERNEL)),
					       or_empty(get_text(row, COL_BASIS)));

		if (map_mark(pool, &lines, span_of(line)) && lines.count <= MOST_AREA_ROWS)
			add_area_line(grid, area, row, &resources);
	}
	page_title(page, area->descriptor->title);
	page_grid(page, grid);
	if (lines.count > MOST_AREA_ROWS)
		page_detail(page, pool_printf(pool, "%zu more left out: --table=area",
					      lines.count - MOST_AREA_ROWS));
}
