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
					      whole->shape->name));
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

struct section {
	enum table_id table;
	enum column_id rank; /* which rows stay if there are too many */
	const enum column_id *columns;
	size_t required; /* the later columns may go on a narrow terminal */
};

static void add_section(struct page *page, const struct document *document,
			const struct section *section)
{
	const struct prof_table *table = chosen_table(document, section->table);

	if (!table)
		return;

	struct prof_table *ranked = table_view(page->pool, table);

	table_sort(ranked, section->rank, true);

	struct prof_table *view =
		keep_first(page->pool, table, ranked, document->arranged ? SIZE_MAX : MOST_ROWS);

	table_show(view, section->columns);

	struct grid *grid = grid_of_table(page->pool, view, false);

	grid->fit = FIT_SQUEEZE;
	vec_each(column, &grid->columns) {
		column->optional = true;
		for (size_t i = 0; i < section->required; i++)
			column->optional &= column->source != section->columns[i];
	}
	page_title(page, table->shape->title);
	page_grid(page, grid);
	add_left_out(page, document->whole[section->table], view->rows.count, "row", "rows");
}

static void add_kernels(struct page *page, const struct document *document)
{
	const struct prof_table *kernels = chosen_table(document, TABLE_KERNELS);

	if (!kernels)
		return;

	const enum column_id time =
		table_has_values(kernels, COL_DEVICE_MS) ? COL_DEVICE_MS : COL_HOST_MS;
	const struct section counted = { TABLE_KERNELS, time,
					 COLUMNS(COL_KERNEL, COL_LAUNCHES, time, COL_MAX_STALL_PCT,
						 COL_MAX_OCCUPANCY_PCT, COL_BANDWIDTH_MB_S,
						 COL_EFFICIENCY_PCT,
						 time == COL_HOST_MS ? COL_CYCLES : COL_HOST_MS),
					 6 };
	const struct section timed = { TABLE_KERNELS, time,
				       COLUMNS(COL_KERNEL, COL_LAUNCHES, COL_HOST_MS, COL_MIN_MS,
					       COL_MEAN_MS, COL_MAX_MS),
				       6 };

	add_section(page, document, table_has_values(kernels, COL_TIME_BASE) ? &counted : &timed);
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
	const struct prof_table *lines = chosen_table(document, TABLE_LINES);

	if (!lines)
		return;
	if (!document->arranged)
		lines = lines_that_matter(page->pool, lines,
					  chosen_table(document, TABLE_FINDINGS));
	page_title(page, "Lines (stall and occupancy of the highest access on each)");
	page_grid(page, lines_grid(page->pool, lines));
	add_left_out(page, document->whole[TABLE_LINES], lines->rows.count, "line", "lines");
}

static void add_functions(struct page *page, const struct document *document)
{
	const struct section section = {
		TABLE_FUNCTIONS, COL_CALLS,
		COLUMNS(COL_FUNCTION, COL_FILE, COL_CALLS, COL_COUNTERS, COL_NONZERO), 5
	};
	const struct prof_table *functions = document->whole[TABLE_FUNCTIONS];
	string_vec idle = { 0 };

	if (!chosen_table(document, TABLE_FUNCTIONS))
		return;
	add_section(page, document, &section);
	rows_each(row, functions)
		if (!(get_number(row, COL_CALLS) > 0))
			*vec_push(page->pool, &idle) = or_empty(get_text(row, COL_FUNCTION));

	const size_t count = functions->rows.count, ran = count - idle.count;

	page_detail(page,
		    pool_printf(page->pool, "%zu of %zu functions ran (%s).%s%s", ran, count,
				show_pct(page->pool, 100 * ratio(ran, count)),
				idle.count ? " Never ran: " : "", join_names(page->pool, &idle)));
}

static const struct section other_sections[] = {
	{ TABLE_UNITS, COL_DEVICE_MS,
	  COLUMNS(COL_UNIT, COL_LAUNCHES, COL_DEVICE_MS, COL_DATAFLOW_STALL_PCT,
		  COL_MEMORY_STALL_PCT, COL_PIPE_STALL_PCT, COL_CLOCK_MHZ),
	  6 },
	{ TABLE_PORTS, COL_BYTES,
	  COLUMNS(COL_UNIT, COL_PORT, COL_OP, COL_BYTES, COL_RATE_MB_S, COL_PEAK_PCT,
		  COL_LATENCY_NS, COL_BANK),
	  7 },
	{ TABLE_TRANSFERS, COL_HOST_MS, COLUMNS(COL_OPERATION, COL_COUNT, COL_HOST_MS, COL_BYTES),
	  4 },
	{ TABLE_RANGES, COL_HOST_MS,
	  COLUMNS(COL_LABEL, COL_COUNT, COL_HOST_MS, COL_SELF_MS, COL_LAUNCHES, COL_KERNEL_MS,
		  COL_MEAN_MS, COL_MAX_MS, COL_TOOLTIP),
	  6 },
	{ TABLE_MARKS, COL_COUNT, COLUMNS(COL_LABEL, COL_COUNT), 2 },
	{ TABLE_COVERAGE, COL_COUNT,
	  COLUMNS(COL_FILE, COL_LINE, COL_FUNCTION, COL_COUNT, COL_SOURCE), 5 },
	{ TABLE_DATASETS, COL_SET,
	  COLUMNS(COL_FILE, COL_SET, COL_OFFSET, COL_BYTE_ORDER, COL_COUNTERS, COL_NONZERO), 6 },
	{ TABLE_COUNTERS, COL_VALUE, COLUMNS(COL_INDEX, COL_VALUE), 2 },
};

void add_overview(struct page *page, const struct document *document)
{
	if (chosen_table(document, TABLE_FINDINGS))
		add_findings(page, chosen_table(document, TABLE_FINDINGS), MOST_FINDINGS);
	add_kernels(page, document);
	add_lines(page, document);
	add_functions(page, document);
	array_each(section, other_sections)
		add_section(page, document, section);
	if (!page->blocks.count)
		page_title(page, "Nothing was recorded.");
}
