/* The default report: what a person wants first. */
#include "layout/listing.h"
#include "layout/page.h"

enum {
	MOST_FINDINGS = 4,
	MOST_LINES = 12,
	MOST_ROWS = 20
};

static void add_left_out(struct page *page, const struct prof_table *whole, size_t shown,
			 const char *one, const char *many)
{
	const size_t left = whole->rows.count - shown;

	if (left)
		page_detail(page, pool_printf(page->pool, "%s more %s left out: --table=%s",
					      show_count(page->pool, left), plural(left, one, many),
					      whole->descriptor->name));
}

/* The rows of `table` that are among the first of `ranked`, in the table's own order. */
static struct prof_table *keep_first(struct pool *pool, const struct prof_table *table,
				     const struct prof_table *ranked, size_t most)
{
	struct prof_table *view = table_empty_view(pool, table);
	struct map kept = { 0 };

	for (size_t i = 0; i < MIN(most, ranked->rows.count); i++) {
		map_mark(pool, &kept, ADDRESS_KEY(ranked->rows.items[i]));
	}
	rows_each(row, table) {
		if (map_get(&kept, ADDRESS_KEY(row.cells)))
			view_add(view, row);
	}
	return view;
}

/* Whether the column is among the section's last, which may go on a narrow terminal. */
static bool is_optional(const struct overview_section *section, enum column_id column)
{
	size_t count = 0;

	while (section->columns[count])
		count++;
	return column_listed(section->columns + count - section->optional_count, column);
}

static void add_section(struct page *page, const struct document *document,
			const struct prof_table *table, const struct overview_section *section)
{
	struct prof_table *ranked = table_view(page->pool, table);

	table_sort(ranked, section->rank, true);

	struct prof_table *view =
		keep_first(page->pool, table, ranked, document->arranged ? SIZE_MAX : MOST_ROWS);

	table_show(view, section->columns);

	struct grid *grid = grid_of_table(page->pool, view, false);

	grid->fit = FIT_SQUEEZE;
	vec_each(column, &grid->columns)
		column->optional = is_optional(section, column->source);
	page_title(page, table->descriptor->title);
	page_grid(page, grid);
	add_left_out(page, find_table(&document->whole, table->descriptor->name), view->rows.count,
		     "row", "rows");
}

/* Its columns depend on what was measured, so its descriptor cannot give them. */
static void add_kernels(struct page *page, const struct document *document)
{
	const struct prof_table *kernels = chosen_table(document, "kernels");

	if (!kernels)
		return;

	const bool has_device_time = table_has_values(kernels, COL_DEVICE_MS);
	const bool has_counters = table_has_values(kernels, COL_TIME_BASE);
	const enum column_id time = has_device_time ? COL_DEVICE_MS : COL_HOST_MS;
	const enum column_id other_time = has_device_time ? COL_HOST_MS : COL_CYCLES;
	const struct overview_section counted = {
		.columns = COLUMNS(COL_KERNEL, COL_LAUNCHES, time, COL_MAX_STALL_PCT,
				   COL_MAX_OCCUPANCY_PCT, COL_BANDWIDTH_MB_S, COL_EFFICIENCY_PCT,
				   other_time),
		.optional_count = 2,
		.rank = time,
	};
	const struct overview_section timed = {
		.columns = COLUMNS(COL_KERNEL, COL_LAUNCHES, COL_HOST_MS, COL_MIN_MS, COL_MEAN_MS,
				   COL_MAX_MS),
		.rank = time,
	};

	add_section(page, document, kernels, has_counters ? &counted : &timed);
}

static bool is_in_findings(const struct prof_table *findings, struct row line)
{
	if (findings)
		rows_each(finding, findings)
			if (get_integer(finding, COL_LINE) == get_integer(line, COL_LINE) &&
			    cell_is(finding, COL_FILE, get_text(line, COL_FILE)) &&
			    cell_is(finding, COL_KERNEL, get_text(line, COL_KERNEL)))
				return true;
	return false;
}

/* The lines that findings name, then those that stall or move data; if none does, the busiest. */
static const struct prof_table *lines_that_matter(struct pool *pool, const struct prof_table *lines,
						  const struct prof_table *findings)
{
	const double all_bytes = global_bytes(lines);
	struct prof_table *sorted = table_view(pool, lines),
			  *ranked = table_empty_view(pool, lines);

	if (lines->rows.count <= MOST_LINES)
		return lines;
	table_sort(sorted, COL_MAX_OCCUPANCY_PCT, true);
	table_sort(sorted, COL_MAX_STALL_PCT, true);
	rows_each(line, sorted)
		if (is_in_findings(findings, line))
			view_add(ranked, line);
	rows_each(line, sorted)
		if (!is_in_findings(findings, line) && line_stalls_or_moves_data(line, all_bytes))
			view_add(ranked, line);
	table_sort(sorted, COL_MAX_OCCUPANCY_PCT, true);
	return keep_first(pool, lines, ranked->rows.count ? ranked : sorted, MOST_LINES);
}

