/* One self-contained page: the files in page/, and the report as JSON for their script to show. */
#include "base/json_write.h"
#include "formats/formats.h"
#include "layout/lanes.h"
#include "layout/listing.h"
#include "layout/page.h"
#include "messages.h"
#include "page_assets.h"

/* These bound the page, however long the run and however large the design. */
enum {
	MOST_ROWS = 1000,
	MOST_LANES = 48,
	MOST_STRETCHES = 30000,
	MOST_SOURCE_LINES = 8000,
	LONGEST_WHOLE_FILE = 2000,
	LONGEST_TEXT = 400,
	EXCERPT_CONTEXT = 4
};

struct html {
	struct pool *pool;
	struct json_writer *json;
};

static bool is_inside_a_character(char byte)
{
	return (byte & 0xc0) == 0x80;
}

/* A string, cut short if it is very long. */
static void put_short(const struct html *html, const char *name, const char *text)
{
	SCRATCH_POOL(scratch, html->pool);
	size_t size = text ? strnlen(text, LONGEST_TEXT) : 0;

	if (text && text[size]) {
		while (is_inside_a_character(text[size]))
			size--;
		text = pool_printf(scratch, "%.*s...", (int)size, text);
	}
	json_put_string(html->json, name, text);
}

static const char *style_name(enum style style)
{
	static const char *const names[STYLE_COUNT] = { "plain", "strong", "dim", "bad", "good" };

	return names[style];
}

/* [text, value, style], without what is absent at the end. */
static void put_cell(const struct html *html, const struct grid_cell *cell)
{
	json_begin_array(html->json, NULL, JSON_INLINE);
	put_short(html, NULL, cell->text);
	if (isfinite(cell->value))
		json_put_number(html->json, NULL, "%.12g", cell->value);
	else if (cell->style != STYLE_PLAIN)
		json_put_null(html->json, NULL);
	if (cell->style != STYLE_PLAIN)
		json_put_string(html->json, NULL, style_name(cell->style));
	json_end(html->json);
}

static void put_grid(const struct html *html, const struct grid *grid)
{
	json_begin_object(html->json, "grid", JSON_INLINE);
	json_begin_array(html->json, "columns", JSON_INLINE);
	vec_each(column, &grid->columns) {
		json_begin_object(html->json, NULL, JSON_INLINE);
		put_short(html, "heading", column->heading);
		put_short(html, "name", columns[column->source].name);
		put_short(html, "help", columns[column->source].help);
		json_put_boolean(html->json, "numeric", column->align == ALIGN_RIGHT);
		json_end(html->json);
	}
	json_end(html->json);
	json_begin_array(html->json, "rows", JSON_LINES);
	vec_each(row, &grid->rows) {
		json_begin_array(html->json, NULL, JSON_INLINE);
		for (size_t i = 0; i < row->count; i++)
			put_cell(html, &row->cells[i]);
		json_end(html->json);
	}
	json_end(html->json);
	json_end(html->json);
}

static void put_blocks(const struct html *html, const struct page *page)
{
	static const char *const kinds[] = {
		[BLOCK_TITLE] = "title", [BLOCK_TEXT] = "text", [BLOCK_DETAIL] = "text",
		[BLOCK_ITEM] = "item",   [BLOCK_GRID] = "grid",
	};

	json_begin_array(html->json, "blocks", JSON_LINES);
	vec_each(block, &page->blocks) {
		json_begin_object(html->json, NULL, JSON_INLINE);
		json_put_string(html->json, "kind", kinds[block->kind]);
		json_put_string(html->json, "style", style_name(block->style));
		put_short(html, "text", block->text);
		put_short(html, "body", block->body);
		put_short(html, "advice", block->advice);
		if (block->grid)
			put_grid(html, block->grid);
		json_end(html->json);
	}
	json_end(html->json);
}

