/*
 * The overview has the findings, the kernels, the lines that matter, and then a short form of each
 * other table. Each part is cut to a few rows, and says how to see the rest.
 */
#include "layout/overview.h"

#include "base/map.h"
#include "base/units.h"
#include "layout/compiled.h"
#include "layout/design_summary.h"
#include "layout/findings.h"
#include "layout/listing.h"
#include "layout/values.h"
#include "layout/work.h"
#include "loading.h"
#include "phrases.h"

enum {
	MOST_FINDINGS = 4,
	MOST_LINES = 12,
	MOST_ROWS = 20,
	MOST_LOOPS = 24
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

	for (size_t i = 0; i < MIN(most, ranked->rows.count); i++)
		map_mark(pool, &kept, ADDRESS_KEY(ranked->rows.items[i]));
	rows_each(row, table)
		if (map_get(&kept, ADDRESS_KEY(row.cells)))
			view_add(view, row);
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

/* The rows that the section shows of a table that the user has not arranged. */
static struct prof_table *rows_that_matter(struct pool *pool, const struct prof_table *table,
					   const struct overview_section *section)
{
	const size_t most = section->most_rows ? section->most_rows : MOST_ROWS;
	struct prof_table *ranked = table_view(pool, table);
	struct prof_table *kept = table_empty_view(pool, table);

	table_sort(ranked, section->rank, HIGHEST_FIRST);
	rows_each(row, ranked)
		if (kept->rows.count < most || has_cell(row, section->keeps))
			view_add(kept, row);
	return keep_first(pool, table, kept, kept->rows.count);
}

static void add_section(struct page *page, const struct document *document,
			const struct prof_table *table, const struct overview_section *section)
{
	struct prof_table *view = document->is_arranged
					  ? table_view(page->pool, table)
					  : rows_that_matter(page->pool, table, section);

	table_show(view, section->columns);

	struct grid *grid = grid_of_table(page->pool, view, DROP_EMPTY_COLUMNS);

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

	const bool has_counters = table_has_values(kernels, COL_TIME_BASE) ||
				  table_has_values(kernels, COL_MAX_OCCUPANCY_PCT);
	enum column_id time = COL_HOST_MS;
	enum column_id other_time = COL_CYCLES;

	if (table_has_values(kernels, COL_DEVICE_MS)) {
		time = COL_DEVICE_MS;
		other_time = COL_HOST_MS;
	}

	const struct overview_section counted = {
		.columns = COLUMNS(COL_KERNEL, COL_LAUNCHES, time, COL_MAX_STALL_PCT,
				   COL_MAX_OCCUPANCY_PCT, COL_BANDWIDTH_MB_S, COL_EFFICIENCY_PCT,
				   other_time),
		.optional_count = 2,
		.rank = time,
	};
	const struct overview_section timed = {
		.columns = COLUMNS(COL_KERNEL, COL_LAUNCHES, COL_DEVICE_MS, COL_DEVICE_MEAN_MS,
				   COL_HOST_MS, COL_MIN_MS, COL_MEAN_MS, COL_MAX_MS),
		.optional_count = time == COL_DEVICE_MS ? 3 : 0,
		.rank = time,
	};

	add_section(page, document, kernels, has_counters ? &counted : &timed);
}

static bool is_in_findings(const struct prof_table *findings, struct row line)
{
	if (!findings)
		return false;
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
	if (lines->rows.count <= MOST_LINES)
		return lines;

	const double all_bytes = global_bytes(lines);
	struct prof_table *sorted = table_view(pool, lines);
	struct prof_table *ranked = table_empty_view(pool, lines);

	/* Sorting is stable, so this is by stall, and by occupancy among equals. */
	table_sort(sorted, COL_MAX_OCCUPANCY_PCT, HIGHEST_FIRST);
	table_sort(sorted, COL_MAX_STALL_PCT, HIGHEST_FIRST);
	rows_each(line, sorted)
		if (is_in_findings(findings, line))
			view_add(ranked, line);
	rows_each(line, sorted)
		if (!is_in_findings(findings, line) && line_stalls_or_moves_data(line, all_bytes))
			view_add(ranked, line);
	if (ranked->rows.count)
		return keep_first(pool, lines, ranked, MOST_LINES);
	table_sort(sorted, COL_MAX_OCCUPANCY_PCT, HIGHEST_FIRST);
	return keep_first(pool, lines, sorted, MOST_LINES);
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
	struct grid *grid = grid_new(pool, FIT_SQUEEZE);
	const char *last_place = NULL;

	grid_add_column(grid, "Line", ALIGN_RIGHT);
	grid_add_column(grid, "Access", ALIGN_LEFT);
	array_each(metric, metrics)
		grid_add_column(grid, metric->heading, ALIGN_RIGHT);
	if (has_source)
		grid_add_column(grid, "Source", ALIGN_LEFT)->source = COL_SOURCE;
	rows_each(line, lines) {
		const char *kernel = or_empty(get_text(line, COL_KERNEL));
		const char *file = or_fallback(get_text(line, COL_FILE), "no file recorded");
		const char *place = pool_printf(pool, "%s, %s", kernel, file);
		struct grid_row *row = grid_start_row(grid);

		if (!same_text(place, last_place))
			row->heading = place;
		last_place = place;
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
	if (!document->is_arranged)
		lines = lines_that_matter(page->pool, lines, chosen_table(document, "findings"));
	page_title(page, "Lines (stall and occupancy of the highest access on each)");
	page_grid(page, lines_grid(page->pool, lines));
	add_left_out(page, find_table(&document->whole, "lines"), lines->rows.count, "line",
		     "lines");
}

static void add_function_coverage(struct page *page, const struct prof_table *functions)
{
	struct text sentence = { .pool = page->pool };
	string_vec never_ran = { 0 };
	size_t ran = 0;

	rows_each(row, functions) {
		if (get_number(row, COL_CALLS) > 0)
			ran++;
		else
			*vec_push(page->pool, &never_ran) = or_empty(get_text(row, COL_FUNCTION));
	}
	text_printf(&sentence, "%zu of %zu functions ran (%s).", ran, functions->rows.count,
		    show_pct(page->pool, 100 * ratio(ran, functions->rows.count)));
	if (never_ran.count)
		text_printf(&sentence, " Never ran: %s", join_names(page->pool, &never_ran));
	page_detail(page, sentence.at);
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

static void add_main_findings(struct page *page, const struct document *document)
{
	const struct prof_table *all = chosen_table(document, "findings");
	const struct prof_table *findings =
		all && !document->is_arranged ? findings_worth_reading(page->pool, all) : all;

	if (findings && findings->rows.count) {
		add_findings(page, findings, MOST_FINDINGS, all->rows.count);
	} else if (no_finding_in_words(document)) {
		page_title(page, "Findings");
		page_detail(page, no_finding_in_words(document));
	}
}

/* The summary has all of it for one kernel, and for kernels that have only a clock. */
static void add_timing(struct page *page, const struct document *document)
{
	const struct prof_table *timing = chosen_table(document, "timing");

	if (timing && find_table(&document->whole, "timing")->rows.count > 1 &&
	    (table_has_values(timing, COL_MAX_CYCLES) ||
	     table_has_values(timing, COL_MEETS_TIMING)))
		add_section(page, document, timing, &timing->descriptor->overview);
}

/* Those that run side by side, and those for which neither the summary nor a loop stands. */
static void add_stages(struct page *page, const struct document *document)
{
	const struct prof_table *stages = chosen_table(document, "stages");
	struct map regions = { 0 }, with_loops = { 0 };

	if (!stages)
		return;

	struct prof_table *shown = table_empty_view(page->pool, stages);

	rows_each(stage, find_table(&document->whole, "stages"))
		if (cell_is(stage, COL_KIND, "dataflow"))
			map_mark(page->pool, &regions, span_of(get_text(stage, COL_STAGE)));
	rows_each(loop, table_for_people(page->pool, document->profile, "loops")) {
		struct span name = span_of(get_text(loop, COL_LOOP));

		map_mark(page->pool, &with_loops, span_cut(&name, '/'));
	}
	rows_each(stage, stages) {
		const char *name = get_text(stage, COL_STAGE);
		const bool is_told_elsewhere =
			cell_is(stage, COL_KERNEL, name) || map_get(&with_loops, span_of(name));

		if (!is_told_elsewhere || map_get(&regions, span_of(get_text(stage, COL_PARENT))))
			view_add(shown, stage);
	}
	if (shown->rows.count)
		add_section(page, document, shown, &stages->descriptor->overview);
}

/* Of too many, the longest stay or, where cycles are unknown, the impaired ones. */
static const struct prof_table *loops_that_matter(struct pool *pool, const struct prof_table *loops)
{
	const double least_share_pct = 1;
	struct prof_table *ranked = table_empty_view(pool, loops);

	if (loops->rows.count <= MOST_LOOPS)
		return loops;
	rows_each(loop, loops)
		if (has_cell(loop, COL_SHARE_PCT)
			    ? get_number(loop, COL_SHARE_PCT) >= least_share_pct
			    : get_integer(loop, COL_IMPAIRED) > 0)
			view_add(ranked, loop);
	table_sort(ranked, COL_SHARE_PCT, HIGHEST_FIRST);
	return keep_first(pool, loops, ranked, MOST_LOOPS);
}

static void add_loops(struct page *page, const struct prof_table *loops)
{
	const struct prof_table *shown = loops_that_matter(page->pool, loops);

	page_title(page, "Loops (! marks one that is impaired)");
	if (shown->rows.count)
		page_grid(page, loop_tree(page->pool, shown));
	add_left_out(page, loops, shown->rows.count, "loop", "loops");
}

/* Beside a profile, the findings have what matters of the compiler's report. */
static void add_compiled(struct page *page, const struct document *document)
{
	if (!is_only_compiled(document))
		return;
	add_timing(page, document);
	add_stages(page, document);
	if (chosen_table(document, "loops"))
		add_loops(page, chosen_table(document, "loops"));
	if (chosen_table(document, "area"))
		add_area(page, chosen_table(document, "area"));
}

void add_overview(struct page *page, const struct document *document)
{
	if (time_in_words(document))
		page_text(page, STYLE_PLAIN, time_in_words(document));
	add_main_findings(page, document);
	add_kernels(page, document);
	add_heaviest_groups(page, document);
	add_lines(page, document);
	add_described_sections(page, document);
	add_compiled(page, document);
	if (!page->blocks.count)
		page_title(page, "Nothing was recorded.");
}
