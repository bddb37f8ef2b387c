/*
 * The object that the scripts in page/ read. Its members are:
 *
 *   blocks      what stands at the top: a report's heading and messages, or a diff's story
 *   tables      each with its grid
 *   sources     the measured source files, with sourcesCut if the room for them was used up
 *   timeline    its lanes, if the report has one
 */
#include "formats/html_data.h"

#include "base/json_write.h"
#include "layout/diff_page.h"
#include "layout/lanes.h"
#include "layout/listing.h"
#include "layout/report_page.h"
#include "messages.h"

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

struct data_writer {
	struct pool *pool;
	struct json_writer *json;
};

/* In UTF-8, every byte of a character but the first is 10xxxxxx. */
static bool is_inside_a_character(char byte)
{
	return (byte & 0xc0) == 0x80;
}

/* A string, cut short if it is very long. Null if the text is NULL. */
static void put_short(const struct data_writer *data, const char *name, const char *text)
{
	if (!text || strnlen(text, LONGEST_TEXT + 1) <= LONGEST_TEXT) {
		json_put_string(data->json, name, text);
		return;
	}

	SCRATCH_POOL(scratch, data->pool);
	int size = LONGEST_TEXT;

	while (is_inside_a_character(text[size]))
		size--;
	json_put_string(data->json, name, pool_printf(scratch, "%.*s...", size, text));
}

static const char *style_name(enum style style)
{
	static const char *const names[STYLE_COUNT] = {
		[STYLE_PLAIN] = "plain", [STYLE_STRONG] = "strong", [STYLE_DIM] = "dim",
		[STYLE_BAD] = "bad",     [STYLE_GOOD] = "good",
	};

	return names[style];
}

/* [text, value, style], without what is absent at the end. */
static void put_cell(const struct data_writer *data, const struct grid_cell *cell)
{
	json_begin_array(data->json, NULL, JSON_INLINE);
	put_short(data, NULL, cell->text);
	if (isfinite(cell->value))
		json_put_number(data->json, NULL, "%.12g", cell->value);
	else if (cell->style != STYLE_PLAIN)
		json_put_null(data->json, NULL);
	if (cell->style != STYLE_PLAIN)
		json_put_string(data->json, NULL, style_name(cell->style));
	json_end(data->json);
}

static void put_grid(const struct data_writer *data, const struct grid *grid)
{
	json_begin_object(data->json, "grid", JSON_INLINE);
	json_begin_array(data->json, "columns", JSON_INLINE);
	vec_each(column, &grid->columns) {
		json_begin_object(data->json, NULL, JSON_INLINE);
		put_short(data, "heading", column->heading);
		put_short(data, "name", columns[column->source].name);
		put_short(data, "help", columns[column->source].help);
		json_put_boolean(data->json, "numeric", column->align == ALIGN_RIGHT);
		json_end(data->json);
	}
	json_end(data->json);
	json_begin_array(data->json, "rows", JSON_LINES);
	vec_each(row, &grid->rows) {
		json_begin_array(data->json, NULL, JSON_INLINE);
		for (size_t i = 0; i < row->count; i++)
			put_cell(data, &row->cells[i]);
		json_end(data->json);
	}
	json_end(data->json);
	json_end(data->json);
}

static void put_blocks(const struct data_writer *data, const struct page *page)
{
	static const char *const kinds[] = {
		[BLOCK_TITLE] = "title", [BLOCK_TEXT] = "text", [BLOCK_DETAIL] = "text",
		[BLOCK_ITEM] = "item",   [BLOCK_GRID] = "grid",
	};

	json_begin_array(data->json, "blocks", JSON_LINES);
	vec_each(block, &page->blocks) {
		json_begin_object(data->json, NULL, JSON_INLINE);
		json_put_string(data->json, "kind", kinds[block->kind]);
		json_put_string(data->json, "style", style_name(block->style));
		put_short(data, "text", block->text);
		put_short(data, "body", block->body);
		put_short(data, "advice", block->advice);
		if (block->grid)
			put_grid(data, block->grid);
		json_end(data->json);
	}
	json_end(data->json);
}