/* A table that must be cut keeps the rows that matter. */
static void put_table(const struct html *html, const struct prof_table *table, bool arranged)
{
	static const enum column_id ranks[] = { COL_HOST_MS, COL_CALLS, COL_CHANGE_PCT,
						COL_STALL_PCT, COL_FAILED };
	const bool keeps_its_order = arranged || table->descriptor->needs != DETAIL_SUMS;
	struct prof_table *view = table_view(html->pool, table);

	if (view->rows.count > MOST_ROWS && !keeps_its_order)
		array_each(rank, ranks)
			table_sort(view, *rank, true);
	view->rows.count = MIN(view->rows.count, MOST_ROWS);
	json_begin_object(html->json, NULL, JSON_INLINE);
	json_put_string(html->json, "name", table->descriptor->name);
	json_put_string(html->json, "title", table->descriptor->title);
	json_put_string(html->json, "help", table->descriptor->help);
	json_put_integer(html->json, "leftOut", table->rows.count - view->rows.count);
	put_grid(html, grid_of_table(html->pool, view, false));
	json_end(html->json);
}

static void put_tables(const struct html *html, const table_vec *tables, bool arranged)
{
	json_begin_array(html->json, "tables", JSON_LINES);
	vec_each(table, tables)
		if ((*table)->rows.count && !table_is(*table, "timeline"))
			put_table(html, *table, arranged);
	json_end(html->json);
}

/* [number, text], and then the file and line that it was merged into, if it was. */
static void put_source_line(const struct html *html, const struct listed_line *line)
{
	json_begin_array(html->json, NULL, JSON_INLINE);
	json_put_integer(html->json, NULL, line->number);
	put_short(html, NULL, line->text);
	vec_each(mark, &line->marks)
		if (mark->merged) {
			put_short(html, NULL, get_text(mark->row, COL_FILE));
			json_put_integer(html->json, NULL, get_integer(mark->row, COL_LINE));
			break;
		}
	json_end(html->json);
}

static void put_sources(const struct html *html, const struct listing *listing)
{
	size_t room = MOST_SOURCE_LINES;

	json_begin_array(html->json, "sources", JSON_LINES);
	for (size_t next = 0; listing && next < listing->files.count && room; next++) {
		const struct listed_file *file = listing->files.items[next];
		const bool whole = file->text && file->text->count <= MIN(room, LONGEST_WHOLE_FILE);
		const listed_line_vec lines =
			listing_excerpt(html->pool, file, whole ? EXCERPT_WHOLE : EXCERPT_MEASURED,
					EXCERPT_CONTEXT);

		json_begin_object(html->json, NULL, JSON_INLINE);
		put_short(html, "name", file->name);
		json_begin_array(html->json, "lines", JSON_LINES);
		for (size_t i = 0; i < lines.count && room; i++, room--)
			put_source_line(html, &lines.items[i]);
		json_end(html->json);
		json_end(html->json);
	}
	json_end(html->json);
	json_put_boolean(html->json, "sourcesCut", !room);
}

/* Stretches that start within one grain become one: start, length, how many, and their busy time.
 */
static void put_lane(const struct html *html, const struct lane *lane, double grain_ms)
{
	const struct stretch *stretches = lane->stretches.items;

	json_begin_object(html->json, NULL, JSON_INLINE);
	put_short(html, "name", lane->name);
	put_short(html, "kind", lane->kind);
	json_begin_array(html->json, "stretches", JSON_INLINE);
	for (size_t first = 0, next = 0; first < lane->stretches.count; first = next) {
		double end = 0, busy = 0;

		do {
			end = fmax(end, stretches[next].start_ms + stretches[next].ms);
			busy += stretches[next].ms;
		} while (++next < lane->stretches.count &&
			 stretches[next].start_ms < stretches[first].start_ms + grain_ms);
		json_begin_array(html->json, NULL, JSON_INLINE);
		json_put_number(html->json, NULL, "%.6f", stretches[first].start_ms);
		json_put_number(html->json, NULL, "%.6g", end - stretches[first].start_ms);
		if (next - first > 1) {
			json_put_integer(html->json, NULL, next - first);
			json_put_number(html->json, NULL, "%.6g", busy);
		}
		json_end(html->json);
	}
	json_end(html->json);
	json_end(html->json);
}