static struct grid *lines_grid(struct pool *pool, const struct prof_table *lines)
{
	static const struct {
		const char *heading;
		enum column_id column;
	} metrics[] = { { "Stall", COL_MAX_STALL_PCT },
			{ "Occ.", COL_MAX_OCCUPANCY_PCT },
			{ "Bandwidth", COL_BANDWIDTH_MB_S },
			{ "Effic.", COL_EFFICIENCY_PCT } };
	const bool has_source = table_has_values(lines, COL_SOURCE);
	struct grid *grid = grid_new(pool);
	const char *place = NULL;

	grid->fit = FIT_SQUEEZE;
	grid_add_column(grid, "Line", ALIGN_RIGHT);
	grid_add_column(grid, "Access", ALIGN_LEFT);
	array_each(metric, metrics)
		grid_add_column(grid, metric->heading, ALIGN_RIGHT);
	if (has_source)
		grid_add_column(grid, "Source", ALIGN_LEFT)->source = COL_SOURCE;
	rows_each(line, lines) {
		const char *here = pool_printf(pool, "%s, %s", or_empty(get_text(line, COL_KERNEL)),
					       has_cell(line, COL_FILE) ? get_text(line, COL_FILE)
									: "no file recorded");

		grid_start_row(grid)->heading = same_text(here, place) ? NULL : here;
		place = here;
		grid_add_cell(grid, line, COL_LINE);
		grid_add(grid, access_kind(pool, line));
		array_each(metric, metrics)
			grid_add_cell(grid, line, metric->column);
		if (has_source)
			grid_add_cell(grid, line, COL_SOURCE);
	}
	return grid;
}

static void add_lines(struct page *page, const struct document *document)
{
	const struct prof_table *lines = chosen_table(document, "lines");

	if (!lines)
		return;
	if (!document->arranged)
		lines = lines_that_matter(page->pool, lines, chosen_table(document, "findings"));
	page_title(page, "Lines (stall and occupancy of the highest access on each)");
	page_grid(page, lines_grid(page->pool, lines));
	add_left_out(page, find_table(&document->whole, "lines"), lines->rows.count, "line",
		     "lines");
}

static void add_function_coverage(struct page *page, const struct prof_table *functions)
{
	string_vec idle = { 0 };

	rows_each(row, functions)
		if (!(get_number(row, COL_CALLS) > 0))
			*vec_push(page->pool, &idle) = or_empty(get_text(row, COL_FUNCTION));

	const size_t count = functions->rows.count, ran = count - idle.count;

	page_detail(page,
		    pool_printf(page->pool, "%zu of %zu functions ran (%s).%s%s", ran, count,
				show_pct(page->pool, 100 * ratio(ran, count)),
				idle.count ? " Never ran: " : "", join_names(page->pool, &idle)));
}

static int by_overview_position(const void *left, const void *right)
{
	const struct prof_table *a = *(const struct prof_table *const *)left;
	const struct prof_table *b = *(const struct prof_table *const *)right;

	return ORDER(a->descriptor->overview.position, b->descriptor->overview.position);
}

/* The tables whose descriptors say how to show them. */
static void add_described_sections(struct page *page, const struct document *document)
{
	table_vec tables = { 0 };

	vec_each(table, &document->tables)
		if ((*table)->descriptor->overview.position && (*table)->rows.count)
			*vec_push(page->pool, &tables) = *table;
	vec_sort(&tables, by_overview_position);
	vec_each(table, &tables) {
		add_section(page, document, *table, &(*table)->descriptor->overview);
		if (table_is(*table, "functions"))
			add_function_coverage(page, find_table(&document->whole, "functions"));
	}
}

void add_overview(struct page *page, const struct document *document)
{
	if (chosen_table(document, "findings"))
		add_findings(page, chosen_table(document, "findings"), MOST_FINDINGS);
	add_kernels(page, document);
	add_lines(page, document);
	add_described_sections(page, document);
	if (!page->blocks.count)
		page_title(page, "Nothing was recorded.");
}