/* A table that must be cut keeps the rows that matter, unless its order means something. */
static void put_table(const struct data_writer *data, const struct prof_table *table, bool arranged)
{
	/* Sorting is stable, so the last of these that the table has counts most. */
	static const enum column_id ranks[] = { COL_HOST_MS, COL_CALLS, COL_CHANGE_PCT,
						COL_STALL_PCT, COL_FAILED };
	const bool lists_events = table->descriptor->needs != DETAIL_SUMS;
	const bool keeps_its_order = arranged || lists_events;
	struct prof_table *view = table_view(data->pool, table);

	if (view->rows.count > MOST_ROWS && !keeps_its_order)
		array_each(rank, ranks)
			table_sort(view, *rank, HIGHEST_FIRST);
	view->rows.count = MIN(view->rows.count, MOST_ROWS);
	json_begin_object(data->json, NULL, JSON_INLINE);
	json_put_string(data->json, "name", table->descriptor->name);
	json_put_string(data->json, "title", table->descriptor->title);
	json_put_string(data->json, "help", table->descriptor->help);
	json_put_integer(data->json, "leftOut", table->rows.count - view->rows.count);
	put_grid(data, grid_of_table(data->pool, view, DROP_EMPTY_COLUMNS));
	json_end(data->json);
}

static void put_tables(const struct data_writer *data, const table_vec *tables, bool arranged)
{
	json_begin_array(data->json, "tables", JSON_LINES);
	vec_each(table, tables)
		if ((*table)->rows.count && !table_is(*table, "timeline"))
			put_table(data, *table, arranged);
	json_end(data->json);
}

/* [number, text], and then the file and line that it was merged into, if it was. */
static void put_source_line(const struct data_writer *data, const struct listed_line *line)
{
	json_begin_array(data->json, NULL, JSON_INLINE);
	json_put_integer(data->json, NULL, line->number);
	put_short(data, NULL, line->text);
	vec_each(mark, &line->marks)
		if (mark->merged) {
			put_short(data, NULL, get_text(mark->row, COL_FILE));
			json_put_integer(data->json, NULL, get_integer(mark->row, COL_LINE));
			break;
		}
	json_end(data->json);
}

/* Writes no more lines than there is room for, and gives their number. */
static size_t put_source_file(const struct data_writer *data, const struct listed_file *file,
			      size_t room)
{
	const bool fits_whole = file->text && file->text->count <= MIN(room, LONGEST_WHOLE_FILE);
	const enum excerpt excerpt = fits_whole ? EXCERPT_WHOLE : EXCERPT_MEASURED;
	const listed_line_vec lines = listing_excerpt(data->pool, file, excerpt, EXCERPT_CONTEXT);
	const size_t count = MIN(lines.count, room);

	json_begin_object(data->json, NULL, JSON_INLINE);
	put_short(data, "name", file->name);
	json_begin_array(data->json, "lines", JSON_LINES);
	for (size_t i = 0; i < count; i++)
		put_source_line(data, &lines.items[i]);
	json_end(data->json);
	json_end(data->json);
	return count;
}

static const struct listing no_sources;

static void put_sources(const struct data_writer *data, const struct listing *listing)
{
	size_t room = MOST_SOURCE_LINES;

	json_begin_array(data->json, "sources", JSON_LINES);
	for (size_t i = 0; i < listing->files.count && room > 0; i++)
		room -= put_source_file(data, listing->files.items[i], room);
	json_end(data->json);
	json_put_boolean(data->json, "sourcesCut", room == 0);
}

/* Stretches as one: [start, length], and then how many they are and their busy time, if several. */
static void put_joined(const struct data_writer *data, const struct stretch *stretches,
		       size_t count)
{
	const double start_ms = stretches[0].start_ms;
	double end_ms = 0;
	double busy_ms = 0;

	for (size_t i = 0; i < count; i++) {
		end_ms = fmax(end_ms, stretches[i].start_ms + stretches[i].ms);
		busy_ms += stretches[i].ms;
	}
	json_begin_array(data->json, NULL, JSON_INLINE);
	json_put_number(data->json, NULL, "%.6f", start_ms);
	json_put_number(data->json, NULL, "%.6g", end_ms - start_ms);
	if (count > 1) {
		json_put_integer(data->json, NULL, count);
		json_put_number(data->json, NULL, "%.6g", busy_ms);
	}
	json_end(data->json);
}