static void put_timeline(const struct html *html, const struct prof_table *timeline)
{
	const struct lanes lanes = lanes_of(html->pool, timeline, MOST_LANES);
	const double grain_ms =
		lanes.stretch_count > MOST_STRETCHES
			? fmax(lanes.span_ms, 1e-6) * (double)lanes.list.count / MOST_STRETCHES
			: 0;

	json_begin_object(html->json, "timeline", JSON_INLINE);
	json_put_number(html->json, "span", "%.6f", lanes.span_ms);
	json_put_number(html->json, "grain", "%.6g", grain_ms);
	json_put_integer(html->json, "leftOut", lanes.left_out);
	json_begin_array(html->json, "lanes", JSON_LINES);
	vec_each(lane, &lanes.list)
		put_lane(html, *lane, grain_ms);
	json_end(html->json);
	json_end(html->json);
}

/* The template names its parts with comments. Copies it up to one, and gives what follows that. */
static const char *copy_until(FILE *file, const char *template, const char *marker)
{
	const char *found = strstr(template, marker);

	fwrite(template, 1, (size_t)(found - template), file);
	return found + strlen(marker);
}

static const char *start_page(const struct html *html, FILE *file)
{
	const char *rest = copy_until(file, page_html, "/* STYLE */");

	fputs(page_css, file);
	rest = copy_until(file, rest, "/* DATA */");
	json_begin_object(html->json, NULL, JSON_INLINE);
	return rest;
}

static void finish_page(const struct html *html, FILE *file, const char *rest)
{
	json_end(html->json);
	rest = copy_until(file, rest, "/* SCRIPT */");
	fputs(page_js, file);
	fputs(rest, file);
}

static void write_html(struct output *output, const struct document *document)
{
	const struct html html = { document->pool,
				   json_writer_new(document->pool, output->file, JSON_FOR_SCRIPT) };
	const char *heading = report_heading(document), *rest = start_page(&html, output->file);
	struct page page = { .pool = document->pool };

	if (heading)
		page_text(&page, STYLE_STRONG, heading);
	vec_each(entry, &document->log->entries)
		if ((*entry)->severity == PROF_WARNING)
			page_text(&page, STYLE_BAD,
				  pool_printf(page.pool, "Warning: %s",
					      diagnostic_line(page.pool, *entry)));
	page_notes(&page, document->log);
	put_blocks(&html, &page);
	put_tables(&html, &document->tables, document->arranged);
	put_sources(&html,
		    document->is_overview ? listing_of(document->pool, document->profile) : NULL);
	if (chosen_table(document, "timeline"))
		put_timeline(&html, find_table(&document->whole, "timeline"));
	finish_page(&html, output->file, rest);
}

static void write_diff_html(struct output *output, const struct comparison_document *document)
{
	const struct html html = { document->pool,
				   json_writer_new(document->pool, output->file, JSON_FOR_SCRIPT) };
	const char *rest = start_page(&html, output->file);
	const struct prof_table *shown = document->shown;
	struct comparison_document story = *document;

	story.is_overview = true;

	const struct page page = diff_page(&story);

	put_blocks(&html, &page);
	put_tables(&html, &(table_vec){ &shown, 1, 1 }, !document->is_overview);
	put_sources(&html, NULL);
	finish_page(&html, output->file, rest);
}

const struct output_format html_format = {
	.name = "html",
	.tables = SHOWN_IN_HTML,
	.holds_notes = true,
	.write_report = write_html,
	.write_diff = write_diff_html,
};