/* Stretches that start within one grain of time are joined. */
static void put_lane(const struct data_writer *data, const struct lane *lane, double grain_ms)
{
	const struct stretch *stretches = lane->stretches.items;
	size_t first = 0;

	json_begin_object(data->json, NULL, JSON_INLINE);
	put_short(data, "name", lane->name);
	put_short(data, "kind", lane->kind);
	json_begin_array(data->json, "stretches", JSON_INLINE);
	while (first < lane->stretches.count) {
		const double grain_end = stretches[first].start_ms + grain_ms;
		size_t next = first + 1;

		while (next < lane->stretches.count && stretches[next].start_ms < grain_end)
			next++;
		put_joined(data, &stretches[first], next - first);
		first = next;
	}
	json_end(data->json);
	json_end(data->json);
}

/* Coarse enough to leave about MOST_STRETCHES in all lanes together; 0 if none need be joined. */
static double grain_for(const struct lanes *lanes)
{
	if (lanes->stretch_count <= MOST_STRETCHES)
		return 0;
	return fmax(lanes->span_ms, SHORTEST_SPAN_MS) * (double)lanes->list.count / MOST_STRETCHES;
}

static void put_timeline(const struct data_writer *data, const struct prof_table *timeline)
{
	const struct lanes lanes = lanes_of(data->pool, timeline, MOST_LANES);
	const double grain_ms = grain_for(&lanes);

	json_begin_object(data->json, "timeline", JSON_INLINE);
	json_put_number(data->json, "span", "%.6f", lanes.span_ms);
	json_put_number(data->json, "grain", "%.6g", grain_ms);
	json_put_integer(data->json, "leftOut", lanes.left_out);
	json_begin_array(data->json, "lanes", JSON_LINES);
	vec_each(lane, &lanes.list)
		put_lane(data, *lane, grain_ms);
	json_end(data->json);
	json_end(data->json);
}

static struct page heading_and_messages(const struct document *document)
{
	const char *heading = report_heading(document);
	struct page page = { .pool = document->pool };

	if (heading)
		page_text(&page, STYLE_STRONG, heading);
	vec_each(entry, &document->log->entries)
		if ((*entry)->severity == PROF_WARNING)
			page_text(&page, STYLE_BAD,
				  pool_printf(page.pool, "Warning: %s",
					      diagnostic_line(page.pool, *entry)));
	page_notes(&page, document->log);
	return page;
}

/* Opens the object, which the caller ends. */
static struct data_writer start_data(struct pool *pool, FILE *file)
{
	struct json_writer *json = json_writer_new(pool, file, JSON_FOR_SCRIPT);

	json_begin_object(json, NULL, JSON_INLINE);
	return (struct data_writer){ pool, json };
}

void write_report_data(FILE *file, const struct document *document)
{
	const struct data_writer data = start_data(document->pool, file);
	const struct page page = heading_and_messages(document);

	put_blocks(&data, &page);
	put_tables(&data, &document->tables, document->is_arranged);
	if (document->is_overview)
		put_sources(&data, listing_of(document->pool, document->profile));
	else
		put_sources(&data, &no_sources);
	if (chosen_table(document, "timeline"))
		put_timeline(&data, find_table(&document->whole, "timeline"));
	json_end(data.json);
}

/* The page has room for both the story and the table, whatever the options chose. */
static struct page story_of(const struct comparison_document *document)
{
	struct comparison_document overview = *document;

	overview.is_overview = true;
	return diff_page(&overview);
}

void write_comparison_data(FILE *file, const struct comparison_document *document)
{
	const struct data_writer data = start_data(document->pool, file);
	const struct page page = story_of(document);
	const struct prof_table *shown = document->shown;
	const table_vec tables = only_table(&shown);
	const bool arranged = !document->is_overview;

	put_blocks(&data, &page);
	put_tables(&data, &tables, arranged);
	put_sources(&data, &no_sources);
	json_end(data.json);
}
